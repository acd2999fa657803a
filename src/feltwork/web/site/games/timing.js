/** The form's fields for a clock: presets, or any kind with its own times. */

import { html, useState } from "../../vendor/bundle.js";
import { Chips, Select } from "../controls.js";
import { controlText, unitOf } from "../words.js";

/** @typedef {import("../types.js").Control} Control */

const [MINUTE, HOUR, DAY] = [60, 3600, 86400];
const UNITS = [
  [1, "seconds"],
  [MINUTE, "minutes"],
  [HOUR, "hours"],
  [DAY, "days"],
];

/** @type {[string, Control | null][]} */
const PRESETS = [
  ["Casual", null],
  ["Blitz", { kind: "fischer", main: 3 * MINUTE, increment: 2 }],
  ["Rapid", { kind: "fischer", main: 10 * MINUTE, increment: 5 }],
  ["Classical", { kind: "fischer", main: 30 * MINUTE, increment: 20 }],
  ["Byo-yomi", { kind: "byo-yomi", main: 10 * MINUTE, period: 30, periods: 5 }],
  ["Daily", { kind: "simple", main: DAY }],
  ["By post", { kind: "simple", main: 3 * DAY }],
];

/** For each kind: its name, what it does, and what it has beyond the main time.
 * @type {Record<string, [string, string, Partial<Control>]>} */
const KINDS = {
  fischer: [
    "Fischer",
    "Each move adds the increment, up to the cap if there is one.",
    { increment: 5, cap: null },
  ],
  absolute: ["Absolute", "One allowance for the whole game.", {}],
  simple: ["Per move", "The same time for every move.", {}],
  "byo-yomi": [
    "Byo-yomi",
    "After the main time, a move that outlasts a period uses it up.",
    { period: 30, periods: 5 },
  ],
  canadian: [
    "Canadian",
    "After the main time, so many moves in each period.",
    { period: 5 * MINUTE, moves: 25 },
  ],
};
const NAMES = {
  main: "Main time",
  increment: "Increment",
  cap: "Cap",
  period: "Period",
  periods: "Periods",
  moves: "Moves",
};

/** @param {{part: keyof typeof NAMES, clock: Control, onChange: (clock: Control) => void}} props */
function Part({ part, clock, onChange }) {
  const [value, isCount] = [clock[part], part === "periods" || part === "moves"];
  const [unit, setUnit] = useState(Number(isCount ? 1 : unitOf(value ?? MINUTE)));
  const [text, setText] = useState(typeof value === "number" ? String(value / unit) : "");
  const change = (/** @type {string} */ text, /** @type {number} */ unit) => {
    setText(text);
    setUnit(unit);
    onChange({ ...clock, [part]: text === "" && part === "cap" ? null : Number(text) * unit });
  };
  return html`<div class="field" data-short="true">
    <span>${NAMES[part]}</span>
    <div class="row">
      <input type="number" aria-label=${NAMES[part]} min=${isCount ? 1 : 0} step=${isCount ? 1 : "any"} value=${text}
        required=${part !== "cap"} placeholder="None" onInput=${(/** @type {any} */ event) => change(event.target.value, unit)} />
      ${!isCount && html`<${Select} aria-label=${`${NAMES[part]}, unit`} choices=${UNITS} value=${unit} onPick=${(/** @type {number} */ unit) => change(text, unit)} />`}
    </div>
  </div>`;
}

/** @param {{clock: Control | null, onChange: (clock: Control | null) => void}} props */
export function Timing({ clock, onChange }) {
  const preset = PRESETS.findIndex(([, control]) => control === clock);
  const setKind = (/** @type {string} */ kind) =>
    onChange({ kind, main: clock?.main || 10 * MINUTE, ...KINDS[kind][2] });
  const pick = (/** @type {number} */ place) => {
    if (place >= 0) onChange(PRESETS[place][1]);
    else if (clock) onChange({ ...KINDS[clock.kind][2], ...clock });
    else setKind("fischer");
  };
  const choices = [
    ...PRESETS.map(([name, control], place) => [place, html`${name}<small>${controlText(control)}</small>`]),
    [-1, html`Custom<small>Any kind</small>`],
  ];
  const kinds = Object.entries(KINDS).map(([kind, [name]]) => [kind, name]);
  return html`<${Chips} label="Clock" look="choices presets" choices=${choices} value=${preset} onPick=${pick} />
    ${
      preset < 0 &&
      clock &&
      html`<div class="form-grid">
        <div class="field">
          <${Chips} label="Kind of clock" choices=${kinds} value=${clock.kind} onPick=${setKind} />
          <small>${KINDS[clock.kind][1]}</small>
        </div>
        ${Object.keys(NAMES).map((part) => part in clock && html`<${Part} key=${clock.kind + part} ...${{ part, clock, onChange }} />`)}
      </div>`
    }`;
}
