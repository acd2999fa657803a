/** The canvas's own keys. Letters, Delete and the rest are left to its room. */

import { GRID } from "./handling.js";
import { middleOf } from "./plan.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number>} */
const ONWARD = { "]": 1, PageDown: 1, "[": -1, PageUp: -1 };

/**
 * Whether the key was one of them.
 * @param {KeyboardEvent} event @param {import("./handling.js").Handling} handling @param {import("./camera.js").Camera} camera
 */
export function obey({ key, shiftKey, ctrlKey, metaKey }, handling, camera) {
  const { selected, onSelect, onOpen, onMove } = handling.props.current;
  const { plan, view, surface, sight } = handling.stage;
  const all = () => plan.drawn.filter(({ inert }) => !inert).map(({ id }) => id);
  const last = selected.at(-1) ?? "";
  if (ctrlKey || metaKey) {
    if (key.toLowerCase() !== "a") return false;
    onSelect(plan.outermost(all()));
  } else if (key in ARROWS) {
    const moves = selected.length > 0 && onMove;
    const step = !moves ? 80 : (handling.snaps ? GRID : 1) * (shiftKey ? 10 : 1);
    /** @type {[number, number]} */
    const by = [ARROWS[key][0] * step, ARROWS[key][1] * step];
    if (moves) handling.nudge(by);
    else camera.panBy(by);
  } else if (key in ONWARD) {
    const ids = all();
    const from = ids.includes(last) ? ids.indexOf(last) : ONWARD[key] > 0 ? -1 : 0;
    const next = ids.at((from + ONWARD[key]) % ids.length);
    if (!next) return true;
    onSelect(shiftKey ? [...selected.filter((id) => id !== next), next] : [next]);
    camera.reveal([next]);
  } else if (key === "ContextMenu" || (key === "F10" && shiftKey)) {
    const [[x, y], { left, top }] = [middleOf(plan.boxOf(last) ?? sight), surface.getBoundingClientRect()];
    handling.menu(last, left + view.x + view.k * x, top + view.y + view.k * y);
  } else if (key === "Escape") handling.cancel ? handling.cancel() : onSelect([]);
  else if (key === "Enter" && last) onOpen?.(last);
  else if (key === "+" || key === "=") camera.zoomBy(1.4);
  else if (key === "-") camera.zoomBy(1 / 1.4);
  else if (key === "0") camera.fit();
  else return false;
  return true;
}
