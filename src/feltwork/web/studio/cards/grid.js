/** A sheet's grid. Only the rows in sight are drawn, so its length costs nothing. */

import { html, useLayoutEffect, useMemo, useRef, useSignal, useState } from "../../vendor/bundle.js";
import { state } from "../bench.js";
import { Menu } from "../canvas/menu.js";
import { isImage, thumbnail } from "./assets.js";
import { actionsFor } from "./commands.js";
import { letters, range } from "./cursor.js";
import { Typist } from "./typist.js";

const [LINE, GUTTER] = [30, 52];
const NUMBER = /^[-+]?[\d.,]+%?$/;

/** @param {{ledger: import("./ledger.js").Ledger, cursor: import("./cursor.js").Cursor, controls: {current: import("./typist.js").Controls | null}}} props */
export function Grid({ ledger, cursor, controls }) {
  const [view, rows, order] = [
    /** @type {import("./ledger.js").View} */ (ledger.view.value),
    ledger.rows.value,
    cursor.order.value,
  ];
  const [width, box, active, sort] = [
    cursor.width.value,
    cursor.box.value,
    cursor.active.value,
    cursor.sort.value,
  ];
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  const scroller = () => /** @type {HTMLElement} */ (element.current);
  const mode = useSignal(/** @type {import("./typist.js").Mode} */ (""));
  const [scrolled, setScrolled] = useState(0);
  const [dragged, setDragged] = useState(/** @type {Record<string, number>} */ ({}));
  const [menu, setMenu] = useState(/** @type {{x: number, y: number} | null} */ (null));
  const [landing, setLanding] = useState(/** @type {number | null} */ (null));
  const headings = range(0, width - 1).map((x) => rows[view.header]?.[x] ?? "");
  const fitted = useMemo(
    () => headings.map((_, x) => widthFor(rows, Math.max(view.header, 0), x)),
    [headings.join("\n")],
  );
  const widths = fitted.map((usual, x) => dragged[headings[x] || x] ?? usual);
  const edges = widths.reduce((all, each) => all.concat(all[all.length - 1] + each), [GUTTER]);
  const notes = useMemo(() => notesOf(view), [view]);
  const page = Math.ceil(innerHeight / LINE);

  const { x: farX, y: farY } = cursor.corner.value;
  const isWhole = {
    across: box.left === 0 && box.right === width - 1 && width > 1,
    down: box.top <= 1 && box.bottom >= cursor.last.value && box.bottom > 2,
  };
  useLayoutEffect(() => {
    const { scrollTop, scrollLeft, clientHeight, clientWidth } = scroller();
    const [x, y] = [isWhole.across ? active.x : farX, isWhole.down ? active.y : farY];
    if (y)
      scroller().scrollTop = Math.min(Math.max(scrollTop, (y + 1) * LINE - clientHeight), (y - 1) * LINE);
    scroller().scrollLeft = Math.min(Math.max(scrollLeft, edges[x + 1] - clientWidth), edges[x] - GUTTER);
  }, [farX, farY, mode.value]);
  useLayoutEffect(() => {
    if (active.y < order.length) cursor.select(cursor.active.value, cursor.corner.value);
    else cursor.select({ x: active.x, y: cursor.last.value });
  }, [width, order.length]);

  /** The gutter is at -1. @param {MouseEvent} event */
  function spotAt({ clientX, clientY }) {
    const frame = scroller().getBoundingClientRect();
    const [left, top] = [clientX - frame.left, clientY - frame.top];
    const x = edges.findLastIndex((edge) => edge <= left + scroller().scrollLeft);
    return {
      x: left < GUTTER && left >= 0 ? -1 : Math.max(x, 0),
      y: top < LINE && top >= 0 ? 0 : Math.floor((top + scroller().scrollTop) / LINE),
    };
  }

  /** @param {PointerEvent} event */
  function onPointerDown(event) {
    const { x, y } = spotAt(event);
    const isInside =
      y >= box.top && y <= box.bottom && (x < 0 ? isWhole.across : x >= box.left && x <= box.right);
    controls.current?.finish();
    if (event.button && isInside) return;
    const from = event.shiftKey ? active : { x: Math.max(x, 0), y };
    /** @param {{x: number, y: number}} to */
    const reach = (to) =>
      cursor.select(x < 0 ? { x: 0, y: from.y } : from, {
        x: x < 0 ? width : to.x,
        y: y || x >= 0 ? to.y : cursor.last.value,
      });
    const isCarrying = x < 0 && y > 0 && isInside && !event.shiftKey;
    if (!isCarrying) reach({ x, y });
    if (event.button || (event.pointerType === "touch" && x >= 0)) return;
    const gap = (/** @type {PointerEvent} */ at) => {
      const line = spotAt(at).y;
      return Math.max(1, Math.min(line > box.bottom ? line + 1 : line, cursor.last.value + 1));
    };
    drag(
      (at) =>
        isCarrying ? setLanding(gap(at)) : reach({ ...spotAt(at), y: Math.max(spotAt(at).y, y && 1) }),
      (at) => {
        setLanding(null);
        if (isCarrying && at.type === "pointerup") cursor.moveRows(gap(at));
      },
    );
  }

  /** @type {(event: PointerEvent, x: number) => void} */
  function resize(event, x) {
    event.stopPropagation();
    drag(({ clientX }) =>
      setDragged({ ...dragged, [headings[x] || x]: Math.max(48, widths[x] + clientX - event.clientX) }),
    );
  }

  const rename = () => controls.current?.begin(true);
  function openMenu() {
    const { left, top } = scroller().getBoundingClientRect();
    const { x, y } = cursor.active.value;
    setMenu({
      x: left + edges[x] - scroller().scrollLeft,
      y: top + (y + 1) * LINE - (y && scroller().scrollTop),
    });
  }

  /** @param {number} y */
  function line(y) {
    const row = order[y];
    const [isCard, isChosen] = [
      notes.cards.has(row) || !rows[row]?.length || !notes.cards.size || ledger.waiting.value.length > 0,
      y >= box.top && y <= box.bottom,
    ];
    const mark = notes.marks.get(`${row},-1`);
    return html`<div key=${y} role="row" aria-rowindex=${y + 1} class="cards-line" data-skipped=${!isCard || notes.cards.get(row) === 0 || null} style=${{ top: `${y * LINE}px` }}>
      <div role="rowheader" data-whole=${(isChosen && isWhole.across) || null} data-chosen=${isChosen || null} data-mark=${markKind(mark)} title=${mark?.text}>${row + 1}</div>
      ${headings.map((_, x) => {
        const [text, key] = [rows[row]?.[x] ?? "", `${row},${x}`];
        const [mark, lock] = [notes.marks.get(key), notes.locks.get(key)];
        const picture = isImage(text) && !ledger.outside && thumbnail(text);
        return html`<div role="gridcell" aria-selected=${isChosen && x >= box.left && x <= box.right} aria-invalid=${mark?.is_problem || null}
          data-mark=${markKind(mark)} data-locked=${lock ? (lock.includes("formula") ? "ƒ" : "↑") : null} data-number=${NUMBER.test(text) || null}
          title=${mark?.text ?? (lock ? `This cell ${lock}.` : null)}>${picture && html`<img src=${picture} alt="" />`}${text.slice(0, 300).replaceAll("\n", " ⏎ ")}</div>`;
      })}
    </div>`;
  }

  /** @param {string} heading @param {number} x */
  const head = (
    heading,
    x,
  ) => html`<div role="columnheader" aria-selected=${box.top === 0 && x >= box.left && x <= box.right}
      data-chosen=${(x >= box.left && x <= box.right) || null} data-active=${(active.y === 0 && active.x === x) || null}
      aria-sort=${sort?.column === x ? (sort.way > 0 ? "ascending" : "descending") : null}>
    <span class=${heading ? null : "faint"}>${heading || letters(x)}</span>
    <button type="button" tabindex="-1" aria-label=${`Menu of ${heading || letters(x)}`} onClick=${openMenu}>${sort?.column === x ? (sort.way > 0 ? "↑" : "↓") : "▾"}</button>
    <i onPointerDown=${(/** @type {PointerEvent} */ event) => resize(event, x)}></i>
  </div>`;

  // Preact passes over a line that is the very one that it drew last time, so moving costs only the lines that change.
  const drawn = useMemo(() => new Map(), [rows, order, view, width, state.value?.files]);
  /** @param {number} y */
  function keptLine(y) {
    const look = y >= box.top && y <= box.bottom ? `${box.left}:${box.right}` : "";
    if (drawn.get(y)?.look !== look) drawn.set(y, { look, node: line(y) });
    return drawn.get(y).node;
  }
  if (drawn.size > 10 * page) drawn.clear();

  const first = Math.max(1, scrolled - 3);
  const area = { left: edges[active.x] ?? GUTTER, top: active.y * LINE, width: widths[active.x] ?? 0 };
  const typing = active.y ? area : { ...area, top: element.current?.scrollTop ?? 0 };
  return html`<div class="cards-grid" ref=${element} tabindex="-1" onScroll=${() => setScrolled(Math.floor(scroller().scrollTop / LINE))}>
    <div role="grid" aria-label="Cards" aria-rowcount=${order.length} aria-multiselectable="true"
      style=${{ height: `${order.length * LINE}px`, width: `${edges[width]}px`, "--columns": [GUTTER, ...widths].map((each) => `${each}px`).join(" ") }}
      onPointerDown=${onPointerDown} onDblClick=${() => mode.value || controls.current?.begin()}
      onMouseDown=${(/** @type {MouseEvent} */ event) => {
        if (event.target instanceof HTMLTextAreaElement) return;
        event.preventDefault();
        controls.current?.focus();
      }}
      onContextMenu=${(/** @type {MouseEvent} */ event) => {
        if (mode.value) return;
        event.preventDefault();
        setMenu({ x: event.clientX, y: event.clientY });
      }}>
      <div role="row" class="cards-line cards-headings"><div role="columnheader" title="Select all">${view.header < 0 ? "" : view.header + 1}</div>${headings.map(head)}</div>
      ${range(first, Math.min(order.length - 1, first + page + 6)).map(keptLine)}
      ${active.y > 0 && html`<div class="cards-active" style=${{ left: `${area.left}px`, top: `${area.top}px`, width: `${area.width}px` }}></div>`}
      ${landing !== null && html`<div class="cards-landing" style=${{ top: `${landing * LINE}px` }}></div>`}
      <${Typist} key="typist" cursor=${cursor} rows=${rows} mode=${mode} controls=${controls} area=${typing} page=${page - 8} onMenu=${openMenu} />
    </div>
    ${menu && html`<${Menu} ...${menu} actions=${actionsFor(cursor, rename)} onClose=${() => setMenu(null)} />`}
  </div>`;
}

