/** Every setting of the selected elements or, with none selected, of the card. */

import { Check, Chips, Select } from "../../site/controls.js";
import { html } from "../../vendor/bundle.js";
import { filesThat, isFont, isImage, pickImage } from "./assets.js";
import { Colour, Entry, Field, Pairs, Tool } from "./fields.js";

/** @typedef {{work: import("./composing.js").Composer, outline: import("./drafts.js").Outline, side: import("./drafts.js").Side}} Props */

const ALIGNMENTS = [
  ["Align left", "Centre across", "Align right"],
  ["Align top", "Centre down", "Align bottom"],
];

/** @param {string} word */
const capital = (word) => word[0].toUpperCase() + word.slice(1).replace("-", " ");

/** @param {Props} props */
export const Inspector = (props) =>
  props.work.indices().length
    ? html`<${OfElements} key=${props.work.indices().join()} ...${props} />`
    : html`<${OfCard} ...${props} />`;

/** Makers of fields for some data. A value that is the usual one is left out of the file.
 * @param {Props} props @param {(key: string) => any} get @param {(values: Record<string, unknown>) => void} set */
function fieldsFor({ work, outline }, get, set) {
  /** @type {(key: string, usual?: unknown) => (value: unknown) => void} */
  const setter = (key, usual) => (value) => set({ [key]: value === usual ? undefined : value });
  const slots = outline.columns.map(([heading]) => `{${heading}}`);
  /** @type {(label: string, key: string, usual: string, choices: [string, string][]) => unknown} */
  const select = (label, key, usual, choices) => {
    const value = get(key) ?? usual;
    return html`<${Field} label=${label} wide><${Select} aria-label=${label} value=${value} onPick=${setter(key, usual)}
      choices=${choices.some(([each]) => each === value) ? choices : [...choices, [value, value]]} /><//>`;
  };
  return {
    slots,
    select,
    /** With no usual value, it cannot be left blank. @type {(label: string, key: string, min: number, max: number, usual?: number | string) => unknown} */
    number: (label, key, min, max, usual) =>
      html`<${Field} label=${label}><${Entry} type="number" label=${label} value=${get(key)} min=${min} max=${max} step="any"
        placeholder=${usual} required=${usual === undefined} onSet=${setter(key, usual)} /><//>`,
    /** @type {(label: string, key: string, usual: string) => unknown} */
    colour: (label, key, usual) =>
      html`<${Field} label=${label} wide><${Colour} label=${label} value=${get(key)} usual=${usual} options=${slots}
        named=${{ ...outline.colours, ...work.face().colours }} onSet=${setter(key, usual)} /><//>`,
    /** The first is the usual one. @type {(label: string, key: string, values: string[]) => unknown} */
    choice: (label, key, values) =>
      html`<${Field} label=${label} wide><${Chips} label=${label} value=${get(key) ?? values[0]} onPick=${setter(key, values[0])}
        choices=${values.map((value) => [value, capital(value)])} /><//>`,
    /** @type {(label: string, key: string, usual: boolean) => unknown} */
    check: (label, key, usual) =>
      html`<${Check} checked=${get(key) ?? usual} onChange=${setter(key, usual)}>${label}<//>`,
    /** @param {string} usual */
    font: (usual) =>
      select("Font", "font", usual, [
        ...(usual ? [] : [/** @type {[string, string]} */ (["", "The card's font"])]),
        ...["sans", "serif", "mono", ...filesThat(isFont)].map(
          (name) => /** @type {[string, string]} */ ([name, isFont(name) ? name : capital(name)]),
        ),
      ]),
  };
}

