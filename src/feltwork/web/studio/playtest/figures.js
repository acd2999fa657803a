/** A run's figures with their intervals, each beside the previous run's. */

import { html } from "../../vendor/bundle.js";

/** @typedef {{label: string, value: number, low: number | null, high: number | null, marked: boolean}} Figure */
/** @typedef {(value: number) => string} Format */
/** `mark` is 1 or -1 where the intervals say that the figure has risen or fallen.
 * @typedef {{now: Figure, before?: Figure | null, mark?: number, note?: string}} Pair */

/** @type {Format} */
export const percent = (share) => `${(100 * share).toFixed(1)}%`;
/** @type {Format} */
export const points = (share) => `${share <= -0.0005 ? "−" : "+"}${Math.abs(100 * share).toFixed(1)}`;
/** @type {Format} */
export const decimal = (value) =>
  value.toLocaleString("en", { minimumFractionDigits: 1, maximumFractionDigits: 1 });
/** @type {Format} */
export const whole = (value) => value.toLocaleString("en");

/** @type {(figure: Figure, format: Format) => string} */
const interval = ({ low, high }, format) =>
  low === null || high === null || format(low) === format(high) ? "" : `${format(low)} to ${format(high)}`;

/** @param {{mark?: number}} props */
const Mark = ({ mark }) =>
  !!mark && html`<span class="badge strong">${mark > 0 ? "▲ Higher" : "▼ Lower"}</span>`;

/** @param {{title: string, now: Figure | null, before?: Figure | null, mark?: number, format: Format, note?: string}} props */
export const Tile = ({ title, now, before, mark, format, note }) =>
  html`<div class="panel playtest-tile" role="group" aria-label=${title}>
    <h3>${title} <${Mark} mark=${mark} /></h3>
    <p><b>${now ? format(now.value) : "–"}</b> <span class="faint">${note ?? (now && interval(now, format))}</span></p>
    ${before && html`<p class="faint">Before: ${format(before.value)} ${interval(before, format) && `(${interval(before, format)})`}</p>`}
  </div>`;

/** Rows of figures on one scale, which takes in all their intervals and the `reference`.
 * @param {{title: string, heading: string, pairs: Pair[], format: Format, reference: number, range?: [number, number]}} props */
export function Intervals({ title, heading, pairs, format, reference, range }) {
  const ends = pairs.flatMap(({ now, before }) =>
    [now, before ?? now].flatMap((each) => [each.low ?? each.value, each.high ?? each.value]),
  );
  const [least, most] = range ?? [Math.min(reference, ...ends), Math.max(reference, ...ends)];
  const at = (/** @type {number} */ value) => `${(100 * (value - least)) / (most - least || 1)}%`;
  const bar = (/** @type {Figure} */ { value, low, high }, /** @type {string} */ run) =>
    html`<span data-run=${run} style=${{ "--low": at(low ?? value), "--value": at(value), "--high": at(high ?? value) }} />`;
  const cell = (/** @type {Figure} */ figure) =>
    html`<b>${format(figure.value)}</b> <small>${interval(figure, format)}</small>`;
  const isCompared = pairs.some(({ before }) => before);
  return html`<table class="listing playtest-intervals" aria-label=${title} data-compared=${isCompared}>
    <thead><tr>
      <th>${heading}</th>
      <th><span class="unseen">Chart</span></th>
      <th>● This run</th>
      ${isCompared && html`<th>○ Before</th><th><span class="unseen">Difference</span></th>`}
    </tr></thead>
    <tbody>
      ${pairs.map(
        ({ now, before, mark, note }) => html`<tr>
          <td>${now.label} ${note && html`<span class="badge">${note}</span>`}</td>
          <td><div class="playtest-scale" aria-hidden="true" style=${{ "--reference": at(reference) }}>
            ${bar(now, "now")}${before && bar(before, "before")}
          </div></td>
          <td>${cell(now)}</td>
          ${isCompared && html`<td class="faint">${before ? cell(before) : "–"}</td><td><${Mark} mark=${mark} /></td>`}
        </tr>`,
      )}
    </tbody>
  </table>`;
}
