/** Small controls and icons that several pages use. */

import { html } from "../vendor/bundle.js";

const ICONS = {
  settings: "M3 6h8m4 0h2M3 14h2m4 0h8M13 4v4M7 12v4",
  link: "M8.5 11.5l3-3M9 6l1.5-1.5a3.5 3.5 0 0 1 5 5L14 11M11 14l-1.5 1.5a3.5 3.5 0 0 1-5-5L6 9",
  undo: "M7 4L3 8l4 4M3 8h9a4 4 0 0 1 0 8H9",
  draw: "M4 8h12M4 12h12",
  resign: "M5 17V3m0 1h10l-2.5 3.5L15 11H5",
  hint: "M8 17h4M8 14v-1.5a5 5 0 1 1 4 0V14z",
  flip: "M6 16V4M3 7l3-3 3 3M14 4v12m-3-3l3 3 3-3",
  cross: "M5 5l10 10M15 5L5 15",
  bot: "M4 7h12v9H4zM10 7V3.5M7.5 11v1M12.5 11v1",
  person: "M10 9.5a3 3 0 1 0 0-6 3 3 0 0 0 0 6zM4 17c0-6 12-6 12 0",
  chair: "M6 3v14M6 11h8v6",
  star: "M10 3l2.1 4.6 4.9.6-3.6 3.4.9 4.9-4.3-2.4-4.3 2.4.9-4.9L3 8.2l4.9-.6z",
};

/** @param {{name: keyof typeof ICONS}} props */
export const Icon = ({ name }) =>
  html`<svg class="icon" viewBox="0 0 20 20" aria-hidden="true"><path d=${ICONS[name]} /></svg>`;

/** One of a few values, each a button.
 * @param {{label: string, choices: [value: any, text: unknown][], value: unknown, onPick: (value: any) => void, look?: string}} props */
export const Chips = ({ label, choices, value, onPick, look = "choices" }) =>
  html`<div class=${look} role="group" aria-label=${label}>
    ${choices.map(
      ([each, text]) =>
        html`<button type="button" aria-pressed=${each === value} onClick=${() => onPick(each)}>${text}</button>`,
    )}
  </div>`;

/** @param {{checked: boolean, onChange: (checked: boolean) => void, disabled?: boolean, children?: unknown}} props */
export const Check = ({ checked, onChange, disabled, children }) =>
  html`<label class="check">
    <input type="checkbox" checked=${checked} disabled=${disabled} onChange=${() => onChange(!checked)} />
    <span>${children}</span>
  </label>`;

/** One of many values.
 * @param {{choices: [value: any, text: string][], value: unknown, onPick: (value: any) => void} & Record<string, unknown>} props */
export const Select = ({ choices, value, onPick, ...rest }) =>
  html`<select ...${rest} onChange=${(/** @type {any} */ event) => onPick(choices[event.target.selectedIndex][0])}>
    ${choices.map(([each, text]) => html`<option value=${String(each)} selected=${each === value}>${text}</option>`)}
  </select>`;
