/** The kinds of thing: what each is called, how large it is, what it may hold, and what the palette offers. */

import { html } from "../../vendor/bundle.js";
import { AREAS, ZONES } from "../canvas/index.js";

/** @import { Place } from "../canvas/types.js" */
/** A thing with only the keys that the file gives it. @typedef {{kind: string} & Record<string, any>} Thing */
/** @typedef {Map<string, Thing>} Things */

/** A test holds it equal to formats/sizes.py. @type {Record<string, Place>} */
export const CARD_SIZES = {
  poker: [63.5, 88.9],
  bridge: [57.15, 88.9],
  tarot: [70, 120],
  euro: [59, 92],
  mini: [44, 68],
  "mini-american": [41, 63],
  square: [70, 70],
  jumbo: [88.9, 127],
};
/** @type {Record<string, Place>} */
const SIZES = {
  die: [20, 20],
  coin: [24, 24],
  token: [20, 20],
  counter: [40, 24],
  player: [120, 60],
  group: [80, 60],
  board: [200, 200],
};
/** @type {Record<string, string>} */
export const AUDIENCES = { deck: "nobody", pile: "everyone", tableau: "everyone", hand: "owner" };
export const COLOURS = "red blue green yellow purple orange cyan pink brown grey black white".split(" ");

/** Each has a hint, and an icon 20 wide. @type {Record<string, [string, string]>} */
export const KINDS = {
  card: ["One card", "M5 2h10v16H5zM10 7l2 3-2 3-2-3z"],
  deck: ["Cards face down", "M3 2h10v13H3zM16 5v13H6M5.500 5.500l5 6M10.500 5.500l-5 6"],
  pile: ["Cards face up, in a stack", "M3 2h10v13H3zM16 5v13H6"],
  hand: ["Cards that only their owner sees", "M8 3h8v13H8zM8 5L2 7l3 10 3-1M16 6l3 1-3 8"],
  tableau: ["Cards in play, side by side", "M1 5h8v11H1zM11 5h8v11h-8z"],
  die: ["A die with any sides", "M3 3h14v14H3zM7 7h.1M10 10h.1M13 13h.1"],
  coin: ["Heads or tails", "M2 10a8 8 0 1 0 16 0a8 8 0 1 0-16 0M10 6v8M8 8l2-2"],
  token: ["A marker, or a heap of them", "M2 10l4-7h8l4 7-4 7H6zM8 10a2 2 0 1 0 4 0a2 2 0 1 0-4 0"],
  counter: ["A number that goes up and down", "M2 5h16v10H2zM5 10h3M12 10h4M14 8v4"],
  player: ["A seat, with its own things", "M7 6a3 3 0 1 0 6 0a3 3 0 1 0-6 0M4 18a6 6 0 0 1 12 0z"],
  group: ["Things that belong together", "M2 6V2h4M14 2h4v4M18 14v4h-4M6 18H2v-4M7 7h6v6H7z"],
  board: [
    "Squares, a pattern, or points that you draw",
    "M2 2h16v16H2zM2 7.300h16M2 12.700h16M7.300 2v16M12.700 2v16",
  ],
  standard: [
    "The 52 playing cards",
    "M4 2h12v16H4zM10 13.500L7 10a1.700 1.700 0 0 1 3-1.500a1.700 1.700 0 0 1 3 1.500z",
  ],
};

/** @param {string} kind */
export const icon = (kind) =>
  html`<svg class="model-icon" viewBox="0 0 20 20" aria-hidden="true"><path d=${KINDS[kind]?.[1] ?? "M4 8h12M4 12h12"} /></svg>`;

/** @param {Thing} thing @returns {Place} */
export function sizeOf({ kind, size }) {
  if (typeof size === "number") return [size, size];
  return Array.isArray(size)
    ? /** @type {Place} */ (size)
    : (CARD_SIZES[size] ?? SIZES[kind] ?? CARD_SIZES.poker);
}

/** @param {string} key @param {Thing} thing @returns {string} */
export const nameOf = (key, thing) => thing.name || key[0].toUpperCase() + key.slice(1).replaceAll("_", " ");

/** Whether a drop on the table puts one in the other. The tree allows more. @param {string} outer @param {string} inner */
export function takes(outer, inner) {
  if (inner === "player") return outer === "group";
  if (ZONES.includes(outer)) return inner === "card";
  if (outer === "card") return inner === "token" || inner === "counter";
  return AREAS.includes(outer) || (outer === "board" && inner !== "board");
}

/** From the nearest. @param {Things} things @param {string} key @returns {string[]} */
export function ancestors(things, key) {
  const outer = things.get(key)?.in;
  return outer ? [outer, ...ancestors(things, outer)] : [];
}

/** @param {Things} things @param {string} key "" is the table @returns {Place} */
export function centre(things, key) {
  const thing = things.get(key);
  const [x, y] = thing ? centre(things, thing.in) : [0, 0];
  return [x + (thing?.at?.[0] ?? 0), y + (thing?.at?.[1] ?? 0)];
}

/** These and all that is in them, in the file's order. @param {Things} things @param {string[]} keys */
export function family(things, keys) {
  const roots = new Set(keys);
  return [...things.keys()].filter((key) => [key, ...ancestors(things, key)].some((each) => roots.has(each)));
}

/** @param {Things} things @param {string[]} keys */
export function outermost(things, keys) {
  const all = new Set(keys);
  return keys.filter((key) => things.has(key) && !ancestors(things, key).some((outer) => all.has(outer)));
}

/** Whether the file allows these to be put in a thing. @param {Things} things @param {string[]} keys @returns {(into: string) => boolean} */
export function mayEnter(things, keys) {
  const all = new Set(family(things, keys));
  const hasPlayers = [...all].some((key) => things.get(key)?.kind === "player");
  const isGroup = (/** @type {string} */ key) => things.get(key)?.kind === "group";
  return (into) =>
    !into ||
    (things.has(into) &&
      !all.has(into) &&
      (!hasPlayers || [into, ...ancestors(things, into)].every(isGroup)));
}
