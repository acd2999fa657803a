/** One run: how far it is, what has changed since the previous one, its figures and its findings. */

import { toast } from "../../site/toast.js";
import { label } from "../../site/words.js";
import { html, useState } from "../../vendor/bundle.js";
import { openRoom } from "../rooms.js";
import { Notice, Place } from "../rules/notices.js";
import { takeCited } from "../rules/room.js";
import { decimal, Intervals, percent, points, Tile, whole } from "./figures.js";

/** @typedef {import("./figures.js").Figure} Figure */
/** @typedef {{kind: string, subject: string, text: string, concern: boolean, file: string, line: number, cited: number | null}} Finding */
/** As in studio/playtests/runs.py.
 * @typedef {{id: string, started: number, status: string, phase: string, progress: [number, number], start: string,
 *   bots: string[], seed: string, games: number, unfinished: number, seats: Figure[], draws: Figure | null,
 *   turns: Figure | null, findings: Finding[], effects: Figure[], effects_title: string, wants: string[], executor: string,
 *   note: string, problem: import("../rules/game.js").Problem | null, printed: string, has_report: boolean}} Run */
/** @typedef {{changes: string[], seats: number[] | null, draws: number, turns: number, effects: number[]}} Comparison */
/** @typedef {{run: Run, previous: Run | null, comparison: Comparison | null}} Props */

const MOST_EFFECTS = 12;

/** @param {Props} props */
function Findings({ run, previous }) {
  const open = (/** @type {number} */ place) =>
    takeCited(`${run.id}/${place}`).then(() => openRoom("rules"), toast);
  // A fault's subject is its line, which moves as the file is edited.
  const isIn = (/** @type {Finding} */ one, /** @type {Finding[]} */ others) =>
    others.some(
      ({ kind, subject, concern, file }) =>
        concern && kind === one.kind && (subject === one.subject || (file && file === one.file)),
    );
  const earlier = previous?.findings.length ? previous.findings : null;
  const gone = earlier?.filter((each) => each.concern && !isIn(each, run.findings)) ?? [];
  const title = (/** @type {Finding} */ { kind }) => label(kind.replace("-", " "));
  return html`<section class="panel stack" aria-label="Findings">
    <h2>Findings</h2>
    <ul class="playtest-findings">
      ${run.findings.map(
        (each) => html`<li data-concern=${each.concern}>
          <p>
            ${each.concern && html`<b>⚠ ${title(each)}</b> `}
            ${each.concern && earlier && !isIn(each, earlier) && html`<span class="badge">Not raised before</span> `}
            <${Place} ...${each} />
          </p>
          <p class="rules-message">${each.text}</p>
          ${each.cited !== null && html`<button type="button" onClick=${() => open(each.cited ?? 0)}>See a game</button>`}
        </li>`,
      )}
    </ul>
    ${gone.length > 0 && html`<p class="faint">Raised before, and not in this run: ${gone.map((each) => `${title(each)} (${each.subject})`).join(", ")}.</p>`}
  </section>`;
}

/** @param {Props} props */
function Effects({ run, previous, comparison }) {
  const [showsAll, setShowsAll] = useState(false);
  const earlier = new Map(previous?.effects.map((each) => [each.label, each]));
  const all = run.effects.map((now, place) => ({
    now,
    before: earlier.get(now.label),
    mark: comparison?.effects[place],
    note: now.marked ? (now.value > 0 ? "strong" : "weak") : "",
  }));
  const isOuter = (/** @type {number} */ place) => Math.min(place, all.length - 1 - place) < MOST_EFFECTS / 2;
  const pairs = all.filter(({ mark, note }, place) => showsAll || mark || note || isOuter(place));
  return html`<section class="panel stack" aria-label="Cards">
    <h2>Cards</h2>
    ${
      all.length > 0 &&
      html`<p class="faint">${run.effects_title}, in percentage points. The line is no effect.</p>
      <${Intervals} title="Cards' effects" heading="Card" pairs=${pairs} format=${points} reference=${0} />`
    }
    ${pairs.length < all.length && html`<button type="button" class="rules-link" onClick=${() => setShowsAll(true)}>Show all ${all.length} cards</button>`}
    ${run.wants.map((text) => html`<p class="faint">${text}</p>`)}
  </section>`;
}

/** @param {Props} props */
function Seats({ run, previous, comparison }) {
  const isMixed = new Set(run.bots).size > 1;
  const pairs = run.seats.map((now, seat) => ({
    now,
    before: comparison?.seats && previous?.seats[seat],
    mark: comparison?.seats?.[seat],
    note: `seat ${seat}${isMixed ? `, ${run.bots[seat]}` : ""}`,
  }));
  const even = run.seats.reduce((sum, { value }) => sum + value, 0) / run.seats.length;
  return html`<section class="panel stack" aria-label="Seats">
    <h2>Who wins</h2>
    <p class="faint">Each seat's share of the games, with its 95% interval. The line is an even share.</p>
    <${Intervals} title="Win rates" heading="Seat" pairs=${pairs} format=${percent} reference=${even} range=${[0, 1]} />
  </section>`;
}

/** @param {Props} props */
export function Results(props) {
  const { run, previous, comparison } = props;
  const counted = (/** @type {Run | null} */ each) =>
    each && { label: "", value: each.games, low: null, high: null, marked: false };
  return html`
    ${run.problem && html`<${Notice} problem=${run.problem} />`}
    ${run.note && html`<p class="faint rules-message">${run.note}</p>`}
    ${
      comparison &&
      run.bots.length > 0 &&
      html`<section class="playtest-changes" aria-label="Changes">
        <b>${comparison.changes.length ? "Changed between the two:" : "Nothing has changed between the two."}</b>
        ${comparison.changes.map((line) => html`<span>${line}</span>`)}
        <small>A figure is marked Higher or Lower once the run has ended, and only if its 95% intervals lie apart.</small>
      </section>`
    }
    <div class="playtest-tiles">
      <${Tile} title="Games" now=${counted(run)} before=${counted(previous)} format=${whole}
        note=${run.unfinished ? `${whole(run.unfinished)} unfinished` : ""} />
      <${Tile} title="Turns a game" now=${run.turns} before=${previous?.turns} mark=${comparison?.turns} format=${decimal} />
      <${Tile} title="Draws" now=${run.draws} before=${previous?.draws} mark=${comparison?.draws} format=${percent} />
    </div>
    ${run.seats.length > 0 && html`<${Seats} ...${props} />`}
    ${run.findings.length > 0 && html`<${Findings} ...${props} />`}
    ${run.effects.length + run.wants.length > 0 && html`<${Effects} ...${props} />`}
    ${run.printed && html`<details class="panel"><summary>What the rules printed</summary><pre class="rules-message">${run.printed}</pre></details>`}
  `;
}
