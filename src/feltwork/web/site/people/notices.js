/** The notices of whoever is logged in, kept fresh from the socket, and the browser's own notifications. */

import { signal } from "../../vendor/bundle.js";
import { get, post } from "../api.js";
import { titleOf } from "../games/catalogue.js";
import { wantsAlerts } from "../preferences.js";
import { navigate } from "../router.js";
import { subscribe } from "../socket.js";

/** One that has no `id` says that a table waits for us.
 * @typedef {{kind: string, table: string, game: string, id?: number, by?: string | null, read?: boolean, created_at?: number, round?: number}} Notice */

export const notices = signal(/** @type {Notice[]} */ ([]));

/** @type {Record<string, (by: string) => string>} */
const WORDS = {
  your_move: () => "Your move",
  new_round: () => "A new round has begun",
  seat_taken: (by) => `${by} took a seat`,
  game_over: () => "The game is over",
  called_off: () => "The game was called off",
  undo_offer: (by) => `${by} asks to take a move back`,
  draw_offer: (by) => `${by} offers a draw`,
  rematch_offer: (by) => `${by} offers a rematch`,
  rematch: () => "Your rematch is ready",
};

/** @param {Notice} notice */
export const wording = ({ kind, by }) => WORDS[kind]?.(by ?? "Someone") ?? kind;

/** @param {{through?: number, table?: string}} which */
export const markRead = (which) => post("/api/notices/read", which).catch(() => {});

export const canAlert = () => "Notification" in window && isSecureContext;

/** Whether the browser lets us. @param {boolean} isWanted */
export async function setAlerts(isWanted) {
  wantsAlerts.value = isWanted;
  const isRefused = isWanted && (await Notification.requestPermission()) !== "granted";
  if (isRefused) wantsAlerts.value = false;
  return !isRefused;
}

/** What has been pushed since the list was last asked for, which its reply may not hold. @type {Notice[] | null} */
let pushed = null;

async function reload() {
  const since = /** @type {Notice[]} */ ([]);
  pushed = since;
  const reply = await get("/api/notices").catch(() => null);
  if (pushed !== since) return;
  pushed = null;
  if (reply) notices.value = since.reduce(merged, reply.notices);
}

/** @type {(list: Notice[], notice: Notice) => Notice[]} */
function merged(list, notice) {
  const isReplaced = (/** @type {Notice} */ old) =>
    old.table === notice.table && (notice.id ? old.kind === notice.kind : !old.id);
  const others = list.filter((old) => !isReplaced(old));
  return notice.kind === "waiting" ? others : [notice, ...others];
}

/** @type {Map<string, Notification>} */
const alerts = new Map();

/** @param {Notice} notice */
function alertTo(notice) {
  if (notice.kind === "waiting") return alerts.get(notice.table)?.close();
  if (!wantsAlerts.value || !canAlert() || Notification.permission !== "granted" || document.hasFocus())
    return;
  try {
    // One tag for a table, so that several tabs and several moves make one notification.
    const shown = new Notification(wording(notice), { body: titleOf(notice.game), tag: notice.table });
    shown.onclick = () => {
      focus();
      navigate(`/tables/${notice.table}`);
      shown.close();
    };
    alerts.set(notice.table, shown);
  } catch {
    // Some phones show notifications only from a service worker.
  }
}

subscribe("hello", ({ user }) => {
  if (user) reload();
  else [notices.value, pushed] = [[], null];
});
subscribe("notice", (notice) => {
  if (notice.kind === "changed") return void reload();
  pushed?.push(notice);
  notices.value = merged(notices.value, notice);
  alertTo(notice);
});
