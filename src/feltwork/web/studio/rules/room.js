/** The Rules room: the source, the game in hand on the table, and the rules at work beside it. */

import { toast } from "../../site/toast.js";
import { counted } from "../../site/words.js";
import { Tabletop } from "../../table/index.js";
import { html, useEffect, useState } from "../../vendor/bundle.js";
import { address, ask, state } from "../bench.js";
import {
  hand,
  play,
  playing,
  problem,
  refresh,
  remembered,
  rest,
  retry,
  shown,
  slow,
  stamp,
  take,
  wishes,
} from "./game.js";
import { Notice, Place } from "./notices.js";
import { Panels } from "./panels.js";
import { Source } from "./source.js";
import { NoRules } from "./starting.js";
import { TopBar, Transport } from "./transport.js";

const layout = remembered("rules layout", { showsSource: true });

/** @param {string} path */
const imageUrl = (path) =>
  address(`/api/rules/images/${path.split(/[/\\]/).map(encodeURIComponent).join("/")}`, {
    // A printed face is no file, and may change with any.
    tag: state.peek()?.files[path] ?? `${state.peek()?.revision}`,
  });

/** Take a game that a playtest cites in hand. @param {string} citation A run's id, a slash and a number. */
export async function takeCited(citation) {
  take((await ask(`/api/playtests/${citation.replace(/[^\w/]/g, "")}`)).hand);
  wishes.value = { ...wishes.value, seat: "mover", seesAll: true };
}

function Trouble() {
  const [found, now, where] = [problem.value, shown.value, slow.value?.where];
  if (slow.value)
    return html`<p class="rules-notice" role="status" data-stage="slow">
      ${where?.thinking ? `The bot ${where.thinking}…` : where?.file ? html`The rules are still running, at <${Place} ...${where} />` : "The rules are still running…"}
    </p>`;
  if (!found) return null;
  const played = now?.played ?? 0;
  const [seat, text] = found.move ?? [];
  const later = hand.value.moves.length - played - 1;
  const kept = later > 0 ? `It and ${counted(later, "later move")} are` : "It is";
  return html`<${Notice} problem=${found}>
    ${
      text !== undefined &&
      html`<p class="faint">That is move ${played + 1}, “${text}” by ${now?.game?.seats[seat ?? 0] ?? `seat ${seat}`}. ${kept} tried
        again when you save the rules, unless you play on from here.</p>`
    }
    ${["stopped", "process", "studio"].includes(found.stage) && html`<button type="button" onClick=${retry}>Try again</button>`}
  <//>`;
}

function Table() {
  const { picture, isStale } = shown.value ?? {};
  if (!picture)
    return html`<p class="empty waiting">${problem.value ? "The table shows here once the game starts." : "Loading the rules…"}</p>`;
  const { view, look } = picture;
  const onMove = (/** @type {string} */ text) => play([view.seat ?? 0, text]);
  return html`<div class="rules-table" data-stale=${isStale}>
    <${Tabletop} ...${{ view, look, imageUrl }} onMove=${isStale || playing.value === "end" ? undefined : onMove} />
  </div>`;
}

function Stepper() {
  const [citation, setCitation] = useState(() => new URLSearchParams(location.hash.slice(1)).get("cited"));
  useEffect(() => {
    if (!citation) return;
    history.replaceState(null, "", "/");
    takeCited(citation)
      .catch(toast)
      .finally(() => setCitation(null));
  }, []);
  useEffect(() => void (citation || refresh()), [stamp.value, citation]);
  useEffect(() => rest, []);
  const { showsSource } = layout.value;
  return html`<div class="rules-room" data-source=${showsSource}>
    <${TopBar} showsSource=${showsSource} onSource=${() => (layout.value = { showsSource: !showsSource })} />
    ${showsSource && html`<${Source} />`}
    <section class="rules-play" aria-label="The game">
      <${Trouble} />
      <${Table} />
      <${Transport} />
    </section>
    <${Panels} />
  </div>`;
}

export const Room = () => (state.value?.has_rules ? html`<${Stepper} />` : html`<${NoRules} />`);
