/** The game's log, which keeps its newest line in sight unless the reader has scrolled away. */

import { html, useLayoutEffect, useRef, useState } from "../vendor/bundle.js";
import { sighting } from "./things/journeys.js";

/** @typedef {import("./types.js").Entry} Entry */

/** Lines are drawn this many at a time, so that a long game costs no more than a short one. */
const PAGE = 300;
const UNSEEN_MOVE = " makes a move";
const LIST = new Intl.ListFormat("en-GB");

/**
 * Gives one line to the cards that come into sight in a zone together, one to the unseen moves of a round,
 * and one to a lone unseen move with the card that it shows.
 * @type {(entries: Entry[]) => (Entry & {place: number})[]}
 */
function condensed(entries) {
  /** @type {(Entry & {place: number, zone?: string, names: string[]})[]} */
  const lines = [];
  /** The lines of the present run of cards, by zone. @type {Map<string, (typeof lines)[number]>} */
  const run = new Map();
  for (const [place, entry] of entries.entries()) {
    const [seen, last] = [sighting(entry), lines.at(-1)];
    const isUnseen = entry.kind === "move" && entry.text.endsWith(UNSEEN_MOVE);
    const names = seen ? [seen.card] : isUnseen ? [entry.text.slice(0, -UNSEEN_MOVE.length)] : [];
    const isTogether = isUnseen && last?.kind === "move" && last.round === entry.round && last.names.length;
    const shared = seen ? run.get(seen.zone) : isTogether && last;
    if (!seen) run.clear();
    if (shared) {
      shared.names.push(...names);
      continue;
    }
    const line = { ...entry, place, zone: seen?.zone, names };
    lines.push(line);
    if (seen) run.set(seen.zone, line);
  }
  const showsCard = (/** @type {number} */ place) => {
    const [before, move, card] = [lines[place - 1], lines[place], lines[place + 1]];
    const isAlone = !(before?.kind === "move" && before.round === move?.round);
    return (
      move?.kind === "move" && move.names.length === 1 && isAlone && card?.zone && card.names.length === 1
    );
  };
  return lines.flatMap((line, place) => {
    const { zone, names } = line;
    if (showsCard(place - 1)) return [];
    if (showsCard(place)) return { ...line, text: `${names[0]} moves: ${lines[place + 1].text}` };
    if (names.length < 2) return line;
    return { ...line, text: `${LIST.format(names)} ${zone ? `are seen in ${zone}` : "make a move"}` };
  });
}

/** @param {{entries: Entry[]}} props */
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
    ${condensed(entries.slice(first)).map(
      ({ round, kind, text, place }) => html`<p key=${first + place} data-kind=${kind}>
        <span>${kind === "move" ? round + 1 : ""}</span>${text}
      </p>`,
    )}
    ${entries.length === 0 && html`<p data-kind="note"><span />Nothing has happened yet.</p>`}
  </div>`;
}
