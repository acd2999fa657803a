/** The studio's rooms, in the order of their tabs, and which one is open. */

import { signal } from "../vendor/bundle.js";

/** Each is loaded when it is first opened, and its module's `Room` fills the window below the tabs.
 * @type {{id: string, title: string, load: () => Promise<{Room: import("preact").FunctionComponent}>}[]} */
export const ROOMS = [
  // Model, Cards, Sandbox, Rules, Playtest, Print: one to a line.
  { id: "model", title: "Model", load: () => import("./model/index.js") },
  { id: "cards", title: "Cards", load: () => import("./cards/index.js") },
  { id: "sandbox", title: "Sandbox", load: () => import("./sandbox/room.js") },
  { id: "rules", title: "Rules", load: () => import("./rules/room.js") },
  { id: "playtest", title: "Playtest", load: () => import("./playtest/room.js") },
  { id: "print", title: "Print", load: () => import("./print/index.js") },
];

// A link in a playtest's report names its room.
const linked = new URLSearchParams(location.hash.slice(1)).get("room");
if (linked) sessionStorage.setItem("room", linked);

export const roomId = signal(sessionStorage.getItem("room") ?? "");

/** @param {string} id */
export function openRoom(id) {
  roomId.value = id;
  sessionStorage.setItem("room", id);
}
