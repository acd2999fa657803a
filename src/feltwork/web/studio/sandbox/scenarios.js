/** Starting over, from the model, the rules or a scenario; and saving the arrangement as one. */

import { Check, Chips, Select } from "../../site/controls.js";
import { Options } from "../../site/games/options.js";
import { toast } from "../../site/toast.js";
import { html, useState } from "../../vendor/bundle.js";
import { change, SANDBOX, state, TABLE_FILE } from "../bench.js";
import { canvas } from "./commands.js";
import { Field, Form, Text, useReply } from "./forms.js";
import { changeScene, scene, zones } from "./scene.js";

/** @type {Record<string, [string, string]>} */
const STARTS = {
  table: ["The model", "Everything as the Model room has it."],
  setup: ["The set-up", "What the rules lay out, before anything is shuffled or dealt."],
  opening: ["The opening", "A new game, as the rules begin it."],
  scenario: ["A scenario", "A position that was saved, or described by hand."],
};

export const scenarioNames = () =>
  Object.keys(state.value?.files ?? {}).flatMap((path) => path.match(/^scenarios\/(.+)\.toml$/)?.[1] ?? []);

/** @param {{kind?: string}} props */
export function StartOver({ kind: given }) {
  const [now, names, hasRules] = [scene.value?.start, scenarioNames(), state.value?.has_rules];
  const possible = {
    table: state.value?.files[TABLE_FILE],
    setup: hasRules,
    opening: hasRules,
    scenario: names[0],
  };
  const kinds = Object.entries(possible).flatMap(([each, isPossible]) => (isPossible ? [each] : []));
  const [kind, setKind] = useState(
    [given, now?.kind, "table", "opening"].find((each) => kinds.includes(each ?? "")) ?? "table",
  );
  const [name, setName] = useState(names.find((each) => now?.name === `scenarios/${each}.toml`) ?? names[0]);
  const [values, setValues] = useState(scene.value?.problem ? {} : (now?.options ?? {}));
  const hasOptions = kind === "setup" || kind === "opening";
  const { reply, complaint } = useReply("options", hasOptions ? { options: values } : null);
  const start = async () => {
    const known = Object.entries(values).filter(
      ([key]) => reply?.options.some((/** @type {any} */ each) => each.name === key) ?? true,
    );
    await changeScene("start", { kind, name, options: hasOptions ? Object.fromEntries(known) : {} });
    setTimeout(() => canvas.current?.fit(), 50);
  };
  return html`<${Form} title="Start over" action="Start" onSubmit=${start}>
    ${kinds.length > 1 && html`<${Chips} label="From" choices=${kinds.map((each) => [each, STARTS[each][0]])} value=${kind} onPick=${setKind} />`}
    <p class="faint">${STARTS[kind][1]} Undo brings back what is on the table now.</p>
    ${kind === "scenario" && html`<${Field} label="Scenario"><${Select} choices=${names.map((each) => [each, each])} value=${name} onPick=${setName} /><//>`}
    ${complaint && html`<p class="complaint">${complaint}</p>`}
    ${
      reply &&
      html`<${Options} game=${reply} values=${values}
        onChange=${(/** @type {string} */ key, /** @type {unknown} */ value) => setValues({ ...values, [key]: value })} />`
    }
  <//>`;
}

export function Save() {
  const [[typed, setTyped], [shuffles, setShuffles]] = [useState(""), useState(true)];
  const [name, caveats] = [typed.trim(), scene.value?.caveats ?? []];
  const [file, isTaken] = [`scenarios/${name}.toml`, scenarioNames().includes(name)];
  const save = async () => {
    const { warnings } = await change("/api/sandbox/save", { name, shuffles }, [
      SANDBOX,
      ...(isTaken ? [file] : []),
    ]);
    toast(`Saved ${file}.`);
    if (warnings.length) toast(new Error(warnings.join(" ")));
  };
  return html`<${Form} title="Save as a scenario" action=${isTaken ? "Replace" : "Save"} onSubmit=${save}>
    <${Field} label="Name"><${Text} value=${typed} onType=${setTyped} required maxlength="80" autofocus /><//>
    <p class="faint">${isTaken ? `There is a ${file} already.` : "Games and playtests can then start from this position."}</p>
    ${zones.value.length > 0 && html`<${Check} checked=${shuffles} onChange=${setShuffles}>Shuffle the cards that nobody sees, for each game<//>`}
    <ul class="sandbox-caveats">
      <li>It keeps what is where, but not how things are spread about the table.</li>
      ${caveats.map((text) => html`<li>${text}</li>`)}
    </ul>
  <//>`;
}
