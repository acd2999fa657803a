/** The form's fields for a game's options, made from the server's description of them. */

import { html, useId, useState } from "../../vendor/bundle.js";
import { Check, Chips, Select } from "../controls.js";
import { label } from "../words.js";
import { titleOf } from "./catalogue.js";

/** @typedef {import("../types.js").Option} Option */
/** @typedef {{option: Option, value: any, onChange: (value: unknown) => void, about: Record<string, unknown>}} Field */

/** So many options are always in sight, and so many values are buttons rather than a menu. */
const [MOST_SHOWN, MOST_CHIPS] = [4, 5];

/** @type {(option: Option, value: any) => string} */
export function written({ kind }, value) {
  if (value === null) return "";
  if (kind === "list" && Array.isArray(value)) return value.join(", ");
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

/** What cannot be read is sent as it was typed, and the server says what is wrong with it.
 * @type {(kind: string | undefined, text: string, items?: string) => unknown} */
function read(kind, text, items) {
  if (kind === "text") return text;
  if (kind === "list")
    return text.split(",").flatMap((item) => (item.trim() ? [read(items, item.trim())] : []));
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** @param {Field} props */
function Typed({ option, value, onChange, about }) {
  const { kind, minimum, maximum, optional, suggestions } = option;
  // "1." and "a," are on their way to a value, and must not be tidied under the typist's hands.
  const [draft, setDraft] = useState(/** @type {string | null} */ (null));
  const isNumber = kind === "integer" || kind === "number";
  const onInput = (/** @type {any} */ { target }) => {
    const isEmpty = target.value.trim() === "" && (optional || !["text", "list"].includes(kind));
    setDraft(target.value);
    onChange(isEmpty ? (optional ? null : option.default) : read(kind, target.value, option.of));
  };
  const limits = isNumber
    ? { type: "number", min: minimum, max: maximum, step: kind === "number" ? "any" : 1 }
    : {};
  const offered = suggestions.map((each) => [each, label(written(option, each))]);
  const pick = (/** @type {unknown} */ each) => onChange(each === value ? option.default : each);
  return html`<div class="row">
    ${offered.length > 0 && html`<${Chips} label="Suggestions" choices=${offered} value=${value} onPick=${pick} />`}
    <input ...${about} ...${limits} value=${draft ?? written(option, value)} placeholder=${optional ? "Auto" : ""}
      autocomplete="off" autocapitalize="off" spellcheck=${false} onInput=${onInput} onBlur=${() => setDraft(null)} />
  </div>`;
}

/** All that an option can be, if that can be listed. @param {Option} option */
function valuesOf({ kind, choices, minimum, maximum, optional }) {
  const count = kind === "integer" && minimum !== null && maximum !== null ? maximum - minimum + 1 : Infinity;
  const few = count <= MOST_CHIPS ? Array.from({ length: count }, (_, step) => Number(minimum) + step) : null;
  const values = kind === "boolean" ? [true, false] : (choices ?? few);
  return values && (optional ? [null, ...values] : values);
}

/** @param {{option: Option, value: any, onChange: (value: unknown) => void, complaint?: string, isGame: boolean}} props */
function OptionField({ option, value, onChange, complaint, isGame }) {
  const [id, name, values] = [useId(), label(option.name), valuesOf(option)];
  const about = {
    id,
    name: option.name,
    "aria-invalid": Boolean(complaint),
    "aria-describedby": `${id}-help`,
  };
  const choices = values?.map((each) => [
    each,
    each === null ? "Auto" : isGame ? titleOf(each) : label(each),
  ]);
  const control = () => {
    if (!choices) return html`<${Typed} ...${{ option, value, onChange, about }} />`;
    return choices.length > MOST_CHIPS
      ? html`<${Select} ...${about} choices=${choices} value=${value} onPick=${onChange} />`
      : html`<${Chips} label=${name} choices=${choices} value=${value} onPick=${onChange} />`;
  };
  const isShort =
    option.kind === "boolean" || (["integer", "number"].includes(option.kind) && !option.suggestions.length);
  return html`<div class="field" data-option=${option.name} data-short=${isShort}>
    ${
      option.kind === "boolean" && !option.optional
        ? html`<${Check} checked=${value} onChange=${onChange}><b>${name}</b><//>`
        : html`<label for=${id}>${name}</label>${control()}`
    }
    <div id=${`${id}-help`}>
      ${complaint ? html`<p class="complaint" role="alert">${complaint}</p>` : html`<small>${option.help}</small>`}
    </div>
  </div>`;
}

/** `values` has only what was changed, the latest change last.
 * @param {{game: import("../types.js").Description, values: Record<string, any>, complaint?: string,
 *   onChange: (name: string, value: unknown) => void}} props */
export function Options({ game, values, onChange, complaint }) {
  const named = game.options.find(({ name }) => complaint?.includes(`option ${name} `));
  const blamed = complaint && (named?.name ?? Object.keys(values).at(-1));
  const fields = game.options.map(
    (option) => html`<${OptionField} key=${option.name} option=${option} isGame=${option.name === game.wraps}
      value=${option.name in values ? values[option.name] : option.default}
      complaint=${option.name === blamed ? complaint : undefined}
      onChange=${(/** @type {unknown} */ value) => onChange(option.name, value)} />`,
  );
  const shown = fields.length > MOST_SHOWN + 1 ? MOST_SHOWN : fields.length;
  const [isOpen, setOpen] = useState(false);
  const hidesComplaint = game.options.slice(shown).some(({ name }) => name === blamed);
  return html`<div class="form-grid">${fields.slice(0, shown)}</div>
    ${complaint && !blamed && html`<p class="complaint" role="alert">${complaint}</p>`}
    ${
      shown < fields.length &&
      html`<details open=${isOpen || hidesComplaint} onToggle=${(/** @type {any} */ event) => setOpen(event.target.open)}>
        <summary>${fields.length - shown} more options</summary>
        <div class="form-grid">${fields.slice(shown)}</div>
      </details>`
    }`;
}
