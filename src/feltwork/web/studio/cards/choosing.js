/** A question with several answers, which can be asked from any room. */

import { Dialog } from "../../site/dialog.js";
import { html, render } from "../../vendor/bundle.js";

/** Show a dialog until it answers. Closing it answers null.
 * @template T @param {(answer: (value: T | null) => void) => import("preact").ComponentChild} dialog @returns {Promise<T | null>} */
export function answered(dialog) {
  const host = document.body.appendChild(document.createElement("div"));
  return new Promise((resolve) => {
    const answer = (/** @type {T | null} */ value) => {
      render(null, host);
      host.remove();
      resolve(value);
    };
    render(dialog(answer), host);
  });
}

/** @type {(title: string, text: string, choices: [value: string, label: string][], usual: string) => Promise<string | null>} */
export const chosen = (title, text, choices, usual) =>
  answered(
    (answer) => html`<${Dialog} title=${title} onClose=${() => answer(null)}>
      <p>${text}</p>
      <div class="cards-answers">
        ${choices.map(
          ([value, label]) => html`<button type="button" class=${value === usual ? "primary" : null}
            autofocus=${value === usual} onClick=${() => answer(value)}>${label}</button>`,
        )}
      </div>
    <//>`,
  );

/** Send some files, and if one's name is taken, ask what to do. Null if the designer thinks better of it.
 * @type {(request: (clash: string) => Promise<any>) => Promise<any>} */
export async function withoutClash(request) {
  try {
    return await request("ask");
  } catch (error) {
    const { error: cause, message } = /** @type {any} */ (error);
    if (cause !== "conflict") throw error;
    /** @type {[string, string][]} */
    const choices = [
      ["keep", "Keep both"],
      ["replace", "Replace it"],
    ];
    const clash = await chosen(
      "That name is taken",
      `${message} Replacing it can be undone.`,
      choices,
      "keep",
    );
    return clash && request(clash);
  }
}

/** A button that opens the system's file chooser.
 * @param {{accept: string, multiple?: boolean, primary?: boolean, onFiles: (files: File[]) => void, children?: unknown}} props */
export const FileButton = ({ accept, multiple, primary, onFiles, children }) =>
  html`<button type="button" class=${primary ? "primary" : null}
      onClick=${(/** @type {any} */ event) => event.currentTarget.nextElementSibling.click()}>${children}</button>
    <input type="file" hidden accept=${accept} multiple=${multiple} onChange=${(
      /** @type {any} */ { target },
    ) => {
      onFiles([...target.files]);
      target.value = "";
    }} />`;
