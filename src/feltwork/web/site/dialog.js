/** A modal dialog, and a question that must be answered before something that cannot be undone. */

import { html, signal, useId, useLayoutEffect, useRef } from "../vendor/bundle.js";

/** It is open for as long as it is rendered.
 * @param {{title: string, onClose: () => void, children?: unknown}} props */
export function Dialog({ title, onClose, children }) {
  const [element, id] = [useRef(/** @type {HTMLDialogElement | null} */ (null)), useId()];
  useLayoutEffect(() => {
    const opener = document.activeElement;
    element.current?.showModal();
    return () => void queueMicrotask(() => opener instanceof HTMLElement && opener.focus());
  }, []);
  const onClick = (/** @type {Event} */ event) => event.target === element.current && onClose();
  return html`<dialog class="dialog" ref=${element} aria-labelledby=${id} onClose=${onClose} onMouseDown=${onClick}>
    <div>
      <h2 id=${id}>${title}</h2>
      ${children}
      <button type="button" class="quiet dialog-close" aria-label="Close" onClick=${onClose}>×</button>
    </div>
  </dialog>`;
}

const question = signal(
  /** @type {{title: string, text: string, action: string, answer: (yes: boolean) => void} | null} */ (null),
);

/** Whether the user, when asked, presses the button named `action`.
 * @type {(title: string, text: string, action: string) => Promise<boolean>} */
export function confirmed(title, text, action) {
  return new Promise((resolve) => {
    const answer = (/** @type {boolean} */ yes) => {
      question.value = null;
      resolve(yes);
    };
    question.value = { title, text, action, answer };
  });
}

export function Question() {
  if (!question.value) return null;
  const { title, text, action, answer } = question.value;
  return html`<${Dialog} title=${title} onClose=${() => answer(false)}>
    <p>${text}</p>
    <div class="row end">
      <button type="button" onClick=${() => answer(false)}>Cancel</button>
      <button type="button" class="primary" onClick=${() => answer(true)}>${action}</button>
    </div>
  <//>`;
}
