/** What is selected in a grid, in which order its rows are shown, and what can be done to them. */

import { toast } from "../../site/toast.js";
import { batch, computed, signal } from "../../vendor/bundle.js";
import { counted } from "./places.js";

/** `y` counts the lines on the screen, of which 0 is the headings. @typedef {{x: number, y: number}} Spot */
/** @typedef {import("./ledger.js").Cell} Cell */
/** @typedef {ReturnType<typeof cursorOn>} Cursor */

const SPARE = 30;
const alphabet = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

/** @type {(first: number, last: number) => number[]} */
export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, step) => first + step);
/** @type {(column: number) => string} */
export const letters = (column) =>
  (column >= 26 ? letters(Math.floor(column / 26) - 1) : "") + String.fromCharCode(65 + (column % 26));

/** @type {(one: string, other: string) => number} */
function compared(one, other) {
  const [a, b] = [one, other].map((text) => Number(text.replace(",", ".")));
  return Number.isNaN(a - b) ? alphabet.compare(one, other) : a - b;
}

/** @param {import("./ledger.js").Ledger} ledger */
export function cursorOn(ledger) {
  const { rows, view } = ledger;
  const [active, corner] = [signal({ x: 0, y: 1 }), signal({ x: 0, y: 1 })];
  const sort = signal(/** @type {{column: number, way: number} | null} */ (null));
  const showsTitles = signal(false);
  const header = computed(() => view.value?.header ?? -1);
  const length = computed(() => rows.value.length);
  const width = computed(() => rows.value.reduce((most, row) => Math.max(most, row.length), 1));
  /** Each line's row. A sorted row keeps its line while it is typed in. */
  const order = computed(() => {
    const [below, by, all] = [range(header.value + 1, length.value - 1), sort.value, rows.peek()];
    if (by)
      below.sort((one, other) => {
        const [a, b] = [one, other].map((row) => all[row][by.column] ?? "");
        return a && b ? by.way * compared(a, b) : Number(!a) - Number(!b);
      });
    const titles = showsTitles.value ? range(0, header.value - 1) : [];
    return [header.value, ...titles, ...below, ...range(length.value, length.value + SPARE)];
  });
  const last = computed(() => order.value.length - SPARE - 2);
  const box = computed(() => {
    const [a, b] = [active.value, corner.value];
    return {
      left: Math.min(a.x, b.x),
      right: Math.max(a.x, b.x),
      top: Math.min(a.y, b.y),
      bottom: Math.max(a.y, b.y),
    };
  });

  /** @param {number} y */
  const rowAt = (y) => order.value[y] ?? length.value + y - last.value - 1;
  /** @param {Spot} spot */
  const textAt = ({ x, y }) => rows.value[rowAt(y)]?.[x] ?? "";
  /** @param {Spot} spot */
  const clamped = ({ x, y }) => ({
    x: Math.max(0, Math.min(x, width.value - 1)),
    y: Math.max(header.value < 0 ? 1 : 0, Math.min(y, order.value.length - 1)),
  });
  /** @type {(from: Spot, to?: Spot) => void} */
  const select = (from, to = from) =>
    batch(() => {
      [active.value, corner.value] = [clamped(from), clamped(to)];
    });
  const columns = () => range(box.value.left, box.value.right);
  const lines = () => range(Math.max(box.value.top, 1), box.value.bottom);
  const chosenRows = () => lines().map(rowAt);

  /** @type {typeof ledger.make} */
  const make = (label, ...changes) =>
    ledger.outside ? toast(new Error(view.value?.frozen)) : ledger.make(label, ...changes);

  /** A new card gets one copy, and a new column a heading, without which the sheet would not be read.
   * @type {(label: string, cells: Cell[]) => void} */
  function write(label, cells) {
    const [all, copies, top] = [rows.value, view.value?.copies ?? -1, header.value];
    const changed = cells.filter(
      ([row, column, text]) => row >= 0 && (all[row]?.[column] ?? "") !== text.trim(),
    );
    if (!changed.length) return;
    const typed = new Set(changed.map(([row, column]) => `${row},${column}`));
    /** @type {(row: number, column: number, text: string) => void} */
    const supply = (row, column, text) => {
      if (!typed.has(`${row},${column}`)) changed.push([row, column, text]);
      typed.add(`${row},${column}`);
    };
    for (const [row, column, text] of [...changed]) {
      if (row > top && copies >= 0 && !all[row]?.some(Boolean) && !/^(#\s|\/\/)/.test(text))
        supply(row, copies, "1");
      if (top >= 0 && row > top && text && column >= width.value)
        supply(top, column, `Column ${letters(column)}`);
    }
    make(label, { op: "set", cells: changed });
  }

  /** @type {(label: string, text: (spot: Spot) => string) => void} */
  const fill = (label, text) =>
    write(
      label,
      (box.value.bottom ? lines() : [0]).flatMap((y) =>
        columns().map((x) => /** @type {Cell} */ ([rowAt(y), x, text({ x, y })])),
      ),
    );

  /** @param {number} y The line that the rows go before. */
  function moveRows(y) {
    const [which, { top, bottom, left, right }] = [chosenRows(), box.value];
    if (sort.value) return toast("Rows keep their places while the display is sorted.");
    if (!which.length || y < 1 || y > last.value + 1 || (y >= top && y <= bottom + 1) || bottom > last.value)
      return;
    make(`Move ${counted(which.length, "row")}`, { op: "move", axis: "rows", which, at: rowAt(y) });
    const first = y < top ? y : y - which.length;
    select({ x: left, y: first }, { x: right, y: first + which.length - 1 });
  }

  return {
    active,
    corner,
    sort,
    showsTitles,
    header,
    width,
    order,
    last,
    box,
    rowAt,
    textAt,
    select,
    columns,
    lines,
    write,
    moveRows,
    clear: () => fill("Clear cells", () => ""),
    fillDown() {
      const { top, bottom } = box.value;
      const y = Math.max(1, top === bottom ? top - 1 : top);
      if (bottom) fill("Fill down", ({ x }) => textAt({ x, y }));
    },
    copied: () => range(box.value.top, box.value.bottom).map((y) => columns().map((x) => textAt({ x, y }))),
    /** One cell fills the selection. @param {string[][]} block */
    paste(block) {
      const { left, top } = box.value;
      if (block.length === 1 && block[0].length === 1) return fill("Paste", () => block[0][0]);
      write(
        "Paste",
        block.flatMap((row, y) =>
          row.map((text, x) => /** @type {Cell} */ ([rowAt(top + y), left + x, text])),
        ),
      );
      select({ x: left, y: top }, { x: left + block[0].length - 1, y: top + block.length - 1 });
    },
    /** @param {boolean} isBelow */
    insertRows(isBelow) {
      const [which, y] = [chosenRows(), Math.max(1, isBelow ? box.value.bottom + 1 : box.value.top)];
      if (sort.value || y > last.value) return select({ x: 0, y: Math.max(y, last.value + 1) });
      make("Insert rows", { op: "insert", axis: "rows", which: which.length ? which : [0], at: rowAt(y) });
      select({ x: 0, y });
    },
    duplicateRows() {
      const [which, { left, right, bottom }] = [chosenRows().filter((row) => row < length.value), box.value];
      if (!which.length) return;
      const at = which.reduce((most, row) => Math.max(most, row)) + 1;
      make(`Duplicate ${counted(which.length, "row")}`, { op: "copy", axis: "rows", which, at });
      if (!sort.value) select({ x: left, y: bottom + 1 }, { x: right, y: bottom + which.length });
    },
    removeRows() {
      const which = chosenRows().filter((row) => row < length.value);
      if (which.length) make(`Remove ${counted(which.length, "row")}`, { op: "remove", axis: "rows", which });
      select({ x: active.value.x, y: box.value.top });
    },
    /** @param {number} at */
    insertColumn(at) {
      if (header.value < 0) return;
      const names = range(0, width.value).map((count) => `Column ${letters(at + count)}`);
      const name = names.find((each) => !rows.value[header.value].includes(each)) ?? "";
      /** @type {import("./ledger.js").Change[]} */
      const room = at < width.value ? [{ op: "insert", axis: "columns", which: [0], at }] : [];
      make("Add a column", ...room, { op: "set", cells: [[header.value, at, name]] });
      sort.value = null;
      select({ x: at, y: 0 });
    },
    /** @param {number} way */
    moveColumns(way) {
      const { left, right, top, bottom } = box.value;
      if (left + way < 0 || right + way >= width.value) return;
      make("Move columns", {
        op: "move",
        axis: "columns",
        which: columns(),
        at: way < 0 ? left - 1 : right + 2,
      });
      sort.value = null;
      select({ x: left + way, y: top }, { x: right + way, y: bottom });
    },
    removeColumns() {
      make(`Remove ${counted(columns().length, "column")}`, {
        op: "remove",
        axis: "columns",
        which: columns(),
      });
      sort.value = null;
      select({ x: box.value.left, y: active.value.y });
    },
    addHeadings() {
      const headings = length.value
        ? range(0, width.value - 1).map((x) => (x ? `Column ${letters(x)}` : "Name"))
        : ["Name", "Copies"];
      const cells = headings.map((text, x) => /** @type {Cell} */ ([0, x, text]));
      make("Add headings", { op: "insert", axis: "rows", which: [0], at: 0 }, { op: "set", cells });
    },
    /** @type {(row: number, column: number) => void} */
    goTo(row, column) {
      showsTitles.value ||= row < header.value;
      const y = order.value.indexOf(row);
      select({ x: Math.max(column, 0), y }, { x: column < 0 ? width.value - 1 : column, y });
    },
  };
}
