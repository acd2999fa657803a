/** A person's page: their ratings, the games that they are playing, and those that they have played. */

import { html, useState } from "../../vendor/bundle.js";
import { titleOf, useGames } from "../games/catalogue.js";
import { useGet, Waiting } from "../loading.js";
import { TableCards } from "../lobby/cards.js";
import { useTitle } from "../router.js";
import { me } from "../session.js";
import { ago, counted, listed, outcome, sitter } from "../words.js";
import { loginPath } from "./menu.js";
import { Rating, RatingChange, useRatingChanges } from "./rating.js";

/** @typedef {import("../types.js").Table} Table */
/** @typedef {import("./rating.js").Rated & {game: string, trail: number[]}} GameRating */

const PAGE = 20;

/** @param {{name: string}} props */
export function Profile({ name }) {
  useGames();
  const { data: person, error } = useGet(`/api/people/${encodeURIComponent(name)}`);
  const theirs = `/api/tables?user=${encodeURIComponent(name)}`;
  const playing = useGet(`${theirs}&status=open&status=playing&limit=12`).data?.tables ?? [];
  useTitle(person?.name ?? name);
  if (!person) return html`<${Waiting} error=${error} />`;
  const since = new Date(person.created_at * 1000).toLocaleDateString("en-GB", {
    month: "long",
    year: "numeric",
  });
  const own = person.guest
    ? html`<a class="button primary" href=${loginPath(true)}>Sign up</a>`
    : html`<a class="button" href="/account">Password and tokens</a>`;
  return html`<div class="page people-page">
    <header class="people-head">
      <span class="people-initial" aria-hidden="true">${[...person.name][0].toUpperCase()}</span>
      <div>
        <h1>${person.name}</h1>
        <span class="faint">${person.admin ? "Administrator" : person.guest ? "Guest" : "Member"} · here since ${since}</span>
      </div>
      ${me.value?.name === person.name && own}
    </header>
    ${person.ratings.length > 0 && html`<section class="people-ratings" aria-label="Ratings">${person.ratings.map(ratingCard)}</section>`}
    ${playing.length > 0 && html`<section class="stack"><h2>Playing</h2><${TableCards} tables=${playing} /></section>`}
    <section class="panel stack">
      <h2>History</h2>
      <div><${History} name=${person.name} query=${`${theirs}&status=over&limit=${PAGE + 1}`} /></div>
    </section>
  </div>`;
}

/** @param {GameRating} rated */
function ratingCard(rated) {
  const { game, games, trail, provisional } = rated;
  const [low, high] = [Math.min(...trail), Math.max(...trail)];
  const points = trail.map(
    (each, at) => `${(100 * at) / (trail.length - 1)},${30 - (30 * (each - low)) / (high - low || 1)}`,
  );
  return html`<a class="panel" href=${`/ratings?game=${encodeURIComponent(game)}`}>
    <h3>${titleOf(game)}</h3>
    <${Rating} of=${rated} />
    <svg viewBox="0 0 100 30" preserveAspectRatio="none" role="img" aria-label=${`From ${trail[0]} to ${rated.rating}`}>
      <polyline points=${points.join(" ")} />
    </svg>
    <small class="faint">${counted(games, "game")}${provisional && " · provisional"}</small>
  </a>`;
}

/** One page of finished games, and then the next when it is asked for.
 * @param {{name: string, query: string, before?: number}} props @returns {unknown} */
function History({ name, query, before }) {
  const { data, error } = useGet(before ? `${query}&before=${before}` : query);
  /** @type {Table[]} */
  const tables = data?.tables.slice(0, PAGE) ?? [];
  const [changes, [goesOn, setGoesOn]] = [useRatingChanges(tables), useState(false)];
  if (!data) return html`<${Waiting} error=${error} />`;
  if (!tables.length) return html`<p class="empty">No finished games yet.</p>`;
  const more = goesOn
    ? html`<${History} name=${name} query=${query} before=${tables.at(-1)?.created_at} />`
    : html`<button type="button" onClick=${() => setGoesOn(true)}>Show older games</button>`;
  return html`<ul class="people-rows">
      ${tables.map((table) => {
        const others = new Set(
          table.seats.flatMap((seat) => (seat.user === name ? [] : (sitter(seat) ?? []))),
        );
        const seat = table.seats.findIndex(({ user }) => user === name);
        const verdict = verdictOf(table, name);
        return html`<li key=${table.id}>
          <span class=${verdict === "Won" ? "badge strong people-verdict" : "badge people-verdict"}>${verdict}</span>
          <div>
            <a href=${`/tables/${table.id}`}>${titleOf(table.game)}${others.size > 0 && ` with ${listed([...others])}`}</a>
            <small class="faint">${ago(table.finished_at ?? table.created_at)} · ${table.result?.reason || outcome(table)}</small>
          </div>
          <${RatingChange} of=${changes[table.id]?.[seat]} />
        </li>`;
      })}
    </ul>
    ${data.tables.length > PAGE && more}`;
}

/** @type {(table: Table, name: string) => string} */
function verdictOf({ seats, result }, name) {
  const own = seats.flatMap(({ user }, seat) => (user === name ? [seat] : []));
  if (!result || result.stalled) return "Ended";
  const firsts = own.filter((seat) => result.winners.includes(seat)).length;
  if (result.tied && (firsts || !result.winners.length)) return "Drew";
  return firsts === own.length ? "Won" : firsts ? "Played" : "Lost";
}
