/** What both rooms show while a game has no rules: the one click that writes some. */

import { html, useState } from "../../vendor/bundle.js";
import { ask, inTurn, state, TABLE_FILE } from "../bench.js";
import { openRoom } from "../rooms.js";
import { newSeed, take } from "./game.js";

export function NoRules() {
  const [isWriting, setWriting] = useState(false);
  const [complaint, setComplaint] = useState("");
  const write = () => {
    setWriting(true);
    take({ seed: newSeed(), options: {}, scenario: null, moves: [], step: 0 });
    inTurn(() => ask("/api/rules/start", {})).catch((error) => {
      setComplaint(error.message);
      setWriting(false);
    });
  };
  const hasTable = TABLE_FILE in (state.value?.files ?? {});
  return html`<div class="page narrow rules-none"><div class="panel stack">
    <h1>No rules yet</h1>
    <p>With rules, the game plays itself: step through it as any seat, and let bots play it thousands of times.</p>
    ${
      hasTable
        ? html`<p class="faint">The studio can write a short <code>rules.py</code> for the things on your table. It runs at once, and
            is yours to change in any editor.</p>
          <button type="button" class="primary" disabled=${isWriting} onClick=${write}>Write starting rules</button>`
        : html`<p class="faint">Put some things on the table first, and the studio can write starting rules for them. Or save a
            <code>rules.py</code> of your own in the folder ${state.value?.folder}.</p>
          <button type="button" class="primary" onClick=${() => openRoom("model")}>Lay out the table</button>`
    }
    ${complaint && html`<p class="complaint rules-message" role="alert">${complaint}</p>`}
  </div></div>`;
}
