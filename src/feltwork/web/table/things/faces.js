/** Draws the front of a card, on a sheet 100 wide and 140 high. */

import { html } from "../../vendor/bundle.js";
import { emblem, shape } from "./art.js";
import { fitted } from "./fitting.js";
import { faceOf } from "./reading.js";
import { textOf, words } from "./words.js";

/** @import { Face } from "./reading.js" */
/** @import { ImageUrl, Node } from "./words.js" */

const INK = "#22252a";
const FIGURE = /^[-+]?\d[-+/\d]{1,5}$/;
const COURT_SHAPES = new Map([
  ["J", "shield"],
  ["Q", "tiara"],
  ["K", "crown"],
]);

/** @param {Node} card @param {boolean} small whether to leave out what could not be read @param {ImageUrl} [imageUrl] */
export function front(card, small, imageUrl) {
  const face = faceOf(card);
  const draw = { suited, numeral, worded }[face.style];
  // The drawn face lies under a picture, and shows if that fails to load.
  return html`<g color=${face.tint.fill} fill=${INK}>
    ${draw(face, small)}${picture(card, "front", imageUrl)}
  </g>`;
}

/** Art fills the card, and a printed face is shown whole, whatever its shape.
 * @param {Node} card @param {"front" | "back"} side @param {ImageUrl} [imageUrl] */
export function picture(card, side, imageUrl) {
  const path = card.picture ?? card[side]?.image;
  if (!path || !imageUrl) return null;
  const hide = (/** @type {Event} */ event) =>
    /** @type {Element} */ (event.target).parentElement?.setAttribute("opacity", "0");
  return html`<g key=${path}>
    <rect width="100" height="140" fill="#fffdf8" />
    <image href=${imageUrl(path)} width="100" height="140" preserveAspectRatio=${card.picture ? "xMidYMid meet" : "xMidYMid slice"} onError=${hide} />
  </g>`;
}

/** @param {Face} face */
function corner(face) {
  return html`<g fill="currentColor">
    ${fitted(face.index, { x: 2, y: 3, width: 26, height: 28, size: 23, weight: 700 })}
    ${face.marked && shape(face.tint.shape, 15, 39, 16)}
  </g>`;
}

/** Pips stand in two outer columns, with the odd ones between. @param {number} count */
function pipPlaces(count) {
  const rows = count < 4 ? [] : count < 6 ? [-1, 1] : count < 9 ? [-1, 0, 1] : [-1, -1 / 3, 1 / 3, 1];
  const middle = {
    2: [-1, 1],
    3: [-1, 0, 1],
    5: [0],
    7: [-0.5],
    8: [-0.5, 0.5],
    9: [0],
    10: [-2 / 3, 2 / 3],
  };
  const between = middle[/** @type {2} */ (count)] ?? [];
  return [...rows.flatMap((y) => [-1, 1].map((x) => [x, y])), ...between.map((y) => [0, y])];
}

/** @param {Face} face @param {boolean} small */
function suited(face, small) {
  const court = COURT_SHAPES.get(face.index);
  const sign = face.marked ? face.tint.shape : (court ?? "star");
  if (small) {
    return html`<g fill="currentColor">
      ${fitted(face.index, { x: 7, y: 6, width: 66, height: 56, size: 50, weight: 700, left: true })}
      ${shape(sign, 54, 98, 58)}
    </g>`;
  }
  const pips = pipPlaces(Number(face.index) || 1);
  const centre = court
    ? html`<rect x="31" y="24" width="38" height="92" rx="5" opacity="0.13" />
        ${shape(court, 50, face.marked ? 52 : 70, 31)}${face.marked && shape(sign, 50, 90, 27)}`
    : pips.length
      ? pips.map(([x, y]) => shape(sign, 50 + 12 * x, 70 + 40 * y, pips.length > 3 ? 17 : 24))
      : shape(sign, 50, 70, 44);
  return html`${corner(face)}<g fill="currentColor">${centre}</g>
    <g transform="rotate(180 50 70)">${corner(face)}</g>`;
}

