/** A table's page: the game, and around it the seats, clocks, offers and talk. */

import { Tabletop } from "../../table/index.js";
import { html, useEffect, useMemo, useRef, useState } from "../../vendor/bundle.js";
import { post } from "../api.js";
import { Chips, Icon } from "../controls.js";
import { gamePath, imagesOf, titleOf, useGames, wrappedBy } from "../games/catalogue.js";
import { useGet, Waiting } from "../loading.js";
import { Playback, RecordLinks } from "../playback/index.js";
import { confirmsMoves, isFlipped } from "../preferences.js";
import { navigate, useTitle } from "../router.js";
import { controlText, isMyMove, sitter } from "../words.js";
import { Actions, copyLink, Notes } from "./actions.js";
import { useTable } from "./following.js";
import { Seats } from "./seats.js";
import { sound } from "./sounds.js";
import { Talk, unusualOptions } from "./talk.js";

/** @typedef {import("../types.js").Table} Table */

/** Sounds, and going on to a rematch. Both answer changes, never how the table was found. @param {Table} table */
function useEvents(table) {
  const last = useRef(table);
  useEffect(() => {
    const old = last.current;
    last.current = table;
    if (table.rematch && !old.rematch && table.yours.length) navigate(`/tables/${table.rematch}`);
    else if (table.result && !old.result) sound("over");
    else if (isMyMove(table) && !isMyMove(old)) sound("turn");
    else if (table.round !== old.round) sound("move");
  }, [table]);
}

/** @param {{table: Table, game?: import("../types.js").Description}} props */
function Heading({ table, game }) {
  const isWatching = table.status === "playing" && !table.yours.length;
  const facts = [
    isWatching && "Watching",
    table.rated && "Rated",
    table.private && "Private",
    controlText(table.clocks?.control),
  ];
  const text = [...facts, ...unusualOptions(table, game)].filter(Boolean).join(" · ");
  const flip = () => {
    isFlipped.value = !isFlipped.value;
  };
  return html`<header class="table-head">
    <div>
      <h1><a href=${`/games/${table.game}`}>${titleOf(table.game)}</a></h1>
      <p class="faint" title=${text}>${text}</p>
    </div>
    <button type="button" class="quiet square" title="Flip the board" aria-label="Flip the board" aria-pressed=${isFlipped.value} onClick=${flip}><${Icon} name="flip" /></button>
    <button type="button" class="quiet square" title="Copy the link" aria-label="Copy the link" onClick=${() => copyLink(table)}><${Icon} name="link" /></button>
  </header>`;
}

/** @param {{name: string, onReady: () => void}} props */
const HandOver = ({ name, onReady }) =>
  html`<div class="hand-over">
    <h2>Pass the device to ${name}</h2>
    <p class="faint">The table is covered, so that nobody sees another's secrets.</p>
    <button type="button" class="primary" onClick=${onReady}>Show ${name}'s view</button>
  </div>`;

/** @param {ReturnType<typeof useTable> & {live: import("./following.js").Live, eyes: number | "own", onEyes: (eyes: number | "own") => void}} props */
function Room({ live, chat, move, eyes, onEyes }) {
  const { table, seat, position } = live;
  useGames();
  const { data: game } = useGet(gamePath(table.game, wrappedBy(table.game, table.options)));
  const [past, setPast] = useState(
    /** @type {(import("../types.js").Picture & {hint?: string}) | null} */ (null),
  );
  const [uncovered, setUncovered] = useState(/** @type {number | null} */ (null));
  const [hint, setHint] = useState({ at: "", move: "" });
  const [here, isPlaying] = [`${seat} ${position}`, table.status === "playing"];
  const holdsSeveral = isPlaying && table.yours.length > 1;
  const isCovered = holdsSeveral && table.hides_things && seat !== null && seat !== uncovered;
  const mayMove = isPlaying && position !== null && !past && !isCovered;
  const { view: whole, look } = past ?? live;
  // Nobody is to play until the seats are full.
  const view = useMemo(
    () => (whole && table.status === "open" ? { ...whole, to_play: [], prompt: null } : whole),
    [whole, table.status],
  );
  useTitle(`${isMyMove(table) ? "● Your move · " : ""}${titleOf(table.game)}`);
  useEvents(table);

  const askHint = async () =>
    setHint({ at: here, ...(await post(`/api/tables/${table.id}/hints`, { seat })) });
  const uncover = () => {
    // An earlier round may be on show, through the last seat's eyes.
    setPast(null);
    setUncovered(seat);
  };
  const surface = () => {
    if (isCovered) return html`<${HandOver} name=${table.seats[seat].name} onReady=${uncover} />`;
    if (!view || !look) return html`<p class="empty">This position cannot be shown.</p>`;
    return html`<${Tabletop} view=${view} look=${look} onMove=${mayMove ? move : undefined}
      confirm=${confirmsMoves.value} flipped=${isFlipped.value} hint=${mayMove && hint.at === here ? hint.move : (past?.hint ?? null)}
      names=${table.seats.map(sitter)} imageUrl=${imagesOf(table.game, table.options)} />`;
  };
  const ownSeats = [["own", "To move"], ...table.yours.map((own) => [own, table.seats[own].name])];
  const hasFreeSeat = !table.finished_at && table.seats.some((each) => !sitter(each));
  // Two players and a board have too little to fill a column beside it.
  const isDuel =
    view?.players.length === 2 && look?.trays.length === 0 && Object.keys(look.boards).length === 1;
  return html`<div class="room" data-duel=${isDuel} data-seat=${seat} data-seats=${hasFreeSeat ? "free" : table.clocks && isPlaying ? "timed" : "plain"}>
    <div class="room-table">${surface()}</div>
    <aside class="room-side">
      <${Heading} table=${table} game=${game} />
      <${Seats} table=${table} bots=${game?.bots ?? []} />
      <${Notes} table=${table} />
      ${holdsSeveral && html`<${Chips} label="Whose view" choices=${ownSeats} value=${eyes} onPick=${onEyes} />`}
      <${Actions} table=${table} seat=${seat} onHint=${mayMove && view?.prompt ? askHint : null} />
      ${table.status !== "open" && !isCovered && html`<div class="room-playback"><${Playback} table=${table} seat=${seat} onShow=${setPast} /></div>`}
      <${Talk} table=${table} game=${game} log=${(!isCovered && view?.log) || []} chat=${chat} />
      ${table.status !== "open" && html`<div class="room-records"><${RecordLinks} table=${table} /></div>`}
    </aside>
  </div>`;
}

/** @param {{id: string}} props */
export function TablePage({ id }) {
  const [eyes, setEyes] = useState(/** @type {number | "own"} */ ("own"));
  const followed = useTable(id, eyes);
  const yours = followed.live?.table.yours;
  useEffect(() => {
    if (eyes !== "own" && !(yours && yours.length > 1 && yours.includes(eyes))) setEyes("own");
  }, [yours]);
  if (followed.error || !followed.live) return html`<${Waiting} error=${followed.error} />`;
  return html`<${Room} ...${followed} eyes=${eyes} onEyes=${setEyes} />`;
}
