/** What a point's value looks like, and its picture in a unit square round the origin. */

import { html } from "../../vendor/bundle.js";
import { CHESSMEN } from "./chessmen.js";
import { colourOfPlayer, isColour, paintOf } from "./colours.js";

/** @typedef {{shape: string, colour: string, name: string, text: string}} Figure */

const RADIUS = 0.47;
const MOST_LINES = 3;

/** @type {Record<string, string>} */
const BUILDINGS = {
  house: "M0-.5.48-.06V.42H-.48V-.06z",
  tower: "M-.58-.62h.28v.2h.16v-.2h.28v.2h.16v-.2h.28V.56H-.58z",
  bar: "M-.66-.17H.66v.34H-.66z",
};

/** Whether it is an object with no name of its own, as a NamedTuple is. @type {(value: any) => boolean} */
const isRecord = (value) => Boolean(value?.fields) && !Object.hasOwn(value, "name");

/** @type {(value: import("../types.js").Value) => string} */
const wordsFor = (value) => {
  if (Array.isArray(value)) return value.map(wordsFor).join(", ");
  return typeof value === "object" && value !== null ? value.name || value.type || "?" : String(value);
};

/** As `look.pieces` has it. @type {(value: import("../types.js").Value) => string} */
const keyOf = (value) => {
  if (Array.isArray(value)) return value.map(keyOf).join(", ");
  if (isRecord(value)) return `${value.type}(${keyOf(Object.values(value.fields))})`;
  return value === null
    ? "None"
    : typeof value === "object"
      ? (value.name ?? value.type ?? "None")
      : String(value);
};

/** What a record holds, but for blanks. @type {(value: import("../types.js").Value) => any[]} */
const partsOf = (value) => (isRecord(value) ? Object.values(value.fields).filter(Boolean) : []);

/**
 * What the game says of a value, or else a sensible guess. Null is an empty point.
 * @param {import("../types.js").Value} value
 * @param {string} shape That of players and colours.
 * @param {import("../types.js").View} view
 * @param {import("../types.js").Look} look
 * @returns {Figure | null}
 */
export function figureOf(value, shape, view, look) {
  if (value === null || value === undefined) return null;
  const name = wordsFor(value);
  if (Array.isArray(value)) {
    const top = figureOf(value.at(-1), shape, view, look);
    return top && { ...top, name, text: value.length > 1 ? `${top.text}×${value.length}` : top.text };
  }
  const owner = Object.values(value.fields ?? { value }).find((field) => field?.kind === "player");
  const given = value.fields?.colour ?? value.fields?.color ?? value.colour ?? name;
  const colour = owner ? colourOfPlayer(view, owner.index) : isColour(String(given)) ? String(given) : "";
  const spoken = [name, ...partsOf(value).map(wordsFor)].join(" ");
  const key = [keyOf(value), name].find((each) => Object.hasOwn(look.pieces, each));
  if (key !== undefined) {
    const piece = look.pieces[key];
    const text = piece.shape === "text" ? name : "";
    return piece.shape === "none" ? null : { colour, name: spoken, text, ...piece };
  }
  if (value === "" || value === false || value === 0 || value === "." || value === " ") return null;
  if (value === true) return { shape, colour: "grey", name: "marked", text: "" };
  if (value.kind === "player" || (typeof value === "string" && colour))
    return { shape, colour, name, text: "" };
  if (typeof value !== "object") return { shape: "text", colour: "", name, text: name };
  const parts = partsOf(value).filter((part) => part !== owner && part !== colour);
  const text = value.kind === "die" ? String(value.value ?? "") : parts.map(wordsFor).join("\n") || name;
  const coloured = shape === "tile" || shape === "bar" ? shape : "disc";
  return { shape: colour ? coloured : "tile", colour: colour || "white", name: spoken, text };
}

/** @type {(paint: import("./colours.js").Paint, size: number, x?: number, y?: number) => unknown} */
const emblem = (paint, size, x = 0, y = 0) =>
  paint.emblem &&
  html`<path d=${paint.emblem} transform="translate(${x} ${y}) scale(${size})" fill=${paint.ink} opacity="0.55" />`;

/**
 * A round piece, cut into a slice for each of its colours.
 * @type {(colour: string, radius: number, isBare: boolean) => unknown}
 */
