/** The Model room: a palette and a tree, the table, and an inspector. */

import { Dialog } from "../../site/dialog.js";
import { capitalised } from "../../table/things/words.js";
import { html, useEffect, useMemo, useState } from "../../vendor/bundle.js";
import { TABLE_FILE } from "../bench.js";
import { Canvas, Menu } from "../canvas/index.js";
import { add, canvas, duplicate, move } from "./actions.js";
import { BoardDialog, shaping } from "./boards.js";
import { actionsAt, drop, importSheet, isCounting, OFFER, obeyKeys, openThing } from "./commands.js";
import { Inspector } from "./inspector.js";
import { items, opening, viewer } from "./items.js";
import { icon, KINDS, nameOf, takes } from "./kinds.js";
import { isByRules, isHeld, pictures, problem, saved, selected, things } from "./store.js";
import { Tree } from "./tree.js";

/** @import { Item, Place } from "../canvas/types.js" */

/** The kind that is being dragged from the palette, which a browser keeps secret until the drop. */
let offered = "";

function Palette() {
  const offer = (/** @type {[string, string[]]} */ [kind, [hint]]) => {
    const onDragStart = (/** @type {DragEvent} */ event) => {
      offered = kind === "standard" ? "deck" : kind;
      event.dataTransfer?.setData(OFFER, kind);
    };
    return html`<button type="button" draggable="true" title=${hint} disabled=${isHeld.value} onClick=${() => add(kind)}
      onDragStart=${onDragStart} onDragEnd=${() => (offered = "")}>${icon(kind)}${kind === "standard" ? "52 cards" : capitalised(kind)}</button>`;
  };
  return html`<div class="model-palette" role="toolbar" aria-label="Add">${Object.entries(KINDS).map(offer)}</div>`;
}

function Welcome() {
  return html`<div class="model-welcome">
    <h2>Lay out your game</h2>
    <p>Drag cards, dice, players and boards here from the left, or drop in a spreadsheet of cards. Every change is saved, and can be undone.</p>
    <div class="row">
      <button type="button" class="primary" onClick=${() => add("standard")}>Start with 52 cards</button>
      <button type="button" onClick=${(/** @type {any} */ event) => event.currentTarget.nextElementSibling.click()}>Choose a spreadsheet…</button>
      <input type="file" hidden accept=".csv,.tsv,.txt,.xlsx,.xls,.ods" onChange=${(/** @type {any} */ { target }) => target.files[0] && importSheet(target.files[0])} />
    </div>
  </div>`;
}

function Notice() {
  const { value, error } = opening.value;
  const players = [...things.value].filter(([, { kind }]) => kind === "player");
  if (problem.value) {
    const { message, line, source } = problem.value;
    return html`<div class="model-notice" role="alert"><p class="complaint">${message}</p>
      ${line && html`<pre>${line} │ ${source}</pre>`}
      <p>Mend ${TABLE_FILE} in a text editor and save it. Until then nothing can be changed here${saved.value && ", and this is the last table that could be read"}.</p></div>`;
  }
  if (isByRules.value)
    return html`<div class="model-notice" role="status">${error && html`<p class="complaint">${error}</p>`}
      <p>${value || error ? `Read only: this game is set up by its rules, and has no ${TABLE_FILE}.` : "Running the game's set-up…"}</p></div>`;
  if (!things.value.size) return html`<${Welcome} />`;
  return html`<label class="model-viewer">Seen by
    <select value=${viewer.value} onChange=${(/** @type {any} */ event) => (viewer.value = event.target.value)}>
      <option value="">You, the designer</option><option value="*">A spectator</option>
      ${players.map(([key, player]) => html`<option key=${key} value=${key}>${nameOf(key, player)}</option>`)}
    </select></label>`;
}

function Copies() {
  const close = () => (isCounting.value = false);
  const onSubmit = (/** @type {any} */ event) => {
    event.preventDefault();
    duplicate(Number(event.target.elements.count.value));
    close();
  };
  return html`<${Dialog} title="Make copies" onClose=${close}><form class="row" onSubmit=${onSubmit}>
    <input name="count" aria-label="How many" type="number" min="1" max="1000" defaultValue="3" required />
    <button class="primary">Make them</button>
  </form><//>`;
}

/** @param {Item} target @param {Item[]} dragged */
const accepts = (target, dragged) =>
  dragged.length
    ? dragged.every(({ kind }) => takes(target.kind, kind))
    : Boolean(offered) && takes(target.kind, offered);

export function Room() {
  const [menu, setMenu] = useState(/** @type {{x: number, y: number, at?: Place} | null} */ (null));
  useEffect(() => {
    const listening = new AbortController();
    obeyKeys(listening.signal);
    return () => listening.abort();
  }, []);
  const present = useMemo(() => {
    const ids = new Set(items.value.map(({ id }) => id));
    return selected.value.filter((id) => ids.has(id));
  }, [items.value, selected.value]);
  const isKnown = !viewer.value || viewer.value === "*" || things.value.has(viewer.value);
  useEffect(() => {
    if (!isKnown) viewer.value = "";
  }, [isKnown]);
  const [board, editing] = [
    things.value.get(shaping.value),
    isHeld.value ? {} : { onMove: move, onDrop: drop },
  ];
  const isReady = isByRules.value ? opening.value.value : saved.value;
  return html`<div class="model">
    <div class="model-side">${!isByRules.value && html`<${Palette} />`}<${Tree} onMenu=${setMenu} /></div>
    <div class="model-table">
      ${
        isReady &&
        html`<${Canvas} items=${items.value} selected=${present} handle=${canvas} accepts=${accepts} ...${pictures.value} ...${editing}
        onSelect=${(/** @type {string[]} */ ids) => (selected.value = ids)} onMenu=${setMenu} onOpen=${openThing} />`
      }
      ${(isReady || isByRules.value || problem.value) && html`<${Notice} />`}
    </div>
    <${Inspector} onOpen=${openThing} />
    ${menu && html`<${Menu} x=${menu.x} y=${menu.y} actions=${actionsAt(menu.at)} onClose=${() => setMenu(null)} />`}
    ${board && html`<${BoardDialog} id=${shaping.value} board=${board} />`}
    ${isCounting.value && html`<${Copies} />`}
  </div>`;
}
