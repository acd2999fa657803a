/** The Sheet tab: the grid, with its tools above and its counts and problems below. */

import { toast } from "../../site/toast.js";
import { html, useEffect, useMemo, useRef } from "../../vendor/bundle.js";
import { state } from "../bench.js";
import { chooseImage } from "./commands.js";
import { cursorOn, letters } from "./cursor.js";
import { Grid } from "./grid.js";
import { ledgerOf } from "./ledger.js";
import { counted, place, show } from "./places.js";

/** @typedef {import("./ledger.js").Ledger} Ledger */
/** @typedef {import("./ledger.js").View} View */
/** @typedef {import("./cursor.js").Cursor} Cursor */
/** @typedef {import("./places.js").Source} Source */

const MOST_LISTED = 100;

/** @param {{source: Source}} props */
export function SheetTab({ source }) {
  const ledger = ledgerOf(source);
  const cursor = useMemo(() => cursorOn(ledger), [ledger]);
  const controls = useRef(/** @type {import("./typist.js").Controls | null} */ (null));
  const [view, tag] = [ledger.view.value, state.value?.files[source.sheet]];
  const isSettled = !ledger.waiting.value.length || !!ledger.refusal.value;
  useEffect(() => {
    if (isSettled && (!tag || tag !== ledger.view.value?.tag || ledger.failure.value)) ledger.load();
  }, [tag, isSettled]);
  const { row } = place.value;
  useEffect(() => {
    if (!view || !row) return;
    cursor.goTo(row - 1, -1);
    show({ row: null });
  }, [row, !view]);
  const failure =
    ledger.failure.value && html`<p class="cards-notice" role="alert">${ledger.failure.value}</p>`;
  if (!view) return failure || html`<p class="empty waiting">Reading ${source.sheet}…</p>`;

  /** @type {(label: string, run: () => unknown, disabled?: boolean) => unknown} */
  const tool = (label, run, disabled) =>
    html`<button type="button" disabled=${disabled} onClick=${() => {
      controls.current?.focus();
      run();
    }}>${label}</button>`;
  const addColumn = () => {
    cursor.insertColumn(cursor.width.value);
    controls.current?.begin(true);
  };
  const hasNoRow = !cursor.lines().some((y) => y <= cursor.last.value);
  const { x, y } = cursor.active.value;
  return html`
    <div class="cards-tools" role="toolbar" aria-label="Sheet">
      ${
        !source.outside &&
        html`
        ${tool("Add card", () => cursor.select({ x: Math.max(view.names, 0), y: cursor.last.value + 1 }))}
        ${tool("Duplicate", cursor.duplicateRows, hasNoRow)}
        ${tool("Remove", cursor.removeRows, hasNoRow)}
        <hr />
        ${view.header < 0 ? tool("Add a row of headings", cursor.addHeadings) : tool("Add column", addColumn)}
        ${tool("Pick an image…", () => chooseImage(cursor), !y)}
        <hr />`
      }
      <output><b>${letters(x)}${cursor.rowAt(y) + 1}</b>${cursor.textAt({ x, y })}</output>
    </div>
    ${failure}
    <${Notice} source=${source} ledger=${ledger} view=${view} />
    <${Grid} key="grid" ledger=${ledger} cursor=${cursor} controls=${controls} />
    <${Findings} view=${view} onPick=${(/** @type {import("./ledger.js").Mark} */ { row, column }) => {
      cursor.goTo(row < 0 ? view.header : row, column);
      controls.current?.focus();
    }} />
    <${Status} view=${view} cursor=${cursor} />`;
}

