/** The button and the dialog for this browser's preferences. */

import { html, useState } from "../vendor/bundle.js";
import { Check, Chips, Icon } from "./controls.js";
import { Dialog } from "./dialog.js";
import { confirmsMoves, hasSound, isFlipped, theme } from "./preferences.js";

const THEMES = Object.entries({ system: "As this device", light: "Light", dark: "Dark" });

/** @type {(preference: {value: any}) => (value: unknown) => void} */
const setter = (preference) => (value) => {
  preference.value = value;
};

/** @type {(preference: {value: boolean}, text: string) => unknown} */
const toggle = (preference, text) =>
  html`<${Check} checked=${preference.value} onChange=${setter(preference)}>${text}<//>`;

export function SettingsButton() {
  const [isOpen, setOpen] = useState(false);
  return html`<button type="button" class="quiet square" aria-label="Settings" title="Settings" onClick=${() => setOpen(true)}>
      <${Icon} name="settings" />
    </button>
    ${
      isOpen &&
      html`<${Dialog} title="Settings" onClose=${() => setOpen(false)}>
        <div class="field">
          <span>Theme</span>
          <${Chips} label="Theme" choices=${THEMES} value=${theme.value} onPick=${setter(theme)} />
        </div>
        <div class="field">
          <span>At the table</span>
          ${toggle(confirmsMoves, "Ask before sending a move")}
          ${toggle(hasSound, "Play sounds")}
          ${toggle(isFlipped, "Flip the board")}
        </div>
      <//>`
    }`;
}
