/** The games to choose from: a few in the lobby, and all of them on their own page. */

import { html, useState } from "../../vendor/bundle.js";
import { Waiting } from "../loading.js";
import { useTitle } from "../router.js";
import { counted } from "../words.js";
import { gamePath, titleOf, useGames } from "./catalogue.js";
import { Miniature } from "./miniature.js";

/** @typedef {import("../types.js").Game} Game */

/** @param {{games: Game[], isBrief?: boolean}} props */
function Cards({ games, isBrief = false }) {
  return html`<div class="game-cards" data-brief=${isBrief}>
    ${games.map(
      ({
        name,
        title,
        summary,
        seats,
      }) => html`<a class="game-card" key=${name} href=${`/games/${name}`} title=${isBrief ? summary : null}>
        <${Miniature} path=${gamePath(name)} />
        <div>
          <h3>${title}</h3>
          ${!isBrief && html`<p>${summary}</p><span class="badge">${counted(seats, "seat")}</span>`}
        </div>
      </a>`,
    )}
  </div>`;
}

/** @type {(game: Game) => string} */
const groupOf = ({ own, base }) => (own ? "On this site" : base ? `Variants of ${titleOf(base)}` : "Games");

/** @param {{isBrief?: boolean}} props Briefly, variants appear only when they are searched for. */
export function Shelf({ isBrief = false }) {
  const games = useGames();
  const [search, setSearch] = useState("");
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const fits = (/** @type {string} */ text) => words.every((word) => text.toLowerCase().includes(word));
  const found = (games ?? [])
    .filter(({ name, title, summary }) => fits(`${name} ${title} ${summary}`))
    .sort((one, other) => Number(fits(other.title)) - Number(fits(one.title)));
  const plain = found.filter(({ own, base }) => own || !base);
  const groups = [...new Set([...plain, ...found].map(groupOf))];
  const body = () => {
    if (!games) return html`<${Waiting} />`;
    if (!found.length) return html`<p class="empty">No game fits “${search}”.</p>`;
    if (isBrief || words.length)
      return html`<${Cards} games=${words.length ? found : plain} isBrief=${isBrief} />`;
    return groups.map(
      (
        group,
        place,
      ) => html`${(place > 0 || group !== "Games") && html`<h2 class="shelf-group">${group}</h2>`}
        <${Cards} games=${found.filter((game) => groupOf(game) === group)} />`,
    );
  };
  return html`<section class="stack shelf" aria-label="Games">
    <div class="row spread">
      ${isBrief ? html`<h2>Start a game</h2>` : html`<h1>Games</h1>`}
      <input type="search" placeholder="Search" aria-label="Search the games" value=${search}
        onInput=${(/** @type {any} */ event) => setSearch(event.target.value)} />
    </div>
    ${body()}
    ${isBrief && games && html`<a href="/games">All ${games.length} games and variants</a>`}
  </section>`;
}

export function GamesPage() {
  useTitle("Games");
  return html`<div class="page"><${Shelf} /></div>`;
}
