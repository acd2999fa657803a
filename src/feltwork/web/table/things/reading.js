/** Reads a card's name, fields and extras, and decides what its face shows. */

import { anyTint, namedTint, suitOf } from "./art.js";
import { capitalised, textOf, words } from "./words.js";

/** @import { Node } from "./words.js" */

/**
 * @typedef {object} Face
 * @property {"suited" | "numeral" | "worded"} style
 * @property {string} title
 * @property {string} index what the corner shows
 * @property {import("./art.js").Tint} tint
 * @property {boolean} marked whether the tint is the card's own suit or colour
 * @property {number} order its place in a sorted hand
 * @property {[string, Node][]} figures the fields that the face lists
 * @property {[string, string][]} details every field and extra, in words
 * @property {string} text
 * @property {string} kind
 * @property {string} label
 */

const RANK = /^(rank|number|value|pips)$/i;
const CORNER = /^(cost|price|level)$/i;
const COLOUR = /^(suit|colou?r)$/i;
const TEXT = /^((rules?|card)[ _]?)?(text|rules?|effect|ability|description|flavou?r)([ _]text)?$/i;
const KIND = /^(kind|type|category|class|faction)$/i;
/** The colours that players expect of common kinds of card. @type {[RegExp, string][]} */
const USUAL_KINDS = [
  [/treasure|money|coin|resource/i, "gold"],
  [/action|event|spell/i, "blue"],
  [/land|victory/i, "green"],
  [/attack|weapon|monster/i, "red"],
  [/defen[cs]e|reaction/i, "teal"],
];
const COURTS = ["jack", "queen", "king", "ace"];
const SUITS = ["clubs", "diamonds", "spades", "hearts"];

/** @type {WeakMap<object, string>} */
const keys = new WeakMap();
/** @type {Map<string, Face>} */
const faces = new Map();

/** Equal for cards that look the same. @param {Node} card */
export function keyOf(card) {
  const key = keys.get(card) ?? JSON.stringify(card);
  keys.set(card, key);
  return key;
}

/** @param {Node} card @returns {Face} */
export function faceOf(card) {
  if (faces.size > 4000) faces.clear();
  const face = faces.get(keyOf(card)) ?? read(card);
  faces.set(keyOf(card), face);
  return face;
}

/** @param {Node} value */
function isBlank(value) {
  return value === null || value === "" || (Array.isArray(value) && !value.length);
}

/** A colour such as #a04000 is to be seen, not read. @param {[string, Node]} field */
function isPaint([name, value]) {
  return COLOUR.test(name) && /^#([\da-f]{3}){1,2}$/i.test(`${value}`);
}

