/** Makes any element a target of moves: by click, touch, keyboard or dragging. */

import { createContext, useContext } from "../vendor/bundle.js";

/**
 * @typedef {object} Picker
 * @property {(target: string) => import("./types.js").PickState} stateOf
 * @property {Set<string>} starts The targets with which a move can begin.
 * @property {(target: string) => void} pick
 * @property {(target: string, event: PointerEvent) => void} grab Follows a press, in case it becomes a drag.
 */

export const Picking = createContext(/** @type {Picker | null} */ (null));

/**
 * A target's state, and the props to spread on its element.
 * @param {string} target
 * @returns {{state: import("./types.js").PickState, props: Record<string, any>}}
 */
export function usePick(target) {
  const picker = useContext(Picking);
  const state = picker?.stateOf(target) ?? "none";
  const props = { "data-target": target, "data-state": state };
  if (!picker || (state === "none" && !picker.starts.has(target))) return { state, props };
  /** Targets nest, as a card in a zone does, and the innermost that can be picked takes the event. */
  const pick = (/** @type {Event} */ event) => {
    event.stopPropagation();
    event.preventDefault();
    picker.pick(target);
  };
  // Halfway through one move, a click may still begin another.
  if (state === "none") return { state, props: { ...props, onClick: pick } };
  return {
    state,
    props: {
      ...props,
      role: "button",
      tabindex: 0,
      "aria-pressed": state === "chosen",
      onClick: pick,
      onKeyDown: (/** @type {KeyboardEvent} */ event) => {
        if (event.key === "Enter" || event.key === " ") pick(event);
      },
      onPointerDown: (/** @type {PointerEvent} */ event) => {
        event.stopPropagation();
        picker.grab(target, event);
      },
    },
  };
}
