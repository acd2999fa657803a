/** One card, face up or down. It knows nothing of games or of moves, and redraws only when it changes. */

import { html, useMemo } from "../../vendor/bundle.js";
import { back, hintText } from "./backs.js";
import { front } from "./faces.js";
import { magnifiable } from "./magnifier.js";
import { faceOf, keyOf } from "./reading.js";
import { capitalised, isTally, textOf } from "./words.js";

/** @import { ImageUrl, Node, Pick } from "./words.js" */

/** @param {Node} card */
function statesOf(card) {
  return [
    card.tapped && "tapped",
    card.face_up === false && "face down",
    card.face_up === true && "shown to all",
    card.suspended && "suspended",
    ...(card.fields?.components ?? []).map((/** @type {Node} */ part) => `with ${textOf(part)}`),
  ].filter(Boolean);
}

/** @param {Node} card */
function cardLabel(card) {
  const printed =
    card.kind === "back" ? ["Unseen card", card.back?.text, hintText(card)] : [faceOf(card).label];
  return [...printed, ...statesOf(card)].filter(Boolean).join(", ");
}

/** @param {Node} card @param {boolean} small @param {ImageUrl} [imageUrl] @param {string[]} [unseen] */
function sheet(card, small, imageUrl, unseen) {
  return card.kind === "back" ? back(card, small, imageUrl, unseen) : front(card, small, imageUrl);
}

/** @param {Node} card @param {ImageUrl} [imageUrl] @param {string[]} [unseen] */
function enlarged(card, imageUrl, unseen) {
  const face = card.kind === "card" ? faceOf(card) : null;
  // The text is repeated where the face leaves it out or may have cut it short.
  const unread =
    face && (face.style !== "worded" || face.text.length > 160 || card.front?.image || card.picture);
  const notes = [unread && face.text, hintText(card), statesOf(card).join(", ")].filter(Boolean);
  const details = face?.style === "suited" && !face.figures.length ? [] : (face?.details ?? []);
  return html`<svg class="card-sheet" viewBox="0 0 100 140">${sheet(card, false, imageUrl, unseen)}</svg>
    ${notes.map((note) => html`<p>${capitalised(`${note}`)}</p>`)}
    ${details.length > 0 && html`<p>${details.map(([name, value]) => html`<span>${name} <b>${value}</b></span> `)}</p>`}`;
}

/**
 * Its width is the CSS variable `--card`.
 * @param {object} props
 * @param {Node} props.node a `card` or a `back`
 * @param {ImageUrl} [props.imageUrl]
 * @param {Pick} [props.pick]
 * @param {boolean} [props.small] draws only what can be read at 50 pixels wide
 * @param {number} [props.count] how many cards it stands for
 * @param {string[]} [props.unseen] the names that an unseen card may have, to sum up `cannot_be`
 * @param {any} [props.children] drawn in place of its components
 */
export function Card({ node, imageUrl, pick, small = false, count = 1, unseen, children }) {
  const hinted = Boolean(node.could_be || node.cannot_be);
  const readable = node.kind === "card" || hinted;
  const art = useMemo(
    () => html`<svg class="card-sheet" viewBox="0 0 100 140" aria-hidden="true"
      ref=${readable ? magnifiable(() => enlarged(node, imageUrl, unseen)) : undefined}>
      ${sheet(node, small, imageUrl, unseen)}
    </svg>`,
    [
      keyOf(node),
      small,
      hinted && unseen?.join(),
      [node.picture, node.front?.image, node.back?.image].map((path) => path && imageUrl?.(path)).join(),
    ],
  );
  const worded = node.kind === "card" ? faceOf(node).style === "worded" : hinted && !small;
  const status = node.suspended
    ? "Suspended"
    : node.kind === "card" && node.face_up !== undefined && (node.face_up ? "Shown" : "Face down");
  const parts = node.fields?.components ?? [];
  return html`<div role="img" tabindex=${worded ? 0 : undefined} ...${pick?.props}
    class=${`card${node.tapped ? " tapped" : ""}${node.suspended ? " suspended" : ""}${count > 1 ? " several" : ""}`}
    data-pick=${pick?.state ?? "none"} data-face=${node.name ?? ""}
    aria-label=${`${cardLabel(node)}${count > 1 ? `, ${count} copies` : ""}`}>
    ${art}
    ${count > 1 && html`<span class="card-count">×${count}</span>`}
    ${status && html`<span class="card-status">${status}</span>`}
    ${parts.length > 0 && html`<span class="card-parts">${children ?? parts.map((/** @type {Node} */ part) => html`<${Part} node=${part} />`)}</span>`}
  </div>`;
}

/** A token or a counter that lies on a card. @param {{node: Node, pick?: Pick}} props */
export function Part({ node, pick }) {
  const sign = isTally(node) ? node.fields.value : [...textOf(node)][0]?.toUpperCase();
  return html`<span role="img" ...${pick?.props} data-pick=${pick?.state} aria-label=${textOf(node)}>${sign}</span>`;
}
