/** What a designer does to things. Each is one step to undo. */

import { toast } from "../../site/toast.js";
import { capitalised } from "../../table/things/words.js";
import { state } from "../bench.js";
import { ZONES } from "../canvas/index.js";
import { ancestors, COLOURS, centre, family, mayEnter, nameOf, outermost, sizeOf, takes } from "./kinds.js";
import { act, edit, selected, things } from "./store.js";

/** @import { Handle, Move, Place } from "../canvas/types.js" */
/** @import { Thing, Things } from "./kinds.js" */
/** @import { Edit } from "./store.js" */

export const canvas = { current: /** @type {Handle | null} */ (null) };
const CLIPPING = "feltwork things";

const thingAt = (/** @type {string} */ key) => /** @type {Thing} */ (things.value.get(key));
const chosen = () => outermost(things.value, selected.value);
/** @param {string[]} keys */
export const titled = (keys) =>
  keys.length === 1 ? nameOf(keys[0], thingAt(keys[0])) : `${keys.length} things`;

/** Gives keys that no thing has, nor any that it gave before. */
function keyMaker() {
  const [taken, numbers] = [new Set(things.value.keys()), new Map()];
  return (/** @type {string} */ words) => {
    const plain = words
      .normalize("NFKD")
      .toLowerCase()
      .replace(/['\p{M}]/gu, "")
      .replace(/[^a-z0-9]+/g, "_");
    let key =
      plain
        .replace(/^[\d_]+/, "")
        .slice(0, 48)
        .replace(/_$/, "") || "thing";
    const stem = key.replace(/_\d+$/, "");
    while (taken.has(key)) key = `${stem}_${numbers.set(stem, (numbers.get(stem) ?? 1) + 1).get(stem)}`;
    taken.add(key);
    return key;
  };
}

/** @param {string} into @param {Place} place */
function within(into, [x, y]) {
  const [left, top] = centre(things.value, into);
  return [x - left, y - top].map((length) => Math.round(length * 100) / 100);
}

/** @param {string} label @param {Edit[]} edits @param {string[]} keys */
function create(label, edits, keys) {
  act(label, edits);
  selected.value = keys;
  setTimeout(() => canvas.current?.reveal(keys), 30);
}

/** @param {string} deck @param {(words: string) => string} fresh @returns {Edit[]} */
const playingCards = (deck, fresh) =>
  ["Clubs", "Diamonds", "Hearts", "Spades"].flatMap((suit) =>
    "Two Three Four Five Six Seven Eight Nine Ten Jack Queen King Ace".split(" ").map((word, place) => {
      const [name, properties] = [`${word} of ${suit}`, { suit: suit.toLowerCase(), rank: place + 2 }];
      return { op: "add", kind: "card", key: fresh(name), values: { name, in: deck, properties } };
    }),
  );

/** With no place, it goes into each selected player, or else where there is room.
 * @param {string} offer a kind, or "standard" @param {Place} [at] @param {string} [into]
 * @param {boolean} [isAttached] whether it goes in, however unusual that is */
export function add(offer, at, into = "", isAttached = false) {
  const [kind, fresh, all] = [offer === "standard" ? "deck" : offer, keyMaker(), things.value];
  const holders = (at ? [into] : chosen().filter((key) => thingAt(key).kind === "player")).filter(
    (key) =>
      all.has(key) &&
      (isAttached || takes(thingAt(key).kind, kind)) &&
      (kind !== "player" || ancestors(all, key).every((outer) => thingAt(outer).kind === "group")),
  );
  const players = [...all.values()].filter((thing) => thing.kind === "player");
  const size = sizeOf({ kind });
  const edits = (holders.length ? holders : [""]).flatMap((outer) => {
    const [box, isOwned] = [canvas.current?.boxOf(outer), all.get(outer)?.kind === "player"];
    /** @type {Place | undefined} */
    const beside =
      box &&
      (family(all, [outer]).length > 1 ? [box.right + size[0], centre(all, outer)[1]] : centre(all, outer));
    const room = /** @type {Place} */ (
      kind === "player" ? [190, 170] : [size[0] * ({ hand: 2, tableau: 3.2 }[kind] ?? 1), size[1]]
    );
    const place = at ?? beside ?? canvas.current?.vacancy(room) ?? [0, 0];
    const key = fresh(
      kind === "player" ? `player_${players.length + 1}` : isOwned ? `${outer}_${kind}` : kind,
    );
    // Once pawns stand on a board, only their colours tell whose they are.
    const colour =
      kind === "player"
        ? COLOURS.find((each) => !players.some((player) => player.colour === each))
        : kind === "token" && isOwned && thingAt(outer).colour;
    const values = {
      in: outer,
      at: within(outer, place),
      ...(colour && { colour }),
      ...(isOwned && { name: capitalised(kind) }),
    };
    return [{ op: "add", kind, key, values }, ...(offer === "standard" ? playingCards(key, fresh) : [])];
  });
  const keys = edits.filter((each) => each.kind === kind).map(({ key }) => key);
  create(offer === "standard" ? "Add a standard deck" : `Add a ${kind}`, edits, keys);
}

/** @param {string} into */
const whereTo = (into) => (into ? `into ${titled([into])}` : "on to the table");

/** @param {Move} move */
export function move({ ids, places, by, target, point, isCopy, isNudge }) {
  if (isCopy) return duplicate(1, by);
  const edits = ids.map((key) => {
    const { in: outer = "", kind } = thingAt(key);
    const into = target ?? outer;
    const isLaid = kind === "card" && ZONES.includes(things.value.get(into)?.kind ?? "");
    const stands = kind === "token" && ids.length === 1 ? point : "";
    return { op: "move", key, into, at: isLaid ? [0, 0] : within(into, places[key]), point: stands };
  });
  act(`${isNudge ? "Nudge" : "Move"} ${titled(ids)}${target === null ? "" : ` ${whereTo(target)}`}`, edits);
}

/** @param {string} into */
export function moveInto(into) {
  const keys = chosen().filter((key) => (thingAt(key).in ?? "") !== into);
  if (!keys.length || !mayEnter(things.value, keys)(into)) return;
  const isHollow = into && thingAt(into).kind === "player" && family(things.value, [into]).length === 1;
  const edits = keys.map((key, place) => {
    const isLoose = ZONES.includes(things.value.get(thingAt(key).in)?.kind ?? "");
    const at =
      ZONES.includes(things.value.get(into)?.kind ?? "") || (isHollow && !place) ? [0, 0] : undefined;
    const [x, y] = centre(things.value, key);
    return { op: "move", key, into, at: at ?? within(into, isLoose ? [x + 80 + 15 * place, y] : [x, y]) };
  });
  act(`Move ${titled(keys)} ${whereTo(into)}`, edits);
}

export function remove() {
  const keys = chosen();
  if (keys.length)
    act(
      `Delete ${titled(keys)}`,
      keys.map((key) => ({ op: "remove", key })),
    );
  selected.value = [];
}

/** @param {Things} source @param {Place} by @param {(words: string) => string} fresh */
function copiesOf(source, [x, y], fresh) {
  const keys = new Map();
  for (const [key, thing] of source) {
    const isNamedAfter = keys.has(thing.in) && key.startsWith(`${thing.in}_`);
    keys.set(key, fresh(isNamedAfter ? keys.get(thing.in) + key.slice(thing.in.length) : key));
  }
  return [...source].map(([key, { kind, ...values }]) => {
    const isRoot = !keys.has(values.in);
    const placing = isRoot
      ? { at: [(values.at?.[0] ?? 0) + x, (values.at?.[1] ?? 0) + y], point: null }
      : { in: keys.get(values.in) };
    return { isRoot, edit: { op: "add", kind, key: keys.get(key), values: { ...values, ...placing } } };
  });
}

/** @param {string} label @param {ReturnType<typeof copiesOf>} copies */
const addCopies = (label, copies) =>
  create(
    label,
    copies.map(({ edit }) => edit),
    copies.filter(({ isRoot }) => isRoot).map(({ edit }) => edit.key),
  );

const clipped = () => new Map(family(things.value, chosen()).map((key) => [key, thingAt(key)]));

/** They lie in rows beside the originals. @param {number} [count] @param {Place} [by] */
export function duplicate(count = 1, by) {
  const [keys, source, fresh] = [chosen(), clipped(), keyMaker()];
  const boxes = keys.flatMap((key) => canvas.current?.boxOf(key) ?? []);
  if (!boxes.length) return;
  const width = Math.max(...boxes.map((box) => box.right)) - Math.min(...boxes.map((box) => box.left));
  const height = Math.max(...boxes.map((box) => box.bottom)) - Math.min(...boxes.map((box) => box.top));
  const row = Math.max(5, Math.ceil(Math.sqrt(2 * count)));
  const copies = Array.from({ length: count }, (_, place) => {
    const [column, line] = [(place + 1) % row, Math.floor((place + 1) / row)];
    return copiesOf(source, by ?? [column * Math.ceil(width + 8), line * Math.ceil(height + 14)], fresh);
  });
  addCopies(
    count > 1 ? `Make ${count} copies of ${titled(keys)}` : `Duplicate ${titled(keys)}`,
    copies.flat(),
  );
}

/** The selection as text, which any studio can paste. */
export function copied() {
  const source = clipped();
  const free = [...source].map(([key, thing]) => [
    key,
    source.has(thing.in) ? thing : { ...thing, in: "", at: centre(things.value, key) },
  ]);
  return free.length ? JSON.stringify({ format: CLIPPING, things: Object.fromEntries(free) }) : "";
}

/** @param {string} text @param {Place} [at] */
export function paste(text, at) {
  try {
    const { format, things: pasted } = JSON.parse(text);
    /** @type {Things} */
    const source = new Map(format === CLIPPING ? Object.entries(pasted) : []);
    // Things that are in each other would overflow the stack here, and not later on the table.
    for (const key of source.keys()) centre(source, key);
    const [key, first] = [...source].filter(([, thing]) => !thing.in)[0];
    const [x, y] = at ?? canvas.current?.vacancy(sizeOf(first)) ?? [0, 0];
    const copies = copiesOf(source, [x - first.at[0], y - first.at[1]], keyMaker());
    addCopies(`Paste ${source.size > 1 ? `${source.size} things` : nameOf(key, first)}`, copies);
  } catch {
    toast("There is nothing to paste. Copy some things first.");
  }
}

export function group() {
  const [keys, key] = [chosen(), keyMaker()("group")];
  if (!keys.length) return;
  const shared = ancestors(things.value, keys[0]).filter((outer) =>
    keys.every((each) => ancestors(things.value, each).includes(outer)),
  );
  const outer = shared.find((each) => takes(thingAt(each).kind, "group")) ?? "";
  const made = {
    op: "add",
    kind: "group",
    key,
    values: { in: outer, at: within(outer, centre(things.value, keys[0])) },
  };
  create(
    `Group ${titled(keys)}`,
    [made, ...keys.map((each) => ({ op: "move", key: each, into: key }))],
    [key],
  );
}

export function ungroup() {
  const groups = chosen().filter((key) => thingAt(key).kind === "group");
  const freed = [...things.value].filter(([, thing]) => groups.includes(thing.in));
  const moves = freed.map(([key, thing]) => ({ op: "move", key, into: thingAt(thing.in).in ?? "" }));
  if (groups.length)
    create(
      `Ungroup ${titled(groups)}`,
      [...moves, ...groups.map((key) => ({ op: "remove", key }))],
      freed.map(([key]) => key),
    );
}

/** @param {string} label @param {Edit[]} edits @param {[key: string, to: string][]} changes */
export async function rekey(label, edits, changes) {
  const follow = (/** @type {Map<string, string>} */ keys) => {
    selected.value = selected.value.map((each) => keys.get(each) ?? each);
  };
  const free = changes.filter(([, to]) => !things.value.has(to));
  const saving = edit(label, [...edits, ...changes.map(([key, to]) => ({ op: "rename", key, to }))]);
  follow(new Map(free));
  const reason = await saving;
  if (reason) follow(new Map(free.map(([key, to]) => [to, key])));
  return reason;
}

/** Until there are rules that use it, a thing's key follows its name. @param {string[]} keys @param {string} name */
export function rename(keys, name) {
  const [fresh, picked] = [keyMaker(), new Set(keys)];
  const stem = (/** @type {string} */ key) => key.replace(/_\d+$/, "");
  const follows = !state.value?.has_rules && /[a-z]/i.test(name);
  const changes = (follows ? keys : []).flatMap((key) => {
    const owner = ancestors(things.value, key).find((outer) => thingAt(outer).kind === "player");
    // A player's things take on the player's new key, and so their own would no longer be found.
    if (owner && picked.has(owner)) return [];
    const to = fresh(owner ? `${owner}_${name}` : name);
    return stem(to) === stem(key) ? [] : [/** @type {[string, string]} */ ([key, to])];
  });
  const edits = keys.map((key) => ({ op: "set", path: ["things", key, "name"], value: name }));
  return rekey(`Rename ${titled(keys)} to ${name}`, edits, changes);
}
