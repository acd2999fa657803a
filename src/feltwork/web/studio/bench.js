/** The studio's server as a page meets it: its state, and changes that are made one after another. */

import { toast } from "../site/toast.js";
import { computed, signal } from "../vendor/bundle.js";

/** @typedef {{step: string, label: string} | null} Offered */
/** `files` has a tag for each path in the game's folder, which changes when the file does.
 * @typedef {{revision: number, title: string, folder: string, files: Record<string, string>,
 *   has_rules: boolean, undo: Offered, redo: Offered}} State */

export const [TABLE_FILE, SANDBOX] = ["table.toml", ".studio/sandbox.json"];

export const state = signal(/** @type {State | null} */ (null));
/** Why the server is out of reach, or "". */
export const trouble = signal("");
/** How many changes are on their way to the disk. */
export const unsaved = signal(0);

const watched = signal(/** @type {{refusal: {value: unknown}, what: string}[]} */ ([]));
/** What has changes that were refused, and that only this tab holds. */
export const refused = computed(() =>
  watched.value.flatMap(({ refusal, what }) => (refusal.value ? [what] : [])),
);

/** @param {{value: unknown}} refusal a signal that is set while a change is held back @param {string} what */
export function watchRefusal(refusal, what) {
  watched.value = [...watched.peek(), { refusal, what }];
}

/** @type {Map<string, Set<(message: any) => void>>} */
const listeners = new Map();
let queue = /** @type {Promise<unknown>} */ (Promise.resolve());

function token() {
  const given = new URLSearchParams(location.hash.slice(1)).get("token");
  if (given) {
    localStorage.setItem("token", given);
    history.replaceState(null, "", "/");
  }
  return localStorage.getItem("token") ?? "";
}

/** An address for an image, a link or a frame, which can send no header.
 * @type {(path: string, query?: Record<string, string>) => string} */
export const address = (path, query = {}) => `${path}?${new URLSearchParams({ ...query, token: token() })}`;

/** The reply as it came. A body that is no Blob is sent as JSON. @type {(path: string, body?: unknown) => Promise<Response>} */
export async function send(path, body) {
  const isRaw = body === undefined || body instanceof Blob;
  const response = await fetch(path, {
    method: body === undefined ? "GET" : "POST",
    headers: { Authorization: `Bearer ${token()}`, ...(isRaw ? {} : { "Content-Type": "application/json" }) },
    body: isRaw ? body : JSON.stringify(body),
  }).catch(() => {
    throw new Error("The studio has stopped. Start it again, and open the address that it prints.");
  });
  if (response.ok) return response;
  const refusal = await response
    .json()
    .catch(() => ({ message: "The studio failed. Its terminal says why." }));
  throw Object.assign(new Error(refusal.message), refusal);
}

/** A GET or, with a body, a POST that changes no file. @type {(path: string, body?: unknown) => Promise<any>} */
export const ask = async (path, body) => (await send(path, body)).json();

/** Run a request that changes files, once the earlier ones are done. Its reply must hold `state`.
 * @type {(request: (state: State) => Promise<any>) => Promise<any>} */
export function inTurn(request) {
  unsaved.value += 1;
  const done = queue
    .then(async () => {
      const reply = await request(/** @type {State} */ (state.value));
      if (reply?.state) adopt(reply.state);
      return reply;
    })
    .finally(() => unsaved.value--);
  queue = done.catch(() => {});
  return done;
}

/** Change some files. The body gains `seen`: their tags, as this tab knows them.
 * @type {(path: string, body: object, files: string[]) => Promise<any>} */
export const change = (path, body, files) =>
  inTurn((now) =>
    ask(path, { ...body, seen: Object.fromEntries(files.map((name) => [name, now.files[name] ?? ""])) }),
  );

/** It gives the step that was undone or redone, if any. @param {"undo" | "redo"} way @returns {Promise<Offered | undefined>} */
export const step = (way) =>
  inTurn(
    async (now) => now[way] && { ...(await ask(`/api/${way}`, { step: now[way].step })), taken: now[way] },
  ).then((reply) => reply?.taken, toast);

/** Hear the messages of one type that the server tells every tab. Returns a function that stops it.
 * @type {(type: string, listener: (message: any) => void) => () => void} */
export function listen(type, listener) {
  listeners.set(type, (listeners.get(type) ?? new Set()).add(listener));
  return () => listeners.get(type)?.delete(listener);
}

/** @param {State} news */
function adopt(news) {
  if (news.revision > (state.value?.revision ?? -1)) state.value = news;
}

/** Follow the server for as long as the page is open. */
export async function follow() {
  try {
    state.value = await ask("/api/state");
    trouble.value = "";
    const socket = new WebSocket(`ws://${location.host}${address("/api/socket")}`);
    socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      if (message.type === "state") adopt(message);
      for (const listener of listeners.get(message.type) ?? []) listener(message);
    };
    socket.onclose = () => setTimeout(follow, 500);
  } catch (error) {
    trouble.value = /** @type {Error} */ (error).message;
    setTimeout(follow, 2000);
  }
}
