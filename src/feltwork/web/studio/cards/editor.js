/** The face editor: what can be put on a card, its layers, the card itself, and the inspector. */

import { Select } from "../../site/controls.js";
import { html, useMemo, useRef } from "../../vendor/bundle.js";
import { ASSET_TYPES, filesThat, isImage, pickImage, thumbnail, upload } from "./assets.js";
import { FileButton } from "./choosing.js";
import { columnPiece, composer, imagePiece, obey, SHAPES, titleOf } from "./composing.js";
import { useDrawn, useProblems } from "./drafts.js";
import { Easel, PIECE } from "./easel.js";
import { Glyph } from "./fields.js";
import { Problems } from "./gallery.js";
import { Inspector } from "./inspector.js";
import { place, show } from "./places.js";

/** @typedef {import("./composing.js").Composer} Composer */
/** @typedef {import("./drafts.js").Outline} Outline */

const [LAYER, MOST_PICTURES] = ["application/x-feltwork-layer", 12];

/** @param {{drafts: import("./drafts.js").Drafts, outline: Outline, stamp: string, source: import("./places.js").Source, side: import("./drafts.js").Side}} props */
export function Editor({ drafts, outline, stamp, source, side }) {
  const work = useMemo(() => composer(drafts, side), [drafts, side]);
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  const { cards } = outline;
  const [card, isLocked] = [Math.min(place.value.card, cards.length - 1), !source.deck];
  const drawn = useDrawn(drafts, side, work.face(), card, stamp);
  const checked = useProblems(drafts, side, work.face(), cards.length, stamp);
  const turn = (/** @type {number} */ way) => show({ card: (card + way + cards.length) % cards.length });
  const focus = (/** @type {string} */ selector) =>
    /** @type {HTMLElement | null | undefined} */ (element.current?.querySelector(selector))?.focus();
  const onKeyDown = (/** @type {KeyboardEvent} */ event) => {
    if (/** @type {HTMLElement} */ (event.target).matches("input, textarea, select")) return;
    const way = { PageUp: -1, PageDown: 1 }[event.key];
    if (way) turn(way);
    if (way || (!isLocked && obey(event, work))) event.preventDefault();
  };
  const picker = useMemo(
    () =>
      html`<${Select} aria-label="Card shown" value=${card} onPick=${(/** @type {number} */ card) => show({ card })} choices=${cards.map(({ name }, index) => [index, name])} />`,
    [cards, card],
  );
  const note = source.isRead
    ? "The rules read this sheet themselves, so its cards get the automatic face. A deck in table.toml can have its own."
    : "Make a deck of this sheet to lay out its cards.";
  return html`<div class="cards-editor" ref=${element} onKeyDown=${onKeyDown}>
    ${
      !isLocked &&
      html`<aside class="cards-panel">
      <${Palette} work=${work} outline=${outline} onAdded=${() => focus(".cards-easel")} />
      <${Layers} work=${work} troubled=${new Set(checked.found.flatMap(({ problems }) => problems.map((each) => each.element)))} />
    </aside>`
    }
    <div class="cards-middle">
      <${Easel} work=${work} drawn=${drawn} isLocked=${isLocked} onOpen=${() => focus(".cards-inspector :is(textarea, input[type=text])")} />
      <div class="cards-tools" role="toolbar" aria-label="Card">
        <button type="button" aria-label="Previous card" title="Previous card (Page Up)" onClick=${() => turn(-1)}>‹</button>
        ${picker}
        <button type="button" aria-label="Next card" title="Next card (Page Down)" onClick=${() => turn(1)}>›</button>
        <span class="faint">${card + 1} of ${cards.length.toLocaleString()}</span>
        ${drawn?.is_own && html`<span class="faint" role="status">From its Back column</span>`}
        ${cards[card].row && html`<button type="button" class="quiet" onClick=${() => show({ tab: "sheet", row: cards[card].row })}>Go to its row</button>`}
      </div>
    </div>
    <aside class="cards-panel cards-inspector">
      ${isLocked ? html`<p class="faint">${note}</p>` : html`<${Inspector} work=${work} outline=${outline} side=${side} />`}
      <footer><${Problems} outline=${outline} side=${side} ...${checked} /></footer>
    </aside>
  </div>`;
}

/** Each is dragged on to the card, or pressed to put it in the middle. @param {{work: Composer, outline: Outline, onAdded: () => void}} props */
function Palette({ work, outline, onAdded }) {
  const add = (/** @type {import("./composing.js").Piece} */ piece) => {
    work.add(piece);
    onAdded();
  };
  /** @type {(piece: import("./composing.js").Piece, title: string, content: unknown) => unknown} */
  const item = (piece, title, content) =>
    html`<button type="button" draggable=${true} title=${title} onClick=${() => add(piece)}
      onDragStart=${(/** @type {DragEvent} */ event) => event.dataTransfer?.setData(PIECE, JSON.stringify(piece))}>${content}</button>`;
  const choose = async () => {
    const name = await pickImage();
    if (name) add(imagePiece(name));
  };
  return html`
    <h3>Columns</h3>
    <div class="cards-chips" role="group" aria-label="Columns">
      ${outline.columns.filter(([heading]) => !/[{}]/.test(heading)).map(([heading, sample]) => item(columnPiece(heading, sample, work.size()), sample, heading))}
    </div>
    <h3>Shapes</h3>
    <div class="cards-chips" role="group" aria-label="Shapes">
      ${SHAPES.map(([title, piece]) => item(piece, "Drag it on to the card", html`<${Glyph} name=${piece.kind} />${title}`))}
      <button type="button" onClick=${choose}><${Glyph} name="image" />Image…</button>
    </div>
    <h3>Images and fonts</h3>
    <div class="cards-chips cards-stock" role="group" aria-label="Images">
      ${filesThat(isImage)
        .slice(0, MOST_PICTURES)
        .map((name) =>
          item(imagePiece(name), name, html`<img src=${thumbnail(name)} alt=${name} draggable=${false} />`),
        )}
      <${FileButton} accept=${ASSET_TYPES} multiple onFiles=${upload}>Upload…<//>
    </div>`;
}

/** The topmost is first. @param {{work: Composer, troubled: Set<number | null>}} props */
function Layers({ work, troubled }) {
  const chosen = work.indices();
  const layer = (/** @type {import("./drafts.js").Element} */ element, /** @type {number} */ index) => {
    const isChosen = chosen.includes(index);
    const onClick = (/** @type {MouseEvent} */ { shiftKey, ctrlKey, metaKey }) =>
      work.select(
        shiftKey || ctrlKey || metaKey
          ? isChosen
            ? chosen.filter((each) => each !== index)
            : [...chosen, index]
          : [index],
      );
    const onDragStart = (/** @type {DragEvent} */ event) => {
      if (!isChosen) work.select([index]);
      event.dataTransfer?.setData(LAYER, "layer");
    };
    return html`<li><button type="button" aria-pressed=${isChosen} draggable=${true} onClick=${onClick} onDragStart=${onDragStart}
      onDragOver=${(/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes(LAYER) && event.preventDefault()}
      onDrop=${(/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes(LAYER) && work.raise(index - work.indices()[0])}>
      <${Glyph} name=${element.kind} /><span>${titleOf(element)}</span>
      ${troubled.has(index) && html`<b class="complaint" title="It has a problem on some card">⚠</b>`}
    </button></li>`;
  };
  return html`<h3>Layers</h3><ul class="cards-layers" aria-label="Layers">${work.all().map(layer).reverse()}</ul>`;
}
