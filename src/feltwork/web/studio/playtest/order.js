/** The form that starts a playtest. */

import { Check, Chips, Select } from "../../site/controls.js";
import { html, useState } from "../../vendor/bundle.js";
import { position, Shuffles } from "../rules/dialogs.js";
import { remembered } from "../rules/game.js";
import { Notice } from "../rules/notices.js";
import { BotPicker, isOfOptions, OptionFields, starts, useDescription } from "../rules/setup.js";

const HERE = "this position";
const MEASURES = [
  ["games", "Games"],
  ["seconds", "Time"],
];

const form = remembered("playtest", {
  from: /** @type {string | null} */ (null),
  shuffles: true,
  bots: ["random"],
  bySeat: false,
  measure: /** @type {"games" | "seconds"} */ ("games"),
  games: "10000",
  seconds: "30",
  seed: "",
  options: /** @type {Record<string, any>} */ ({}),
});

/** @param {Partial<typeof form.value>} changes */
function set(changes) {
  form.value = { ...form.value, ...changes };
}

/** @param {{isRunning: boolean, isStopping: boolean, onStart: (order: object) => Promise<unknown>, onStop: () => void}} props */
export function Order({ isRunning, isStopping, onStart, onStop }) {
  const [complaint, setComplaint] = useState(() => {
    if (sessionStorage.getItem("playtest from here")) set({ from: HERE });
    sessionStorage.removeItem("playtest from here");
    return "";
  });
  const { from, shuffles, bots, bySeat, measure, seed, options } = form.value;
  const [here, isHere] = [position(), from === HERE];
  const start = isHere ? { options: here.options, scenario: here.scenario } : { options, scenario: from };
  const { game, problem } = useDescription(start);
  const seats = bySeat && game?.seats.length ? game.seats : [""];
  const chosen = seats.map((_, seat) => bots[seat] ?? bots[0]);
  const onSubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const order = { ...(isHere ? { position: here, shuffles } : start), bots: chosen, seed: seed || null };
    setComplaint("");
    onStart({ ...order, [measure]: Number(form.value[measure]) }).catch((error) =>
      setComplaint(error.message),
    );
  };
  const choices = [...starts(isHere ? null : from), [HERE, `The game in hand, at move ${here.step}`]];
  return html`<form class="playtest-order rules-form" aria-label="New playtest" onSubmit=${onSubmit}>
    <div class="stack">
      <label class="field"><span>Start from</span>
        <${Select} choices=${choices} value=${from} onPick=${(/** @type {any} */ from) => set({ from })} />
      </label>
      ${isHere && html`<${Shuffles} checked=${shuffles} onChange=${(/** @type {boolean} */ shuffles) => set({ shuffles })} />`}
      <div class="field"><span>Bots</span>
        ${seats.map(
          (name, seat) => html`<div class="playtest-seat">
            ${name && html`<span class="playtest-name">${name}</span>`}
            <${BotPicker} title=${name ? `Bot for ${name}` : "Bots"} names=${game?.bots ?? []} bot=${chosen[seat]}
              onPick=${(/** @type {string} */ bot) => set({ bots: chosen.map((old, each) => (each === seat ? bot : old)) })} />
          </div>`,
        )}
        <${Check} checked=${bySeat} onChange=${(/** @type {boolean} */ bySeat) => set({ bySeat })}>A bot for each seat<//>
      </div>
      <div class="field"><span>How long</span>
        <div class="playtest-length">
          <${Chips} label="Measure" choices=${MEASURES} value=${measure} onPick=${(/** @type {any} */ measure) => set({ measure })} />
          <input type="number" required min="1" max=${measure === "games" ? 1e9 : 86400} value=${form.value[measure]}
            aria-label=${measure === "games" ? "Number of games" : "Seconds"}
            onInput=${(/** @type {any} */ event) => set({ [measure]: event.target.value })} />
        </div>
        <small>${measure === "games" ? "Four times the games halve each interval." : "In seconds. Part of it goes to bots that search, to tell skill from luck."}</small>
      </div>
      ${!isHere && html`<${OptionFields} ...${{ game, problem, options }} onChange=${(/** @type {any} */ options) => set({ options })} />`}
      <label class="field"><span>Seed</span>
        <input value=${seed} placeholder="A new one each run" pattern="[0-9]{1,38}" inputmode="numeric" title="A whole number"
          onInput=${(/** @type {any} */ event) => set({ seed: event.target.value })} />
      </label>
    </div>
    <footer class="stack">
      ${problem && !isOfOptions(problem) && html`<${Notice} problem=${problem} />`}
      ${complaint && html`<p class="complaint" role="alert">${complaint}</p>`}
      ${
        isRunning
          ? html`<button type="button" key="stop" onClick=${onStop}>${isStopping ? "Stop now, with no report" : "Stop, and keep the games so far"}</button>`
          : html`<button key="start" class="primary" disabled=${isOfOptions(problem)}>Start playtest</button>`
      }
    </footer>
  </form>`;
}