function round(colour, radius, isBare) {
  const paints = colour.split("+").map(paintOf);
  if (paints.length === 1) {
    return html`<circle r=${radius} fill=${paints[0].fill} />${!isBare && emblem(paints[0], 0.15)}`;
  }
  /** @type {(slices: number, reach: number) => [number, number]} */
  const at = (slices, reach) => {
    const angle = (2 * Math.PI * slices) / paints.length;
    return [-Math.sin(angle) * reach, -Math.cos(angle) * reach];
  };
  return paints.map(
    (paint, place) => html`
      <path d="M0 0L${at(place, radius)}A${radius} ${radius} 0 0 0 ${at(place + 1, radius)}z" fill=${paint.fill} />
      ${emblem(paint, 0.22 / paints.length, ...at(place + 0.5, radius * 0.55))}`,
  );
}

/** @type {(figure: Figure, outline?: number[][]) => unknown} */
function body({ shape, colour, text }, outline) {
  const paint = paintOf(colour || "grey");
  if (Object.hasOwn(BUILDINGS, shape)) {
    return html`<path d=${BUILDINGS[shape]} fill=${paint.fill} class="piece-building" />
      ${!text && emblem(paint, shape === "bar" ? 0.12 : 0.2, 0, shape === "bar" ? 0 : 0.1)}`;
  }
  if (shape === "tile" && outline) {
    return html`<path d="M${outline.join("L")}z" transform="scale(.95)" fill=${paint.fill} class="piece-tile" />
      ${!text && emblem(paint, 0.17)}`;
  }
  if (Object.hasOwn(CHESSMEN, shape)) {
    const { parts, lines } = CHESSMEN[shape];
    return html`<g class="piece-chessman" transform="translate(-.5 -.49) scale(.01)">
      ${parts.map((part) => html`<path d=${part} fill=${colour === "black" ? "#34373c" : paint.fill} />`)}
      <path d=${lines} fill="none" stroke=${paint.ink} stroke-width="2.2" />
    </g>`;
  }
  switch (shape) {
    case "stone":
      return html`<circle r=${RADIUS} cx="0.025" cy="0.04" class="piece-shadow" />
        ${round(colour || "grey", RADIUS, Boolean(text))}
        <circle r=${RADIUS} class="piece-rim" /><path d="M-.33-.1A.35.35 0 0 1-.1-.33" class="piece-shine" />`;
    case "disc":
      return html`${round(colour || "grey", 0.41, Boolean(text))}<circle r="0.41" class="piece-rim" />
        ${!text && html`<circle r="0.3" fill="none" stroke=${paint.ink} stroke-width="0.025" opacity="0.3" />`}`;
    case "tile":
      return html`<rect x="-0.48" y="-0.48" width="0.96" height="0.96" rx="0.1" fill=${paint.fill} class="piece-tile" />
        ${!text && emblem(paint, 0.17)}`;
    case "cross":
      return html`<path d="M-.27-.27.27.27M.27-.27-.27.27" stroke=${paint.fill} class="piece-stroke" />`;
    case "ring":
      return html`<circle r="0.28" stroke=${paint.fill} class="piece-stroke" />`;
    default:
      return null;
  }
}

/** @param {{figure: Figure, spot?: import("./geometry.js").Spot}} props */
export function Picture({ figure, spot }) {
  const lines = figure.text ? figure.text.split("\n", MOST_LINES).map((line) => [...line]) : [];
  const paint = figure.colour ? paintOf(figure.colour.split("+")[0]) : null;
  const isBare = ["text", "cross", "ring"].includes(figure.shape);
  const [largest, room] = lines.length > 1 ? [44 / lines.length, 100] : [isBare ? 62 : 46, 140];
  const sizes = lines.map((letters) => Math.min(largest, room / Math.min(Math.max(letters.length, 1), 7)));
  const middle = (/** @type {number} */ row) =>
    sizes.reduce((sum, size, other) => sum + (Math.sign(row - other) * size) / 2, 0);
  // Browsers round tiny font sizes, so text is drawn large and scaled down.
  return html`${body(figure, spot?.outline)}
    ${lines.map(
      (
        letters,
        row,
      ) => html`<text class="piece-text" transform="scale(.01)" y=${middle(row)} font-size=${sizes[row]}
        fill=${paint ? (isBare ? paint.fill : paint.ink) : "currentColor"}>${letters.length > 7 ? `${letters.slice(0, 6).join("")}…` : letters.join("")}</text>`,
    )}`;
}

/** A piece by itself, as on a button. @param {{figure: Figure}} props */
export const Icon = ({ figure }) =>
  html`<svg class="piece-icon" viewBox="-0.5 -0.5 1 1" aria-hidden="true"><${Picture} figure=${figure} /></svg>`;
