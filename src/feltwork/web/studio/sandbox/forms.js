/** The parts that the sandbox's dialogs and questions are made of. */

import { Dialog } from "../../site/dialog.js";
import { html, useEffect, useState } from "../../vendor/bundle.js";
import { ask } from "../bench.js";
import { dialog } from "./commands.js";
import { stamp } from "./scene.js";

/** A card as odds and searches know it.
 * @typedef {{id: string, name: string, classes: string[], tags: string[], columns: Record<string, string>}} Facts */

export function close() {
  dialog.value = null;
}

/** A dialog that stays open, with all that was typed, if its request is refused.
 * @param {{title: string, action: string, onSubmit: () => Promise<unknown>, disabled?: boolean, children?: unknown}} props */
export function Form({ title, action, onSubmit, disabled, children }) {
  const [[complaint, setComplaint], [isBusy, setBusy]] = [useState(""), useState(false)];
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    setBusy(true);
    onSubmit()
      .then(close, (error) => setComplaint(error.message))
      .finally(() => setBusy(false));
  };
  return html`<${Dialog} title=${title} onClose=${close}>
    <form class="stack sandbox-form" onSubmit=${submit}>
      ${children}
      ${complaint && html`<p class="complaint" role="alert">${complaint}</p>`}
      <div class="row end">
        <button type="button" onClick=${close}>Cancel</button>
        <button class="primary" disabled=${disabled || isBusy}>${action}</button>
      </div>
    </form>
  <//>`;
}

/** @param {{label: string, children?: unknown}} props */
export const Field = ({ label, children }) =>
  html`<label class="field"><span>${label}</span>${children}</label>`;

/** @param {{value: string | number, onType: (text: string) => void} & Record<string, unknown>} props */
export const Text = ({ onType, ...rest }) =>
  html`<input autocomplete="off" ...${rest} onInput=${(/** @type {any} */ event) => onType(event.target.value)} />`;

/** What is half typed, such as "-", stays on the screen and is not passed on.
 * @param {{value: number, onType: (value: number) => void} & Record<string, unknown>} props */
export function Amount({ value, onType, ...rest }) {
  const [draft, setDraft] = useState(/** @type {string | null} */ (null));
  const type = (/** @type {string} */ text) => {
    setDraft(text);
    if (text !== "") onType(Number(text));
  };
  return html`<${Text} type="number" class="sandbox-amount" required ...${rest} value=${draft ?? value} onType=${type}
    onFocus=${(/** @type {any} */ event) => event.target.select()} onBlur=${() => setDraft(null)} />`;
}

/** A list with one more, or one fewer. @type {(list: string[], one: string) => string[]} */
export const toggled = (list, one) =>
  list.includes(one) ? list.filter((each) => each !== one) : [...list, one];

/** The reply to a request, which is made again when its body or the table changes. With no body, none is made.
 * @param {string} route @param {object | null} body @param {number} [pause] milliseconds, for more typing
 * @returns {{reply?: any, complaint?: string, isStale: boolean}} */
export function useReply(route, body, pause = 0) {
  const [outcome, setOutcome] = useState(/** @type {{key?: string, reply?: any, complaint?: string}} */ ({}));
  const key = JSON.stringify([route, body, route !== "odds/roll" && stamp.value]);
  useEffect(() => {
    let isWanted = true;
    const send = async () => {
      const news = await ask(`/api/sandbox/${route}`, body).then(
        (reply) => ({ reply }),
        (error) => ({ complaint: error.message }),
      );
      if (isWanted) setOutcome({ key, ...news });
    };
    const timer = body ? setTimeout(send, pause) : 0;
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [key]);
  return body ? { ...outcome, isStale: outcome.key !== key } : { isStale: false };
}
