/** The parts that the forms for accounts share. */

import { html, useId, useState } from "../../vendor/bundle.js";
import { toast } from "../toast.js";

/** It says what `onSend` throws, and empties itself if that succeeds.
 * @param {{action: string, onSend: (values: Record<string, string>) => Promise<unknown>, children?: unknown}} props */
export function Form({ action, onSend, children }) {
  const [{ isBusy, complaint }, setState] = useState({ isBusy: false, complaint: "" });
  const onSubmit = async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    if (isBusy) return;
    const form = /** @type {HTMLFormElement} */ (event.currentTarget);
    const inputs = [...form.querySelectorAll("input")];
    setState({ isBusy: true, complaint: "" });
    try {
      await onSend(Object.fromEntries(inputs.map(({ name, value }) => [name, value])));
      form.reset();
      setState({ isBusy: false, complaint: "" });
    } catch (error) {
      setState({ isBusy: false, complaint: /** @type {Error} */ (error).message });
    }
  };
  return html`<form class="stack" method="post" onSubmit=${onSubmit} aria-busy=${isBusy}>
    ${children}
    ${complaint && html`<p class="complaint" role="alert">${complaint}</p>`}
    <button class="primary">${action}</button>
  </form>`;
}

/** @param {{label: string, hint?: string | false, type?: string} & Record<string, unknown>} props */
export function Field({ label, hint, type = "text", ...rest }) {
  const [id, [isShown, setShown]] = [useId(), useState(false)];
  const input = html`<input id=${id} type=${isShown ? "text" : type} required autocapitalize="none" spellcheck=${false}
    aria-describedby=${hint ? `${id}-hint` : null} ...${rest} />`;
  const toggle = html`<button type="button" onClick=${() => setShown(!isShown)}>${isShown ? "Hide" : "Show"}</button>`;
  return html`<div class="field">
    <label for=${id}>${label}</label>
    ${type === "password" ? html`<div class="joined">${input}${toggle}</div>` : input}
    ${hint && html`<small id=${`${id}-hint`}>${hint}</small>`}
  </div>`;
}

/** A secret that is shown once. @param {{text: string}} props */
export function Secret({ text }) {
  const copy = () => navigator.clipboard.writeText(text).then(() => toast("Copied."), toast);
  return html`<div class="people-secret">
    <code>${text}</code>
    ${navigator.clipboard && html`<button type="button" onClick=${copy}>Copy</button>`}
  </div>`;
}
