/** What can be done with a selection. The bar, the menu, the keys and a double click all draw on this. */

import { signal } from "../../vendor/bundle.js";
import { AREAS, ZONES } from "../canvas/index.js";
import { middleOf } from "../canvas/plan.js";
import { groupsOf } from "./groups.js";
import { act, drawingHand, fullName, selected, things, zones } from "./scene.js";

/** @import { Handle, Item, Move, Place } from "../canvas/types.js" */
/** @import { Thing } from "./scene.js" */
/** @typedef {{label: string, run: () => void, keys?: string, disabled?: boolean}} Command */

export const canvas = { current: /** @type {Handle | null} */ (null) };
/** The open dialog: its name, and what it is given. */
export const dialog = signal(/** @type {{name: string} & Record<string, any> | null} */ (null));
/** The side panel: the log, or the odds of a draw or a roll. */
export const panel = signal("log");
/** The zone or the dice whose odds were last asked for. */
export const asked = signal(/** @type {string[]} */ ([]));

/** @type {(name: string, given?: object) => () => void} */
export const opener = (name, given) => () => {
  dialog.value = { ...given, name };
};
/** @type {(some: Thing[]) => string[]} */
const idsOf = (some) => some.map(({ id }) => id);
/** @type {(what: string, some: Thing[], more?: object) => () => void} */
const doing = (what, some, more) => () => act({ do: what, ids: idsOf(some), ...more });
/** @type {(kind: string, some: Thing[]) => () => void} */
const odds = (kind, some) => () => {
  [asked.value, panel.value] = [idsOf(some), kind];
};

/** A free place on the table, for cards that are put down with no pointer. @param {Thing} near @returns {Place} */
export const freePlace = ({ size, at }) => canvas.current?.vacancy(size) ?? at;

/** @param {Thing[]} held @returns {Command[]} */
function forZones(held) {
  const [deck] = held;
  const [hand, disabled] = [drawingHand(deck), !deck.count];
  // The top card, by which the deck may have been picked, is about to leave it.
  const hold = () => {
    selected.value = [deck.id];
  };
  const deal = () => {
    hold();
    opener("deal", { deck })();
  };
  const draw = () => {
    hold();
    const where = hand ? { to: [hand.id] } : { offsets: { [deck.id]: freePlace(deck) } };
    act({ do: "deal", ids: [deck.id], ...where });
  };
  const all = [
    { label: "Shuffle", keys: "S", run: doing("shuffle", held) },
    { label: "Cut", keys: "C", run: doing("cut", held), disabled: held.some(({ count = 0 }) => count < 2) },
    { label: "Gather here", keys: "G", run: doing("gather", held) },
  ];
  if (held.length > 1) return all;
  return [
    ...(deck.spread
      ? []
      : [{ label: hand ? `Draw to ${fullName(hand)}` : "Draw", keys: "D", run: draw, disabled }]),
    { label: "Deal…", keys: "E", run: deal, disabled },
    ...all,
    { label: "Search…", keys: "B", run: opener("browse", { deck }), disabled },
    { label: "Odds", keys: "O", run: odds("draw", held) },
  ];
}

/** @param {Thing[]} cards @returns {Command[]} */
const forCards = (cards) => [
  { label: "Flip", keys: "F", run: doing("flip", cards) },
  { label: cards.every(({ node }) => node.tapped) ? "Untap" : "Tap", keys: "T", run: doing("tap", cards) },
];

/** @param {Thing[]} dice @returns {Command[]} */
function forDice(dice) {
  const areCoins = dice.every(({ kind }) => kind === "coin");
  return [
    { label: areCoins ? "Toss" : "Roll", keys: "R", run: doing("roll", dice) },
    areCoins
      ? { label: "Turn over", keys: "F", run: doing("flip", dice) }
      : { label: "Turn to…", keys: "V", run: opener("value", { ids: idsOf(dice), thing: dice[0] }) },
    { label: "Odds", keys: "O", run: odds("roll", dice) },
  ];
}

/** A player stands for their score. @param {Thing[]} some @returns {Command[]} */
function forCounters(some) {
  const ids = some.map(({ id, kind }) => (kind === "player" ? `${id}:score` : id));
  const isScore = some.every(({ kind }) => kind === "player");
  const adding = (/** @type {number} */ count) => () => act({ do: "add", ids, count });
  return [
    { label: isScore ? "Score −1" : "−1", keys: "<", run: adding(-1) },
    { label: isScore ? "Score +1" : "+1", keys: ">", run: adding(1) },
    { label: isScore ? "Set score…" : "Set…", keys: "V", run: opener("value", { ids, thing: some[0] }) },
    ...(isScore && some.length === 1
      ? [{ label: "Give the turn", keys: "N", run: doing("turn", some) }]
      : []),
  ];
}