/** Follow the pointer until it is let go. @type {(onMove: (event: PointerEvent) => void, onEnd?: (event: PointerEvent) => void) => void} */
export function drag(onMove, onEnd) {
  const ending = new AbortController();
  const end = (/** @type {PointerEvent} */ event) => {
    ending.abort();
    onEnd?.(event);
  };
  addEventListener("pointermove", onMove, { signal: ending.signal });
  addEventListener("pointerup", end, { signal: ending.signal });
  addEventListener("pointercancel", end, { signal: ending.signal });
}

/** @param {import("./ledger.js").Mark | undefined} mark */
const markKind = (mark) => mark && (mark.is_problem ? "problem" : "note");

/** @param {import("./ledger.js").View} view */
const notesOf = (view) => ({
  cards: new Map(view.cards),
  marks: new Map([...view.marks].reverse().map((mark) => [`${mark.row},${mark.column}`, mark])),
  locks: new Map(view.locked.map(([row, column, why]) => [`${row},${column}`, why])),
});

/** @type {(rows: string[][], header: number, x: number) => number} */
function widthFor(rows, header, x) {
  const lengths = rows
    .slice(header, header + 200)
    .map((row, y) => (row[x]?.length ?? 0) + (!y || isImage(row[x] ?? "") ? 4 : 0));
  const least = /name|text|title/i.test(rows[header]?.[x] ?? "") ? 180 : 96;
  return Math.round(Math.min(380, Math.max(least, 7.8 * Math.max(...lengths) + 24)));
}
