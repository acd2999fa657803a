/** What has gone wrong, in words, with the way to its line. */

import { html } from "../../vendor/bundle.js";
import { openRoom } from "../rooms.js";
import { sought } from "./game.js";

/** @type {Record<string, string>} */
const TITLES = {
  loading: "The rules cannot be loaded",
  "set-up": "The game cannot be set up",
  play: "The rules failed in play",
  replay: "The replay stopped",
  drawing: "The table cannot be drawn",
  bot: "The bot cannot move",
  stopped: "Stopped",
  process: "The rules exited or crashed",
  playtest: "The playtest failed",
  edited: "Stopped by an edit",
  compiling: "This does not compile",
};

/** @param {import("./game.js").Problem} problem */
export const titleOf = ({ stage }) => TITLES[stage] ?? "That did not work";

/** @param {string} file */
export const shortName = (file) =>
  /^(\/|[A-Za-z]:)/.test(file) ? file.split(/[/\\]/).slice(-2).join("/") : file;

/** A button that shows a line in the Rules room. @param {{file: string, line: number}} props */
export function Place({ file, line }) {
  const onClick = () => {
    sought.value = { file, line };
    openRoom("rules");
  };
  return (
    file &&
    html`<button type="button" class="rules-link" onClick=${onClick}>${shortName(file)}, line ${line}</button>`
  );
}

/** @param {{problem: import("./game.js").Problem, children?: unknown}} props */
export const Notice = ({ problem, children }) =>
  html`<div class="rules-notice" role="alert" data-stage=${problem.stage}>
    <p><b>${titleOf(problem)}</b> <${Place} ...${problem} /></p>
    <p class="rules-message">${problem.text}</p>
    ${children}
  </div>`;
