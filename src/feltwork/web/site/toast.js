/** Short messages at the foot of the window, mostly for what went wrong. */

import { html, signal } from "../vendor/bundle.js";

const [MOST, MILLISECONDS] = [3, 6000];

/** @typedef {{text: string, isError: boolean}} Toast */
const toasts = signal(/** @type {Toast[]} */ ([]));

/** @param {Toast} gone */
function dismiss(gone) {
  toasts.value = toasts.value.filter((each) => each !== gone);
}

/** Show an error, or a line of good news. @param {unknown} what */
export function toast(what) {
  const isError = what instanceof Error;
  const added = { text: isError ? what.message : String(what), isError };
  toasts.value = [...toasts.value.filter(({ text }) => text !== added.text), added].slice(-MOST);
  setTimeout(() => dismiss(added), MILLISECONDS);
}

export function Toasts() {
  return html`<div class="toasts" aria-live="polite">
    ${toasts.value.map(
      (each) => html`<p key=${each.text} class="toast" role=${each.isError ? "alert" : "status"}>
        <span>${each.text}</span>
        <button type="button" class="quiet" aria-label="Dismiss" onClick=${() => dismiss(each)}>×</button>
      </p>`,
    )}
  </div>`;
}
