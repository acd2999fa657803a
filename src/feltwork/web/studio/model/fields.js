/** The inspector's fields. Each saves when it is left, and keeps what was typed if that is refused. */

import { html, useId, useState } from "../../vendor/bundle.js";

/** It gives the reason for a refusal, or "". @typedef {(text: string) => Promise<string>} Save */
/** A value of null is one in which the selected things differ. @typedef {{label: string, value: string | null, save: Save, hint?: string}} Common */

/** @param {Common & {options?: string[], placeholder?: string, isBare?: boolean}} props */
export function Text({ label, value, save, hint, options, placeholder, isBare }) {
  const [draft, setDraft] = useState(/** @type {string | null} */ (null));
  const [[complaint, complain], id] = [useState(""), useId()];
  const commit = async () => {
    const reason = draft === null || draft === value ? "" : await save(draft.trim());
    complain(reason.replace(/^table\.toml[^:]*: (.)/, (_, first) => first.toUpperCase()));
    if (!reason) setDraft((now) => (now === draft ? null : now));
  };
  const onKeyDown = (/** @type {KeyboardEvent} */ { key }) => {
    if (key !== "Escape") return;
    setDraft(null);
    complain("");
  };
  return html`<div class=${isBare ? "model-bare" : "model-field"}>
    ${!isBare && html`<label for=${id} title=${hint}>${label}</label>`}
    <input id=${id} aria-label=${isBare ? label : null} value=${draft ?? value ?? ""} title=${hint} autocomplete="off"
      placeholder=${value === null ? "Mixed" : placeholder} list=${options && `${id}-options`} aria-invalid=${Boolean(complaint)}
      onInput=${(/** @type {any} */ event) => setDraft(event.target.value)} onChange=${commit} onKeyDown=${onKeyDown} />
    ${options && html`<datalist id="${id}-options">${options.map((option) => html`<option value=${option} />`)}</datalist>`}
    ${complaint && html`<p class="complaint" role="alert">${complaint}</p>`}
  </div>`;
}

/** @param {Common & {options: string[][]}} props Each option is a value and its words. */
export function Choice({ label, value, save, options, hint }) {
  const [[complaint, complain], id] = [useState(""), useId()];
  const isListed = options.some(([option]) => option === value);
  return html`<div class="model-field">
    <label for=${id} title=${hint}>${label}</label>
    <select id=${id} value=${value ?? "\n"} onChange=${async (/** @type {any} */ event) => complain((await save(event.target.value)) ?? "")}>
      ${!isListed && html`<option value=${value ?? "\n"} disabled>${value ?? "Mixed"}</option>`}
      ${options.map(([option, words]) => html`<option key=${option} value=${option}>${words}</option>`)}
    </select>
    ${complaint && html`<p class="complaint" role="alert">${complaint}</p>`}
  </div>`;
}

/** A number if it is plainly one. @param {string} text */
export const numberOr = (text) =>
  text !== "" && `${Number(text)}` === text && Math.abs(Number(text)) < 1e15 ? Number(text) : text;
/** @param {string} text */
export const scalar = (text) => (text === "true" || text === "false" ? text === "true" : numberOr(text));
/** @param {string} text */
export const listOf = (text) =>
  text
    .split(",")
    .map((part) => part.trim())
    .filter(Boolean);
/** "60 × 90" or "60, 90". @param {string} text */
export const pairOr = (text) =>
  /^-?[\d.]+\s*[x×, ]\s*-?[\d.]+$/.test(text) ? text.split(/\s*[x×, ]\s*/).map(Number) : text;
