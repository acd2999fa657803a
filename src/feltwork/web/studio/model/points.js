/** Drawing a board point by point. */

import { html, useRef, useState } from "../../vendor/bundle.js";

/** @typedef {{points: number[][], links: number[][], labels: string[]}} Drawing */

/** Points keep to a grid of so many steps across. */
const STEPS = 20;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The square that holds a board and all its points. @param {number[][]} points @param {number[]} size */
const reachOf = (points, size) => Math.max(...size.map((side) => side / 2), ...points.flat().map(Math.abs));

/** @param {{drawing: Drawing, size: number[], onChange: (drawing: Drawing) => void}} props */
export function PointEditor({ drawing, size, onChange }) {
  const { points, links, labels } = drawing;
  const [[chosen, choose], [reach]] = [useState(-1), useState(reachOf(points, size))];
  const [held, past] = [useRef({ point: -1, hasMoved: false }), useRef(/** @type {Drawing[]} */ ([]))];
  const step = (2 * reach) / STEPS;
  const change = (/** @type {Partial<Drawing>} */ parts, isNew = true) => {
    if (isNew) past.current.push(drawing);
    onChange({ ...drawing, ...parts });
  };
  const isFree = (/** @type {number[]} */ [x, y]) =>
    !points.some(([across, down]) => Math.hypot(across - x, down - y) < step / 2);
  const placeOf = (/** @type {any} */ event) => {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      event.currentTarget.getScreenCTM().inverse(),
    );
    return [x, y].map((length) => Math.max(-reach, Math.min(reach, Math.round(length / step) * step)));
  };
  const add = (/** @type {number[]} */ place) => {
    if (!isFree(place)) return;
    change({ points: [...points, place], links: chosen < 0 ? links : [...links, [chosen, points.length]] });
    choose(points.length);
  };
  const addBeside = () => {
    const [x, y] = points[chosen] ?? [0, 0];
    const around = [[0, 0], ...Object.values(ARROWS)].map(([across, down]) => [
      x - 2 * step * across,
      y - 2 * step * down,
    ]);
    add(around.find(isFree) ?? [x, y]);
  };
  const pick = (/** @type {number} */ point) => {
    const others = links.filter((link) => !(link.includes(point) && link.includes(chosen)));
    if (chosen >= 0 && chosen !== point)
      change({ links: others.length < links.length ? others : [...links, [chosen, point]] });
    choose(chosen < 0 ? point : -1);
  };
  const remove = (/** @type {number} */ point) => {
    const kept = links
      .filter((link) => !link.includes(point))
      .map((link) => link.map((end) => end - Number(end > point)));
    change({ points: points.toSpliced(point, 1), labels: labels.toSpliced(point, 1), links: kept });
    choose(-1);
  };
  const undo = () => {
    onChange(past.current.pop() ?? drawing);
    choose(-1);
  };
  const pointer = {
    onPointerDown: (/** @type {any} */ event) => {
      if (event.button) return;
      held.current = {
        point: Number(event.target.closest("[data-point]")?.dataset.point ?? -1),
        hasMoved: false,
      };
      event.currentTarget.setPointerCapture(event.pointerId);
      if (held.current.point < 0) add(placeOf(event));
    },
    onPointerMove: (/** @type {PointerEvent} */ event) => {
      const { point, hasMoved } = held.current;
      if (point < 0 || !isFree(placeOf(event))) return;
      change({ points: points.with(point, placeOf(event)) }, !hasMoved);
      held.current.hasMoved = true;
    },
    onPointerUp: () => {
      if (held.current.point >= 0 && !held.current.hasMoved) pick(held.current.point);
      held.current.point = -1;
    },
  };
  const press = (/** @type {KeyboardEvent} */ event, /** @type {number} */ point) => {
    const place = ARROWS[event.key]?.map((way, axis) => points[point][axis] + way * step);
    if (place) isFree(place) && change({ points: points.with(point, place) });
    else if (event.key === "Enter" || event.key === " ") pick(point);
    else if (event.key === "Delete" || event.key === "Backspace") remove(point);
    else return;
    event.preventDefault();
  };
  const call = (/** @type {any} */ event) =>
    change({
      labels: points.map((_, point) => (point === chosen ? event.target.value : (labels[point] ?? ""))),
    });
  const edge = reach + step;
  return html`<svg class="model-preview model-points" viewBox="${-edge} ${-edge} ${2 * edge} ${2 * edge}" font-size=${0.7 * step} ...${pointer}>
      <path class="model-links" d=${links.map(([one, other]) => `M${points[one]}L${points[other]}`).join("")} />
      ${points.map(
        (
          [x, y],
          point,
        ) => html`<g transform="translate(${x} ${y})" data-point=${point} tabindex="0" role="button" aria-pressed=${point === chosen}
          aria-label="Point ${point} ${labels[point] ?? ""}" onKeyDown=${(/** @type {KeyboardEvent} */ event) => press(event, point)}>
          <circle r=${0.55 * step} /><text>${point}</text><text y=${1.1 * step}>${labels[point]}</text></g>`,
      )}
    </svg>
    <p class="faint">Click to add a point, linked to the selected one. Click two points to link or unlink them. Drag one to move it.</p>
    <div class="row">
      <input aria-label="Name of the point" placeholder="Name of the point" size="14" disabled=${chosen < 0} value=${labels[chosen] ?? ""} onInput=${call} />
      <button type="button" onClick=${addBeside}>Add</button>
      <button type="button" disabled=${chosen < 0} onClick=${() => remove(chosen)}>Remove</button>
      <button type="button" disabled=${!past.current.length} onClick=${undo}>Step back</button>
    </div>`;
}
