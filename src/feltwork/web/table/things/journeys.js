/** Works out which cards went where between two views. Views have no ids, so this goes by faces and counts. */

import { within } from "./words.js";

/** @import { Node } from "./words.js" */
/** A card in a zone. An unseen one has the face "". @typedef {{zone: string, face: string}} Spot */
/** @typedef {{from: Spot, to: Spot}} Journey */

/** @param {Node} node @param {Map<string, Node>} found */
function survey(node, path = "", found = new Map()) {
  if (node === null || typeof node !== "object" || node.kind === "card" || node.kind === "board")
    return found;
  if (node.kind === "zone") return found.set(path, node);
  for (const [key, part] of Object.entries(node)) survey(part, within(path, key), found);
  return found;
}

/** Every zone in a view, by its path. @param {Node} view */
export const zonesOf = ({ players, state }) => survey({ players, state });

/** The card and the zone that a line of the log names, if it tells of a card coming into sight.
 * @param {import("../types.js").Entry} entry */
export function sighting({ kind, text }) {
  const [card, zone] = kind === "card" ? text.split(" is seen in ") : [];
  return zone ? { card, zone } : null;
}

/** @param {Node} view @returns {Map<string, string[]>} */
function facesOf(view) {
  const face = (/** @type {Node} */ card) => card.name ?? "";
  return new Map([...zonesOf(view)].map(([path, zone]) => [path, zone.cards.map(face)]));
}

/** What `faces` has that `others` lacks. @param {string[]} faces @param {string[]} others */
function surplus(faces, others) {
  /** @type {Map<string, number>} */
  const left = new Map();
  for (const face of others) left.set(face, (left.get(face) ?? 0) + 1);
  return faces.filter((face) => {
    const count = left.get(face) ?? 0;
    left.set(face, count - 1);
    return count <= 0;
  });
}

/** @param {Spot} spot */
function ownerOf(spot) {
  return spot.zone.match(/^players\.\d+/)?.[0];
}

/** @param {Node} before @param {Node} after @param {number} most @returns {Journey[]} */
export function journeys(before, after, most) {
  const [old, fresh] = [before, after].map(facesOf);
  const spots = (/** @type {typeof old} */ these, /** @type {typeof old} */ those) =>
    [...these].flatMap(([zone, faces]) =>
      surplus(faces, those.get(zone) ?? []).map((face) => ({ zone, face })),
    );
  const [gone, come] = [spots(old, fresh), spots(fresh, old)].map((all) => all.slice(-10 * most));
  const unseen = (/** @type {Spot} */ from, /** @type {Spot} */ to) => !from.face || !to.face;
  /** The surest matches come first. @type {((from: Spot, to: Spot) => boolean)[]} */
  const tests = [
    (from, to) => from.face === to.face && from.face !== "",
    (from, to) => unseen(from, to) && from.zone === to.zone,
    (from, to) => unseen(from, to) && ownerOf(from) !== undefined && ownerOf(from) === ownerOf(to),
    (from, to) => unseen(from, to) && ownerOf(from) !== ownerOf(to),
    unseen,
  ];
  /** @type {Journey[]} */
  const found = [];
  for (const test of tests) {
    for (const to of [...come]) {
      const place = gone.findIndex((from) => test(from, to));
      if (place < 0) continue;
      found.push({ from: gone.splice(place, 1)[0], to });
      come.splice(come.indexOf(to), 1);
    }
  }
  return found.filter(({ from, to }) => from.zone !== to.zone).slice(0, most);
}
