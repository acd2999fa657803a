/** The sandbox's table: the canvas, its menu and keys, and the bar of what can be done with the selection. */

import { Select } from "../../site/controls.js";
import { html, useEffect, useRef, useState } from "../../vendor/bundle.js";
import { Canvas, Menu } from "../canvas/index.js";
import { pointsOf } from "../canvas/plan.js";
import { accepts, canvas, commandsFor, dialog, move, open, opener, tableCommands } from "./commands.js";
import { act, fullName, scene, selected, things } from "./scene.js";

/** @import { Command } from "./commands.js" */
/** @import { Thing } from "./scene.js" */

const MOST_IN_MENU = 14;
/** @type {Record<string, string>} */
const UNSHIFTED = { ",": "<", ".": ">" };

/** The board under a pointer, and its nearest point. @param {Element | null} element @param {number} x @param {number} y */
function pointAt(element, x, y) {
  const drawn = element?.closest("[data-id]");
  const board = things.value.get(drawn?.getAttribute("data-id") ?? "");
  if (!drawn || !board?.offered) return null;
  const { left, top, width, height } = drawn.getBoundingClientRect();
  const [across, down] = [
    ((x - left) / width - 0.5) * board.size[0],
    ((y - top) / height - 0.5) * board.size[1],
  ];
  const away = (/** @type {{at: number[]}} */ { at }) => Math.hypot(at[0] - across, at[1] - down);
  return {
    board,
    point: pointsOf(board).reduce((one, other) => (away(other) < away(one) ? other : one)).name,
  };
}

/** @type {(spot: {board: Thing, point: string}, value: unknown) => unknown} */
const put = ({ board, point }, value) => act({ do: "put", ids: [board.id], point, value });

/** @param {{board: Thing, point: string}} spot @returns {Command[]} */
const pointCommands = (spot) => [
  ...(spot.board.offered ?? []).slice(0, MOST_IN_MENU).map(({ name, value }, place) => ({
    label: place ? `Put ${name} on ${spot.point}` : `Clear ${spot.point}`,
    run: () => put(spot, value),
  })),
  { label: `Set ${spot.point}…`, run: opener("point", spot) },
];

/** @type {(ids: string[]) => Command[][]} */
const groupsFor = (ids) => (ids.length ? commandsFor(ids) : [tableCommands()]);

/** @param {{brush: string, onBrush: (name: string) => void}} props */
function Bar({ brush, onBrush }) {
  const ids = selected.value;
  const only = ids.length === 1 ? things.value.get(ids[0]) : undefined;
  const deck = things.value.get(only?.zone ?? "");
  const name = only && (deck && !deck.spread ? `Top of ${fullName(deck)}` : fullName(only));
  const brushes = [
    ["", "does nothing"],
    ...(only?.offered ?? []).map(({ name }, place) => [name, place ? `puts ${name}` : "clears it"]),
  ];
  return html`<div class="sandbox-bar" role="toolbar" aria-label="Actions">
    <strong>${name ?? (ids.length ? `${ids.length} things` : "The table")}</strong>
    ${groupsFor(ids).map(
      (group) =>
        html`<span>${group.map(
          ({ label, keys, run, disabled }) =>
            html`<button type="button" disabled=${disabled} aria-keyshortcuts=${keys} onClick=${run}>${label}<kbd aria-hidden="true">${keys}</kbd></button>`,
        )}</span>`,
    )}
    ${only?.offered && html`<label class="row">A click on a point <${Select} choices=${brushes} value=${brush} onPick=${onBrush} /></label>`}
    ${!ids.length && html`<small class="faint">Drag anything. Double-click to draw, flip or roll; right-click for more.</small>`}
  </div>`;
}

/** @param {{sources: import("../canvas/art.js").Sources}} props */
export function Table({ sources }) {
  const [menu, setMenu] = useState(
    /** @type {{x: number, y: number, actions: (Command | null)[]} | null} */ (null),
  );
  const [brush, setBrush] = useState("");
  const [pressed, spot] = [useRef([0, 0]), useRef(/** @type {ReturnType<typeof pointAt>} */ (null))];
  useEffect(() => setBrush(""), [selected.value[0]]);
  useEffect(() => {
    const listening = new AbortController();
    const obey = (/** @type {KeyboardEvent} */ event) => {
      const isTyping =
        event.target instanceof Element && event.target.closest("input, select, textarea, dialog, aside");
      if (
        isTyping ||
        dialog.value ||
        event.ctrlKey ||
        event.metaKey ||
        event.altKey ||
        event.defaultPrevented
      )
        return;
      const command = groupsFor(selected.value)
        .flat()
        .find(({ keys }) => keys === (UNSHIFTED[event.key] ?? event.key.toUpperCase()));
      if (!command || command.disabled) return;
      event.preventDefault();
      command.run();
    };
    addEventListener("keydown", obey, { signal: listening.signal });
    return () => listening.abort();
  }, []);

  const onMenu = (/** @type {{ids: string[], x: number, y: number}} */ { ids, x, y }) => {
    const here = ids.length === 1 && pointAt(document.elementFromPoint(x, y), x, y);
    const groups = here ? [pointCommands(here)] : groupsFor(ids);
    const actions = groups.flatMap((group) => [null, ...group]).slice(1);
    setMenu(actions.length ? { x, y, actions } : null);
  };
  const onPress = (/** @type {PointerEvent} */ { target, clientX, clientY }) => {
    [pressed.current, spot.current] = [
      [clientX, clientY],
      pointAt(/** @type {Element} */ (target), clientX, clientY),
    ];
  };
  const onClick = (/** @type {MouseEvent} */ { clientX, clientY }) => {
    const offer = spot.current?.board.offered?.find(({ name }) => name === brush);
    const isStill = Math.hypot(clientX - pressed.current[0], clientY - pressed.current[1]) < 4;
    if (spot.current && offer && isStill) put(spot.current, offer.value);
  };
  const onOpen = (/** @type {string} */ id) => {
    if (spot.current?.board.id !== id) open(id);
    else if (!brush) opener("point", spot.current)();
  };
  const onSelect = (/** @type {string[]} */ ids) => {
    selected.value = ids;
  };
  return html`<div class="sandbox-table" data-painting=${Boolean(brush)} onPointerDown=${onPress} onClick=${onClick}>
      <${Canvas} items=${scene.value?.items} selected=${selected.value} onSelect=${onSelect} onMove=${move} accepts=${accepts}
        onMenu=${onMenu} onOpen=${onOpen} handle=${canvas} remember="sandbox" ...${sources} />
    </div>
    ${menu && html`<${Menu} ...${menu} onClose=${() => setMenu(null)} />`}
    <${Bar} brush=${brush} onBrush=${setBrush} />`;
}
