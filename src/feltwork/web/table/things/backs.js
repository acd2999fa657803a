/** Draws the back of a card, and what the seat has learnt of its face. */

import { html } from "../../vendor/bundle.js";
import { anyTint, namedTint, shape } from "./art.js";
import { picture } from "./faces.js";
import { fitted } from "./fitting.js";

/** @import { ImageUrl, Node } from "./words.js" */

const LATTICE = Array.from({ length: 35 }, (_, place) => {
  return `M${18 + 16 * (place % 5)} ${13 + 17.5 * Math.floor(place / 5)}l4 4.5l-4 4.5l-4-4.5z`;
}).join("");
/** So many names still fit on a small card. */
const FEW = 3;
const SUIT_LETTERS = new Map(
  ["clubs", "diamonds", "hearts", "spades"].map((suit) => [suit[0].toUpperCase(), suit]),
);

/** What is known of an unseen card, in full. @param {Node} card */
export function hintText(card) {
  if (card.could_be?.length === 1) return `must be ${card.could_be[0]}`;
  if (card.could_be) return `could be ${card.could_be.join(", ")}`;
  return card.cannot_be ? `cannot be ${card.cannot_be.join(", ")}` : "";
}

/**
 * Names of one pattern, such as "Red 3" or "10H", as the values that each of their two parts takes.
 * @param {string[]} names
 */
function parts(names) {
  const split = names.map((name) => name.replace(" of ", " ").match(/\d+|\p{Lu}\p{Ll}*|\p{Ll}+/gu) ?? []);
  if (!split.length || split.some((each) => each.length !== 2)) return null;
  const columns = [0, 1].map((place) => [...new Set(split.map((each) => each[place]))]);
  const coded = columns.some((column) => column.every((word) => /^\d+$/.test(word) || tintOf(word)));
  return coded
    ? columns.map((column) => column.sort((a, b) => a.localeCompare(b, "en", { numeric: true })))
    : null;
}

/** @param {string} word */
function tintOf(word) {
  return namedTint(SUIT_LETTERS.get(word) ?? word);
}

/** @param {string[]} values @param {number} y */
function row(values, y) {
  const tints = values.map(tintOf);
  const box = { x: 12, y, width: 76, height: 46, weight: 700 };
  if (!tints.every(Boolean)) {
    const half = values.length > 3 ? Math.ceil(values.length / 2) : values.length;
    const lines = [values.slice(0, half), values.slice(half)].map((line) => line.join(" ")).join("\n");
    return fitted(lines, { ...box, size: values.length > 1 ? 22 : 40 });
  }
  const across = tints.length > 3 ? Math.ceil(tints.length / 2) : tints.length;
  const size = tints.length === 1 ? 28 : Math.min(19, 64 / across);
  return tints.map((tint, place) => {
    const line = Math.floor(place / across);
    const x = 50 + ((place % across) - (Math.min(across, tints.length - line * across) - 1) / 2) * (size + 5);
    const middle = tints.length > 3 ? y + 12 + 23 * line : tints.length > 1 ? y + 23 : y + 15;
    const name = tints.length === 1 && { ...box, y: y + 31, height: 16, size: 13, fill: tint?.fill };
    return html`${tint && shape(tint.shape, x, middle, size, { fill: tint.fill })}${name && fitted(values[0], name)}`;
  });
}

/** @param {Node} card @param {boolean} small @param {string[]} [unseen] the names that any unseen card may have */
function hint(card, small, unseen) {
  if (small && card.could_be?.length <= FEW) {
    // What a seer knows of the others' roles must be read at a glance.
    return html`<rect x="5" y="14" width="90" height="112" rx="6" fill="#fdfbf5" />
      ${fitted(card.could_be.join(card.could_be.length === 2 ? "\nor\n" : "\n"), { x: 7, y: 17, width: 86, height: 106, size: 24, weight: 700 })}`;
  }
  if (small) {
    return html`<circle cx="74" cy="26" r="17" fill="#fdfbf5" />
      ${fitted("?", { x: 59, y: 9, width: 30, height: 34, size: 28, weight: 700 })}`;
  }
  const ruledOut = new Set(card.cannot_be);
  const possible = card.could_be ?? unseen?.filter((name) => !ruledOut.has(name));
  const columns = possible && parts(possible);
  const names = card.could_be ?? card.cannot_be;
  const heading = card.cannot_be ? "Not" : names.length === 1 ? "Must be" : "One of";
  const listed = names.length > 6 ? [...names.slice(0, 5), `and ${names.length - 5} more`] : names;
  return html`<rect x="9" y="14" width="82" height="112" rx="6" fill="#fdfbf5" />
    ${
      columns
        ? html`${row(columns[0], 19)}<path d="M18 70H82" stroke="#d5cfc0" />${row(columns[1], 74)}`
        : html`${fitted(heading, { x: 12, y: 17, width: 76, height: 16, size: 12, fill: "#5f665f" })}
            ${fitted(listed.join("\n"), { x: 12, y: 34, width: 76, height: 88, size: 16, weight: 700 })}`
    }`;
}

/** @param {Node} card @param {boolean} small @param {ImageUrl} [imageUrl] @param {string[]} [unseen] */
export function back(card, small, imageUrl, unseen) {
  const text = card.back?.text;
  const printed = text ?? card.back?.image;
  const fill = printed ? (namedTint(printed) ?? anyTint(printed)).fill : "#2b4a73";
  return html`<g fill="#22252a">
    <rect x="4" y="4" width="92" height="132" rx="6" fill=${fill} />
    <path d=${LATTICE} fill="#fff" opacity="0.16" />
    ${
      text
        ? html`<rect x="9" y="44" width="82" height="52" rx="6" fill="#fdfbf5" />
            ${fitted(text, { x: 12, y: 46, width: 76, height: 48, size: 20, weight: 700, fill })}`
        : html`<circle cx="50" cy="70" r="22" fill=${fill} stroke="#ecd9a6" stroke-width="2" />
            ${shape("spark", 50, 70, 30, { fill: "#ecd9a6" })}`
    }
    ${picture(card, "back", imageUrl)}${(card.could_be || card.cannot_be) && hint(card, small, unseen)}
  </g>`;
}
