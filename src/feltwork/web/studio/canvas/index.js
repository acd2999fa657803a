/** The table that the studio's rooms share. types.js says what it takes. */

export { Canvas } from "./canvas.js";
export { Menu } from "./menu.js";
export { AREAS, ZONES } from "./plan.js";
