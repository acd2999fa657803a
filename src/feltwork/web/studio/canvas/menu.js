/** A menu of actions at a place in the window. */

import { html, useLayoutEffect, useRef } from "../../vendor/bundle.js";

/** Null is a dividing line. @typedef {{label: string, run: () => void, keys?: string, disabled?: boolean} | null} Action */

/** It is open for as long as it is rendered. @param {{x: number, y: number, actions: Action[], onClose: () => void}} props */
export function Menu({ x, y, actions, onClose }) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  const opener = useRef(document.activeElement);
  const buttons = () =>
    [...(element.current?.querySelectorAll("button") ?? [])].filter((each) => !each.disabled);
  const close = () => {
    if (opener.current instanceof HTMLElement) opener.current.focus({ preventScroll: true });
    onClose();
  };
  useLayoutEffect(() => {
    const menu = /** @type {HTMLElement} */ (element.current);
    menu.style.left = `${Math.max(0, Math.min(x, innerWidth - menu.offsetWidth - 8))}px`;
    menu.style.top = `${Math.max(0, Math.min(y, innerHeight - menu.offsetHeight - 8))}px`;
    buttons()[0]?.focus();
    const away = (/** @type {Event} */ { target }) =>
      menu.contains(/** @type {Node} */ (target)) || onClose();
    addEventListener("pointerdown", away, true);
    return () => removeEventListener("pointerdown", away, true);
  }, [x, y]);
  const onKeyDown = (/** @type {KeyboardEvent} */ event) => {
    event.stopPropagation();
    const all = buttons();
    const place = all.indexOf(/** @type {HTMLButtonElement} */ (document.activeElement));
    const next = { ArrowDown: place + 1, ArrowUp: place - 1, Home: 0, End: -1 }[event.key];
    if (next !== undefined) all.at(next % all.length)?.focus();
    else if (event.key === "Escape" || event.key === "Tab") close();
    else return;
    event.preventDefault();
  };
  const choose = (/** @type {() => void} */ run) => {
    close();
    run();
  };
  return html`<div class="canvas-menu" role="menu" ref=${element} onKeyDown=${onKeyDown}
    onContextMenu=${(/** @type {Event} */ event) => event.preventDefault()}>
    ${actions.map((action) =>
      action
        ? html`<button type="button" role="menuitem" disabled=${action.disabled} onClick=${() => choose(action.run)}>
            ${action.label}${action.keys && html`<kbd aria-hidden="true">${action.keys}</kbd>`}</button>`
        : html`<hr />`,
    )}
  </div>`;
}
