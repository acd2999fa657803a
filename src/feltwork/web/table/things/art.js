/** The colours, and the shapes that go with them, so that nothing is told by colour alone. */

import { html } from "../../vendor/bundle.js";

/** @param {number} points @param {number} inner the radius between points @param {number} [turn] */
function star(points, inner, turn = 0) {
  const corners = Array.from({ length: 2 * points }, (_, index) => {
    const [angle, radius] = [(Math.PI * (index + turn)) / points, index % 2 ? inner : 10];
    return `${(radius * Math.sin(angle)).toFixed(2)} ${(-radius * Math.cos(angle)).toFixed(2)}`;
  });
  return `M${corners.join("L")}Z`;
}

/** Each fills a square from -10 to 10. @type {Record<string, string>} */
const SHAPES = {
  hearts: "M0 9.5C-3 5-9.5 1-9.5-4A4.9 4.9 0 0 1 0-5.5A4.9 4.9 0 0 1 9.5-4C9.5 1 3 5 0 9.5Z",
  diamonds: "M0-10Q3.5-4.5 8 0Q3.5 4.5 0 10Q-3.5 4.5-8 0Q-3.5-4.5 0-10Z",
  spades:
    "M0-10C3-5.5 9-2.5 9 2A4.2 4.2 0 0 1 1 4Q1.3 8 3.5 10H-3.5Q-1.3 8-1 4A4.2 4.2 0 0 1-9 2C-9-2.5-3-5.5 0-10Z",
  clubs:
    "M-2.8-2A4.5 4.5 0 1 1 2.8-2A4.5 4.5 0 1 1 1 3.5Q1.3 8 3.5 10H-3.5Q-1.3 8-1 3.5A4.5 4.5 0 1 1-2.8-2Z",
  disc: "M-9 0A9 9 0 1 1 9 0A9 9 0 1 1-9 0Z",
  ring: "M-9 0A9 9 0 1 1 9 0A9 9 0 1 1-9 0ZM-4.500 0A4.500 4.500 0 1 0 4.500 0A4.500 4.500 0 1 0-4.500 0Z",
  square: "M-8-8H8V8H-8Z",
  triangle: "M0-9L10 8H-10Z",
  wedge: "M0 9L10-8H-10Z",
  lozenge: "M0-10L10 0L0 10L-10 0Z",
  cross: "M-3.5-9H3.5V-3.5H9V3.5H3.5V9H-3.5V3.5H-9V-3.5H-3.5Z",
  drop: "M0-10C3-5 7.5-2 7.5 2.5A7.5 7.5 0 0 1-7.5 2.5C-7.5-2-3-5 0-10Z",
  moon: "M4-9A9.5 9.5 0 1 0 9 4.5A7.5 7.5 0 0 1 4-9Z",
  hexagon: star(3, 10),
  star: star(5, 4.6),
  spark: star(4, 3.6),
  sun: star(8, 6.4),
  crown: "M-10-5L-5 0L0-8L5 0L10-5L8 5H-8ZM-8 6.5H8V9H-8Z",
  tiara: "M-10-3Q-6 3-4-6Q-1 1 0-9Q1 1 4-6Q6 3 10-3L7 5H-7ZM-7 6.5H7V8.5H-7Z",
  shield: "M-8-8Q-3-7 0-10Q3-7 8-8V0Q8 6 0 10Q-8 6-8 0Z",
};

/** @typedef {{fill: string, shape: string}} Tint */

/** All are dark enough for white letters, and to be read on a card's paper. */
const TINTS = new Map(
  /** @type {[string, string, string][]} */ ([
    ["red crimson scarlet", "#c0322b", "disc"],
    ["blue azure navy", "#2360b5", "square"],
    ["green emerald lime", "#25793f", "triangle"],
    ["yellow gold amber", "#a06f00", "star"],
    ["violet purple indigo", "#7343ad", "lozenge"],
    ["orange", "#c0540c", "hexagon"],
    ["teal cyan turquoise", "#0f7780", "drop"],
    ["pink magenta rose", "#b8357a", "cross"],
    ["brown bronze copper", "#7d5230", "wedge"],
    ["grey gray silver", "#616a72", "spark"],
    ["black", "#24272b", "moon"],
    ["white", "#74777c", "ring"],
  ]).flatMap(([names, fill, shape]) => names.split(" ").map((name) => [name, { fill, shape }])),
);
const WHEEL = "blue red green gold violet teal orange pink brown".split(" ");

/** @param {string} text */
export function hash(text) {
  let value = 2166136261;
  for (const letter of text) value = Math.imul(value ^ (letter.codePointAt(0) ?? 0), 16777619);
  return (value ^ (value >>> 15)) >>> 0;
}

/** The tint that a word names, such as "Red", "hearts" or "#a04000". @param {unknown} word */
export function namedTint(word) {
  const name = typeof word === "string" ? word.toLowerCase() : "";
  if (/^#([\da-f]{3}){1,2}$/.test(name)) return { fill: name, shape: anyTint(name).shape };
  const suit = suitOf(name);
  if (suit) return { fill: suit === "hearts" || suit === "diamonds" ? "#c0322b" : "#24272b", shape: suit };
  return TINTS.get(name);
}

/** A tint that always goes with this word, or this number. @param {string | number} seed @returns {Tint} */
export function anyTint(seed) {
  const place = typeof seed === "number" ? seed : hash(seed);
  return /** @type {Tint} */ (TINTS.get(WHEEL[place % WHEEL.length]));
}

/** @param {unknown} word */
export function suitOf(word) {
  const name = `${word}`.toLowerCase();
  const suits = { clubs: "♣", diamonds: "♦", hearts: "♥", spades: "♠" };
  return Object.entries(suits).find(([suit, sign]) => [suit, suit.slice(0, -1), sign].includes(name))?.[0];
}

/** @param {string} name @param {number} x @param {number} y @param {number} size @param {object} [more] */
export function shape(name, x, y, size, more) {
  return html`<path d=${SHAPES[name]} transform=${`translate(${x} ${y}) scale(${size / 20})`} ...${more} />`;
}

/** A small shape in a line of text. @param {Tint} tint */
export function swatch(tint) {
  return html`<svg class="swatch" viewBox="-11 -11 22 22" aria-hidden="true">
    <path d=${SHAPES[tint.shape]} fill=${tint.fill} />
  </svg>`;
}

const CENTRES = ["disc", "lozenge", "star", "hexagon", "cross", "moon", "drop", "shield", "triangle", "ring"];

/**
 * A rosette that follows from a name, so that cards without pictures are told apart at a glance.
 * @param {string} name @param {number} x @param {number} y @param {number} size
 */
export function emblem(name, x, y, size) {
  const seed = hash(name);
  const points = [4, 5, 6, 8, 12, 16][seed % 6];
  return html`<g transform=${`translate(${x} ${y}) scale(${size / 20})`} fill="currentColor">
    <path d=${star(points, 6.5 + ((seed >> 4) % 3), (seed >> 7) % 2)} opacity="0.25" />
    ${shape(CENTRES[(seed >>> 9) % CENTRES.length], 0, 0, 9.5)}
  </g>`;
}
