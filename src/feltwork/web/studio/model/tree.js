/** Everything on the table as a tree, of which only the rows in sight are drawn. */

import { toast } from "../../site/toast.js";
import { html, signal, useLayoutEffect, useMemo, useRef, useState } from "../../vendor/bundle.js";
import { Plan } from "../canvas/plan.js";
import { canvas, moveInto, rename } from "./actions.js";
import { items } from "./items.js";
import { icon, mayEnter } from "./kinds.js";
import { isHeld, selected, things } from "./store.js";
import { maySit, players, seat, sit } from "./turns.js";

/** @typedef {{item: import("../canvas/types.js").Item, level: number, isOpen?: boolean}} Row */

const [HEIGHT, DRAWN, ROWS] = [28, 70, "application/x-feltwork-rows"];
/** The key of the row whose name is being typed. */
export const renaming = signal("");
/** The rows that were opened or closed. Others are open if they are players or groups. */
const opened = signal(/** @type {Map<string, boolean>} */ (new Map()));
const open = (/** @type {string[]} */ ids, isOpen = true) => {
  opened.value = new Map([...opened.value, ...ids.map((id) => /** @type {const} */ ([id, isOpen]))]);
};

/** @param {Plan} plan @param {string} id @param {number} level @returns {Row[]} */
const rowsIn = (plan, id, level) =>
  (plan.children.get(id) ?? []).flatMap((item) => {
    const isOpen = plan.children.has(item.id)
      ? (opened.value.get(item.id) ?? ["player", "group"].includes(item.kind))
      : undefined;
    return [{ item, level, isOpen }, ...(isOpen ? rowsIn(plan, item.id, level + 1) : [])];
  });

/** @param {{item: Row["item"], done: () => void}} props */
function NameBox({ item, done }) {
  const box = useRef(/** @type {HTMLInputElement | null} */ (null));
  useLayoutEffect(() => box.current?.select(), []);
  const finish = async () => {
    const name = box.current?.value.trim();
    if (renaming.value !== item.id) return;
    renaming.value = "";
    const reason = name && name !== item.name && (await rename([item.id], name));
    if (reason) toast(new Error(reason));
  };
  const onKeyDown = (/** @type {KeyboardEvent} */ event) => {
    event.stopPropagation();
    if (event.key === "Escape") renaming.value = "";
    if (event.key === "Escape" || event.key === "Enter") done();
  };
  return html`<input ref=${box} aria-label="New name" defaultValue=${item.name} onBlur=${finish} onKeyDown=${onKeyDown} />`;
}

