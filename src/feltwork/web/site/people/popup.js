/** A button in the header, and the panel that it opens. */

import { html, useId, useRef, useState } from "../../vendor/bundle.js";

/** Escape, a click elsewhere, or a link or `data-closes` button inside closes it.
 * @param {{label: string, face: unknown, onToggle?: (isOpen: boolean) => void, children?: unknown}} props */
export function Popup({ label, face, onToggle, children }) {
  const [id, panel] = [useId(), useRef(/** @type {HTMLElement | null} */ (null))];
  const [isOpen, setOpen] = useState(false);
  const toggled = (/** @type {ToggleEvent} */ { newState }) => {
    setOpen(newState === "open");
    onToggle?.(newState === "open");
  };
  const clicked = (/** @type {Event} */ { target }) =>
    target instanceof Element && target.closest("a, [data-closes]") && panel.current?.hidePopover();
  return html`<button type="button" class="quiet people-opener" popovertarget=${id} aria-label=${label}>${face}</button>
    <div class="people-popup" id=${id} ref=${panel} popover="auto" onBeforeToggle=${toggled} onClick=${clicked}>
      ${isOpen && children}
    </div>`;
}
