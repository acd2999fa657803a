/** What a player can do besides moving, and what the table has to tell them. */

import { html, useState } from "../../vendor/bundle.js";
import { post, remove } from "../api.js";
import { Icon } from "../controls.js";
import { confirmed } from "../dialog.js";
import { navigate } from "../router.js";
import { toast } from "../toast.js";
import { counted, label, outcome, sitter, whoIs } from "../words.js";

/** @typedef {import("../types.js").Table} Table */
/** @typedef {import("../types.js").OfferKind} OfferKind */

const OFFERS = { undo: "asks to take back a move", draw: "offers a draw", rematch: "wants a rematch" };
const THIS_COMPUTER = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** @type {(table: Table, kind: OfferKind, seat: number) => Promise<unknown>} */
const offer = (table, kind, seat) => post(`/api/tables/${table.id}/offers`, { kind, seat }).catch(toast);

/** @param {Table} table */
const linkTo = (table) => `${location.origin}/tables/${table.id}`;

/** @param {Table} table */
export async function copyLink(table) {
  try {
    await navigator.clipboard.writeText(linkTo(table));
    toast("The link is copied.");
  } catch {
    // There is no clipboard without HTTPS.
    toast(`Copy this link: ${linkTo(table)}`);
  }
}

/** @param {{table: Table}} props */
function Offer({ table }) {
  if (!table.offer) return null;
  const { kind, seat, agreed } = table.offer;
  const voters = table.yours.filter((own) => table.result || !table.departed.includes(own));
  const answer = (/** @type {boolean} */ accept) =>
    post(`/api/tables/${table.id}/answers`, { kind, seat, accept }).catch(toast);
  const isAsked = voters.some((own) => !agreed.includes(own));
  return html`<div class="table-note" role="alert" data-urgent=${isAsked}>
    <p><b>${whoIs(table, seat)}</b> ${OFFERS[kind]}.</p>
    <div class="actions">
      ${isAsked && html`<button type="button" class="primary" onClick=${() => answer(true)}>Accept</button>`}
      ${voters.length > 0 && html`<button type="button" onClick=${() => answer(false)}>${isAsked ? "Decline" : "Withdraw"}</button>`}
    </div>
  </div>`;
}

/** @param {{table: Table}} props */
export function Notes({ table }) {
  const isLive = ["open", "playing"].includes(table.status);
  const free = isLive ? table.seats.filter((seat) => !sitter(seat)).length : 0;
  const [rematcher] = table.offer ? [] : table.may_offer.rematch;
  return html`<div class="table-notes">
    ${table.problem && html`<div class="table-note table-problem" role="alert"><p><b>Play has stopped.</b> ${table.problem}</p></div>`}
    ${
      free > 0 &&
      html`<div class="table-note">
        <p><b>Waiting for ${counted(free, "player")}.</b> Anyone with this link can take a seat.</p>
        <div class="joined">
          <input readonly aria-label="Invitation link" value=${linkTo(table)} onFocus=${(/** @type {any} */ event) => event.target.select()} />
          <button type="button" onClick=${() => copyLink(table)}>Copy</button>
        </div>
        ${
          THIS_COMPUTER.test(location.hostname) &&
          html`<small class="faint">It works only on this computer. For friends on your network, serve with${" "}
            <code>--host 0.0.0.0</code> and open the site by this computer's address.</small>`
        }
      </div>`
    }
    ${
      !isLive &&
      html`<div class="table-note table-result" role="status">
        <p><b>${outcome(table)}</b>${table.result?.reason && html`<span>${label(table.result.reason)}</span>`}</p>
        <div class="actions">
          ${rematcher !== undefined && html`<button type="button" class="primary" onClick=${() => offer(table, "rematch", rematcher)}>Rematch</button>`}
          ${table.rematch && html`<a class="button primary" href=${`/tables/${table.rematch}`}>Go to the rematch</a>`}
          <a class="button" href=${`/games/${table.game}`}>New table</a>
        </div>
      </div>`
    }
    <${Offer} table=${table} />
  </div>`;
}

/** @param {{table: Table, seat: number | null, onHint: (() => Promise<unknown>) | null}} props */
export function Actions({ table, seat, onHint }) {
  const [isThinking, setThinking] = useState(false);
  const path = `/api/tables/${table.id}`;
  const isPlaying = table.status === "playing" && seat !== null && !table.departed.includes(seat);
  /** One who holds several seats sees the next to move, and means to take back the one before. */
  const offerer = (/** @type {OfferKind} */ kind) => {
    const distance = (/** @type {number} */ own) =>
      ((seat ?? 0) - own - 1 + table.seats.length) % table.seats.length;
    return table.offer
      ? undefined
      : table.may_offer[kind].toSorted((one, other) => distance(one) - distance(other))[0];
  };
  const [undoer, drawer] = [offerer("undo"), offerer("draw")];
  const resign = async () => {
    const text = `You give up this game as ${table.seats[seat ?? 0].name}.`;
    if (await confirmed("Resign?", text, "Resign"))
      await post(`${path}/moves`, { seat, move: "resign" }).catch(toast);
  };
  const callOff = async () => {
    const isOpen = table.status === "open";
    if (
      !(await confirmed(
        "Call it off?",
        isOpen ? "The table is removed." : "The game ends with no result.",
        "Call off",
      ))
    )
      return;
    await remove(path).then(() => isOpen && navigate("/"), toast);
  };
  const hint = async () => {
    setThinking(true);
    await onHint?.().catch(toast);
    setThinking(false);
  };
  /** @type {(icon: string, text: string, onClick: () => unknown, isOff?: boolean) => unknown} */
  const button = (icon, text, onClick, isOff = false) =>
    html`<button type="button" key=${icon} disabled=${isOff} onClick=${onClick}><${Icon} name=${icon} />${text}</button>`;
  return html`<div class="actions table-actions">
    ${isPlaying && table.may_hint && button("hint", isThinking ? "Thinking" : "Hint", hint, isThinking || !onHint)}
    ${isPlaying && button("undo", "Undo", () => offer(table, "undo", undoer ?? 0), undoer === undefined)}
    ${table.may_offer.draw.length > 0 && button("draw", "Draw", () => offer(table, "draw", drawer ?? 0), drawer === undefined)}
    ${isPlaying && button("resign", "Resign", resign)}
    ${table.may_abort && table.status !== "imported" && button("cross", "Call off", callOff)}
  </div>`;
}