/** In groups, of which the first command is the usual one. @param {string[]} ids @returns {Command[][]} */
export function commandsFor(ids) {
  const chosen = ids.flatMap((id) => things.value.get(id) ?? []);
  const of = (/** @type {string[]} */ ...kinds) => chosen.filter(({ kind }) => kinds.includes(kind));
  const [cards, dice, counters] = [of("card"), of("die", "coin"), of("counter", "player")];
  // Pointing at a deck picks its top card, which therefore stands for the deck too.
  const under = cards
    .flatMap(({ zone }) => things.value.get(zone ?? "") ?? [])
    .filter(({ spread }) => !spread);
  const held = [...new Set([...of(...ZONES), ...under])];
  const [rows, movable] = [of(...ZONES).filter(({ spread }) => spread), of("card", "token")];
  const board = chosen.length === 1 && chosen[0].offered && chosen[0];
  return [
    held.length ? forZones(held) : [],
    cards.length ? forCards(cards) : [],
    rows.length && !cards.length
      ? [
          { label: "Flip all", keys: "F", run: doing("flip", rows) },
          { label: "Untap all", keys: "T", run: doing("tap", rows) },
        ]
      : [],
    movable.length ? [{ label: "Move to…", keys: "M", run: opener("move", { movable }) }] : [],
    dice.length ? forDice(dice) : [],
    counters.length ? forCounters(counters) : [],
    board ? [{ label: "Set a point…", keys: "V", run: opener("point", { board }) }] : [],
  ].filter((group) => group.length);
}

/** With nothing selected. @returns {Command[]} */
export function tableCommands() {
  const dice = [...things.value.values()].filter(({ sides }) => sides);
  return [
    ...(zones.value.length ? [{ label: "Gather all cards", keys: "G", run: doing("gather", []) }] : []),
    ...(dice.length ? [{ label: "Roll everything", keys: "R", run: doing("roll", dice) }] : []),
  ];
}

/** A double click: a deck is drawn from, a card flipped and a die rolled. @param {string} id */
export function open(id) {
  const [thing, commands] = [things.value.get(id), commandsFor([id]).flat()];
  const zone = things.value.get(thing?.zone ?? id);
  const isDeck = zone && ZONES.includes(zone.kind) && !zone.spread;
  const keys = isDeck ? (zone.kind === "pile" ? "B" : "D") : thing?.kind === "card" ? "F" : "RVBM";
  const command = [...keys].map((key) => commands.find((each) => each.keys === key)).find(Boolean);
  if (!command?.disabled) command?.run();
}

/** @param {Item} target @param {Item[]} dragged */
export function accepts({ kind, locked }, dragged) {
  const are = (/** @type {string[]} */ ...kinds) => dragged.every((each) => kinds.includes(each.kind));
  if (locked || !dragged.length) return false;
  if (ZONES.includes(kind)) return are("card", "token");
  if (kind === "card") return are("token", "die", "coin", "counter");
  return kind === "board"
    ? !dragged.some((each) => AREAS.includes(each.kind))
    : AREAS.includes(kind) && !are("player");
}

/** Things were dragged, or nudged by the arrows. @param {Move} move */
export function move({ ids, places, target, point, isNudge }) {
  const parentOf = (/** @type {string} */ id) => target ?? things.value.get(id)?.parent ?? "";
  const stays = (/** @type {string} */ id) => {
    const thing = things.value.get(id);
    return isNudge && (thing?.zone || thing?.point);
  };
  const moving = ids.filter((id) => !stays(id));
  const groups = groupsOf(moving, parentOf).map(([onto, own]) => {
    const [holder, box] = [things.value.get(onto), canvas.current?.boxOf(onto)];
    const [x, y] = !holder ? [0, 0] : AREAS.includes(holder.kind) || !box ? holder.at : middleOf(box);
    const offsets = Object.fromEntries(own.map((id) => [id, [places[id][0] - x, places[id][1] - y]]));
    return act({ do: "move", ids: own, to: onto ? [onto] : [], offsets, point: own.length > 1 ? "" : point });
  });
  return Promise.all(groups);
}