/** @param {Face} face @param {boolean} small */
function numeral(face, small) {
  if (small && !face.marked) {
    return html`<rect x="4" y="4" width="92" height="132" rx="6" fill="currentColor" opacity="0.12" />
      ${fitted(face.index, { x: 6, y: 6, width: 56, height: 56, size: 50, weight: 700, left: true, fill: "currentColor" })}
      ${emblem("", 54, 98, 58)}`;
  }
  if (small) {
    return html`<rect x="5" y="5" width="90" height="130" rx="6" fill="currentColor" />
      ${fitted(face.index, { x: 10, y: 6, width: 80, height: 76, size: 62, weight: 700, fill: "#fff" })}
      ${shape(face.tint.shape, 50, 104, 40, { fill: "#fff" })}`;
  }
  const foot = [face.kind, ...face.figures.map(figureText)].filter(Boolean).join(" · ");
  return html`<rect x="4" y="4" width="92" height="132" rx="6" fill="currentColor" opacity="0.12" />
    ${corner(face)}
    <circle cx="58" cy="78" r="30" fill="currentColor" />
    ${fitted(face.index, { x: 35, y: 54, width: 46, height: 48, size: 40, weight: 700, fill: "#fff" })}
    ${fitted(foot, { x: 8, y: 113, width: 84, height: 20, size: 13, weight: 600, fill: "currentColor" })}`;
}

/** "2 coins", "1 coin", "Needs Cat, Piano". @param {[string, Node]} figure */
function figureText([name, value]) {
  const noun = words(name);
  if (value === true) return noun;
  if (name === "tags") return textOf(value);
  if (typeof value !== "number" || !/[^su]s$/.test(noun))
    return `${noun}${typeof value === "number" ? "" : ":"} ${textOf(value)}`;
  return `${textOf(value)} ${(Math.abs(value) === 1 ? noun.replace(/(?<!ie|se|xe)s$/, "") : noun).toLowerCase()}`;
}

/** @param {Face} face @param {boolean} small */
function worded(face, small) {
  const band = small ? 58 : 32;
  const inset = small ? 4 : face.index ? 29 : 6;
  const title = { x: inset, y: 2, width: 96 - inset, height: band - 3, weight: 700, fill: "#fff" };
  const head = html`<rect width="100" height="140" fill="currentColor" opacity="0.07" />
    <rect width="100" height=${band} fill="currentColor" />
    ${fitted(face.title, { ...title, size: small ? 23 : 15, least: small ? 13 : 7, left: !small })}`;
  if (small) {
    // A figure such as 2/3 or +1 is as good as a number.
    const isFigure = (/** @type {Node} */ value) => typeof value === "number" || FIGURE.test(textOf(value));
    const number = face.index || face.figures.find(([, value]) => isFigure(value))?.[1];
    const box = { x: 6, y: 72, width: 40, height: 54, size: 42, weight: 700, fill: "currentColor" };
    if (number === undefined) return html`${head}${emblem(face.title, 50, 99, 64)}`;
    return html`${head}${fitted(textOf(number), box)}${emblem(face.title, 71, 99, 46)}`;
  }
  const bottom = face.kind ? 125 : 135;
  const figures = face.figures.map(figureText);
  const figuresHeight = Math.min(
    face.text ? 44 : 80,
    figures.reduce((sum, line) => sum + (line.length > 15 ? 25 : 16), 0),
  );
  const spare = bottom - 35 - figuresHeight;
  const textHeight = face.text ? Math.min(spare, 14 + 0.72 * face.text.length) : 0;
  const artHeight = spare - textHeight >= 24 ? spare - textHeight : 0;
  const top = 35 + artHeight;
  const column = { x: 5, width: 90 };
  return html`${head}
    ${face.index && html`<circle cx="15" cy="16" r="11.5" fill="#fff" />`}
    ${face.index && fitted(face.index, { x: 5, y: 5, width: 20, height: 22, size: 17, weight: 700, fill: "currentColor" })}
    ${artHeight > 0 && emblem(face.title, 50, 35 + artHeight / 2, Math.min(56, artHeight - 2))}
    ${fitted(figures.join("\n"), { ...column, y: top, height: face.text || artHeight ? figuresHeight : figuresHeight + spare, size: 13.5, weight: 700 })}
    ${fitted(face.text, { ...column, y: top + figuresHeight, height: spare - artHeight, size: 10.5 })}
    ${fitted(face.kind, { ...column, y: 126, height: 11, size: 9, weight: 600, fill: "currentColor" })}`;
}
