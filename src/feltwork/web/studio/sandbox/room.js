/** The Sandbox room: the game's things, to push around with no rules. */

import { Select } from "../../site/controls.js";
import { computed, html, useEffect, useState } from "../../vendor/bundle.js";
import { address, SANDBOX, state, unsaved } from "../bench.js";
import { Browse } from "./browse.js";
import { dialog, opener, panel } from "./commands.js";
import { Deal, MoveTo, SetPoint, SetValue } from "./dialogs.js";
import { DrawOdds } from "./draws.js";
import { RollOdds } from "./rolls.js";
import { Save, StartOver, scenarioNames } from "./scenarios.js";
import { choicesOf, players, refresh, scene, stamp, viewer } from "./scene.js";
import { Table } from "./table.js";

/** @type {Record<string, (props: any) => unknown>} */
const DIALOGS = {
  deal: Deal,
  move: MoveTo,
  value: SetValue,
  point: SetPoint,
  browse: Browse,
  start: StartOver,
  save: Save,
};
/** @type {Record<string, [string, () => unknown]>} */
const PANELS = { log: ["Log", Log], draw: ["Odds of a draw", DrawOdds], roll: ["Odds of a roll", RollOdds] };

/** Pictures are cached by address, so that holds the tags of all the files but the sandbox's own. */
const pictureTag = computed(() => {
  const tags = Object.entries(state.value?.files ?? {}).filter(([name]) => name !== SANDBOX);
  return `${[...tags.join()].reduce((sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) | 0, 0)}`;
});
const sources = computed(() => {
  const files = pictureTag.value;
  return {
    imageUrl: (/** @type {string} */ path) => address("/api/model/image", { path, files }),
    faceUrl: (/** @type {object} */ print) =>
      address("/api/model/face", { card: JSON.stringify(print), files }),
  };
});

function Log() {
  const entries = scene.value?.log.toReversed() ?? [];
  if (!entries.length) return html`<p class="faint">What you do at the table is listed here.</p>`;
  return html`<p class="unseen" role="status">${entries[0].text}</p>
    <ol class="sandbox-log" aria-label="Log">${entries.map(({ number, text }) => html`<li key=${number} value=${number}>${text}</li>`)}</ol>`;
}

function Tools() {
  const viewers = [
    ["*players", "All the players"],
    ...choicesOf(players.value),
    ["*spectator", "A spectator"],
    ["*all", "One who sees all"],
  ];
  const look = (/** @type {string} */ id) => {
    viewer.value = id;
  };
  const isLaid = scene.value && !scene.value.problem;
  return html`<div class="sandbox-tools">
    <label class="row">Look as <${Select} choices=${viewers} value=${viewer.value} onPick=${look} disabled=${!isLaid} /></label>
    <button type="button" onClick=${opener("start")}>Start over…</button>
    <button type="button" disabled=${!scenarioNames().length} onClick=${opener("start", { kind: "scenario" })}>Load a scenario…</button>
    <button type="button" disabled=${!isLaid} onClick=${opener("save")}>Save as a scenario…</button>
  </div>`;
}

/** They stay until they are dismissed, since the next action leaves no trace of what was lost. */
function Notes() {
  const [[notes, setNotes], text] = [useState(/** @type {string[]} */ ([])), scene.value?.notes.join()];
  useEffect(() => {
    if (text) setNotes(scene.value?.notes ?? []);
  }, [text]);
  if (!notes.length) return null;
  return html`<div class="sandbox-notes" role="status">
    <p>${notes.join(" ")}</p><button type="button" onClick=${() => setNotes([])}>Dismiss</button>
  </div>`;
}

function Main() {
  if (!scene.value) return html`<p class="sandbox-problem faint waiting">Laying the table…</p>`;
  if (!scene.value.problem) return html`<${Notes} /><${Table} sources=${sources.value} />`;
  return html`<div class="sandbox-problem" role="alert">
    <h2>The table cannot be laid</h2>
    <pre>${scene.value.problem}</pre>
    <p class="faint">Nothing has been changed. Put that right and the table comes back, or start over.</p>
  </div>`;
}

export function Room() {
  // An action's own reply brings its scene, so nothing is fetched while one is on its way.
  useEffect(() => void (unsaved.value || refresh()), [stamp.value, viewer.value, unsaved.value]);
  const [{ name = "", ...given }, [, Panel]] = [dialog.value ?? {}, PANELS[panel.value]];
  const show = (/** @type {string} */ id) => () => {
    panel.value = id;
  };
  return html`<div class="sandbox">
    <div class="sandbox-main"><${Tools} /><${Main} /></div>
    <aside data-panel=${panel.value}>
      <nav aria-label="Panels">
        ${Object.entries(PANELS).map(
          ([id, [title]]) =>
            html`<button type="button" aria-pressed=${id === panel.value} onClick=${show(id)}>${title}</button>`,
        )}
      </nav>
      <div class="stack"><${Panel} /></div>
    </aside>
    ${name && html`<${DIALOGS[name]} ...${given} />`}
  </div>`;
}
