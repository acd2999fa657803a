/** The things of the table file as items for the canvas, with their sheets' cards and their boards' shapes. */

import { computed, signal } from "../../vendor/bundle.js";
import { ask, state } from "../bench.js";
import { ZONES } from "../canvas/index.js";
import { AUDIENCES, ancestors, centre, nameOf, sizeOf } from "./kinds.js";
import { isByRules, things } from "./store.js";

/** @import { Item } from "../canvas/types.js" */
/** @import { Thing, Things } from "./kinds.js" */
/** @typedef {Item & {facts?: [string, unknown][], problem?: string}} Shown */

const MOST_ANSWERS = 500;
/** @type {Record<string, string>} */
const NOTES = { nobody: "hidden", owner: "private", others: "seen by others" };

/** Whose eyes the table is seen with: "" for the designer's, "*" for a spectator's, or a player's key. */
export const viewer = signal("");
const arrivals = signal(0);
/** @type {Map<string, {value?: any, error?: string}>} */
const answers = new Map();

/** The server's answer, which is empty until it comes. @param {string} route @param {object} [values] @param {unknown} [version] */
export function answer(route, values, version) {
  const key = JSON.stringify([route, values, version]);
  void arrivals.value;
  const known = answers.get(key) ?? {};
  if (!answers.delete(key)) {
    if (answers.size > MOST_ANSWERS) answers.delete(answers.keys().next().value ?? "");
    ask(`/api/model/${route}`, values && { values })
      .then(
        (value) => ({ value }),
        (error) => ({ error: error.message }),
      )
      .then((reply) => {
        answers.set(key, reply);
        arrivals.value += 1;
      });
  }
  answers.set(key, known);
  return known;
}

/** @param {Record<string, any>} board */
export const shapeOf = ({ pattern, grid, points, links }) =>
  answer("board", { pattern, grid, points, links });
/** @param {Thing} zone */
const sheetOf = ({ sheet, worksheet, filter }) =>
  sheet ? answer("designs", { sheet, worksheet, filter }, state.value?.files[sheet]) : {};

/** @param {string} [printed] */
const side = (printed) =>
  printed && { [/\.(png|jpe?g|webp|gif|svg)$/i.test(printed) ? "image" : "text"]: printed };

/** @param {Things} all @param {string} key a zone's */
function isSeen(all, key) {
  const zone = /** @type {Thing} */ (all.get(key));
  const owns = ancestors(all, key).includes(viewer.value);
  const audience = zone.seen_by ?? AUDIENCES[zone.kind];
  return !viewer.value || audience === "everyone" || audience === (owns ? "owner" : "others");
}

/** @param {string} name @param {Record<string, any>} card @param {boolean} isUp */
function printed(name, { face, back, front, properties = {}, columns, tags = [] }, isUp) {
  const texts = Object.entries({
    ...(front && { front }),
    ...(tags.length && { tags: tags.join(", ") }),
    ...properties,
  });
  const print = face && {
    face,
    name,
    columns: columns ?? Object.fromEntries(texts.map(([key, value]) => [key, `${value}`])),
  };
  if (!isUp) {
    const own =
      Object.entries(columns ?? {}).find(([heading]) => heading.toLowerCase() === "back")?.[1] || back;
    return { node: { kind: "back", back: side(own) }, print: print && { ...print, back: own ?? "" } };
  }
  return { node: { kind: "card", name, fields: properties, front: side(front) }, print };
}

/** @param {Things} all @param {string} key @param {Thing} thing @returns {Shown} */
function itemOf(all, key, thing) {
  const { kind, colour, image } = thing;
  const name = nameOf(key, thing);
  const item = {
    id: key,
    kind,
    name,
    parent: thing.in ?? "",
    at: centre(all, key),
    size: sizeOf(thing),
    colour,
    image,
  };
  if (kind === "card") {
    const zone = all.get(thing.in);
    const isIn = zone && ZONES.includes(zone.kind);
    const card = isIn ? { face: zone.face, back: zone.back, size: zone.size, ...thing } : thing;
    const inert = isIn && (zone.kind === "deck" || zone.kind === "pile");
    return {
      ...item,
      ...printed(name, card, !isIn || isSeen(all, thing.in)),
      size: sizeOf(card),
      count: inert ? 1 : thing.copies,
      inert,
    };
  }
  if (kind === "token")
    return {
      ...item,
      shape: thing.shape,
      text: thing.text,
      count: thing.count,
      point: `${thing.point ?? ""}`,
    };
  if (kind === "coin") return { ...item, node: { type: "Coin", value: "heads" } };
  if (kind === "counter")
    return { ...item, node: { fields: { value: thing.value ?? 0, maximum: thing.maximum } } };
  const { sides = 6 } = thing;
  if (kind === "die") return { ...item, node: { sides: sides.length ?? sides, value: sides[0] ?? sides } };
  if (kind !== "board") return item;
  const { value, error } = shapeOf(thing);
  const labels = /** @type {string[]} */ (thing.labels ?? []);
  const marks = labels.flatMap((text, point) =>
    text && point < thing.points?.length ? [{ kind: "label", points: [`${point}`], text }] : [],
  );
  const look = marks.length ? { board: { style: "lines", shape: "disc", marks } } : undefined;
  return { ...item, node: value, look, problem: error };
}

/** A zone, and the cards of its sheet. @param {Things} all @param {Item} item @param {number} own how many other cards it has @returns {Shown[]} */
function withSheet(all, item, own) {
  const zone = /** @type {Thing} */ (all.get(item.id));
  const { value, error } = sheetOf(zone);
  const designs = /** @type {{name: string, copies: number, values: object, columns: object}[]} */ (
    value?.designs ?? []
  );
  const [spread, isUp] = [zone.kind === "hand" || zone.kind === "tableau", isSeen(all, item.id)];
  const cards = (spread ? designs : designs.slice(-1)).map(({ name, copies, values, columns }, place) => {
    const face = printed(name, { ...zone, tags: [], properties: values, columns }, isUp);
    return {
      ...item,
      ...face,
      id: `${item.id}/${place}`,
      kind: "card",
      name,
      parent: item.id,
      count: spread ? copies : 1,
      inert: true,
    };
  });
  const count = designs.reduce((sum, { copies }) => sum + copies, own);
  const note = error ? "⚠ sheet" : NOTES[zone.seen_by ?? AUDIENCES[zone.kind]];
  return [{ ...item, spread, count, note, problem: error }, ...cards];
}

/** The set-up of a game with no table file. */
export const opening = computed(() =>
  isByRules.value ? answer("opening", undefined, state.value?.files) : {},
);

/** @type {Map<string, {text: string, item: Shown}>} */
let before = new Map();

export const items = computed(() => {
  if (isByRules.value) return /** @type {Shown[]} */ (opening.value.value?.items ?? []);
  const all = things.value;
  const counts = new Map();
  for (const thing of all.values())
    if (thing.kind === "card") counts.set(thing.in, (counts.get(thing.in) ?? 0) + (thing.copies ?? 1));
  const made = [...all].flatMap(([key, thing]) => {
    const item = itemOf(all, key, thing);
    return ZONES.includes(thing.kind) ? withSheet(all, item, counts.get(key) ?? 0) : [item];
  });
  // The canvas draws again only those that are new objects.
  const old = before;
  before = new Map(
    made.map((item) => {
      const [text, twin] = [JSON.stringify(item), old.get(item.id)];
      return [item.id, twin?.text === text ? twin : { text, item }];
    }),
  );
  return [...before.values()].map(({ item }) => item);
});
