/** Fetching what a page shows. */

import { html, useEffect, useState } from "../vendor/bundle.js";
import { get } from "./api.js";

/** What a GET gives: `data` or `error`, neither while it loads. With no path, it asks nothing.
 * It asks again when any of `causes` changes, and keeps the old data meanwhile.
 * @type {(path: string | null, causes?: unknown[]) => {data?: any, error?: import("./api.js").ApiError}} */
export function useGet(path, causes = []) {
  const [state, setState] = useState(/** @type {{path?: string, data?: any, error?: any}} */ ({}));
  useEffect(() => {
    let isWanted = true;
    if (path) {
      get(path).then(
        (data) => isWanted && setState({ path, data }),
        (error) =>
          isWanted &&
          setState((old) => (old.path === path && error.error === "offline" ? old : { path, error })),
      );
    }
    return () => {
      isWanted = false;
    };
  }, [path, ...causes]);
  return state.path === path ? state : {};
}

/** Stands in for what has not come. @param {{error?: Error | null}} props */
export function Waiting({ error }) {
  return error
    ? html`<div class="empty" role="alert"><p>${error.message}</p><a href="/">Go to the lobby</a></div>`
    : html`<p class="empty waiting" role="status">Loading…</p>`;
}
