/** The quiet things: labelled values, players' names, the turn order and pushed rules. */

import { html } from "../../vendor/bundle.js";
import { anyTint, namedTint, swatch } from "./art.js";
import { textOf, words } from "./words.js";

/** @import { Node, Pick } from "./words.js" */

/** Longer text is folded away. */
const LONG = 90;

/** @param {{label?: string, value: Node, pick?: Pick, secret?: boolean}} props */
export function Chip({ label = "", value, pick, secret }) {
  const [name, text, tint] = [words(label), textOf(value) || "none", namedTint(value)];
  if (text.length > LONG && !pick) {
    const summary = Array.isArray(value) ? `${value.length} items` : `${text.slice(0, 30)}…`;
    return html`<details class="chip"><summary>${name} <b>${summary}</b></summary>${text}</details>`;
  }
  const off = value === false || value === null || value === "";
  return html`<span role="group" ...${pick?.props} class=${`chip${off ? " off" : ""}${secret ? " secret" : ""}`}
    data-pick=${pick?.state} aria-label=${`${name ? `${name}: ` : ""}${text}${secret ? ", secret" : ""}`}>
    ${secret && html`<svg class="lock" viewBox="0 0 12 14" aria-hidden="true"><path d="M1 6H11V13H1Z" /><path d="M3.5 6V4A2.5 2.5 0 0 1 8.5 4V6" fill="none" /></svg>`}
    ${name} <b>${tint && swatch(tint)}${text}</b>
  </span>`;
}

/** A player's mark, in their own colour if they have one. @param {Node} view @param {number} index */
export function badge(view, index) {
  const colour = `${view?.players[index]?.colour ?? ""}`.toLowerCase();
  const own =
    colour === "white" ? "#fff" : (namedTint(colour)?.fill ?? (CSS.supports("color", colour) && colour));
  const style = { background: own || anyTint(index).fill, color: colour === "white" ? "#22252a" : "#fff" };
  return html`<span class="player-badge" style=${style} aria-hidden="true">${index + 1}</span>`;
}

/** @param {{index: number, view: Node, name?: string}} props */
export function PlayerName({ index, view, name = view?.players[index]?.name }) {
  return html`<b class="player-mention">${badge(view, index)}<span>${name}</span></b>`;
}

/** @param {{node: Node, view: Node}} props */
export function Order({ node, view }) {
  const members = /** @type {number[]} */ (node.members);
  const notes = (/** @type {number} */ index) =>
    [
      index === node.current && "now",
      node.skips.includes(index) && "skips",
      view?.players[index]?.eliminated && "out",
    ].filter(Boolean);
  const spoken = (node.reversed ? members.toReversed() : members).map((index) => {
    return [view?.players[index]?.name ?? index + 1, ...notes(index)].join(" ");
  });
  return html`<span class="chip order" role="img" aria-label=${`Turn order: ${spoken.join(", ")}`}>
    Order
    ${members.map(
      (index, place) => html`${place > 0 && html`<span>${node.reversed ? "←" : "→"}</span>`}
        <span class=${["order-seat", ...notes(index)].join(" ")} title=${view?.players[index]?.name}>
          ${badge(view, index)}${notes(index)
            .filter((note) => note !== "now")
            .join(", ")}
        </span>`,
    )}
  </span>`;
}

/** @param {{node: Node, pick?: Pick, children?: any}} props */
export function Rule({ node, pick, children }) {
  const aims = ["before", "instead", "after"].filter((moment) => node[moment]);
  const notes = [
    ...aims.map(
      (moment) =>
        `${moment === "instead" ? "instead of" : moment} ${words(textOf(node[moment])).toLowerCase()}`,
    ),
    node.lasting ? !node.until && "lasting" : "once",
    node.until && `until ${node.until === "turn" ? "the turn ends" : words(node.until).toLowerCase()}`,
    node.suspended && "suspended",
  ].filter(Boolean);
  const name = words(node.name || node.type);
  return html`<div role="group" ...${pick?.props} class=${`object rule${node.suspended ? " suspended" : ""}`}
    data-pick=${pick?.state} aria-label=${`Rule ${name}: ${notes.join(", ")}`}>
    <span><b>${name}</b> ${notes.join(" · ")}</span>${children}
  </div>`;
}
