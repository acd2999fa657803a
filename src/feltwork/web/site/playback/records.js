/** Saving a table's game as a file, and what an imported record said of itself. */

import { html } from "../../vendor/bundle.js";
import { ApiError, offline, remove } from "../api.js";
import { confirmed } from "../dialog.js";
import { useGet } from "../loading.js";
import { navigate } from "../router.js";
import { me } from "../session.js";
import { toast } from "../toast.js";
import { isFinished } from "./rounds.js";

/** The facts that are told in other words, or elsewhere. */
const TOLD_APART = ["note", "bots", "number", "games", "variation", "variations"];

/** It is fetched first, so that a refusal is told here and is not saved as a file. @param {string} path */
async function download(path) {
  const response = await fetch(path).catch(() => {
    throw offline();
  });
  if (!response.ok) throw await response.json().then((refusal) => new ApiError(refusal), offline);
  const link = document.createElement("a");
  link.download = /filename="(.*)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1] ?? "";
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {string} id */
async function discard(id) {
  if (
    !(await confirmed("Delete this game?", "It goes from this site. Your own file is not touched.", "Delete"))
  )
    return;
  await remove(`/api/tables/${id}`);
  navigate("/import", { replace: true });
}

/** @param {{facts: Record<string, any>}} props */
function Facts({ facts }) {
  const rows = Object.entries(facts)
    .filter(([name]) => !TOLD_APART.includes(name))
    .map(([name, fact]) => [name, [fact].flat().join(name === "assumptions" ? " " : ", ")]);
  if (facts.games) rows.push(["game", `${facts.number} of ${facts.games} in its file`]);
  if (facts.variations) rows.push(["variation", `${facts.variation} of ${facts.variations}`]);
  return (
    rows.length > 0 &&
    html`<dl class="record-facts">${rows.map(([name, text]) => html`<dt>${name}</dt><dd>${text}</dd>`)}</dl>`
  );
}

/** @param {{table: any}} props Its summary. */
export function RecordLinks({ table }) {
  const isOffered = isFinished(table) || (table.status === "playing" && !table.hides_things);
  const { data } = useGet(isOffered ? `/api/tables/${table.id}/formats` : null);
  if (!isOffered) return null;
  const isImported = table.status === "imported";
  const links = (data?.formats ?? ["json"]).map((/** @type {string} */ format) => {
    const path = `/api/tables/${table.id}/record?format=${encodeURIComponent(format)}`;
    const save = (/** @type {Event} */ event) => {
      event.preventDefault();
      download(path).catch(toast);
    };
    return html`<a key=${format} href=${path} download onClick=${save}>${format.toUpperCase()}</a>`;
  });
  return html`<div class="records">
    ${isImported && html`<${Facts} facts=${table.facts} />`}
    <div class="row">
      <span class="faint">Download</span>${links}
      ${
        isImported &&
        me.value?.name === table.owner &&
        html`<button type="button" class="quiet danger" onClick=${() => discard(table.id).catch(toast)}>Delete</button>`
      }
    </div>
  </div>`;
}
