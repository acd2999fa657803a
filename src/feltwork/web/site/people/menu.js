/** The header's way to one's own pages. */

import { html } from "../../vendor/bundle.js";
import { post } from "../api.js";
import { Icon } from "../controls.js";
import { confirmed } from "../dialog.js";
import { address, navigate } from "../router.js";
import { me, refreshMe } from "../session.js";
import { toast } from "../toast.js";
import { Popup } from "./popup.js";

/** @param {string} name */
export const profilePath = (name) => `/people/${encodeURIComponent(name)}`;

/** The page for logging in or signing up, which leads back here. */
export function loginPath(isNew = false) {
  const { pathname, search, searchParams } = address.value;
  const next = pathname === "/login" ? (searchParams.get("next") ?? "/") : pathname + search;
  const query = new URLSearchParams({ ...(isNew && { new: "1" }), ...(next !== "/" && { next }) }).toString();
  return query ? `/login?${query}` : "/login";
}

async function logOut() {
  const warning = "A guest cannot log in again, so you will lose your seats. Sign up instead to keep them.";
  if (me.value?.guest && !(await confirmed("Leave for good?", warning, "Leave"))) return;
  await post("/api/logout");
  navigate("/");
  await refreshMe();
}

export function AccountMenu() {
  const user = me.value;
  if (user === undefined) return null;
  if (user === null) return html`<a class="button people-login" href=${loginPath()}>Log in</a>`;
  const face = html`<${Icon} name="person" /><span>${user.name}</span>`;
  return html`<${Popup} label=${`Account: ${user.name}`} face=${face}>
    <nav class="people-menu" aria-label="Account">
      <b>${user.name}</b>
      <a href=${profilePath(user.name)}>Profile</a>
      ${user.guest && html`<a href=${loginPath(true)}>Sign up, and keep your games</a><a href=${loginPath()}>Log in</a>`}
      ${!user.guest && html`<a href="/account">Password and tokens</a>`}
      ${user.admin && html`<a href="/admin">Administration</a>`}
      <button type="button" data-closes onClick=${() => logOut().catch(toast)}>${user.guest ? "Leave" : "Log out"}</button>
    </nav>
  <//>`;
}
