/** The Cards room, and the way to import a sheet from other rooms. */

export { importSheet } from "./importing.js";
export { Room } from "./room.js";
