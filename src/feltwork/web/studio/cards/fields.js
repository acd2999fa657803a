/** The inspector's fields. Each keeps what is typed until it is left, and gives undefined for a blank. */

import { html, useId, useLayoutEffect, useRef } from "../../vendor/bundle.js";

/** @type {Record<string, string>} */
const GLYPHS = {
  text: "M5 6V4.5h10V6M10 4.5v11M8 15.5h4",
  image: "M3 4h14v12H3zM3 14l4.5-5 4 4.5L14 11l3 3M13 7.5h.1",
  box: "M3.5 5h13v10h-13z",
  ellipse: "M10 4a6 6 0 1 0 0 12 6 6 0 0 0 0-12z",
  line: "M4 16L16 4",
  "0,0": "M4 3v14M7 7h9M7 13h5",
  "0,1": "M10 3v14M5 7h10M7 13h6",
  "0,2": "M16 3v14M4 7h9M8 13h5",
  "1,0": "M3 4h14M7 7v9M13 7v5",
  "1,1": "M3 10h14M7 5v10M13 7v6",
  "1,2": "M3 16h14M7 4v9M13 8v5",
  forward: "M10 16V4M5.5 8.5L10 4l4.5 4.5",
  backward: "M10 4v12M5.5 11.5L10 16l4.5-4.5",
  duplicate: "M7 7h9v9H7zM4 13V4h9",
  remove: "M4 6h12M8 6V4h4v2M5.5 6l.8 10h7.4l.8-10",
};

/** @param {{name: string}} props */
export const Glyph = ({ name }) =>
  html`<svg class="icon" viewBox="0 0 20 20" aria-hidden="true"><path d=${GLYPHS[name]} /></svg>`;

/** @param {{name: string, title: string, onClick: () => void}} props */
export const Tool = ({ name, title, onClick }) =>
  html`<button type="button" class="quiet" aria-label=${title} title=${title} onClick=${onClick}><${Glyph} name=${name} /></button>`;

/** @param {{label: string, wide?: boolean, children?: unknown}} props */
export const Field = ({ label, wide, children }) =>
  html`<div class="cards-field" role="group" aria-label=${label} data-wide=${wide || null}><span aria-hidden="true">${label}</span><div>${children}</div></div>`;

/** @param {{label: string, value: unknown, onSet: (value: any) => void, type?: string, options?: string[]} & Record<string, unknown>} props */
export function Entry({ label, value, onSet, type = "text", options, ...rest }) {
  const [element, list] = [useRef(/** @type {HTMLInputElement | null} */ (null)), useId()];
  const [text, isDirty, setter] = [String(value ?? ""), useRef(false), useRef(onSet)];
  useLayoutEffect(() => {
    if (element.current && !isDirty.current) element.current.value = text;
  });
  function commit() {
    const box = element.current;
    if (
      !box ||
      !isDirty.current ||
      !(box.validity.valid || box.validity.stepMismatch || box.reportValidity())
    )
      return;
    isDirty.current = false;
    setter.current(box.value === "" ? undefined : type === "number" ? Number(box.value) : box.value);
  }
  // A press elsewhere may select something else before this field hears that it has been left.
  useLayoutEffect(() => {
    const away = (/** @type {Event} */ { target }) => target === element.current || commit();
    addEventListener("pointerdown", away, true);
    return () => removeEventListener("pointerdown", away, true);
  }, []);
  setter.current = onSet;
  const onKeyDown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Escape" && element.current) [element.current.value, isDirty.current] = [text, false];
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
      event.preventDefault();
      commit();
    }
  };
  const onInput = () => {
    isDirty.current = true;
  };
  const shared = { ref: element, "aria-label": label, onInput, onChange: commit, onKeyDown, ...rest };
  if (type === "lines") return html`<textarea rows="2" ...${shared}></textarea>`;
  return html`<input type=${type} list=${options && list} ...${shared} />
    ${options && html`<datalist id=${list}>${options.map((each) => html`<option value=${each}></option>`)}</datalist>`}`;
}

/** A name, a code, or a {Column}. @param {{label: string, value: string | undefined, usual: string, named: Record<string, string>, options: string[], onSet: (value: any) => void}} props */
export function Colour({ label, value, usual, named, options, onSet }) {
  const written = value ?? usual;
  const code = named[named[written]] ?? named[written] ?? written;
  const full = /^#\w{3}$/.test(code) ? code.replace(/\w/g, "$&$&") : code;
  const isPlain = /^#[0-9a-f]{6}/i.test(full) && written !== "none";
  return html`<input type="color" aria-label=${`Pick the ${label.toLowerCase()}`} data-unset=${!isPlain || null} value=${isPlain ? full.slice(0, 7) : "#ffffff"}
      onChange=${(/** @type {any} */ event) => onSet(event.target.value)} />
    <${Entry} label=${label} value=${value} placeholder=${usual || "none"} options=${[...Object.keys(named), ...options]} onSet=${onSet} />`;
}

/** A table of names, with a blank row for the next one.
 * @param {{label: string, pairs: Record<string, string>, example: string[], fresh: string, options: string[], onSet: (pairs: Record<string, string> | undefined) => void}} props */
export function Pairs({ label, pairs, example, fresh, options, onSet }) {
  const rows = [...Object.entries(pairs), ["", ""]];
  /** @type {(at: number, pair: (string | undefined)[]) => void} */
  const put = (at, pair) => {
    const kept = rows
      .map((each, index) => (index === at ? pair : each))
      .filter(([name, value]) => name && value);
    onSet(kept.length ? Object.fromEntries(kept) : undefined);
  };
  return rows.map(
    ([name, value], at) => html`<div class="cards-pair">
      <${Entry} label=${`${label}: name`} value=${name} placeholder=${example[0]} onSet=${(/** @type {string} */ name) => put(at, [name, value || fresh])} />
      <${Entry} label=${`${label}: ${name}`} value=${value} placeholder=${example[1]} options=${options} disabled=${!name} onSet=${(/** @type {string} */ value) => put(at, [name, value])} />
    </div>`,
  );
}
