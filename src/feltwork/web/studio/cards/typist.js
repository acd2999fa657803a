/** The one text box of a grid. It lies over the active cell and always has the keys, so typing needs no click. */

import { html, useLayoutEffect, useRef } from "../../vendor/bundle.js";
import { step } from "../bench.js";
import { fromClipboard, toClipboard } from "./clipboard.js";
import { obey } from "./commands.js";
import { letters } from "./cursor.js";

/** In "replacing", which typing starts, the arrows leave the cell. In "amending" they move in its text.
 * @typedef {"" | "replacing" | "amending"} Mode */
/** @typedef {{begin: (isWhole?: boolean) => void, finish: () => void, focus: () => void}} Controls */

/** @param {{cursor: import("./cursor.js").Cursor, rows: string[][], mode: import("@preact/signals").Signal<Mode>, controls: {current: Controls | null},
 *   area: {left: number, top: number, width: number}, page: number, onMenu: () => void}} props */
export function Typist({ cursor, rows, mode, controls, area, page, onMenu }) {
  const element = useRef(/** @type {HTMLTextAreaElement | null} */ (null));
  const [seen, lineStart] = [useRef({ rows, row: 0 }), useRef(/** @type {number | null} */ (null))];
  const box = () => /** @type {HTMLTextAreaElement} */ (element.current);
  const { x, y } = cursor.active.value;

  function finish(isKept = true) {
    if (!mode.value || !element.current) return;
    const [text, { x, y }] = [box().value, cursor.active.value];
    [box().value, mode.value] = ["", ""];
    if (isKept)
      cursor.write(y ? `Edit ${letters(x)}${cursor.rowAt(y) + 1}` : "Rename a column", [
        [cursor.rowAt(y), x, text],
      ]);
  }
  const focus = () => box().focus({ preventScroll: true });
  function begin(isWhole = false) {
    cursor.select(cursor.active.value);
    [box().value, mode.value] = [cursor.textAt(cursor.active.value), "amending"];
    focus();
    if (isWhole) box().select();
  }
  controls.current = { begin, finish, focus };

  // When the file changes on disk, the cell that is being typed in stays with its card and its heading.
  useLayoutEffect(() => {
    const { rows: old, row } = seen.current;
    if (mode.value && old !== rows && y && old[row]) {
      const heading = old.find(
        (each) => each.length > x && each.every((text) => rows[cursor.header.value]?.includes(text)),
      )?.[x];
      const column = rows[cursor.header.value]?.indexOf(heading ?? "") ?? -1;
      cursor.goTo(likest(old[row], rows, row), heading && column >= 0 ? column : x);
    }
    seen.current = { rows, row: cursor.rowAt(cursor.active.value.y) };
  });
  useLayoutEffect(() => {
    if (!document.querySelector("dialog[open]")) focus();
    return () => controls.current?.finish();
  }, []);

  /** Enter after some tabs goes back to the column where they began. @param {KeyboardEvent} event */
  function moveOn({ key, shiftKey }) {
    const [{ x, y }, way] = [cursor.active.value, shiftKey ? -1 : 1];
    finish();
    if (key === "Enter") cursor.select({ x: lineStart.current ?? x, y: y + way });
    else cursor.select({ x: x + way, y });
    lineStart.current = key === "Tab" ? (lineStart.current ?? x) : null;
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const { key, shiftKey, altKey } = event;
    const [isCommand, { x }] = [event.ctrlKey || event.metaKey, cursor.active.value];
    if (event.isComposing) return;
    if (key.startsWith("Arrow")) lineStart.current = null;
    if (mode.value) {
      if (key === "Enter" && (altKey || isCommand))
        box().setRangeText("\n", box().selectionStart, box().selectionEnd, "end");
      else if (key === "Enter" || key === "Tab") moveOn(event);
      else if (key === "Escape") finish(false);
      else if (key.startsWith("Arrow") && mode.value === "replacing") {
        finish();
        obey(event, cursor, page);
      } else return;
    } else if (key === "Enter" || key === "F2") begin();
    // At either end of a row, Tab leaves the grid.
    else if (key === "Tab" && x !== (shiftKey ? 0 : cursor.width.value - 1)) moveOn(event);
    else if (key === "ContextMenu" || (key === "F10" && shiftKey)) onMenu();
    else if (isCommand && /^[zy]$/i.test(key)) step(/y/i.test(key) || shiftKey ? "redo" : "undo");
    else if (!obey(event, cursor, page)) return;
    event.preventDefault();
  }

  /** @param {ClipboardEvent} event */
  function onClipboard(event) {
    if (mode.value || !event.clipboardData) return;
    event.preventDefault();
    const text = event.clipboardData.getData("text/plain");
    if (event.type !== "paste") event.clipboardData.setData("text/plain", toClipboard(cursor.copied()));
    else if (text) cursor.paste(fromClipboard(text));
    if (event.type === "cut") cursor.clear();
  }

  const onInput = () => {
    if (mode.value) return;
    cursor.select(cursor.active.value);
    mode.value = "replacing";
  };
  const heading = cursor.textAt({ x, y: 0 }) || `Column ${letters(x)}`;
  return html`<textarea ref=${element} class="cards-typist" data-mode=${mode.value || null} rows="1" spellcheck=${!!mode.value}
    aria-label=${y ? `${heading}, row ${cursor.rowAt(y) + 1}: ${cursor.textAt({ x, y }) || "blank"}` : `Heading: ${heading}`}
    inputmode=${mode.value ? "text" : "none"} style=${{ left: `${area.left}px`, top: `${area.top}px`, minWidth: `${area.width}px` }}
    onKeyDown=${onKeyDown} onInput=${onInput} onCopy=${onClipboard} onCut=${onClipboard} onPaste=${onClipboard}
    onPointerDown=${(/** @type {Event} */ event) => event.stopPropagation()}
    onBlur=${() => document.hasFocus() && finish()}></textarea>`;
}

/** The row that shares most cells with one that was at a place, and of those the nearest.
 * @type {(cells: string[], rows: string[][], place: number) => number} */
function likest(cells, rows, place) {
  const texts = new Set(cells.filter(Boolean));
  let [best, bestScore] = [place, 0];
  rows.forEach((row, at) => {
    const shared = new Set(row.filter((text) => texts.has(text))).size;
    const score = shared && shared + 1 / (2 + Math.abs(at - place));
    if (score > bestScore) [best, bestScore] = [at, score];
  });
  return best;
}
