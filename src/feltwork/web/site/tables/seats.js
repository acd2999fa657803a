/** Who sits where, with their clocks, and taking, leaving and filling seats. */

import { html } from "../../vendor/bundle.js";
import { post, remove } from "../api.js";
import { Icon, Select } from "../controls.js";
import { confirmed } from "../dialog.js";
import { RatingChange, useRatingChanges } from "../people/index.js";
import { comeIn, me } from "../session.js";
import { toast } from "../toast.js";
import { label, sitter } from "../words.js";
import { ClockFace } from "./clock.js";

/** @typedef {import("../types.js").Table} Table */

/** @type {(table: Table, seat: number) => string} */
function standing({ result, departed, to_play }, seat) {
  if (result) {
    const score = result.scores.some(Boolean) && `score ${+result.scores[seat].toFixed(2)}`;
    return [result.winners.includes(seat) && !result.tied && "won", score].filter(Boolean).join(" · ");
  }
  return departed.includes(seat) ? "out" : to_play.includes(seat) ? "to move" : "";
}

/** @param {{table: Table, seat: number, bots: string[]}} props */
function Choices({ table, seat, bots }) {
  const [path, user] = [`/api/tables/${table.id}/seats/${seat}`, me.value];
  const [isOpen, isOwn, isOwner] = [
    table.status === "open",
    table.yours.includes(seat),
    table.owner === user?.name,
  ];
  const { name } = table.seats[seat];
  if (!sitter(table.seats[seat])) {
    const sit = (/** @type {object} */ body) =>
      comeIn()
        .then(() => post(path, body))
        .catch(toast);
    const levels = [[null, "Bot…"], ...bots.map((bot) => [bot, label(bot.replace(":", " "))])];
    const maySeatBot = bots.length > 0 && (isOwner || (!isOpen && table.yours.length > 0));
    return html`<button type="button" class=${table.yours.length ? "" : "primary"} aria-label=${`Sit as ${name}`} onClick=${() => sit({})}>Sit</button>
      ${maySeatBot && html`<${Select} aria-label=${`Seat a bot as ${name}`} choices=${levels} value=${null} onPick=${(/** @type {string | null} */ bot) => bot && sit({ bot })} />`}`;
  }
  if (!(user?.admin || (isOpen && isOwner) || (isOwn && (isOpen || !table.rated)))) return null;
  const text = isOwn ? "Leave the seat" : "Free the seat";
  const leave = async () => {
    const warning = "The game goes on, and anyone may take the seat. Its clock keeps running.";
    if (isOpen || (await confirmed(`${text}?`, warning, text))) await remove(path).catch(toast);
  };
  return html`<button type="button" class="quiet square seat-leave" title=${text} aria-label=${`${text} of ${name}`} onClick=${leave}>
    <${Icon} name="cross" />
  </button>`;
}

/** @param {{table: Table, bots: string[]}} props */
export function Seats({ table, bots }) {
  const { seats, clocks, yours, result } = table;
  const changes = useRatingChanges([table])[table.id];
  const isLive = ["open", "playing"].includes(table.status);
  return html`<ol class="seats" aria-label="Seats">
    ${seats.map(({ name, user, bot }, seat) => {
      const hasWon = result?.winners.includes(seat) && !result.tied;
      const notes = [(isLive || user || bot) && name, yours.includes(seat) && "you", standing(table, seat)]
        .filter(Boolean)
        .join(" · ");
      const nobody = isLive ? "Free seat" : name;
      return html`<li key=${seat} data-due=${table.to_play.includes(seat)} data-free=${!user && !bot}>
        <${Icon} name=${hasWon ? "star" : user ? "person" : bot ? "bot" : "chair"} />
        <span class="seat-names">
          ${user ? html`<a href=${`/people/${encodeURIComponent(user)}`}>${user}</a>` : html`<b>${sitter(seats[seat]) ?? nobody}</b>`}
          <small>${notes}</small>
        </span>
        <${RatingChange} of=${changes?.[seat]} />
        ${isLive && html`<${Choices} table=${table} seat=${seat} bots=${bots} />`}
        ${clocks && table.status !== "open" && html`<${ClockFace} control=${clocks.control} clock=${clocks.seats[seat]} isOwn=${yours.includes(seat)} />`}
      </li>`;
    })}
  </ol>`;
}
