/** The bars above and below the table: whose eyes, which bots, and the way through the game. */

import { Check, Select } from "../../site/controls.js";
import { html, useEffect, useState } from "../../vendor/bundle.js";
import { openRoom } from "../rooms.js";
import { NewGame, SaveScenario } from "./dialogs.js";
import { goTo, hand, playing, playOn, refresh, shown, slow, stepOn, stop, wishes } from "./game.js";
import { BotPicker, scenarioName } from "./setup.js";

const ARROWS = {
  first: "M5 4v12M15 4l-6 6 6 6",
  back: "M13 4l-6 6 6 6",
  on: "M7 4l6 6-6 6",
  last: "M15 4v12M5 4l6 6-6 6",
};

/** @param {Partial<typeof wishes.value>} changes */
function wish(changes) {
  wishes.value = { ...wishes.value, ...changes };
  if ("seat" in changes || "seesAll" in changes) refresh();
}

/** @param {{showsSource: boolean, onSource: () => void}} props */
export function TopBar({ showsSource, onSource }) {
  const [dialog, setDialog] = useState("");
  const [{ seat, seesAll, bot, answers }, now] = [wishes.value, shown.value];
  const seats = now?.game?.seats ?? [];
  useEffect(() => {
    if (typeof seat === "number" && seats.length && seat >= seats.length) wish({ seat: 0 });
  }, [seat, seats.length]);
  const choices = [
    ...seats.map((name, seat) => [seat, name]),
    ["mover", "Whoever is to move"],
    [null, "A spectator"],
  ];
  const [isReady, onClose] = [now?.isStale === false, () => setDialog("")];
  const playtest = () => {
    sessionStorage.setItem("playtest from here", "yes");
    openRoom("playtest");
  };
  return html`<div class="rules-bar rules-top">
    <button type="button" aria-pressed=${showsSource} onClick=${onSource}>Source</button>
    <label>Play as <${Select} choices=${choices} value=${seat} onPick=${(/** @type {any} */ seat) => wish({ seat })} /></label>
    <${Check} checked=${seesAll} onChange=${(/** @type {boolean} */ seesAll) => wish({ seesAll })}>See everything<//>
    <span class="rules-group">Bots
      <${BotPicker} title="Bots" names=${now?.game?.bots ?? []} bot=${bot} onPick=${(/** @type {string} */ bot) => wish({ bot })} />
    </span>
    <${Check} checked=${answers} disabled=${typeof seat !== "number"}
      onChange=${(/** @type {boolean} */ answers) => wish({ answers })}>They answer my moves<//>
    <span class="rules-group rules-far">
      <button type="button" onClick=${() => setDialog("new")}>New game…</button>
      <button type="button" disabled=${!isReady} onClick=${() => setDialog("save")}>Save as a scenario…</button>
      <button type="button" disabled=${!isReady || !!now?.picture?.view.result} onClick=${playtest}>Playtest from here</button>
    </span>
    ${dialog === "new" && html`<${NewGame} onClose=${onClose} />`}
    ${dialog === "save" && html`<${SaveScenario} onClose=${onClose} />`}
  </div>`;
}

/** @param {{name: keyof typeof ARROWS, title: string, disabled: boolean, onClick: () => unknown}} props */
const Arrow = ({ name, title, ...rest }) =>
  html`<button type="button" class="square" aria-label=${title} title=${title} ...${rest}>
    <svg class="icon" viewBox="0 0 20 20" aria-hidden="true"><path d=${ARROWS[name]} /></svg>
  </button>`;

/** The comma and the full stop step, since a board has its own use for the arrows. @param {KeyboardEvent} event */
function press(event) {
  const isTyping =
    event.target instanceof Element &&
    event.target.closest("input:not([type=checkbox], [type=range]), select, dialog");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || shown.value?.isStale !== false) return;
  if (event.key === ",") goTo(Math.min(hand.value.step, shown.value.step) - 1);
  if (event.key === ".") stepOn();
}

export function Transport() {
  useEffect(() => {
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);
  const [{ played = 0, picture, isStale = true } = {}, { seat }] = [shown.value ?? undefined, wishes.value];
  const { seed, scenario } = hand.value;
  const step = Math.min(hand.value.step, played);
  const waiting = isStale ? [] : (picture?.view.to_play ?? []);
  const isBusy = !!playing.value || !!slow.value;
  const from = typeof scenario === "string" ? ` · ${scenarioName(scenario)}` : "";
  return html`<div class="rules-bar rules-transport" role="group" aria-label="Steps">
    <span class="rules-group rules-slider">
      <${Arrow} name="first" title="To the beginning" disabled=${isStale || !step} onClick=${() => goTo(0)} />
      <${Arrow} name="back" title="One step back (,)" disabled=${isStale || !step} onClick=${() => goTo(step - 1)} />
      <input type="range" aria-label="Move" min="0" max=${played} value=${step} disabled=${isStale || !played}
        onInput=${(/** @type {any} */ event) => goTo(event.target.valueAsNumber)} />
      <${Arrow} name="on" title="One step on (.)" disabled=${isStale || (step === played && !waiting.length)} onClick=${stepOn} />
      <${Arrow} name="last" title="To the latest move" disabled=${isStale || step === played} onClick=${() => goTo(played)} />
    </span>
    <span class="rules-count"><b>Move ${step} of ${played}</b> <small title=${`Seed ${seed}${from}`}>seed ${seed}${from}</small></span>
    <span class="rules-group rules-far">
      <button type="button" disabled=${isBusy || typeof seat !== "number" || !waiting.some((each) => each !== seat)}
        onClick=${() => playOn("mine")}>Play until my turn</button>
      <button type="button" disabled=${isBusy || !waiting.length} onClick=${() => playOn("end")}>Play to the end</button>
      <button type="button" class=${slow.value ? "primary" : ""} disabled=${!isBusy} onClick=${stop}>Stop</button>
    </span>
  </div>`;
}
