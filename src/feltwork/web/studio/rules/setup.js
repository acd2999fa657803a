/** Fields that both rooms have: where a game starts, its options, and a kind of bot. */

import { Select } from "../../site/controls.js";
import { Options } from "../../site/games/options.js";
import { label } from "../../site/words.js";
import { html, useEffect, useState } from "../../vendor/bundle.js";
import { ask, state } from "../bench.js";
import { stampOf } from "./game.js";

/** @typedef {import("./game.js").Description} Description */
/** @typedef {import("./game.js").Problem} Problem */

/** The bots that every game has: each one's name, what its number counts, and one that is quick.
 * @type {Record<string, [title: string, unit?: string, amount?: string]>} */
const BOTS = {
  random: ["Random"],
  greedy: ["Greedy"],
  mcts: ["Tree search", "Simulations a move", "100"],
  alphabeta: ["Alpha-beta", "Depth", "2"],
  best: ["The game's best", "Time a move", "0.25s"],
  level: ["Level", "Level", "2"],
};

/** @param {string} file */
export const scenarioName = (file) => file.replace(/^scenarios\/|\.toml$/g, "");

/** The opening, and each file in scenarios/. @param {unknown} chosen @returns {[any, string][]} */
export function starts(chosen) {
  const files = Object.keys(state.value?.files ?? {}).filter((name) => /^scenarios\/.+\.toml$/.test(name));
  /** @type {[any, string][]} */
  const choices = [
    [null, "The opening"],
    ...files.map((file) => /** @type {[any, string]} */ ([file, `Scenario: ${scenarioName(file)}`])),
  ];
  if (choices.some(([each]) => each === chosen)) return choices;
  return [
    ...choices,
    [chosen, typeof chosen === "string" ? `${scenarioName(chosen)} (missing)` : "The playtest's scenario"],
  ];
}

/** The rules as these options set them up. It keeps the last description while the next is on its way.
 * @type {(start: import("./game.js").Start) => {game: Description | null, problem: Problem | null}} */
export function useDescription({ options, scenario }) {
  const [found, setFound] = useState({
    game: /** @type {Description | null} */ (null),
    problem: /** @type {Problem | null} */ (null),
  });
  useEffect(() => {
    let isWanted = true;
    const timer = setTimeout(
      async () => {
        const { game, problem } = await ask("/api/rules/description", { options, scenario }).catch(
          (error) => ({
            problem: { stage: "studio", file: "", line: 0, text: error.message },
          }),
        );
        const seats = game?.seats.length ? game.seats : (found.game?.seats ?? []);
        if (isWanted) setFound({ game: game ? { ...game, seats } : found.game, problem });
      },
      found.game ? 200 : 0,
    );
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [JSON.stringify([options, scenario]), stampOf(scenario)]);
  return found;
}

/** Whether a problem is one for the form to tell. @param {Problem | null} problem */
export const isOfOptions = (problem) =>
  problem?.stage === "set-up" && !problem.file && /\boption \w/.test(problem.text);

/** @param {{game: Description | null, problem: Problem | null, options: Record<string, any>, onChange: (options: object) => void}} props */
export function OptionFields({ game, problem, options, onChange }) {
  const set = (/** @type {string} */ name, /** @type {unknown} */ value) => {
    const { [name]: _, ...others } = name === game?.wraps ? {} : options;
    onChange({ ...others, [name]: value });
  };
  if (!game?.options.length) return null;
  return html`<${Options} game=${game} values=${options} onChange=${set} complaint=${isOfOptions(problem) ? problem?.text : undefined} />
    ${Object.keys(options).length > 0 && html`<button type="button" class="rules-link" onClick=${() => onChange({})}>Reset the options</button>`}`;
}

/** @param {{title: string, names: string[], bot: string, onPick: (bot: string) => void}} props */
export function BotPicker({ title, names, bot, onPick }) {
  const [kind, amount = ""] = bot.split(":");
  const pick = (/** @type {string} */ kind, amount = BOTS[kind]?.[2]) =>
    onPick(amount ? `${kind}:${amount}` : kind);
  const choices = [...new Set([...names, kind])].map((name) => [name, BOTS[name]?.[0] ?? label(name)]);
  const unit = Object.hasOwn(BOTS, kind) ? BOTS[kind][1] : "Its number, if it takes one";
  const onChange = (/** @type {any} */ { target }) => target.reportValidity() && pick(kind, target.value);
  return html`<span class="rules-bot">
    <${Select} aria-label=${title} choices=${choices} value=${kind} onPick=${(/** @type {string} */ kind) => pick(kind)} />
    ${unit && html`<input key=${kind} aria-label=${unit} title=${unit} pattern="-?[0-9.]{1,18}s?" defaultValue=${amount} onChange=${onChange} />`}
  </span>`;
}
