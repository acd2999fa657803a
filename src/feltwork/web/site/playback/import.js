/** The page that opens a record: one that is chosen, dropped or pasted, or that a playtest report's link carries. */

import { html, useEffect, useRef, useState } from "../../vendor/bundle.js";
import { ApiError, offline, proof } from "../api.js";
import { useGet } from "../loading.js";
import { address, navigate, useTitle } from "../router.js";
import { comeIn, me } from "../session.js";

/** In bytes. No site takes more, and a small link must not unpack into something huge. */
const LARGEST = 16 * 2 ** 20;

/** @typedef {{data: Blob, name?: string, round?: string | null}} Source */
/** @typedef {{number?: string, variation?: string, game?: string}} Choice */

/** A link's record is compressed by zlib, and spelt in URL-safe base 64. @param {string} text */
async function unpacked(text) {
  try {
    const letters = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
    const packed = new Blob([Uint8Array.from(letters, (letter) => letter.charCodeAt(0))]);
    const reader = packed.stream().pipeThrough(new DecompressionStream("deflate")).getReader();
    const parts = [];
    for (let size = 0; size <= LARGEST; ) {
      const { value } = await reader.read();
      if (!value) break;
      parts.push(value);
      size += value.length;
    }
    return new Blob(parts);
  } catch {
    throw new Error("This link is damaged or cut short. Open it again from its report.");
  }
}

/** The summary of the table that it becomes. @type {(source: Source, choice: Choice) => Promise<any>} */
async function send({ data, name = "" }, choice) {
  if (data.size > LARGEST) throw new Error(`A record has at most ${LARGEST >> 20} MiB.`);
  await comeIn();
  // A record that was saved as plain text is known by its contents.
  const format = /\.(?!txt$)([\w-]{1,20})$/i.exec(name)?.[1];
  const query = new URLSearchParams();
  for (const [key, value] of Object.entries({ format, ...choice })) if (value) query.set(key, value);
  const headers = { "Content-Type": "application/octet-stream", "X-CSRF-Token": proof.csrf };
  const response = await fetch(`/api/records?${query}`, { method: "POST", headers, body: data }).catch(
    () => null,
  );
  const reply = await response?.json().catch(() => null);
  if (response?.ok && reply) return reply;
  throw reply?.message ? new ApiError(reply) : offline();
}

function Earlier() {
  const { data } = useGet(me.value ? "/api/tables?mine=true&status=imported&limit=100" : null);
  if (!data?.tables.length) return null;
  return html`<section class="panel stack">
    <h2>Your imported games</h2>
    <table class="listing">
      <thead><tr><th>Game</th><th>Players</th><th>Rounds</th><th>Imported</th></tr></thead>
      <tbody>${data.tables.map(
        (/** @type {any} */ table) => html`<tr key=${table.id}>
          <td><a href="/tables/${table.id}">${table.game}</a></td>
          <td>${[table.facts.players ?? []].flat().filter(Boolean).join(", ")}</td>
          <td>${table.round}</td>
          <td>${new Date(1000 * table.created_at).toLocaleDateString()}</td>
        </tr>`,
      )}</tbody>
    </table>
  </section>`;
}

export function Import() {
  useTitle("Import a game");
  const [text, setText] = useState("");
  const [choice, setChoice] = useState(/** @type {Choice} */ ({}));
  const [state, setState] = useState(/** @type {{isBusy?: boolean, error?: Error, source?: Source}} */ ({}));
  const [isOver, setOver] = useState(false);
  const picker = useRef(/** @type {HTMLInputElement | null} */ (null));
  const games = useGet("/api/games").data?.games ?? [];

  /** @param {Source | Promise<Source>} coming */
  async function open(coming) {
    /** @type {Source | undefined} */
    let source;
    setState({ isBusy: true });
    try {
      source = await coming;
      const { id } = await send(source, choice);
      const round = /^\d+$/.test(source.round ?? "") ? `#round=${source.round}` : "";
      // Going back to a link's address would only open its game again.
      if (location.pathname.startsWith("/import"))
        navigate(`/tables/${id}${round}`, { replace: "round" in source });
    } catch (error) {
      setState({ error: /** @type {Error} */ (error), source });
    }
  }

  useEffect(() => {
    const carried = new URLSearchParams(location.hash.slice(1));
    const record = carried.get("record");
    if (record !== null) open(unpacked(record).then((data) => ({ data, round: carried.get("round") })));
  }, [address.value.hash]);

  const take = (/** @type {FileList | null | undefined} */ files) =>
    files?.[0] && open({ data: files[0], name: files[0].name });
  const dropping = {
    onDragOver: (/** @type {DragEvent} */ event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(true);
    },
    onDragLeave: () => setOver(false),
    onDrop: (/** @type {DragEvent} */ event) => {
      setOver(false);
      if (take(event.dataTransfer?.files)) event.preventDefault();
    },
  };
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    open(text.trim() || !state.source ? { data: new Blob([text]) } : state.source);
  };
  const onPicked = (/** @type {any} */ { currentTarget }) => {
    take(currentTarget.files);
    currentTarget.value = "";
  };
  const field = (/** @type {keyof Choice} */ key) => ({
    value: choice[key] ?? "",
    onInput: (/** @type {any} */ event) => setChoice({ ...choice, [key]: event.currentTarget.value }),
  });
  const isRetry = state.source && !text.trim();
  return html`<div class="page import" ...${dropping}>
    <h1>Import a game</h1>
    <form class="panel stack" onSubmit=${submit} aria-busy=${!!state.isBusy}>
      <div class="import-drop" data-over=${isOver}>
        <button type="button" class="primary" disabled=${state.isBusy} onClick=${() => picker.current?.click()}>Choose a file</button>
        <span>or drop one here</span>
        <small class="faint">Feltwork's own records, SGF, PGN, Pentobi's files and govariants games</small>
        <input type="file" hidden ref=${picker} onChange=${onPicked} />
      </div>
      <label class="field">
        <span>Or paste a record</span>
        <textarea rows="7" spellcheck=${false} autocapitalize="off" value=${text}
          onInput=${(/** @type {any} */ event) => setText(event.currentTarget.value)} />
      </label>
      <details>
        <summary>Another game or variation of the file</summary>
        <div class="import-choice">
          <label class="field"><span>Game number</span><input type="number" min="1" placeholder="1" ...${field("number")} /></label>
          <label class="field"><span>Variation</span><input type="number" min="1" placeholder="1" ...${field("variation")} /></label>
          <label class="field"><span>Rules</span><select ...${field("game")}>
            <option value="">As the record says</option>
            ${games.map((/** @type {any} */ { name }) => html`<option key=${name} value=${name}>${name}</option>`)}
          </select></label>
        </div>
      </details>
      ${state.error && html`<p class="complaint" role="alert">${state.source?.name ? `${state.source.name}: ` : ""}${state.error.message}</p>`}
      <div class="row spread">
        <small class="faint">Only you, and those you give its address to, can see it.</small>
        <button type="submit" class="primary" disabled=${state.isBusy || !(text.trim() || state.source)}>
          ${state.isBusy ? "Replaying…" : isRetry ? "Try again" : "Import"}
        </button>
      </div>
    </form>
    <${Earlier} />
  </div>`;
}
