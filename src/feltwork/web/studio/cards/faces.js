/** The tabs that show a deck's cards: keeping their outline fresh, and telling of what was not saved. */

import { html, useEffect } from "../../vendor/bundle.js";
import { state, TABLE_FILE } from "../bench.js";
import { assetsTag } from "./assets.js";
import { draftsOf } from "./drafts.js";
import { Editor } from "./editor.js";
import { Gallery } from "./gallery.js";
import { place, show } from "./places.js";

/** @param {{source: import("./places.js").Source, tab: "front" | "back" | "gallery"}} props */
export function Faces({ source, tab }) {
  const [drafts, files] = [draftsOf(source), state.value?.files ?? {}];
  const [outline, failure, refusal] = [drafts.outline.value, drafts.failure.value, drafts.refusal.value];
  const isSettled = drafts.saving.value === 0;
  useEffect(() => {
    if (isSettled) drafts.load();
  }, [files[TABLE_FILE], files[source.sheet], isSettled]);
  const { wanted } = place.value;
  useEffect(() => {
    if (!wanted || !outline) return;
    const card = outline.cards.findIndex(({ name, row }) =>
      wanted.row ? row === wanted.row : name === wanted.card,
    );
    const side = wanted.face && wanted.face === outline.keys.back ? "back" : "front";
    show({
      wanted: null,
      tab: side,
      card: Math.max(card, 0),
      elements: wanted.element === null ? [] : [wanted.element],
    });
  }, [wanted, !outline]);
  if (failure)
    return html`<div class="cards-notice" role="alert">
      <p>${failure}</p>
      ${source.sheet && html`<button type="button" onClick=${() => show({ tab: "sheet" })}>Open the sheet</button>`}
    </div>`;
  if (!outline) return html`<p class="empty waiting">Drawing the cards…</p>`;
  if (!outline.cards.length) return html`<p class="empty">No row of the sheet passes this deck's filter.</p>`;
  const stamp = [
    files[source.sheet],
    JSON.stringify(source.sheet ? outline.cards : outline.tag),
    assetsTag(),
  ].join();
  const isStale = refusal?.error === "stale";
  const props = { drafts, outline, stamp, source };
  return html`
    ${
      refusal &&
      html`<div class="cards-notice" role="alert">
      <p><b>Not saved.</b> ${isStale ? `${TABLE_FILE} changed elsewhere at the same time. This is your version of the face.` : refusal.message}</p>
      ${refusal.error !== "fault" && html`<button type="button" class="primary" onClick=${() => drafts.settle(true)}>${isStale ? "Save mine" : "Try again"}</button>`}
      <button type="button" onClick=${() => drafts.settle(false)}>Discard my change</button>
    </div>`
    }
    ${tab === "gallery" ? html`<${Gallery} ...${props} />` : html`<${Editor} key=${tab} side=${tab} ...${props} />`}`;
}