/** @param {{onMenu: (menu: {x: number, y: number}) => void}} props */
export function Tree({ onMenu }) {
  const list = useRef(/** @type {HTMLElement | null} */ (null));
  const [[first, setFirst], [over, setOver]] = [useState(0), useState(/** @type {string | null} */ (null))];
  const plan = useMemo(() => new Plan(items.value.filter(({ id }) => !id.includes("/"))), [items.value]);
  const rows = useMemo(() => rowsIn(plan, "", 1), [plan, opened.value]);
  const [chosen, last] = [new Set(selected.value), selected.value.at(-1) ?? ""];
  const placeOf = (/** @type {string} */ id) => rows.findIndex(({ item }) => item.id === id);
  const current = placeOf(last);
  useLayoutEffect(() => open(plan.ancestors(last)), [last]);
  useLayoutEffect(() => {
    const [box, top] = [/** @type {HTMLElement} */ (list.current), current * HEIGHT];
    if (current >= 0) box.scrollTop = Math.min(top, Math.max(box.scrollTop, top + HEIGHT - box.clientHeight));
  }, [current]);
  const pick = (
    /** @type {number} */ place,
    /** @type {MouseEvent | KeyboardEvent} */ { shiftKey, ctrlKey, metaKey },
  ) => {
    const { id } = rows[place].item;
    const from = placeOf(selected.value[0]);
    const range = rows.slice(Math.min(from, place), Math.max(from, place) + 1).map(({ item }) => item.id);
    if (ctrlKey || metaKey)
      selected.value = chosen.has(id)
        ? selected.value.filter((each) => each !== id)
        : [...selected.value, id];
    else selected.value = !shiftKey || from < 0 ? [id] : from > place ? range.reverse() : range;
    canvas.current?.reveal([id]);
  };
  const onKeyDown = (/** @type {KeyboardEvent} */ event) => {
    const way = event.altKey && { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (way) {
      event.preventDefault();
      return sit(seat() + way);
    }
    const row = rows[current];
    const inward = row?.isOpen ? current + 1 : -1;
    const outward = row && !row.isOpen ? placeOf(row.item.parent) : -1;
    const next = {
      ArrowDown: current + 1,
      ArrowUp: current - 1,
      Home: 0,
      End: rows.length - 1,
      ArrowRight: inward,
      ArrowLeft: outward,
    }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    if (rows[next]) pick(next, event);
    else if (row && /Left|Right/.test(event.key)) open([last], event.key === "ArrowRight");
  };
  const idAt = (/** @type {any} */ { target }) => target.closest("[data-row]")?.dataset.row ?? "";
  const take = (/** @type {Event} */ event) => {
    if (!chosen.has(idAt(event))) selected.value = idAt(event) ? [idAt(event)] : [];
  };
  const handlers = {
    onKeyDown,
    onScroll: () => setFirst(Math.max(0, Math.floor((list.current?.scrollTop ?? 0) / HEIGHT) - 8)),
    onDragStart: (/** @type {DragEvent} */ event) => {
      take(event);
      event.dataTransfer?.setData(ROWS, "selection");
    },
    onDragOver: (/** @type {DragEvent} */ event) => {
      const may =
        event.dataTransfer?.types.includes(ROWS) &&
        (maySit(players().indexOf(idAt(event))) || mayEnter(things.value, selected.value)(idAt(event)));
      if (may) event.preventDefault();
      setOver(may ? idAt(event) : null);
    },
    onDragEnd: () => setOver(null),
    onDrop: (/** @type {DragEvent} */ event) => {
      event.preventDefault();
      setOver(null);
      const place = players().indexOf(idAt(event));
      if (maySit(place)) return sit(place);
      moveInto(idAt(event));
      open([idAt(event)]);
    },
    onContextMenu: (/** @type {MouseEvent} */ event) => {
      event.preventDefault();
      if (event.button === 2) take(event);
      onMenu({ x: event.clientX, y: event.clientY });
    },
  };
  const line = (/** @type {Row} */ { item, level, isOpen }, /** @type {number} */ offset) => {
    const toggle = (/** @type {Event} */ event) => {
      event.stopPropagation();
      open([item.id], !isOpen);
    };
    return html`<div key=${item.id} id="model-row-${first + offset}" role="treeitem" data-row=${item.id} data-over=${over === item.id} aria-label=${item.name}
      aria-level=${level} aria-expanded=${isOpen} aria-selected=${chosen.has(item.id)} draggable=${!isHeld.value && renaming.value !== item.id}
      style=${{ top: `${(first + offset) * HEIGHT}px`, paddingLeft: `${14 * level - 10}px` }}
      onClick=${(/** @type {MouseEvent} */ event) => pick(first + offset, event)} onDblClick=${() => (renaming.value = isHeld.value ? "" : item.id)}>
      <span class="model-twist" onClick=${toggle} onDblClick=${(/** @type {Event} */ event) => event.stopPropagation()}>${isOpen === undefined ? "" : isOpen ? "▾" : "▸"}</span>${icon(item.kind)}
      ${renaming.value === item.id ? html`<${NameBox} item=${item} done=${() => list.current?.focus()} />` : html`<span class="model-name">${item.name}</span>`}
      <small>${item.count !== 1 && item.count}</small>
    </div>`;
  };
  return html`<div class="model-tree" ref=${list} role="tree" aria-label="Things" aria-multiselectable="true" tabindex="0"
    aria-activedescendant=${current < 0 ? null : `model-row-${current}`} data-over=${over === ""} ...${handlers}>
    <div role="none" style=${{ height: `${(rows.length + 1) * HEIGHT}px` }}>${rows.slice(first, first + DRAWN).map(line)}</div>
  </div>`;
}
