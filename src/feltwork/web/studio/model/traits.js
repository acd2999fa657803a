/** The keys of each kind of thing, in a designer's words. */

import { capitalised } from "../../table/things/words.js";
import { state } from "../bench.js";
import { ZONES } from "../canvas/index.js";
import { listOf, numberOr, pairOr } from "./fields.js";
import { AUDIENCES, CARD_SIZES, COLOURS } from "./kinds.js";
import { saved } from "./store.js";

/**
 * @typedef {object} Trait
 * @property {string} key
 * @property {string} label
 * @property {string[]} kinds
 * @property {(thing: import("./kinds.js").Thing) => unknown} [usual] What it is if the file leaves it out.
 * @property {(text: string) => unknown} [read]
 * @property {string} [joint] Between the parts of a list.
 * @property {() => string[]} [options] Suggestions.
 * @property {() => string[][]} [choices] All that it may be, each with its words.
 * @property {string} [hint]
 */

const PRINTED = ["card", ...ZONES];
const files = (/** @type {RegExp} */ pattern) => () =>
  Object.keys(state.value?.files ?? {}).filter((name) => pattern.test(name));
const images = files(/\.(png|jpe?g|webp|gif)$/i);
const plain = (/** @type {string[]} */ words) => () => words.map((word) => [word, capitalised(word)]);
const sides = (/** @type {string} */ text) =>
  /^d?\d+$/.test(text) ? Number(text.replace("d", "")) : listOf(text).map(numberOr);

/** @type {Trait[]} */
export const TRAITS = [
  { key: "kind", label: "Kind", kinds: ZONES, choices: plain(ZONES) },
  {
    key: "seen_by",
    label: "Who sees it",
    kinds: ZONES,
    usual: ({ kind }) => AUDIENCES[kind],
    hint: "Its owner is the player that it is in",
    choices: () => [
      ["nobody", "Nobody"],
      ["owner", "Only its owner"],
      ["others", "All but its owner"],
      ["everyone", "Everyone"],
    ],
  },
  {
    key: "sheet",
    label: "Sheet",
    kinds: ZONES,
    options: files(/\.(csv|tsv|xlsx?|ods)$/i),
    hint: "The spreadsheet of its cards",
  },
  { key: "worksheet", label: "Worksheet", kinds: ZONES, hint: "Which tab of the spreadsheet" },
  { key: "copies", label: "Copies", kinds: ["card"], usual: () => 1, read: numberOr },
  {
    key: "face",
    label: "Face",
    kinds: PRINTED,
    choices: () => [["", "Automatic"], ...Object.keys(saved.value?.faces ?? {}).map((key) => [key, key])],
  },
  { key: "front", label: "Front", kinds: ["card"], options: images, hint: "Words, or an image" },
  { key: "back", label: "Back", kinds: PRINTED, options: images, hint: "Words, or an image" },
  {
    key: "size",
    label: "Card size",
    kinds: PRINTED,
    read: pairOr,
    joint: " × ",
    options: () => Object.keys(CARD_SIZES),
    hint: "Poker, tarot… or 60 × 90",
  },
  {
    key: "sides",
    label: "Sides",
    kinds: ["die"],
    usual: () => 6,
    read: sides,
    hint: "How many, or a list: hit, hit, miss",
  },
  { key: "count", label: "How many", kinds: ["token"], usual: () => 1, read: numberOr },
  {
    key: "colour",
    label: "Colour",
    kinds: ["die", "token", "player"],
    options: () => COLOURS,
    read: (text) => text.toLowerCase(),
    hint: "A name, or #rrggbb",
  },
  {
    key: "shape",
    label: "Shape",
    kinds: ["token"],
    usual: () => "circle",
    choices: plain(["circle", "square", "hexagon", "triangle"]),
  },
  { key: "size", label: "Size (mm)", kinds: ["token"], usual: () => 20, read: numberOr },
  { key: "text", label: "Text", kinds: ["token"] },
  { key: "size", label: "Size (mm)", kinds: ["board"], usual: () => [200, 200], read: pairOr, joint: " × " },
  { key: "image", label: "Image", kinds: ["token", "board"], options: images },
  { key: "point", label: "On point", kinds: ["token"], hint: "On a board, such as a1" },
  { key: "value", label: "Starts at", kinds: ["counter"], usual: () => 0, read: numberOr },
  { key: "minimum", label: "At least", kinds: ["counter"], read: numberOr, hint: "No limit" },
  { key: "maximum", label: "At most", kinds: ["counter"], read: numberOr, hint: "No limit" },
  { key: "team", label: "Team", kinds: ["player"], read: numberOr },
  {
    key: "at",
    label: "Place (mm)",
    kinds: [],
    usual: () => [0, 0],
    read: pairOr,
    hint: "Across and down, from the middle of what it is in",
  },
];