/** @param {Props} props */
function OfElements(props) {
  const { work, outline } = props;
  const chosen = work.chosen();
  const get = (/** @type {string} */ key) =>
    chosen.every((each) => each[key] === chosen[0][key]) ? chosen[0][key] : undefined;
  const [kind, { slots, select, number, colour, choice, check, font }] = [
    get("kind"),
    fieldsFor(props, get, work.set),
  ];
  const [least, usual] = kind === "line" ? [-1000, 0] : [0.1, undefined];
  const pick = async () => {
    const name = await pickImage();
    if (name) work.set({ image: name.replace(/[{}]/g, "$&$&") });
  };
  const stroke = (/** @type {string} */ usual) => [
    colour(kind === "line" ? "Colour" : "Outline", "stroke", usual),
    number("Thickness, mm", "thickness", 0, 500, 0.3),
  ];
  const corners = () => number("Corners, mm", "radius", 0, 500, 0);
  /** @type {Record<string, () => unknown>} */
  const own = {
    text: () => html`
      <${Field} label="Text" wide><${Entry} type="lines" label="Text" value=${get("text")} maxlength="2000" onSet=${(text = "") => work.set({ text })} /><//>
      <p class="faint">{Column} shows each card's own cell. Shift+Enter starts a line.</p>
      ${font("")} ${number("Size, pt", "size", 2, 400, 9)} ${number("Shrinks to, pt", "least_size", 2, 400, "never")}
      <div class="row">${check("Bold", "bold", false)} ${check("Italic", "italic", false)} ${check("Wrap", "wrap", true)}</div>
      ${colour("Colour", "colour", "black")}
      ${choice("Across", "align", ["left", "centre", "right"])} ${choice("Down", "vertical", ["top", "middle", "bottom"])}`,
    image: () => html`
      <${Field} label="Image, or a {Column} of them" wide>
        <${Entry} label="Image" value=${get("image")} options=${[...slots, ...filesThat(isImage)]} onSet=${(image = "") => work.set({ image })} />
        <button type="button" onClick=${pick}>Pick…</button>
      <//>
      ${choice("Fit", "fit", ["cover", "contain"])} ${corners()}`,
    box: () => [colour("Fill", "fill", ""), stroke(""), corners()],
    ellipse: () => [colour("Fill", "fill", ""), stroke("")],
    line: () => stroke("black"),
  };
  return html`
    <header>
      <h3>${chosen.length > 1 ? `${chosen.length} elements` : capital(kind)}</h3>
      <${Tool} name="forward" title="Bring forward ( ] )" onClick=${() => work.raise(1)} />
      <${Tool} name="backward" title="Send backward ( [ )" onClick=${() => work.raise(-1)} />
      <${Tool} name="duplicate" title="Duplicate (Ctrl+D)" onClick=${work.duplicate} />
      <${Tool} name="remove" title="Remove (Delete)" onClick=${work.remove} />
    </header>
    <div class="cards-aligning" role="group" aria-label="Align">
      ${ALIGNMENTS.map((titles, axis) => titles.map((title, mark) => html`<${Tool} name=${`${axis},${mark}`} title=${title} onClick=${() => work.align(axis, mark)} />`))}
    </div>
    <div class="cards-fields">
      ${number("Left, mm", "x", -1000, 1000)} ${number("Top, mm", "y", -1000, 1000)}
      ${number("Width, mm", "width", least, 1000, usual)} ${number("Height, mm", "height", least, 1000, usual)}
      ${own[kind]?.()}
      ${number("Turned, °", "rotation", -360, 360, 0)}
      ${select("Shown", "when", "", [["", "Always"], ...outline.columns.map(([heading]) => /** @type {[string, string]} */ ([heading, `When ${heading} is filled in`]))])}
    </div>`;
}

/** @param {Props} props */
function OfCard(props) {
  const { work, outline, side } = props;
  const [face, size] = [work.face(), work.size()];
  const { colour, font, select } = fieldsFor(props, (key) => face[key], work.setFace);
  const [key, title] = [outline.keys[side], side === "front" ? "face" : "back"];
  const sizes = Object.entries(outline.sizes).map(([name, [width, height]]) => [
    name,
    `${capital(name)}, ${width} × ${height} mm`,
  ]);
  const length = (/** @type {string} */ label, /** @type {number} */ axis) =>
    html`<${Field} label=${label}><${Entry} type="number" label=${label} value=${size[axis]} min="10" max="300" step="any" required
      onSet=${(/** @type {number} */ side) => work.resize(size.map((each, at) => (at === axis ? side : each)))} /><//>`;
  const backs = [outline.keys.back, ...outline.others]
    .filter(Boolean)
    .map((each) => /** @type {[string, string]} */ ([each, each]));
  return html`
    <header><h3>The card's ${title}</h3><span class="badge">${key || "Automatic"}</span></header>
    <p class="faint">${key ? "Select something on the card to change it." : "This layout is made from the columns. Change anything, and it becomes your own."}</p>
    <div class="cards-fields">
      ${
        side === "front" &&
        html`
        <${Field} label="Card size" wide><${Select} aria-label="Card size" value=${typeof face.size === "string" ? face.size : ""}
          choices=${[...sizes, ["", "Your own"]]} onPick=${(/** @type {string} */ name) => work.resize(name || size)} /><//>
        ${length("Width, mm", 0)} ${length("Height, mm", 1)}`
      }
      ${colour("Background", "background", "white")} ${font("sans")}
      ${side === "front" && backs.length > 0 && select("Back", "back", "", [["", "Automatic"], ...backs])}
    </div>
    <details>
      <summary>Named colours <span class="faint">${Object.keys(face.colours ?? {}).length || ""}</span></summary>
      <p class="faint">Name one after each value of a column, and use {Column} as a colour.</p>
      <${Pairs} label="Colour" pairs=${face.colours ?? {}} example=${["Attack", "red"]} fresh="grey" options=${Object.keys(outline.colours)}
        onSet=${(/** @type {unknown} */ colours) => work.setFace({ colours })} />
    </details>
    <details>
      <summary>Icons in text <span class="faint">${Object.keys(face.icons ?? {}).length || ""}</span></summary>
      <p class="faint">[coin] in any text becomes the image or the sign called coin.</p>
      <${Pairs} label="Icon" pairs=${face.icons ?? {}} example=${["coin", "images/coin.png"]} fresh="●" options=${filesThat(isImage)}
        onSet=${(/** @type {unknown} */ icons) => work.setFace({ icons })} />
    </details>
    ${key && html`<button type="button" onClick=${work.reset}>Go back to the automatic ${title}</button>`}`;
}
