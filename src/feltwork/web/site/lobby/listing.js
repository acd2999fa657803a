/** Lists of tables that keep themselves fresh. */

import { useEffect, useState } from "../../vendor/bundle.js";
import { get } from "../api.js";
import { me } from "../session.js";
import { connection, subscribe } from "../socket.js";

/** @typedef {import("../types.js").Table} Table */

const [MILLISECONDS, MOST_AT_ONCE, MOST_REQUESTS] = [4000, 100, 5];

/** The newest `count` tables that a query gives and that `fits` keeps, and whether there are more.
 * @type {(query: string, count: number, fits?: (table: Table) => boolean) => Promise<{tables: Table[], hasMore: boolean}>} */
async function fetchTables(query, count, fits) {
  const limit = fits ? MOST_AT_ONCE : Math.min(count + 1, MOST_AT_ONCE);
  const found = [];
  let [before, isAll] = ["", false];
  for (let asked = 0; !isAll && found.length <= count && asked < MOST_REQUESTS + count / 10; asked++) {
    const { tables } = await get(`/api/tables?${query}&limit=${limit}${before}`);
    found.push(...tables.filter(fits ?? (() => true)));
    [before, isAll] = [`&before=${tables.at(-1)?.created_at}`, tables.length < limit];
  }
  return { tables: found.slice(0, count), hasMore: found.length > count || !isAll };
}

/** It asks again every few seconds while the tab is in sight, and at once when a notice comes.
 * `fits` is read only when the query or the count changes.
 * @type {(query: string, count: number, fits?: (table: Table) => boolean) => {tables?: Table[], hasMore?: boolean}} */
export function useTables(query, count, fits) {
  const [listing, setListing] = useState({});
  useEffect(() => {
    let [isWanted, isAsking] = [true, false];
    const refresh = async () => {
      if (isAsking || document.hidden) return;
      isAsking = true;
      // The banner tells of a lost connection, and the next try may succeed.
      const found = await fetchTables(query, count, fits).catch(() => null);
      isAsking = false;
      if (found && isWanted) setListing(found);
    };
    refresh();
    const [timer, unsubscribe] = [setInterval(refresh, MILLISECONDS), subscribe("notice", refresh)];
    document.addEventListener("visibilitychange", refresh);
    return () => {
      isWanted = false;
      clearInterval(timer);
      unsubscribe();
      document.removeEventListener("visibilitychange", refresh);
    };
  }, [query, count, me.value?.name, connection.value === "lost"]);
  return listing;
}