/** @param {Node} card @returns {Face} */
function read(card) {
  const { components: _, properties, ...own } = card.fields ?? {};
  const fields = Object.entries({ ...own, ...properties }).filter(([, value]) => !isBlank(value));
  const all = [...fields, ...Object.entries(card.extras ?? {}).filter(([, value]) => !isBlank(value))];
  const find = (/** @type {RegExp} */ pattern) => all.find(([name]) => pattern.test(name));
  const prose = all.filter(([name, value]) => TEXT.test(name) && typeof value === "string");
  const [rank, colour, kind] = [find(RANK), find(COLOUR), find(KIND)];
  const corner = rank ?? find(CORNER);
  const name = `${card.name}`;
  const suit = suitOf(colour?.[1]);
  const court = COURTS.find((each) => [name, `${rank?.[1]}`].some((text) => text.toLowerCase() === each));
  const text = [card.front?.text, ...prose.map(([, value]) => value)].filter(Boolean).join("\n");

  // The name says no more than the colour and the number do, as in "Red 3" or "12".
  const rest = [colour, rank].reduce(
    (left, field) => (field ? left.replace(textOf(field[1]).toLowerCase(), "") : left),
    name.toLowerCase(),
  );
  const bare = rank ? /^[\s-]*(of)?[\s-]*$/.test(rest) || name === card.type : /^\S{1,2}$/u.test(name);
  const suited = (suit && rank && (bare || !text)) || (court && !colour && !text);
  const style = suited ? "suited" : bare && !card.front ? "numeral" : "worded";
  const index = suited ? rankSign(court ?? rank?.[1]) : corner ? textOf(corner[1]) : bare ? name : "";

  const numbers = fields.filter(([, value]) => typeof value === "number").length;
  const figures = fields.filter(
    (field) =>
      ![corner, colour, kind, ...prose].includes(field) &&
      field[1] !== false &&
      // Among many columns, a nought means that this one does not apply.
      (field[1] !== 0 || (numbers <= 2 && style === "worded")),
  );
  /** @type {[string, string][]} */
  const details = all
    .filter((field) => !isPaint(field))
    .filter(
      (field) => !prose.includes(field) && (field[1] !== 0 || field === corner || figures.includes(field)),
    )
    .map(([field, value]) => [words(field), textOf(value)]);
  // A kind that only repeats the name marks a card with a rule of its own.
  const unique = kind && squashed(textOf(kind[1])) === squashed(name);
  const family = colour ? textOf(colour[1]) : kind && (unique ? "action" : textOf(kind[1]));
  const plain = style === "worded" ? anyTint(name) : anyTint(0);
  const title = suited && suit ? `${rankName(index)} of ${suit}` : name;
  const said = style === "worded" && corner ? [corner, ...figures] : figures;
  return {
    style,
    title,
    index,
    tint: family ? kindTint(family) : plain,
    marked: Boolean(colour),
    order: 100 * SUITS.indexOf(suit ?? "") + (Number(rank?.[1]) || 11 + COURTS.indexOf(court ?? "")),
    figures,
    details,
    text,
    kind: [colour && !isPaint(colour) && colour, !unique && kind]
      .flatMap((field) => (field ? [capitalised(textOf(field[1]))] : []))
      .join(" · "),
    label: [title, ...said.map(([field, value]) => `${words(field).toLowerCase()} ${textOf(value)}`), text]
      .filter(Boolean)
      .join(", "),
  };
}

/** @param {Node} rank */
function rankSign(rank) {
  const spelt = "one two three four five six seven eight nine ten".split(" ").indexOf(`${rank}`) + 1;
  const number = spelt || Number(rank);
  if (Number.isNaN(number)) return `${rank}`.charAt(0).toUpperCase();
  return { 1: "A", 11: "J", 12: "Q", 13: "K", 14: "A" }[number] ?? `${number}`;
}

/** @param {string} sign */
function rankName(sign) {
  return capitalised(COURTS.find((court) => court[0] === sign.toLowerCase()) ?? sign);
}

/** @type {WeakMap<object, Node>} */
const trims = new WeakMap();

/** A card or a zone without the fields and extras that a look omits. @param {Node} node @param {string[]} [omit] @returns {Node} */
export function trimmed(node, omit) {
  if (!omit?.length || node.kind === "back") return node;
  if (node.kind === "zone")
    return { ...node, cards: node.cards.map((/** @type {Node} */ card) => trimmed(card, omit)) };
  const omitted = (/** @type {string} */ name) => omit.some((each) => squashed(each) === squashed(name));
  const kept = (/** @type {object} */ all) =>
    all && Object.fromEntries(Object.entries(all).filter(([name]) => !omitted(name)));
  if (!trims.has(node)) trims.set(node, { ...node, fields: kept(node.fields), extras: kept(node.extras) });
  return trims.get(node);
}

/** @param {string} name */
function squashed(name) {
  return name.replace(/[\s_]/g, "").toLowerCase();
}

/** @param {string} kind */
function kindTint(kind) {
  const usual = USUAL_KINDS.find(([pattern]) => pattern.test(kind));
  return namedTint(usual?.[1] ?? kind) ?? anyTint(kind);
}
