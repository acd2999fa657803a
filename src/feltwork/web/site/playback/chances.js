/** The graph of each seat's chance to win, round by round. */

import { html, useEffect, useState } from "../../vendor/bundle.js";
import { get } from "../api.js";
import { toast } from "../toast.js";
import { seatNames } from "./rounds.js";

/** @typedef {{rounds: {round: number, chances: number[]}[], done: boolean}} Course */

const [WIDTH, HEIGHT, POLLING] = [300, 100, 1000];
/** Lines differ in their dashes as well as their colours. */
const STYLES = 6;

/** It asks until the work is done, from when `isWanted`.
 * @type {(id: string, isWanted: boolean, onFailure: () => void) => Course | null} */
function useCourse(id, isWanted, onFailure) {
  const [course, setCourse] = useState(/** @type {Course | null} */ (null));
  useEffect(() => {
    let goesOn = isWanted;
    (async () => {
      while (goesOn) {
        const latest = await get(`/api/tables/${id}/chances`);
        setCourse(latest);
        if (latest.done) return;
        await new Promise((resolve) => setTimeout(resolve, POLLING));
      }
    })().catch((error) => {
      toast(error);
      onFailure();
    });
    return () => {
      goesOn = false;
    };
  }, [id, isWanted]);
  return course;
}

/** @param {{table: any, round: number, first: number, onPick: (round: number) => void}} props */
export function Chances({ table, round, first, onPick }) {
  const [isWanted, setWanted] = useState(false);
  const course = useCourse(table.id, isWanted, () => setWanted(false));
  if (!isWanted)
    return html`<button type="button" onClick=${() => setWanted(true)}>Show win chances</button>`;

  const points = [...(course?.rounds ?? [])].sort((one, other) => one.round - other.round);
  const [names, span] = [seatNames(table), table.round - first];
  const x = (/** @type {number} */ number) => (WIDTH * (number - first)) / span;
  const line = (/** @type {number} */ seat) =>
    points
      .map((point) => `${x(point.round).toFixed(1)},${(HEIGHT * (1 - point.chances[seat])).toFixed(1)}`)
      .join(" ");
  const [nearest] = [...points].sort(
    (one, other) => Math.abs(one.round - round) - Math.abs(other.round - round),
  );
  const pick = (/** @type {PointerEvent & {currentTarget: Element}} */ event) => {
    const box = event.currentTarget.getBoundingClientRect();
    if (event.buttons === 1) onPick(first + Math.round((span * (event.clientX - box.left)) / box.width));
  };
  return html`<figure class="chances" aria-busy=${!course?.done}>
    <svg viewBox="0 0 ${WIDTH} ${HEIGHT}" preserveAspectRatio="none" role="img"
      aria-label="Each seat's chance to win, round by round" onPointerDown=${pick} onPointerMove=${pick}>
      <path class="chances-even" d="M0 ${HEIGHT * (1 - 1 / Math.max(2, names.length))}H${WIDTH}" />
      <path class="chances-now" d="M${x(round)} 0V${HEIGHT}" />
      ${names.map((_, seat) => html`<polyline key=${seat} data-style=${seat % STYLES} points=${line(seat)} />`)}
    </svg>
    <figcaption>
      ${names.map(
        (name, seat) => html`<div key=${seat}>
          <svg viewBox="0 0 24 8" aria-hidden="true"><polyline data-style=${seat % STYLES} points="0,4 24,4" /></svg>
          <span>${name}</span>
          <strong>${nearest ? `${Math.round(100 * nearest.chances[seat])}%` : "…"}</strong>
        </div>`,
      )}
      <small class="faint" role="status">${course?.done ? "A bot's rough estimates." : "A bot is going through the game…"}</small>
    </figcaption>
  </figure>`;
}
