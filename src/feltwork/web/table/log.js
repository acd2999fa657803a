/** The game's log, which keeps its newest line in sight unless the reader has scrolled away. */

import { html, useLayoutEffect, useRef, useState } from "../vendor/bundle.js";

/** Lines are drawn this many at a time, so that a long game costs no more than a short one. */
const PAGE = 300;

/** @param {{entries: import("./types.js").Entry[]}} props */
export function Log({ entries }) {
  const list = useRef(/** @type {HTMLElement | null} */ (null));
  const isAtEnd = useRef(true);
  const [shown, setShown] = useState(PAGE);
  useLayoutEffect(() => {
    if (list.current && isAtEnd.current) list.current.scrollTop = list.current.scrollHeight;
  }, [entries.length]);
  const onScroll = () => {
    const element = list.current;
    if (element) isAtEnd.current = element.scrollHeight - element.scrollTop - element.clientHeight < 24;
  };
  const first = Math.max(0, entries.length - shown);
  return html`<div class="table-log" ref=${list} role="log" aria-label="Log" tabindex="0" onScroll=${onScroll}>
    ${first > 0 && html`<button type="button" onClick=${() => setShown(shown + PAGE)}>Show earlier lines</button>`}
    ${entries.slice(first).map(
      ({ round, kind, text }, place) => html`<p key=${first + place} data-kind=${kind}>
        <span>${kind === "move" ? round + 1 : ""}</span>${text}
      </p>`,
    )}
    ${entries.length === 0 && html`<p data-kind="note"><span />Nothing has happened yet.</p>`}
  </div>`;
}
