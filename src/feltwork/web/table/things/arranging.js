/** Decides how a zone's cards lie: stacked or spread, in what order, and which copies go together. */

import { faceOf, keyOf } from "./reading.js";

/** @import { Node } from "./words.js" */
/** @typedef {{card: Node, place: number, count: number}} Group */

const SPENT =
  /discard|trash|taken|cleared|grave|burn|waste|scrap|spent|exile|removed|stock|library|(^|_)(won|used|pile|deck)$/i;
/** A spread of more cards than this that all differ would crowd out the rest of the table. */
const WIDEST = 16;

/** @param {Node} zone @param {string} field */
export function isHand(zone, field) {
  return !SPENT.test(field) && (zone.seen_by === "owner" || zone.seen_by === "others" || /hand/i.test(field));
}

/** @param {Node} zone @param {string} field the name that it goes by @returns {"stack" | "spread"} */
export function layoutOf(zone, field) {
  if (isHand(zone, field) || zone.type === "Tableau") return "spread";
  if (zone.type === "Deck" || SPENT.test(field)) return "stack";
  return zone.count > WIDEST && new Set(zone.cards.map(keyOf)).size > WIDEST ? "stack" : "spread";
}

/**
 * Copies become one group, whose place is that of a copy that can be picked.
 * @param {Group[]} singles
 * @param {(place: number) => string} stateAt
 * @param {boolean} anywhere whether copies that lie apart are gathered too
 */
export function grouped(singles, stateAt, anywhere) {
  /** @type {Map<string, Group>} */
  const open = new Map();
  /** @type {Group[]} */
  const groups = [];
  for (const single of singles) {
    const state = stateAt(single.place);
    // Unseen cards that can be picked are picked by their place, so each keeps its own.
    const apart = single.card.kind === "back" && state !== "none";
    const key = apart ? `${single.place}` : `${state === "chosen"}${keyOf(single.card)}`;
    const group = open.get(key);
    if (group) {
      group.count += 1;
      if (state === "hinted" || stateAt(group.place) === "none") group.place = single.place;
    } else {
      if (!anywhere) open.clear();
      const first = { ...single };
      open.set(key, first);
      groups.push(first);
    }
  }
  return groups;
}

/** @param {Node} zone @returns {Group[]} */
export function singlesOf(zone) {
  return zone.cards.map((/** @type {Node} */ card, /** @type {number} */ place) => ({
    card,
    place,
    count: 1,
  }));
}

/** @param {Node} zone @param {string} field @param {(place: number) => string} stateAt */
export function spreadOf(zone, field, stateAt) {
  const singles = singlesOf(zone);
  // In play, copies are different moves, so each must be there to be picked.
  const isPicked = zone.type === "Tableau" && singles.some(({ place }) => stateAt(place) !== "none");
  if (zone.seen_by === "others" || isPicked) return singles;
  const hand = isHand(zone, field);
  const seen = singles.filter(({ card }) => card.kind === "card");
  if (hand && seen.length === singles.length && seen.every(({ card }) => faceOf(card).style === "suited")) {
    singles.sort((a, b) => faceOf(a.card).order - faceOf(b.card).order);
  }
  return seen.length > 5 || singles.length > 20 ? grouped(singles, stateAt, hand) : singles;
}

/** How far cards may overlap follows from what must stay in sight. @param {Group[]} groups */
export function spacingOf(groups) {
  const cards = groups.map(({ card }) => card);
  const faces = cards.filter((card) => card.kind === "card");
  if (faces.some((card) => card.tapped || card.front || faceOf(card).style === "worded")) return "apart";
  if (groups.some(({ count }) => count > 1)) return "apart";
  if (faces.length) return cards.length > 5 ? "fanned" : "apart";
  return "closed";
}
