/** The page for one's own password and API tokens. */

import { html, useState } from "../../vendor/bundle.js";
import { post, remove } from "../api.js";
import { confirmed } from "../dialog.js";
import { useGet, Waiting } from "../loading.js";
import { useTitle } from "../router.js";
import { me, refreshMe } from "../session.js";
import { toast } from "../toast.js";
import { ago } from "../words.js";
import { Field, Form, Secret } from "./forms.js";
import { loginPath } from "./menu.js";

/** @typedef {{id: number, name: string, created_at: number, used_at: number | null}} Token */

export function Account() {
  useTitle("Your account");
  const user = me.value;
  if (user === undefined) return html`<${Waiting} />`;
  if (!user || user.guest) {
    return html`<div class="empty">
      <p>Passwords and tokens belong to accounts.</p>
      <a class="button primary" href=${loginPath(Boolean(user))}>${user ? "Sign up" : "Log in"}</a>
    </div>`;
  }
  const changePassword = async (/** @type {Record<string, string>} */ values) => {
    await post("/api/password", { old: values.old, new: values.new });
    await refreshMe();
    toast("Your password is changed, and you are logged out everywhere else.");
  };
  return html`<div class="page narrow">
    <h1>Your account</h1>
    <section class="panel stack">
      <h2>Password</h2>
      <${Form} action="Change password" onSend=${changePassword}>
        <input name="name" autocomplete="username" defaultValue=${user.name} hidden />
        <${Field} label="Present password" name="old" type="password" autocomplete="current-password" />
        <${Field} label="New password" name="new" type="password" autocomplete="new-password" minlength="8"
          hint="At least 8 characters. Your other logins will end, and your tokens will not." />
      <//>
    </section>
    <${Tokens} key=${user.name} />
  </div>`;
}

function Tokens() {
  const [made, setMade] = useState(/** @type {{id: number, token: string} | null} */ (null));
  const [revoked, setRevoked] = useState(0);
  /** @type {Token[]} */
  const tokens = useGet("/api/tokens", [made, revoked]).data?.tokens ?? [];
  const revoke = async (/** @type {Token} */ { id, name }) => {
    if (!(await confirmed(`Revoke ${name}?`, "Any program that uses it will be shut out.", "Revoke"))) return;
    await remove(`/api/tokens/${id}`);
    setRevoked(id);
  };
  return html`<section class="panel stack">
    <h2>API tokens</h2>
    <p class="faint">A token lets a program, such as your own bot, play as you.</p>
    <ul class="people-rows">
      ${tokens.map(
        (token) => html`<li key=${token.id}>
          <div>
            <b>${token.name}</b>
            <small class="faint">Made ${ago(token.created_at)} · ${token.used_at ? `used ${ago(token.used_at)}` : "never used"}</small>
          </div>
          <button type="button" class="danger" aria-label=${`Revoke ${token.name}`} onClick=${() => revoke(token).catch(toast)}>Revoke</button>
          ${
            made?.id === token.id &&
            html`<div class="people-wide stack" role="status">
              <${Secret} text=${made.token} /><small>Copy it now. It will not be shown again.</small>
            </div>`
          }
        </li>`,
      )}
    </ul>
    <${Form} action="Make a token" onSend=${(/** @type {object} */ values) => post("/api/tokens", values).then(setMade)}>
      <${Field} label="What is it for?" name="name" maxlength="60" autocomplete="off" />
    <//>
  </section>`;
}