/** @param {{source: Source, ledger: Ledger, view: View}} props */
function Notice({ source, ledger, view }) {
  const refusal = ledger.refusal.value;
  const goOn = async () => {
    const name = await ledger.goOnInCopy();
    const advice = source.isRead ? ` The rules read it once they name it in place of ${source.sheet}.` : "";
    toast(`You are now editing ${name}. ${source.sheet} is kept as it was.${advice}`);
    show({ worksheet: null, ...(source.deck ? {} : { source: `sheet:${name}` }) });
  };
  const offer = html`<button type="button" class="primary" onClick=${() => goOn().catch(toast)}>Go on in a CSV copy</button>`;
  if (!refusal)
    return (
      view.frozen &&
      html`<div class="cards-notice" data-calm><p>${view.frozen}</p>${!source.outside && offer}</div>`
    );
  const isStale = refusal.error === "stale";
  const message = isStale
    ? `${source.sheet} changed on disk at the same time. Your change is shown on top of what it holds now.`
    : refusal.message;
  return html`<div class="cards-notice" role="alert">
    <p><b>Not saved.</b> ${message}</p>
    ${refusal.error === "illegal" ? offer : html`<button type="button" class="primary" onClick=${ledger.retry}>${isStale ? "Save it so" : "Try again"}</button>`}
    <button type="button" onClick=${ledger.discard}>Discard my change</button>
  </div>`;
}

/** @param {{view: View, onPick: (mark: import("./ledger.js").Mark) => void}} props */
function Findings({ view, onPick }) {
  const problems = view.marks.filter((mark) => mark.is_problem).length;
  const notes = view.marks.length - problems;
  if (!view.marks.length && !view.failure) return null;
  const title = [view.failure && counted(problems || 1, "problem"), notes && counted(notes, "note")]
    .filter(Boolean)
    .join(" and ");
  return html`<details class="cards-findings" open=${!!view.failure}>
    <summary class=${view.failure ? "complaint" : null}>${title}${view.failure && ": the deck cannot be read until it is mended"}</summary>
    <ul class="cards-problems">
      ${view.failure && !problems && html`<li class="complaint">${view.failure}</li>`}
      ${view.marks.slice(0, MOST_LISTED).map((mark) => {
        const heading =
          view.rows[view.header]?.[mark.column] || (mark.column < 0 ? "" : `column ${letters(mark.column)}`);
        const where = [mark.row >= 0 && `Row ${mark.row + 1}`, heading].filter(Boolean).join(", ");
        return html`<li><button type="button" data-kind=${mark.is_problem ? "problem" : "note"} onClick=${() => onPick(mark)}>
          <b>${where || "The sheet"}</b> ${mark.text}</button></li>`;
      })}
    </ul>
  </details>`;
}

/** @param {{view: View, cursor: Cursor}} props */
function Status({ view, cursor }) {
  const copies = useMemo(() => new Map(view.cards), [view]);
  const total = (/** @type {number[]} */ rows) => rows.reduce((sum, row) => sum + (copies.get(row) ?? 0), 0);
  const chosen = cursor.lines().map(cursor.rowAt);
  return html`<footer class="cards-status">
    ${
      view.worksheets.length > 1 &&
      html`<div class="choices" role="group" aria-label="Worksheets">
      ${view.worksheets.map(
        (name) => html`<button type="button" aria-pressed=${name === view.worksheet}
        onClick=${() => name === view.worksheet || show({ worksheet: name })}>${name}</button>`,
      )}
    </div>`
    }
    <span role="status"><b>${counted(total([...copies.keys()]), "card")}</b> of ${counted(copies.size, "design")}</span>
    ${chosen.length > 1 && html`<span>${counted(total(chosen), "card")} selected</span>`}
    ${
      cursor.sort.value &&
      html`<button type="button" class="quiet" onClick=${() => {
        cursor.sort.value = null;
      }}>Sorted here only. Show the file's order</button>`
    }
    ${
      view.header > 0 &&
      html`<button type="button" class="quiet" onClick=${() => {
        cursor.showsTitles.value = !cursor.showsTitles.value;
      }}>${cursor.showsTitles.value ? "Hide" : "Show"} the ${counted(view.header, "row")} above the headings</button>`
    }
    ${view.has_formulas && !view.frozen && html`<span class="faint" title="Totals of the cards are kept up to date.">Formulas (ƒ) keep their results until a spreadsheet program saves the file.</span>`}
  </footer>`;
}
