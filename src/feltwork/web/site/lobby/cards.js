/** Tables as cards, each with a picture of its position. */

import { html } from "../../vendor/bundle.js";
import { titleOf } from "../games/catalogue.js";
import { Miniature } from "../games/miniature.js";
import { ago, controlText, counted, isMyMove, listed, outcome, sitter } from "../words.js";

/** @typedef {import("../types.js").Table} Table */

/** @param {Table} table */
function standing(table) {
  const free = table.seats.filter((seat) => !sitter(seat)).length;
  if (!["open", "playing"].includes(table.status)) return outcome(table);
  if (isMyMove(table)) return "Your move";
  return free ? `${counted(free, "seat")} free` : `Round ${table.round + 1}`;
}

/** @param {{tables: Table[]}} props */
export function TableCards({ tables }) {
  return html`<div class="table-cards">
    ${tables.map((table) => {
      const people = [...new Set(table.seats.map(sitter))].filter((each) => each !== null);
      const facts = [
        table.rated && "Rated",
        table.private && "Private",
        table.clocks && controlText(table.clocks.control),
      ];
      return html`<a class="table-card" key=${table.id} href=${`/tables/${table.id}`} data-due=${isMyMove(table)}>
        <${Miniature} path=${`/api/tables/${table.id}?log=false`} version=${`${table.status} ${table.round}`} />
        <div>
          <h3>${titleOf(table.game)}</h3>
          <p>${listed(people) || "Nobody yet"}</p>
          <p class="faint">${[...facts, ago(table.finished_at ?? table.created_at)].filter(Boolean).join(" · ")}</p>
          <span class=${isMyMove(table) ? "badge strong" : "badge"}>${standing(table)}</span>
        </div>
      </a>`;
    })}
  </div>`;
}
