/** A player's place at the table: who they are, how they stand, and what they have. */

import { html } from "../../vendor/bundle.js";
import { usePick } from "../picking.js";
import { badge } from "./chips.js";
import { Fields } from "./fields.js";
import { textOf } from "./words.js";

/** @import { Node, Setting } from "./words.js" */

/** @param {Node} view @param {number} index */
function standing(view, index) {
  const { seat, eliminated } = view.players[index];
  if (view.result?.winners.includes(seat)) return view.result.tied ? "Tied" : "Winner";
  if (view.departed.includes(seat)) return "Left";
  if (eliminated) return "Out";
  if (!view.to_play.includes(seat)) return "";
  if (seat === view.seat && view.prompt) return view.prompt.player === index ? "Your turn" : "";
  // A seat may hold several players, and the turn order says which of them is up.
  const order = Object.values(view.state).find((node) => node?.kind === "order");
  return order && order.current !== index && view.players[order.current].seat === seat ? "" : "To play";
}

/**
 * It is compact unless the player is the viewer's own, or `compact` says otherwise.
 * @param {Setting & {view: Node, index: number, name?: string, children?: any}} props
 */
export function PlayerArea({ view, look, index, name, imageUrl, compact, children }) {
  const path = `players.${index}`;
  const player = view.players[index];
  const pick = usePick(path);
  const own =
    player.seat === view.seat ||
    view.teams?.some((/** @type {Node} */ team) => team.up === player.seat && team.seats.includes(view.seat));
  const status = standing(view, index);
  const active = status === "Your turn" || status === "To play";
  const title = name || player.name;
  const team = player.team !== null && player.team !== "" && `Team ${textOf(player.team)}`;
  const colour =
    player.colour && !player.name.toLowerCase().includes(`${player.colour}`.toLowerCase()) && player.colour;
  const aside = [title !== player.name && player.name, colour, team].filter(Boolean).join(" · ");
  const scored = !look?.hidden?.includes(`${path}.score`);
  const small = compact ?? !own;
  const kinds = [
    small ? "compact" : "roomy",
    active && "active",
    (status === "Out" || status === "Left") && "out",
  ];
  const label = [title, aside, scored && `score ${textOf(player.score)}`, status].filter(Boolean).join(", ");
  return html`<section class=${["player-area", ...kinds].filter(Boolean).join(" ")} aria-label=${title}>
    <div role="group" ...${pick.props} class="player-head" data-pick=${pick.state} aria-label=${label}>
      ${badge(view, index)}
      <span class="player-names"><b>${title}</b>${aside && html`<small>${aside}</small>`}</span>
      ${status && html`<span class="player-status">${status}</span>`}
      ${scored && html`<span class="player-score" title="Score">${textOf(player.score)}</span>`}
    </div>
    <${Fields} fields=${player.fields} path=${`${path}.fields`} view=${view} look=${look} imageUrl=${imageUrl} compact=${small} />
    ${children}
  </section>`;
}
