/** Choosing a board's shape, with a live preview. */

import { Dialog } from "../../site/dialog.js";
import { html, signal, useRef, useState } from "../../vendor/bundle.js";
import { BoardArt } from "../canvas/art.js";
import { pointsOf } from "../canvas/plan.js";
import { titled } from "./actions.js";
import { shapeOf } from "./items.js";
import { sizeOf } from "./kinds.js";
import { PointEditor } from "./points.js";
import { edit, things } from "./store.js";

/** @import { Thing } from "./kinds.js" */

const PATTERNS = [
  ["Squares", "8x8"],
  ["Lines", "grid:9x9"],
  ["Hexagonal", "hexagonal:5"],
  ["Holes", "holes:.xxx./xxxxx/xx.xx/xxxxx/.xxx."],
  ["Torus", "torus:9x9"],
  ["Rings", "circular:4x12"],
  ["Three tiles", "rhombitrihexagonal:4"],
  ["Trihexagonal", "trihexagonal:9"],
  ["Sierpinski", "sierpinski:2"],
  ["Sunflower", "sunflower:2"],
  ["Cube", "cube:4"],
];

/** The key of the board whose shape is being chosen. */
export const shaping = signal("");

/** @param {Thing} board @returns {string} */
const patternOf = (board) => board.pattern ?? (board.grid ?? [8, 8]).join("x");
/** @param {string} text */
const outlineOf = (text) =>
  /^\d+\s*[x×]\s*\d+$/.test(text) ? { grid: text.split(/[x×]/).map(Number) } : { pattern: text };

/** @param {{id: string, board: Thing}} props */
export function BoardShape({ id, board }) {
  return html`<h3>Shape</h3><p>${board.points ? `${board.points.length} points that you drew` : patternOf(board)}</p>
    <button type="button" onClick=${() => (shaping.value = id)}>Change the shape…</button>`;
}

/** @param {{id: string, board: Thing}} props */
export function BoardDialog({ id, board }) {
  const [pattern, setPattern] = useState(patternOf(board));
  const { points, links = [], labels = [] } = board;
  const [drawing, setDrawing] = useState(
    /** @type {import("./points.js").Drawing | null} */ (points ? { points, links, labels } : null),
  );
  const [complaint, complain] = useState("");
  const [size, last] = [sizeOf(board), useRef(/** @type {any} */ (null))];
  const { value, error } = drawing ? {} : shapeOf(outlineOf(pattern.trim()));
  last.current = value ?? last.current;
  const item = /** @type {any} */ ({ node: last.current, size });
  const close = () => (shaping.value = "");
  const save = async () => {
    const named = drawing?.labels.some(Boolean)
      ? drawing.points.map((_, point) => drawing.labels[point] ?? "")
      : null;
    const outline = drawing ? { ...drawing, labels: named } : outlineOf(pattern.trim());
    const values = { pattern: null, grid: null, points: null, links: null, labels: null, ...outline };
    const sets = Object.entries(values).map(([key, value]) => ({
      op: "set",
      path: ["things", id, key],
      value,
    }));
    const names = new Set(
      drawing ? drawing.points.map((_, point) => `${point}`) : pointsOf(item).map(({ name }) => name),
    );
    const lost = [...things.value].filter(
      ([, each]) => each.in === id && each.point !== undefined && !names.has(`${each.point}`),
    );
    const freed = lost.map(([key]) => ({ op: "set", path: ["things", key, "point"], value: null }));
    const reason = await edit(`Change the shape of ${titled([id])}`, [...sets, ...freed]);
    reason ? complain(reason) : close();
  };
  const choose = (/** @type {string} */ text) => {
    setDrawing(null);
    setPattern(text);
  };
  const family = (/** @type {string} */ text) => text.replace(/:.*|^\d.*/, "");
  return html`<${Dialog} title="The shape of ${titled([id])}" onClose=${close}>
    <div class="model-shaping">
      <div class="model-patterns">
        ${PATTERNS.map(([name, text]) => html`<button type="button" aria-pressed=${!drawing && family(text) === family(pattern)} onClick=${() => choose(text)}>${name}</button>`)}
        <button type="button" aria-pressed=${Boolean(drawing)} onClick=${() => setDrawing(drawing ?? { points: points ?? [], links, labels })}>Draw your own</button>
      </div>
      <div class="stack">
        ${
          drawing
            ? html`<${PointEditor} drawing=${drawing} size=${size} onChange=${setDrawing} />`
            : html`<div class="model-preview">${item.node && html`<${BoardArt} item=${item} />`}</div>
              <label class="field"><span>Pattern and size</span><input value=${pattern} onInput=${(/** @type {any} */ event) => setPattern(event.target.value)} /></label>`
        }
        <p class="complaint" role="alert">${error ?? complaint}</p>
      </div>
    </div>
    <div class="row end">
      <button type="button" onClick=${close}>Cancel</button>
      <button type="button" class="primary" disabled=${drawing ? !drawing.points.length : !value} onClick=${save}>Use this shape</button>
    </div>
  <//>`;
}
