/** Fetching earlier rounds: one request at a time, always for the latest wish. */

import { useEffect, useRef, useState } from "../../vendor/bundle.js";
import { get } from "../api.js";

/** @typedef {{view: import("../../table/types.js").View, look: import("../../table/types.js").Look}} Picture */
/** @typedef {{path: string, picture?: Picture, error?: Error}} Outcome */

const MOST_KEPT = 60;
/** In milliseconds between two requests, which keeps a dragged slider within the site's limit. */
const PAUSE = 45;

/** @type {(table: {status: string}) => boolean} */
export const isFinished = ({ status }) => status !== "open" && status !== "playing";

/** What came of the latest path that has been answered, which may lag behind this one. With no path, null.
 * Whatever is kept is dropped when `epoch` changes.
 * @type {(path: string | null, epoch: string) => Outcome | null} */
export function usePicture(path, epoch) {
  const [outcome, setOutcome] = useState(/** @type {Outcome | null} */ (null));
  const shelf = useRef({
    path,
    epoch,
    isBusy: false,
    kept: /** @type {Map<string, Picture>} */ (new Map()),
  }).current;

  async function catchUp() {
    const { path, epoch, kept } = shelf;
    if (path === null) return setOutcome(null);
    if (kept.has(path)) return setOutcome({ path, picture: kept.get(path) });
    if (shelf.isBusy) return;
    shelf.isBusy = true;
    /** @type {Outcome} */
    const came = await get(path).then(
      ({ view, look }) => ({ path, picture: { view, look } }),
      (error) => ({ path, error }),
    );
    if (shelf.epoch === epoch) {
      if (came.picture) kept.set(path, came.picture);
      if (kept.size > MOST_KEPT) kept.delete([...kept.keys()][0]);
      // While a slider is dragged, the rounds that it passes are worth showing too.
      if (shelf.path === path || (shelf.path !== null && !kept.has(shelf.path))) setOutcome(came);
    }
    await new Promise((resolve) => setTimeout(resolve, PAUSE));
    shelf.isBusy = false;
    if (shelf.path !== path || shelf.epoch !== epoch) catchUp();
  }

  useEffect(() => {
    if (shelf.epoch !== epoch) shelf.kept.clear();
    Object.assign(shelf, { path, epoch });
    catchUp();
  }, [path, epoch]);
  useEffect(() => () => void Object.assign(shelf, { path: null }), []);
  return path === null ? null : outcome;
}

/** What to call each seat: the rules' name, with whoever sat there. @type {(table: any) => string[]} */
export function seatNames({ seats, facts }) {
  return seats.map((/** @type {any} */ { name, user, bot }, /** @type {number} */ number) => {
    const who = user ?? bot ?? (Array.isArray(facts?.players) ? facts.players[number] : null);
    return who && who !== name ? `${name} (${who})` : name;
  });
}
