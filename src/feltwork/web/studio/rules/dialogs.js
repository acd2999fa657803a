/** Starting another game, and saving the position on show as a scenario. */

import { Check, Select } from "../../site/controls.js";
import { Dialog } from "../../site/dialog.js";
import { toast } from "../../site/toast.js";
import { html, useState } from "../../vendor/bundle.js";
import { ask, inTurn } from "../bench.js";
import { begin, hand, newSeed, shown } from "./game.js";
import { isOfOptions, OptionFields, starts, useDescription } from "./setup.js";

/** @param {{onClose: () => void}} props */
export function NewGame({ onClose }) {
  const [start, setStart] = useState({ options: hand.value.options, scenario: hand.value.scenario });
  const [seed, setSeed] = useState(hand.value.seed);
  const { game, problem } = useDescription(start);
  const go = (/** @type {string} */ seed) => {
    begin({ ...start, seed });
    onClose();
  };
  const onSubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    go(seed);
  };
  return html`<${Dialog} title="New game" onClose=${onClose}>
    <form class="stack rules-form" onSubmit=${onSubmit}>
      <label class="field"><span>Start from</span>
        <${Select} choices=${starts(start.scenario)} value=${start.scenario}
          onPick=${(/** @type {any} */ scenario) => setStart({ ...start, scenario })} />
      </label>
      <${OptionFields} game=${game ?? shown.value?.game ?? null} problem=${problem} options=${start.options}
        onChange=${(/** @type {any} */ options) => setStart({ ...start, options })} />
      <label class="field"><span>Seed</span>
        <input value=${seed} required pattern="[0-9]{1,39}" inputmode="numeric" title="A whole number"
          onInput=${(/** @type {any} */ event) => setSeed(event.target.value)} />
        <small>One seed always brings the same shuffles and rolls.</small>
      </label>
      ${problem && !isOfOptions(problem) && html`<p class="complaint" role="alert">${problem.text}</p>`}
      <div class="row end">
        <button disabled=${isOfOptions(problem)}>Start with this seed</button>
        <button type="button" class="primary" disabled=${isOfOptions(problem)} onClick=${() => go(newSeed())}>Start with a new seed</button>
      </div>
    </form>
  <//>`;
}

/** The game in hand, as far as the position on show. */
export function position() {
  const step = shown.value && !shown.value.isStale ? shown.value.step : hand.value.step;
  return { ...hand.value, moves: hand.value.moves.slice(0, step), step };
}

/** @param {{checked: boolean, onChange: (checked: boolean) => void}} props */
export const Shuffles = (props) => html`<${Check} ...${props}>Shuffle unseen decks anew in each game<//>`;

/** @param {{onClose: () => void}} props */
export function SaveScenario({ onClose }) {
  const [shuffles, setShuffles] = useState(false);
  const [complaint, setComplaint] = useState("");
  const onSubmit = (/** @type {any} */ event) => {
    event.preventDefault();
    const name = new FormData(event.target).get("name");
    inTurn(() => ask("/api/rules/scenarios", { hand: position(), name, shuffles })).then(
      ({ file }) => {
        toast(`Saved as ${file}.`);
        onClose();
      },
      (error) => setComplaint(error.message),
    );
  };
  return html`<${Dialog} title="Save this position as a scenario" onClose=${onClose}>
    <form class="stack" onSubmit=${onSubmit}>
      <label class="field"><span>Name</span><input name="name" required maxlength="100" autocomplete="off" /></label>
      <${Shuffles} checked=${shuffles} onChange=${setShuffles} />
      ${complaint && html`<p class="complaint" role="alert">${complaint}</p>`}
      <div class="row end">
        <button type="button" onClick=${onClose}>Cancel</button>
        <button class="primary">Save</button>
      </div>
    </form>
  <//>`;
}
