/** Everything on the table that is not a board. Its style sheet is things.css. */

export { Card } from "./card.js";
export { Fields, Thing } from "./fields.js";
export { useCardMotion } from "./motion.js";
export { Die, Token } from "./pieces.js";
export { PlayerArea } from "./players.js";
export { useSwept } from "./sweeps.js";
export { Zone } from "./zone.js";
