/** The Cards room, and the ways into it from other rooms. */

import { openRoom } from "../rooms.js";
import { show } from "./places.js";

export { importSheet } from "./importing.js";
export { Room } from "./room.js";

/** @param {string} key A zone of the table file. */
export function openDeck(key) {
  show({ source: `deck:${key}`, worksheet: null });
  openRoom("cards");
}
