/** The studio's rooms, in the order of their tabs, and which one is open. */

import { signal } from "../vendor/bundle.js";

/** Each is loaded when it is first opened, and its module's `Room` fills the window below the tabs.
 * @type {{id: string, title: string, load: () => Promise<{Room: import("preact").FunctionComponent}>}[]} */
export const ROOMS = [
  // Model, Cards, Sandbox, Rules, Playtest, Print: one to a line.
];

export const roomId = signal(sessionStorage.getItem("room") ?? "");

/** @param {string} id */
export function openRoom(id) {
  roomId.value = id;
  sessionStorage.setItem("room", id);
}
