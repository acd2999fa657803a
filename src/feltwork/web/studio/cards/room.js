/** The Cards room: the list of decks and sheets, and the tabs of the one that is open. */

import { html, useEffect, useState } from "../../vendor/bundle.js";
import { ask, state, TABLE_FILE } from "../bench.js";
import { isAsset, upload } from "./assets.js";
import { FileButton } from "./choosing.js";
import { Faces } from "./faces.js";
import { importSheet, makeDeck, newSheet, SHEET_TYPES } from "./importing.js";
import { place, show } from "./places.js";
import { SheetTab } from "./sheet.js";

/** @typedef {import("./places.js").Source} Source */

const TABS = /** @type {const} */ ([
  ["sheet", "Sheet"],
  ["front", "Face"],
  ["back", "Back"],
  ["gallery", "All cards"],
]);
const SHEET = /\.(csv|tsv|xlsx|ods)$/i;

/** The last reply to a GET, which is made again when `key` changes. @type {(path: string, key: string) => any} */
function useReply(path, key) {
  const [reply, setReply] = useState(/** @type {any} */ (null));
  useEffect(() => {
    let isWanted = true;
    ask(path)
      .catch((error) => ({ trouble: error.message }))
      .then((found) => isWanted && setReply(found));
    return () => {
      isWanted = false;
    };
  }, [key]);
  return reply;
}

/** @returns {{groups: [string, Source[]][], trouble: string} | null} */
function useSources() {
  const files = state.value?.files ?? {};
  const table = useReply("/api/cards/sources", files[TABLE_FILE] ?? "");
  const code = Object.entries(files).filter(([name]) => name.endsWith(".py"));
  const rules = useReply("/api/cards/readings", JSON.stringify([code, state.value?.has_rules]));
  if (!table) return null;
  /** @type {Source[]} */
  const decks = (table.decks ?? []).map((/** @type {Source} */ each) => ({
    ...each,
    id: `deck:${each.deck}`,
    outside: false,
  }));
  /** @type {(sheet: string, rest?: Partial<Source>) => Source} */
  const bare = (sheet, rest) => ({
    id: `sheet:${sheet}`,
    title: sheet,
    deck: "",
    sheet,
    worksheet: "",
    outside: false,
    ...rest,
  });
  /** @type {Source[]} */
  const read = (rules?.readings ?? [])
    .filter(
      (/** @type {Source} */ each) =>
        each.outside || (files[each.sheet] && !decks.some(({ sheet }) => sheet === each.sheet)),
    )
    .map((/** @type {Source} */ each) =>
      bare(each.sheet, { ...each, isRead: true, id: `read:${each.sheet}:${each.worksheet}` }),
    );
  const others = Object.keys(files).filter(
    (name) => SHEET.test(name) && ![...decks, ...read].some(({ sheet }) => sheet === name),
  );
  if (!rules && state.value?.has_rules && !decks.length && !others.length) return null;
  return {
    trouble: table.trouble,
    groups: [
      ["Decks", decks],
      ["Read by the rules", read],
      ["Other sheets in the folder", others.map((name) => bare(name))],
    ],
  };
}

/** @param {File[]} files */
async function take(files) {
  if (files.some(isAsset)) await upload(files.filter(isAsset));
  for (const file of files.filter((each) => !isAsset(each))) await importSheet(file);
}

const Beginnings = (/** @type {{primary?: boolean}} */ { primary }) => html`
  <${FileButton} accept=${SHEET_TYPES} multiple primary=${primary} onFiles=${take}>Import a sheet…<//>
  <button type="button" onClick=${newSheet}>New sheet</button>`;

export function Room() {
  const [found, [isOver, setOver]] = [useSources(), useState(false)];
  const sources = found?.groups.flatMap(([, each]) => each) ?? [];
  const { wanted } = place.value;
  const source = sources.find(({ id }) => id === place.value.source) ?? sources[0];
  const holders = sources.filter(({ sheet }) => sheet.split("/").at(-1) === wanted?.sheet);
  const holder = holders.find(({ face }) => face === wanted?.face) ?? holders[0];
  useEffect(() => {
    if (holder && holder !== source) show({ source: holder.id, wanted });
  }, [holder?.id]);
  if (!found) return html`<p class="empty waiting">Looking for cards…</p>`;
  const onDragOver = (/** @type {DragEvent} */ event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setOver(true);
  };
  const onDrop = (/** @type {DragEvent} */ event) => {
    setOver(false);
    if (!event.defaultPrevented) take([...(event.dataTransfer?.files ?? [])]);
    event.preventDefault();
  };
  return html`<div class="cards-room" data-over=${isOver || null} onDragOver=${onDragOver} onDragLeave=${() => setOver(false)} onDrop=${onDrop}>
    ${
      source
        ? html`<nav class="cards-sources" aria-label="Decks and sheets">
              ${found.groups.map(
                ([title, group]) =>
                  group.length > 0 &&
                  html`<h3>${title}</h3>
                ${group.map(
                  (
                    each,
                  ) => html`<button type="button" aria-current=${each === source || null} onClick=${() => show({ source: each.id, worksheet: null })}>
                  <span>${each.title}</span>
                  <small>${each.deck ? each.sheet || "Single cards" : each.worksheet}</small>
                </button>`,
                )}`,
              )}
              <footer><${Beginnings} /></footer>
            </nav>
            <${Open} key=${source.id} source=${source} trouble=${found.trouble} isCurrent=${!holder || holder === source} />`
        : html`<section class="cards-welcome">
            <svg viewBox="0 0 120 70" aria-hidden="true">
              <path d="M4 14h44v42H4zM4 24h44M4 35h44M4 46h44M19 14v42M56 35h14m-5-5l5 5-5 5M84 14v-4h30v44h-5M79 16h30v44H79zM84 24h20M84 46h20M84 52h12" />
            </svg>
            <h2>Drop a spreadsheet here to get a deck</h2>
            <p class="faint">CSV, TSV, XLSX or ODS, with a row of headings and a row for each card. A column called Copies says how many there are of each.</p>
            ${found.trouble && html`<p class="complaint" role="alert">${found.trouble}</p>`}
            <div class="row"><${Beginnings} primary /></div>
          </section>`
    }
  </div>`;
}

/** @param {{source: Source, trouble: string, isCurrent: boolean}} props */
function Open({ source: listed, trouble, isCurrent }) {
  const worksheet = place.value.worksheet ?? listed.worksheet;
  const tab = place.value.tab === "sheet" && !listed.sheet ? "front" : place.value.tab;
  const isOwn = worksheet === listed.worksheet;
  const source = isOwn ? listed : { ...listed, worksheet, deck: "", isRead: false };
  const key = `${source.deck}:${source.sheet}:${worksheet}`;
  return html`<section class="cards-open">
    <header>
      <div class="tabs" role="group" aria-label="Views">
        ${TABS.map(
          ([
            id,
            title,
          ]) => html`<button type="button" aria-pressed=${id === tab} disabled=${id === "sheet" && !source.sheet}
          onClick=${() => show({ tab: id })}>${title}</button>`,
        )}
      </div>
      ${!source.deck && !source.isRead && !trouble && html`<button type="button" class="primary" onClick=${() => makeDeck(source.sheet, worksheet)}>Make a deck of it</button>`}
    </header>
    ${trouble && html`<p class="cards-notice" role="alert">${trouble}</p>`}
    ${isCurrent && (tab === "sheet" ? html`<${SheetTab} key=${key} source=${source} />` : html`<${Faces} key=${key} source=${source} tab=${tab} />`)}
  </section>`;
}
