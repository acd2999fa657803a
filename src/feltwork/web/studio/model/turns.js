/** The order of turns, which is that of the players in the table file. */

import { titled } from "./actions.js";
import { act, selected, things } from "./store.js";

export const players = () => [...things.value].flatMap(([key, { kind }]) => (kind === "player" ? [key] : []));

/** The place, from 0, of the player who alone is selected, or else -1. */
export const seat = () => (selected.value.length === 1 ? players().indexOf(selected.value[0]) : -1);

/** Whether the selected player can move to a place. @param {number} place */
export const maySit = (place) => seat() >= 0 && place !== seat() && place in players();

/** Move the selected player there. Those between close up. @param {number} place */
export function sit(place) {
  if (!maySit(place)) return;
  const [all, from] = [players(), seat()];
  const passed = from < place ? all.slice(from + 1, place + 1) : all.slice(place, from).reverse();
  act(
    `Move ${titled([all[from]])} to place ${place + 1}`,
    passed.map((other) => ({ op: "swap", key: all[from], other })),
  );
}
