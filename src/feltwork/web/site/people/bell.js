/** The bell in the header: where it is your move, and what has happened at your tables. */

import { html, signal, useEffect, useRef } from "../../vendor/bundle.js";
import { Check } from "../controls.js";
import { titleOf, useGames } from "../games/catalogue.js";
import { wantsAlerts } from "../preferences.js";
import { address } from "../router.js";
import { me } from "../session.js";
import { toast } from "../toast.js";
import { ago } from "../words.js";
import { canAlert, markRead, notices, setAlerts, wording } from "./notices.js";
import { Popup } from "./popup.js";

/** @typedef {import("./notices.js").Notice} Notice */

const BELL = "M3.5 14.5h13C15 13 15 11 15 8.5a5 5 0 0 0-10 0c0 2.5 0 4.5-1.5 6zM8.5 17.3h3";

const isInSight = signal(!document.hidden);
document.addEventListener("visibilitychange", () => {
  isInSight.value = !document.hidden;
});

export function NoticeBell() {
  const here = isInSight.value ? /^\/tables\/(\w+)/.exec(address.value.pathname)?.[1] : undefined;
  const unread = notices.value.filter(({ read }) => !read);
  const newest = (/** @type {Notice[]} */ some) => Math.max(0, ...some.map(({ id }) => id ?? 0));
  // What happens at the table in front of you is no news.
  const seen = newest(unread.filter(({ table }) => table === here));
  useEffect(() => void (seen && markRead({ table: here, through: seen })), [seen]);
  const latest = useRef(0);
  latest.current = newest(unread);
  if (!me.value) return null;
  const count = unread.filter(({ table }) => table !== here).length;
  const face = html`<svg class="icon" viewBox="0 0 20 20" aria-hidden="true"><path d=${BELL} /></svg>
    ${count > 0 && html`<b class="people-count">${count > 99 ? "99+" : count}</b>`}`;
  const onToggle = (/** @type {boolean} */ isOpen) =>
    !isOpen && latest.current && markRead({ through: latest.current });
  return html`<${Popup} label=${count ? `Notices: ${count} new` : "Notices"} face=${face} onToggle=${onToggle}>
    <${Notices} />
  <//>`;
}

function Notices() {
  useGames();
  const sorted = [...notices.value].sort((one, other) => (other.id ?? 2 ** 31) - (one.id ?? 2 ** 31));
  const onChange = async (/** @type {boolean} */ isWanted) =>
    (await setAlerts(isWanted)) || toast(new Error("Your browser blocks this site's notifications."));
  return html`<div class="people-notices">
    ${sorted.length === 0 && html`<p class="empty">Nothing is waiting for you.</p>`}
    <ul>
      ${sorted.map(
        (notice) => html`<li key=${notice.id ?? notice.table}>
          <a href=${`/tables/${notice.table}`} data-new=${!notice.read}>
            <span>${wording(notice)}</span>
            <small class="faint">
              ${titleOf(notice.game)} · ${notice.created_at ? ago(notice.created_at) : `round ${(notice.round ?? 0) + 1}`}
            </small>
          </a>
        </li>`,
      )}
    </ul>
    ${canAlert() && html`<${Check} checked=${wantsAlerts.value} onChange=${onChange}>Notify me when I look away<//>`}
  </div>`;
}
