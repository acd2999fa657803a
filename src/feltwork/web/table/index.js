/** The table that draws any game from a view and its look. Pages also link table.css. */

export { Log } from "./log.js";
export { Tabletop } from "./tabletop.js";
export { Thumbnail } from "./thumbnail.js";
