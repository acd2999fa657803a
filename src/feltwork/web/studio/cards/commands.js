/** The grid's keys and its menu. */

import { pickImage } from "./assets.js";

/** @typedef {import("./cursor.js").Cursor} Cursor */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

/** What a key does while no cell is being typed in. False if it does nothing here.
 * @type {(event: KeyboardEvent, cursor: Cursor, page: number) => boolean} */
export function obey(event, cursor, page) {
  const { key, shiftKey, altKey } = event;
  const [isCommand, { top, bottom }] = [event.ctrlKey || event.metaKey, cursor.box.value];
  const [right, last] = [cursor.width.value - 1, Math.max(cursor.last.value, 1)];
  const { x, y } = shiftKey ? cursor.corner.value : cursor.active.value;
  const go = (/** @type {number} */ x, /** @type {number} */ y) =>
    cursor.select(shiftKey ? cursor.active.value : { x, y }, { x, y });
  const [across, down] = ARROWS[key] ?? [0, 0];
  if (altKey && down) cursor.moveRows(down < 0 ? top - 1 : bottom + 2);
  else if (isCommand && across) go(across < 0 ? 0 : right, y);
  else if (isCommand && down) go(x, down < 0 ? 1 : last);
  else if (across || down) go(x + across, y + down);
  else if (key === "PageUp" || key === "PageDown") go(x, Math.max(1, y + (key === "PageUp" ? -page : page)));
  else if (key === "Home") go(0, isCommand ? 1 : y);
  else if (key === "End") go(right, isCommand ? last : y);
  else if (key === "Delete" || key === "Backspace") cursor.clear();
  else if (key === " " && shiftKey) cursor.select({ x: 0, y: top }, { x: right, y: bottom });
  else if (key === " " && isCommand) cursor.select({ x, y: 1 }, { x, y: last });
  else if (key === "a" && isCommand) cursor.select({ x: 0, y: 0 }, { x: right, y: last });
  else if (key === "d" && isCommand) cursor.fillDown();
  else return false;
  return true;
}

/** @param {Cursor} cursor */
export async function chooseImage(cursor) {
  const name = await pickImage();
  if (name) cursor.paste([[name]]);
}

/** @type {(cursor: Cursor, rename: () => void) => import("../canvas/menu.js").Action[]} */
export function actionsFor(cursor, rename) {
  const { left, right, top, bottom } = cursor.box.value;
  const [rows, columns] = [cursor.lines().length > 1 ? "rows" : "row", right > left ? "columns" : "column"];
  const isSorted = cursor.sort.value !== null;
  const sortBy = (/** @type {number} */ way) => () => {
    cursor.sort.value = way ? { column: left, way } : null;
  };
  /** @type {(at: number) => () => void} */
  const addColumn = (at) => () => {
    cursor.insertColumn(at);
    rename();
  };
  const ofRows = [
    { label: `Insert ${rows} above`, run: () => cursor.insertRows(false), disabled: isSorted },
    { label: `Insert ${rows} below`, run: () => cursor.insertRows(true), disabled: isSorted },
    { label: `Duplicate ${rows}`, run: cursor.duplicateRows },
    { label: "Move up", keys: "Alt+↑", run: () => cursor.moveRows(top - 1), disabled: isSorted },
    { label: "Move down", keys: "Alt+↓", run: () => cursor.moveRows(bottom + 2), disabled: isSorted },
    { label: `Remove ${rows}`, run: cursor.removeRows },
    null,
    { label: "Fill down", keys: "Ctrl+D", run: cursor.fillDown },
    { label: "Pick an image…", run: () => chooseImage(cursor) },
    { label: "Clear", keys: "Delete", run: cursor.clear },
    null,
  ];
  const ofHeading = [
    { label: "Show in rising order", run: sortBy(1) },
    { label: "Show in falling order", run: sortBy(-1) },
    { label: "Show in the file's order", run: sortBy(0), disabled: !isSorted },
    null,
    { label: "Rename column", keys: "Enter", run: rename },
    { label: "Move left", run: () => cursor.moveColumns(-1), disabled: left === 0 },
    { label: "Move right", run: () => cursor.moveColumns(1), disabled: right === cursor.width.value - 1 },
  ];
  return [
    ...(top ? ofRows : ofHeading),
    { label: "Insert column to the left", run: addColumn(left) },
    { label: "Insert column to the right", run: addColumn(right + 1) },
    { label: `Remove ${columns}`, run: cursor.removeColumns },
  ];
}
