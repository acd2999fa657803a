/** Which cards the Cards room shows, and how. Other rooms lead there by changing it. */

import { signal } from "../../vendor/bundle.js";

/** A deck of the table, or else a sheet by itself, which only the rules can place `outside` the folder.
 * @typedef {{id: string, title: string, deck: string, sheet: string, worksheet: string, outside: boolean, isRead?: boolean, face?: string}} Source */
/** `card` counts in the deck, and `row` in its sheet, from 1. `wanted` is a card to find, in any deck.
 * @typedef {{source: string, tab: "sheet" | "front" | "back" | "gallery", worksheet: string | null, card: number,
 *   row: number | null, elements: number[], wanted: Problem | null}} Place */
/** @typedef {{kind: string, reason: string, text: string, card: string, sheet: string, row: number | null, face: string, element: number | null}} Problem */

/** @type {Place} */
const START = { source: "", tab: "sheet", worksheet: null, card: 0, row: null, elements: [], wanted: null };

export const place = signal(
  /** @type {Place} */ ({ ...START, ...JSON.parse(sessionStorage.getItem("cards") ?? "{}") }),
);

/** @param {Partial<Place>} changes */
export function show(changes) {
  const was = place.value;
  const isElsewhere = changes.source !== undefined && changes.source !== was.source;
  const kept = isElsewhere ? { ...START, tab: was.tab } : was;
  place.value = { ...kept, ...(changes.tab && changes.tab !== was.tab ? { elements: [] } : {}), ...changes };
  sessionStorage.setItem("cards", JSON.stringify({ source: place.value.source, tab: place.value.tab }));
}

/** What a request names some cards by. @param {Source} source */
export const named = ({ deck, sheet, worksheet, outside }) => ({ deck, sheet, worksheet, outside });

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;
