/** The lobby: one's own games, everyone's tables, and the games to start. */

import { html, useState } from "../../vendor/bundle.js";
import { Chips, Select } from "../controls.js";
import { titleOf, useGames } from "../games/catalogue.js";
import { Shelf } from "../games/shelf.js";
import { Waiting } from "../loading.js";
import { address, navigate, useTitle } from "../router.js";
import { me } from "../session.js";
import { isMyMove } from "../words.js";
import { TableCards } from "./cards.js";
import { useTables } from "./listing.js";

const [PAGE, MOST_OWN] = [8, 200];

/** For each status: its heading, and what to say when there is no such table. */
const STATUSES = Object.entries({
  open: ["Open tables", "Nobody is waiting for players. Pick a game to start a table."],
  playing: ["In progress", "No game is being played."],
  over: ["Finished", "No game has finished."],
});

function OwnGames() {
  const { tables = [] } = useTables("mine=true&status=open&status=playing", MOST_OWN);
  const [count, setCount] = useState(PAGE);
  const due = tables.filter(isMyMove);
  useTitle(due.length ? `Your move (${due.length})` : "");
  if (!tables.length) return null;
  return html`<section class="stack" aria-label="Your games">
    <h2>Your games</h2>
    <${TableCards} tables=${[...due, ...tables.filter((table) => !isMyMove(table))].slice(0, count)} />
    ${tables.length > count && html`<button type="button" class="more" onClick=${() => setCount(MOST_OWN)}>Show all ${tables.length}</button>`}
  </section>`;
}

/** @param {{status: string, texts: string[], filters: URLSearchParams}} props */
function Tables({ status, texts: [heading, nothing], filters }) {
  const [count, setCount] = useState(filters.has("status") ? 3 * PAGE : PAGE / 2);
  const [game, rated, timed] = [filters.get("game"), filters.has("rated"), filters.has("timed")];
  const query = new URLSearchParams({ status, mine: String(filters.has("mine")), ...(game && { game }) });
  const fits = (/** @type {import("../types.js").Table} */ table) =>
    (table.rated || !rated) && (table.clocks !== null || !timed);
  const { tables, hasMore } = useTables(String(query), count, rated || timed ? fits : undefined);
  const isFiltered = game || rated || timed || filters.has("mine");
  return html`<section class="stack" aria-label=${heading}>
    <h3 class="faint">${heading}</h3>
    ${!tables && html`<${Waiting} />`}
    ${tables?.length === 0 && html`<p class="empty no-tables">${isFiltered ? "No table fits these filters." : nothing}</p>`}
    ${tables && tables.length > 0 && html`<${TableCards} tables=${tables} />`}
    ${hasMore && html`<button type="button" class="more" onClick=${() => setCount(count + PAGE)}>Show more</button>`}
  </section>`;
}

/** The filters are kept in the address, so that a list can be linked to. @param {{filters: URLSearchParams}} props */
function Filters({ filters }) {
  const setter = (/** @type {string} */ name) => (/** @type {string | null} */ value) => {
    const changed = new URLSearchParams(filters);
    if (value) changed.set(name, value);
    else changed.delete(name);
    navigate(changed.size ? `/?${changed}` : "/", { replace: true });
  };
  const games = [[null, "All games"], ...(useGames() ?? []).map(({ name }) => [name, titleOf(name)])];
  const statuses = [[null, "Any status"], ...STATUSES.map(([status, [heading]]) => [status, heading])];
  return html`<div class="row" role="search" aria-label="Filter the tables">
    <${Select} aria-label="Game" choices=${games} value=${filters.get("game")} onPick=${setter("game")} />
    <${Select} aria-label="Status" choices=${statuses} value=${filters.get("status")} onPick=${setter("status")} />
    ${[...(me.value ? ["Mine"] : []), "Rated", "Timed"].map((text) => {
      const name = text.toLowerCase();
      return html`<${Chips} key=${name} label=${text} choices=${[[true, text]]} value=${filters.has(name)}
        onPick=${() => setter(name)(filters.has(name) ? null : "1")} />`;
    })}
  </div>`;
}

export function Lobby() {
  const filters = address.value.searchParams;
  const shown = STATUSES.filter(([status]) => status === (filters.get("status") ?? status));
  return html`<div class="page lobby">
    <h1 class="unseen">Lobby</h1>
    <div class="lobby-tables">
      ${me.value && html`<${OwnGames} />`}
      <section class="stack" aria-label="Tables">
        <div class="row spread"><h2>Tables</h2><${Filters} filters=${filters} /></div>
        ${shown.map(([status, texts]) => html`<${Tables} key=${`${status} ${filters}`} ...${{ status, texts, filters }} />`)}
      </section>
    </div>
    <${Shelf} isBrief=${true} />
  </div>`;
}
