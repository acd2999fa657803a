/** An answer about odds: its sentence, its chart and its table. */

import { Chips, Select } from "../../site/controls.js";
import { html, useState } from "../../vendor/bundle.js";
import { Amount, useReply } from "./forms.js";

/** @typedef {{low: number, high: number, exactly: number, at_least: number, at_most: number, is_wanted: boolean}} Row */
/** @typedef {"exactly" | "at_least" | "at_most"} Measure */
/** @typedef {{how: string, number: number}} Bound */

/** @type {[Measure, string][]} */
const MEASURES = [
  ["exactly", "Exactly"],
  ["at_least", "At least"],
  ["at_most", "At most"],
];
const HOWS = ["at least", "exactly", "at most"].map((each) => [each, each]);
const [WIDTH, HEIGHT, LEFT, TOP, FOOT] = [360, 170, 38, 14, 20];

/** @type {(chance: number) => string} */
function percent(chance) {
  if (chance === 0 || chance === 1) return `${100 * chance}%`;
  return chance < 0.00005 ? "<0.01%" : chance > 0.99995 ? ">99.99%" : `${(100 * chance).toFixed(2)}%`;
}

/** @type {(row: Row) => string} */
const nameOf = ({ low, high }) => (low === high ? `${low}` : `${low} to ${high}`);

/** @param {{bound: Bound, onChange: (bound: Bound) => void, min?: number}} props */
export const BoundFields = ({ bound: { how, number }, onChange, min }) =>
  html`<${Select} aria-label="Comparison" choices=${HOWS} value=${how} onPick=${(/** @type {string} */ how) => onChange({ how, number })} />
    <${Amount} aria-label="Number" step="any" min=${min} value=${number} onType=${(/** @type {number} */ number) => onChange({ how, number })} />`;

/** The outcomes that were asked about are solid, and the others hollow.
 * @param {{rows: Row[], measure: Measure, quantity: string}} props */
function Chart({ rows, measure, quantity }) {
  const most = Math.max(...rows.map((row) => row[measure]));
  const step =
    [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.25].find((each) => most <= 4 * each) ?? 0.25;
  const ticks = Array.from({ length: Math.ceil(most / step - 1e-9) + 1 }, (_, place) => place * step);
  const y = (/** @type {number} */ chance) =>
    HEIGHT - FOOT - ((HEIGHT - FOOT - TOP) * chance) / (ticks.at(-1) || 1);
  const slot = (WIDTH - LEFT) / rows.length;
  const [width, every] = [
    Math.min(44, slot * 0.8),
    Math.ceil((10 + 7 * Math.max(...rows.map(({ low }) => `${low}`.length))) / slot),
  ];
  return html`<svg class="sandbox-chart" viewBox=${`0 0 ${WIDTH} ${HEIGHT}`} role="img"
    aria-label=${`${quantity}. The table below has the same figures.`}>
    ${ticks.map(
      (tick) => html`<line x1=${LEFT} x2=${WIDTH} y1=${y(tick)} y2=${y(tick)} />
        <text x=${LEFT - 5} y=${y(tick) + 4} text-anchor="end">${Number((100 * tick).toFixed(1))}%</text>`,
    )}
    ${rows.map((row, place) => {
      const [x, top] = [LEFT + slot * (place + 0.5), y(row[measure])];
      return html`<rect data-wanted=${row.is_wanted} x=${x - width / 2} width=${width} y=${top} height=${HEIGHT - FOOT - top}
          stroke-width=${Math.min(1, slot / 6)}><title>${nameOf(row)}: ${percent(row[measure])}</title></rect>
        ${place % every === 0 && html`<text x=${x} y=${HEIGHT - 5} text-anchor="middle">${row.low}</text>`}`;
    })}
  </svg>`;
}

/** It is asked for as the question is typed. @param {{route: string, question: object | null}} props */
export function Answer({ route, question }) {
  const { reply, complaint, isStale } = useReply(route, question, 200);
  const [measure, setMeasure] = useState(/** @type {Measure} */ ("exactly"));
  if (complaint) return html`<p class="complaint" role="alert">${complaint}</p>`;
  if (!reply) return null;
  const { sentence, quantity, mean, fraction, trials, interval } = reply;
  const rows = /** @type {Row[]} */ (reply.rows);
  const method = trials
    ? `Simulated ${trials.toLocaleString("en")} times. 95% interval: ${interval.map(percent).join(" to ")}.`
    : `Exact${fraction ? `: ${fraction}` : ""}.`;
  return html`<section class="stack sandbox-answer" aria-label="Answer" aria-busy=${isStale}>
    <p role="status"><strong>${sentence}</strong></p>
    <p class="faint">${method} The mean is ${Number(mean.toFixed(2))}.</p>
    <${Chips} label="Chart" choices=${MEASURES} value=${measure} onPick=${setMeasure} />
    <figure><${Chart} rows=${rows} measure=${measure} quantity=${quantity} /><figcaption>${quantity}</figcaption></figure>
    <table class="listing">
      <thead><tr><th><span class="unseen">${quantity}</span></th>${MEASURES.map(([, title]) => html`<th>${title}</th>`)}</tr></thead>
      <tbody>${rows.map(
        (row) =>
          html`<tr data-wanted=${row.is_wanted}><td>${nameOf(row)}</td>${MEASURES.map(([each]) => html`<td>${percent(row[each])}</td>`)}</tr>`,
      )}</tbody>
    </table>
  </section>`;
}
