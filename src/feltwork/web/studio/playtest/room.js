/** The Playtest room: the form, and a run beside the one before it. */

import { Select } from "../../site/controls.js";
import { toast } from "../../site/toast.js";
import { html, useEffect, useState } from "../../vendor/bundle.js";
import { ask, listen, state, trouble } from "../bench.js";
import { NoRules } from "../rules/starting.js";
import { whole } from "./figures.js";
import { Order } from "./order.js";
import { Results } from "./results.js";

/** @typedef {import("./results.js").Run} Run */
/** @typedef {{told: number, runs: Run[], run: Run | null, previous: Run | null, comparison: import("./results.js").Comparison | null}} View */

/** @type {Record<string, string>} */
const ENDS = { done: "Finished", stopped: "Stopped early", failed: "Failed" };

/** @param {Run} run */
function nameOf({ started, games, bots, status }) {
  const time = new Date(1000 * started).toLocaleString(undefined, {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
  const extent = status === "running" ? "running" : `${whole(games)} games`;
  return [time, extent, [...new Set(bots)].join(", ")].filter(Boolean).join(" · ");
}

/** @param {{run: Run}} props */
function Heading({ run }) {
  const [done, total] = run.progress;
  const isRunning = run.status === "running";
  const about = [
    `From ${run.start}`,
    run.seed && `seed ${run.seed}`,
    run.executor === "interpreter" && "on the interpreter",
  ];
  return html`<header class="playtest-heading">
    <div>
      <h1 aria-live="polite">${isRunning ? `${run.phase}…` : ENDS[run.status]}</h1>
      <span class="faint">${about.filter(Boolean).join(" · ")}</span>
    </div>
    ${isRunning && total > 0 && html`<span class="faint">${whole(done)} of ${whole(total)} games</span>`}
    ${isRunning && html`<progress key=${total > 0} aria-label="Progress" ...${total ? { max: total, value: done } : {}} />`}
    ${run.has_report && html`<a class="button" href=${`/reports/${run.id}`} target="_blank" rel="noopener noreferrer">Open the full report</a>`}
  </header>`;
}

function Playtests() {
  const [latest, setLatest] = useState(/** @type {View | null} */ (null));
  const [choice, setChoice] = useState({ run: "", against: "" });
  const [chosen, setChosen] = useState(/** @type {View | null} */ (null));
  const [stopped, setStopped] = useState("");
  const hear = (/** @type {View} */ view) => setLatest((old) => (old && old.told > view.told ? old : view));
  useEffect(() => listen("playtest", hear), []);
  useEffect(() => void (trouble.value || ask("/api/playtests").then(hear, toast)), [trouble.value]);
  const hasChoice = !!(choice.run || choice.against);
  useEffect(() => {
    if (hasChoice) ask(`/api/playtests?${new URLSearchParams(choice)}`).then(setChosen, toast);
    else setChosen(null);
  }, [choice, latest?.told]);

  const running = latest?.run?.status === "running" ? latest.run : null;
  const onStart = async (/** @type {object} */ order) => {
    hear(await ask("/api/playtests", order));
    setChoice({ run: "", against: "" });
  };
  const onStop = () => {
    setStopped(running?.id ?? "");
    ask("/api/playtests/stop", {}).then(hear, toast);
  };
  const { run, previous, comparison, runs = [] } = (hasChoice && chosen) || latest || {};
  const others = runs
    .filter(({ id, games }) => games && id !== run?.id)
    .map((each) => [each.id, nameOf(each)]);
  return html`<div class="playtest-room">
    <${Order} isRunning=${!!running} isStopping=${stopped === running?.id} onStart=${onStart} onStop=${onStop} />
    <div class="playtest-results"><div class="page">
      ${
        run
          ? html`<${Heading} run=${run} />
            ${
              others.length > 0 &&
              html`<div class="row">
                <${Select} aria-label="Run" choices=${runs.map((each) => [each.id, nameOf(each)])} value=${run.id}
                  onPick=${(/** @type {string} */ run) => setChoice({ run, against: "" })} />
                beside
                <${Select} aria-label="Compared with" choices=${previous ? others : [["", "nothing"], ...others]} value=${previous?.id ?? ""}
                  onPick=${(/** @type {string} */ against) => setChoice({ run: run.id, against })} />
              </div>`
            }
            <${Results} key=${run.id} ...${{ run, previous, comparison }} />`
          : latest &&
            html`<div class="empty"><h1>No playtest yet</h1>
              <p>Bots play your game thousands of times, and tell you who wins, how long it takes and which cards are too strong.</p>
            </div>`
      }
    </div></div>
  </div>`;
}

export const Room = () => (state.value?.has_rules ? html`<${Playtests} />` : html`<${NoRules} />`);
