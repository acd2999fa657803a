/** One sheet as a tab holds it: what the file says, and the changes that are not in the file yet. */

import { batch, computed, signal } from "../../vendor/bundle.js";
import { ask, inTurn, watchRefusal } from "../bench.js";

/** Rows and columns count from 0. A mark with no row or no column has -1 there.
 * @typedef {{is_problem: boolean, row: number, column: number, text: string}} Mark
 * @typedef {{tag: string, worksheet: string, worksheets: string[], rows: string[][], header: number, names: number,
 *   copies: number, cards: [row: number, copies: number][], marks: Mark[], failure: string, frozen: string,
 *   rigid: string, locked: [number, number, string][], has_formulas: boolean}} View
 * @typedef {[row: number, column: number, text: string]} Cell
 * @typedef {{op: "set", cells: Cell[]} | {op: "insert" | "remove" | "copy" | "move", axis: "rows" | "columns", which: number[], at?: number}} Change
 * @typedef {{label: string, changes: Change[]}} Step
 * @typedef {ReturnType<typeof newLedger>} Ledger */

/** They outlive the room, so that what was typed and refused is still there on coming back. @type {Map<string, Ledger>} */
const ledgers = new Map();

/** @param {import("./places.js").Source} source */
export function ledgerOf({ sheet, worksheet, outside }) {
  const key = JSON.stringify([sheet, worksheet, outside]);
  const ledger = ledgers.get(key) ?? newLedger(sheet, worksheet, outside);
  ledgers.set(key, ledger);
  return ledger;
}

/** @param {string} sheet @param {string} worksheet @param {boolean} outside */
function newLedger(sheet, worksheet, outside) {
  const [view, failure] = [signal(/** @type {View | null} */ (null)), signal("")];
  const waiting = signal(/** @type {Step[]} */ ([]));
  /** While there is one, changes gather and none is sent. */
  const refusal = signal(/** @type {{error?: string, message: string} | null} */ (null));
  watchRefusal(refusal, sheet);
  const rows = computed(() =>
    waiting.value.flatMap(({ changes }) => changes).reduce(changed, view.value?.rows ?? []),
  );
  let version = 0;

  async function load() {
    const mine = ++version;
    const query = new URLSearchParams({ sheet, worksheet, outside: String(outside) });
    const found = await ask(`/api/cards/sheet?${query}`).catch((error) => error);
    if (mine !== version) return;
    failure.value = found instanceof Error ? found.message : "";
    if (!failure.value) view.value = found;
  }

  /** The tag is that of the rows on the screen, since a change names its cells by their places. @param {Step} step */
  const send = (step) =>
    inTurn(async () => {
      if (refusal.value || !waiting.value.includes(step)) return null;
      version++;
      const reply = await ask("/api/cards/revise", { sheet, worksheet, tag: view.value?.tag, ...step }).catch(
        (error) => {
          refusal.value = error;
        },
      );
      if (reply)
        batch(() => {
          view.value = reply.view;
          waiting.value = waiting.value.filter((each) => each !== step);
        });
      return reply;
    });

  function discard() {
    batch(() => {
      [waiting.value, refusal.value] = [[], null];
    });
  }

  return {
    view,
    failure,
    waiting,
    refusal,
    rows,
    outside,
    load,
    discard,
    /** @type {(label: string, ...changes: Change[]) => void} */
    make(label, ...changes) {
      const step = { label, changes };
      if (!refusal.value) version++;
      waiting.value = [...waiting.value, step];
      send(step);
    },
    retry() {
      refusal.value = null;
      waiting.value.forEach(send);
    },
    /** @returns {Promise<string>} The copy's name. */
    async goOnInCopy() {
      const changes = waiting.value.flatMap((step) => step.changes);
      const reply = await inTurn(() =>
        ask("/api/cards/copy", { sheet, worksheet, tag: view.value?.tag, changes }),
      );
      discard();
      return reply.sheet;
    },
  };
}

/** The rows as the file will have them, near enough to show until it answers. @type {(rows: string[][], change: Change) => string[][]} */
function changed(rows, change) {
  if (change.op !== "set")
    return change.axis === "rows" ? shifted(rows, change, []) : rows.map((row) => shifted(row, change, ""));
  const result = [...rows];
  for (const [row, column, text] of change.cells) {
    while (result.length <= row) result.push([]);
    if (result[row] === rows[row]) result[row] = [...rows[row]];
    result[row][column] = text.trim();
  }
  return result;
}

/** @template T @param {T[]} items @param {{op: string, which: number[], at?: number}} change @param {T} blank @returns {T[]} */
function shifted(items, { op, which, at = 0 }, blank) {
  const gone = new Set(op === "remove" || op === "move" ? which : []);
  const placed =
    op === "remove" ? [] : which.map((each) => (op === "insert" ? blank : (items[each] ?? blank)));
  const all = Array.from({ length: Math.max(items.length, at) }, (_, each) => items[each] ?? blank);
  const kept = (/** @type {boolean} */ isAfter) =>
    all.filter((_, each) => !gone.has(each) && each >= at === isAfter);
  return [...kept(false), ...placed, ...kept(true)];
}

addEventListener("beforeunload", (event) => {
  if ([...ledgers.values()].some(({ waiting }) => waiting.value.length)) event.preventDefault();
});
