/** What a table's page mounts for looking back at its game. */

export { Playback } from "./bar.js";
export { RecordLinks } from "./records.js";
