/** The page for logging in, signing up, or coming in as a guest. */

import { html } from "../../vendor/bundle.js";
import { post } from "../api.js";
import { Chips } from "../controls.js";
import { address, navigate, useTitle } from "../router.js";
import { comeIn, me, refreshMe } from "../session.js";
import { toast } from "../toast.js";
import { Field, Form } from "./forms.js";
import { loginPath } from "./menu.js";

/** Back to where the visitor came from, if that is on this site. */
function goOn() {
  const next = URL.parse(address.value.searchParams.get("next") ?? "/", location.origin);
  navigate(next?.origin === location.origin ? next.href : "/", { replace: true });
}

export function Login() {
  const [isNew, user] = [address.value.searchParams.has("new"), me.value];
  const action = isNew ? "Sign up" : "Log in";
  useTitle(action);
  const onSend = async (/** @type {Record<string, string>} */ values) => {
    await post(isNew ? "/api/accounts" : "/api/login", values);
    await refreshMe();
    goOn();
  };
  const guestsGames = isNew
    ? `Your games as ${user?.name} stay yours.`
    : `Your games as ${user?.name} will be left behind. Sign up to keep them.`;
  return html`<div class="page narrow">
    <h1 class="unseen">${action}</h1>
    <section class="panel stack">
      <${Chips} look="tabs" label="Account" value=${isNew} choices=${[[false, "I have an account"], [true, "I am new here"]]}
        onPick=${(/** @type {boolean} */ picked) => navigate(loginPath(picked), { replace: true })} />
      ${user && html`<p class="faint">${user.guest ? guestsGames : `You are logged in as ${user.name}.`}</p>`}
      <${Form} key=${isNew} action=${action} onSend=${onSend}>
        <${Field} label="Name" name="name" autocomplete="username" maxlength="24"
          hint=${isNew && "2 to 24 letters, digits, - or _. Everyone can see it."} />
        <${Field} label="Password" name="password" type="password" minlength=${isNew ? 8 : null}
          autocomplete=${isNew ? "new-password" : "current-password"}
          hint=${isNew ? "At least 8 characters." : "Forgotten it? The site's administrator can reset it."} />
      <//>
    </section>
    ${
      user === null &&
      html`<section class="panel row spread">
        <span class="faint">Only rated games need an account.</span>
        <button type="button" onClick=${() => comeIn().then(goOn, toast)}>Play as a guest</button>
      </section>`
    }
  </div>`;
}
