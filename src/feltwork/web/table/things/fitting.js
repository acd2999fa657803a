/** Wraps text, and shrinks it until it fits a box. SVG does neither by itself. */

import { html } from "../../vendor/bundle.js";

const LEADING = 1.17;
/** How far below their least size letters may shrink, to keep a word whole. */
const SQUEEZE = 0.8;
/** No card has room for more, so nothing longer is measured. */
const LONGEST = 600;

/** @type {CanvasRenderingContext2D | null} */
let ruler = null;
/** @type {Map<string, number>} */
const widths = new Map();

/** The width of text at size 1. @param {string} text @param {number} weight */
function widthOf(text, weight) {
  const known = widths.get(`${weight} ${text}`);
  if (known !== undefined) return known;
  ruler ??= document.createElement("canvas").getContext("2d");
  if (!ruler) return 0.6 * text.length;
  ruler.font = `${weight} 100px system-ui, sans-serif`;
  const width = ruler.measureText(text).width / 100;
  if (widths.size > 20_000) widths.clear();
  widths.set(`${weight} ${text}`, width);
  return width;
}

/** @typedef {{text: string, width: number}} Piece */

/** @param {Piece[][]} paragraphs @param {number} room @param {number} space */
function wrap(paragraphs, room, space) {
  /** @type {Piece[]} */
  const lines = [];
  for (const paragraph of paragraphs) {
    paragraph.forEach((word, place) => {
      const line = place ? lines.at(-1) : undefined;
      if (line && line.width + space + word.width <= room) {
        line.text += ` ${word.text}`;
        line.width += space + word.width;
      } else lines.push({ ...word });
    });
  }
  return lines;
}

/** Breaks a word that no line could hold, as in a script without spaces.
 * @param {string} text @param {number} room @param {number} weight @returns {Piece[]} */
function pieces(text, room, weight) {
  const width = widthOf(text, weight);
  if (width <= room) return [{ text, width }];
  const parts = [{ text: "", width: 0 }];
  for (const letter of text) {
    const [last, step] = [parts[parts.length - 1], widthOf(letter, weight)];
    if (last.width + step > room) parts.push({ text: letter, width: step });
    else Object.assign(last, { text: last.text + letter, width: last.width + step });
  }
  return parts;
}

/**
 * @typedef {object} Box
 * @property {number} x @property {number} y @property {number} width @property {number} height
 * @property {number} size the largest size of letters
 * @property {number} [least] the smallest, at which the rest is cut off
 * @property {number} [weight] @property {boolean} [left] @property {string} [fill]
 */

/** @param {string} text @param {Box} box */
export function fit(text, { width, height, size, least = 5.5, weight = 400 }) {
  const longest = Math.max(
    ...text
      .slice(0, LONGEST)
      .split(/\s+/)
      .map((word) => widthOf(word, weight)),
  );
  const smallest = longest * least * SQUEEZE <= width ? Math.min(least, (0.99 * width) / longest) : least;
  const paragraphs = text
    .slice(0, LONGEST)
    .split("\n")
    .map((line) => line.split(/\s+/).flatMap((word) => (word ? pieces(word, width / smallest, weight) : [])));
  const space = widthOf(" ", weight);
  for (let trial = size; ; trial = Math.max(smallest, trial * 0.94)) {
    const lines = wrap(paragraphs, width / trial, space);
    const most = Math.max(1, Math.floor(height / (trial * LEADING)));
    const fits = lines.length <= most && lines.every((line) => line.width * trial <= width);
    if (fits || trial <= smallest) {
      const kept = lines.slice(0, most).map((line) => line.text);
      if (lines.length > most) kept.push(`${kept.pop()?.slice(0, -1)}…`);
      return { size: trial, lines: kept };
    }
  }
}

/** The text, in the middle of the box. @param {string} text @param {Box} box */
export function fitted(text, box) {
  const { size, lines } = fit(text, box);
  const x = box.left ? box.x : box.x + box.width / 2;
  const first = box.y + (box.height - (lines.length - 1) * size * LEADING) / 2 + 0.35 * size;
  return html`<text font-size=${size.toFixed(2)} font-weight=${box.weight} fill=${box.fill}
    text-anchor=${box.left ? "start" : "middle"}>
    ${lines.map((line, row) => html`<tspan x=${x} y=${(first + row * size * LEADING).toFixed(2)}>${line}</tspan>`)}
  </text>`;
}
