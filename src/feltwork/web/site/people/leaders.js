/** The leaderboard of each game. */

import { html } from "../../vendor/bundle.js";
import { Chips } from "../controls.js";
import { titleOf, useGames } from "../games/catalogue.js";
import { useGet, Waiting } from "../loading.js";
import { address, navigate, useTitle } from "../router.js";
import { me } from "../session.js";
import { profilePath } from "./menu.js";
import { Rating } from "./rating.js";

/** @typedef {import("./rating.js").Rated & {name: string}} Leader */

export function Leaders() {
  useGames();
  useTitle("Ratings");
  const asked = address.value.searchParams.get("game");
  const first = useGet("/api/ratings");
  const picked = useGet(asked && `/api/ratings?game=${encodeURIComponent(asked)}`);
  const { data, error } = asked ? picked : first;
  const choices =
    first.data?.games.map((/** @type {{game: string}} */ { game }) => [game, titleOf(game)]) ?? [];
  const onPick = (/** @type {string} */ game) =>
    navigate(`/ratings?game=${encodeURIComponent(game)}`, { replace: true });
  return html`<div class="page people-page">
    <h1>Ratings</h1>
    ${choices.length > 0 && html`<${Chips} label="Game" choices=${choices} value=${asked ?? data?.game} onPick=${onPick} />`}
    <section class="panel">${data ? board(data.leaders) : html`<${Waiting} error=${error} />`}</section>
    <small class="faint">
      Everyone starts at 1500. A rating with a ? is provisional: it rests on fewer than ten games, and has no rank yet.
    </small>
  </div>`;
}

/** @param {Leader[]} leaders */
function board(leaders) {
  if (!leaders.length) {
    return html`<div class="empty">
      <p>Nobody has a rating yet. It takes a rated table, with an account in every seat.</p>
      <a href="/games">Choose a game</a>
    </div>`;
  }
  return html`<table class="listing people-leaders">
    <thead><tr><th>Rank</th><th>Name</th><th>Rating</th><th>Games</th></tr></thead>
    <tbody>
      ${leaders.map(
        (leader, place) => html`<tr key=${leader.name} aria-current=${leader.name === me.value?.name}>
          <td>${leader.provisional ? "–" : place + 1}</td>
          <td><a href=${profilePath(leader.name)}>${leader.name}</a></td>
          <td><${Rating} of=${leader} /></td>
          <td>${leader.games}</td>
        </tr>`,
      )}
    </tbody>
  </table>`;
}
