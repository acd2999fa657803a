/** A rating, and what a game did to it. */

import { html } from "../../vendor/bundle.js";
import { useGet } from "../loading.js";

/** @typedef {{rating: number, games: number, provisional: boolean}} Rated */
/** @typedef {Rated & {seat: number, change: number}} Change */

/** @param {{of: Rated}} props */
export const Rating = ({ of }) =>
  html`<span class="people-rating">${of.rating}${of.provisional && html`<abbr title="Provisional">?</abbr>`}</span>`;

/** By table, and then by seat. @param {import("../types.js").Table[]} tables
 * @returns {Record<string, Change[] | undefined>} */
export function useRatingChanges(tables) {
  const rated = tables.filter((table) => table.rated && table.status === "over");
  const query = rated.map(({ id }) => `table=${id}`).join("&");
  return useGet(query ? `/api/ratings/changes?${query}` : null).data?.tables ?? {};
}

/** @param {{of?: Change}} props */
export function RatingChange({ of }) {
  if (!of) return null;
  return html`<span class="people-change">
    <${Rating} of=${of} />${" "}
    <b data-sign=${Math.sign(of.change)}>${"−±+"[Math.sign(of.change) + 1]}${Math.abs(of.change)}</b>
  </span>`;
}
