/** Colours by name, each with an emblem that tells it apart for those who cannot go by colour. */

/** Paths round the origin, within a unit of it. */
const EMBLEMS = [
  "M-.8 0a.8.8 0 1 0 1.6 0a.8.8 0 1 0-1.6 0",
  "M0-1 .95.7H-.95z",
  "M0-1.1 1.1 0 0 1.1-1.1 0z",
  "M-.3-1h.6v.7H1v.6H.3V1h-.6V.3H-1v-.6h.7z",
  "M-.75-.75h1.5v1.5h-1.5z",
  "M0-1.1.3-.35 1.05-.35.45.2.68.95 0 .5-.68.95-.45.2-1.05-.35-.3-.35z",
  "M-1-.35h2v.7h-2z",
  "M0 1-.95-.7h1.9z",
  "M-.35-1h.7v2h-.7z",
  "M-.9-.9h1.8L-.9.9h1.8z",
];

/** @type {Record<string, string>} */
const PAINTS = {
  blue: "#2f74d6",
  yellow: "#f0c020",
  red: "#d9402f",
  green: "#2b9a58",
  purple: "#8a52c7",
  orange: "#ee8420",
  cyan: "#2cb8cc",
  pink: "#ee86b4",
  brown: "#8a5a36",
  grey: "#8b9096",
};
const NAMES = Object.keys(PAINTS);
/** @type {Record<string, string>} */
const PLAIN = { black: "#1d1f22", white: "#f8f6f0", neutral: PAINTS.grey, gray: PAINTS.grey };

/** @typedef {{fill: string, ink: string, emblem: string}} Paint */

/** Whether a text is a colour, or several joined by +. @type {(text: string) => boolean} */
export const isColour = (text) =>
  text
    .toLowerCase()
    .split("+")
    .every(
      (name) => Object.hasOwn(PAINTS, name) || Object.hasOwn(PLAIN, name) || /^#[0-9a-f]{6}$/.test(name),
    );

/** Any text gets some paint, and the same text the same. @type {(colour: string) => Paint} */
export function paintOf(colour) {
  const name = colour.toLowerCase();
  const hash = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 0);
  const place = NAMES.includes(name) ? NAMES.indexOf(name) : hash % NAMES.length;
  const isPlain = Object.hasOwn(PLAIN, name);
  const fill = isPlain ? PLAIN[name] : /^#[0-9a-f]{6}$/.test(name) ? name : PAINTS[NAMES[place]];
  const [red, green, blue] = [1, 3, 5].map((start) => Number.parseInt(fill.slice(start, start + 2), 16));
  const ink = 0.3 * red + 0.59 * green + 0.11 * blue > 150 ? PLAIN.black : PLAIN.white;
  return { fill, ink, emblem: isPlain ? "" : EMBLEMS[place] };
}

/**
 * A player's own colour, or else one that no neighbour has.
 * @type {(view: import("../types.js").View, index: number) => string}
 */
export function colourOfPlayer(view, index) {
  const spare = NAMES.filter((name) => !view.players.some((player) => player.colour === name));
  const { colour, name } = view.players[index];
  return String(colour || (isColour(name) ? name : (spare[index % spare.length] ?? name)));
}
