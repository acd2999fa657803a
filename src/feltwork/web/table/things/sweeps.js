/** Remembers a shared zone that one move both added to and cleared, such as a trick. No view ever shows it whole. */

import { useMemo, useRef } from "../../vendor/bundle.js";
import { sighting, zonesOf } from "./journeys.js";

/** @import { Node } from "./words.js" */
/** Zones as they lay before they were last cleared, by path. @typedef {Map<string, Node>} Swept */

/** @type {Swept} */
const NONE = new Map();

/** @param {Node} before @param {Node} after One round later. @param {Swept} earlier @returns {Swept} */
function sweptBetween(before, after, earlier) {
  const [old, fresh] = [zonesOf(before), zonesOf(after)];
  const cleared = [...old].filter(
    ([path, zone]) => path.startsWith("state.") && zone.cards.at(-1)?.name && fresh.get(path)?.count === 0,
  );
  if (!cleared.length) return earlier;
  // A move is logged in the round that it ends, and what follows from it in the next.
  const news = /** @type {Node[]} */ (after.log).filter(
    ({ kind, round }) => round === (kind === "move" ? before : after).round,
  );
  const known = [...old.values(), ...fresh.values()].flatMap((zone) => zone.cards);
  const copies = (
    /** @type {Map<string, Node>} */ zones,
    /** @type {string} */ path,
    /** @type {string} */ name,
  ) => zones.get(path)?.cards.filter((/** @type {Node} */ card) => card.name === name).length ?? 0;
  // The log tells nobody where a card that they held is seen, so their own move stands for it.
  const played = news.flatMap(({ kind, text }) => {
    const name = kind === "move" && text.slice(text.indexOf(": ") + 2);
    const hasLeft = (/** @type {string} */ path) =>
      path.startsWith("players.") && copies(fresh, path, name) < copies(old, path, name);
    return name && cleared.length === 1 && [...old.keys()].some(hasLeft) ? [name] : [];
  });
  const swept = new Map(earlier);
  for (const [path, zone] of cleared) {
    const seen = news.map(sighting).flatMap((each) => (each && each.zone === zone.name ? [each.card] : []));
    const added = [...played.filter((name) => !seen.includes(name)), ...seen].map(
      (name) => known.find((card) => card.name === name) ?? { kind: "card", name, fields: {} },
    );
    const cards = [...zone.cards, ...added];
    if (added.length) swept.set(path, { ...zone, name: `last ${zone.name}`, cards, count: cards.length });
    else swept.delete(path);
  }
  return swept;
}

/** It forgets when the rounds do not follow each other, as after an undo. @param {Node} view @returns {Swept} */
export function useSwept(view) {
  const last = useRef({ view, swept: NONE });
  return useMemo(() => {
    const { view: before, swept: earlier } = last.current;
    const step = before.game === view.game ? view.round - before.round : -1;
    const swept = step === 0 ? earlier : step === 1 ? sweptBetween(before, view, earlier) : NONE;
    last.current = { view, swept };
    return swept;
  }, [view]);
}
