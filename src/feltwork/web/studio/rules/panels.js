/** Beside the table: the rule stack, the trace of this step, the log, and what the rules print. */

import { Chips } from "../../site/controls.js";
import { Log } from "../../table/index.js";
import { html, useLayoutEffect, useRef, useState } from "../../vendor/bundle.js";
import { shown, slow, sought } from "./game.js";
import { shortName } from "./notices.js";

/** @param {any} node A value in a view. @returns {string} */
const brief = (node) =>
  Array.isArray(node) ? `[${node.map(brief).join(", ")}]` : String(node?.name ?? node?.kind ?? node);

/** @param {{pairs: [string, string][]}} props */
const Variables = ({ pairs }) =>
  pairs.length > 0 && html`<dl>${pairs.map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>`;

/** @param {{rule: any}} props */
function Pushed({ rule }) {
  const aims = ["before", "instead", "after"].filter((moment) => moment in rule);
  const notes = [
    ...aims.map((moment) => `${moment === "instead" ? "instead of" : moment} ${brief(rule[moment])}`),
    ...["lasting", "suspended"].filter((flag) => rule[flag]),
  ];
  return html`<li>
    <b>${brief(rule)}</b> ${notes.map((note) => html`<span class="badge">${note}</span> `)}
    <${Variables} pairs=${Object.entries(rule.fields ?? {}).map(([name, value]) => [name, brief(value)])} />
  </li>`;
}

/** @param {{picture: import("./game.js").Picture}} props */
function Stack({ picture: { calls, view } }) {
  return html`
    ${
      view.rules.length > 0 &&
      html`<h3>Pushed rules, newest first</h3>
      <ol aria-label="Pushed rules">${[...view.rules].reverse().map((rule) => html`<${Pushed} rule=${rule} />`)}</ol>`
    }
    ${calls.length > 0 && html`<h3>The turn is paused in</h3>`}
    <ol aria-label="Calls">
      ${calls.map(
        ({ name, file, line, variables }) => html`<li>
          <button type="button" class="rules-call" title=${`${shortName(file)}, line ${line}`} onClick=${() => (sought.value = { file, line })}>
            <b>${name}</b><span>line ${line}</span>
          </button>
          <${Variables} pairs=${variables} />
        </li>`,
      )}
    </ol>
    ${!view.rules.length && html`<p class="faint">${view.result ? "The game is over." : "No rules are pushed."}</p>`}`;
}

/** @param {{prints: [number, string][]}} props */
function Printed({ prints }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(
    () => void box.current?.scrollTo(0, box.current.scrollHeight),
    [JSON.stringify(prints.at(-1))],
  );
  return html`<div class="rules-printed" ref=${box} role="log" aria-label="Printed" tabindex="0">
    ${prints.map(([step, text]) => html`<p><span title="The move">${step}</span><samp>${text}</samp></p>`)}
    ${!prints.length && html`<p class="faint">What the rules print() shows here.</p>`}
  </div>`;
}

export function Panels() {
  const { picture, step = 0, prints: kept = [] } = shown.value ?? {};
  const prints = slow.value?.where?.prints.length ? slow.value.where.prints : kept;
  const [picked, setPicked] = useState(/** @type {string | null} */ (null));
  const tab = picked ?? (prints.length ? "printed" : "log");
  const tabs = [
    ["log", "Log"],
    ["printed", prints.length ? `Printed (${prints.length})` : "Printed"],
  ];
  return html`<aside class="rules-panels" aria-label="The rules at work" data-stale=${shown.value?.isStale}>
    <section>
      <h2>Rule stack</h2>
      <div class="rules-stack" role="region" aria-label="Rule stack" tabindex="0">${picture && html`<${Stack} picture=${picture} />`}</div>
    </section>
    <section>
      <h2>Trace of ${step ? `move ${step}` : "the beginning"} <small>with all secrets</small></h2>
      <div class="rules-trace" role="region" aria-label="Trace" tabindex="0">
        ${picture?.trace.map(({ kind, text }) => html`<p data-kind=${kind}>${text}</p>`)}
        ${picture?.trace.length === 0 && html`<p>Nothing has happened yet.</p>`}
      </div>
    </section>
    <section>
      <${Chips} look="tabs" label="Log or prints" choices=${tabs} value=${tab} onPick=${setPicked} />
      ${tab === "log" ? html`<${Log} entries=${picture?.view.log ?? []} />` : html`<${Printed} prints=${prints} />`}
    </section>
  </aside>`;
}
