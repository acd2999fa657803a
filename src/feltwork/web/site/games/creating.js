/** The form that makes a table. */

import { html, useState } from "../../vendor/bundle.js";
import { post } from "../api.js";
import { Check, Select } from "../controls.js";
import { botLevel } from "../preferences.js";
import { navigate } from "../router.js";
import { comeIn, me } from "../session.js";
import { botName, label } from "../words.js";
import { Options } from "./options.js";
import { Timing } from "./timing.js";

/**
 * @param {object} props
 * @param {import("../types.js").Description} props.game
 * @param {Record<string, any>} props.options
 * @param {(name: string, value: unknown) => void} props.onOption
 * @param {string[]} props.seatNames
 * @param {string} [props.complaint] What the server has against the options.
 */
export function Creating({ game, options, onOption, seatNames, complaint }) {
  const [picked, setPicked] = useState(/** @type {Record<number, string>} */ ({ 0: "me" }));
  const [clock, setClock] = useState(/** @type {import("../types.js").Control | null} */ (null));
  const [[isPrivate, setPrivate], [isRated, setRated]] = [useState(false), useState(false)];
  const [[isBusy, setBusy], [refusal, setRefusal]] = [useState(false), useState("")];
  const seats = seatNames.map((_, seat) => picked[seat] ?? "open");
  const free = seats.filter((each) => each === "open").length;
  const bot = game.bots.includes(botLevel.value) ? botLevel.value : game.bots[0];
  const holders = [["me", "Me"], ["open", "Open"], ...game.bots.map((each) => [each, botName(each)])];
  const hasAccount = me.value?.guest === false;
  const mayRate =
    hasAccount && free > 0 && free >= seats.length - 1 && !seats.some((each) => game.bots.includes(each));

  const create = async (/** @type {string[]} */ seats, /** @type {boolean} */ rated) => {
    setBusy(true);
    try {
      await comeIn();
      const table = await post("/api/tables", {
        game: game.name,
        options,
        seats,
        clock,
        private: isPrivate,
        rated,
      });
      navigate(`/tables/${table.id}`);
    } catch (error) {
      setRefusal(/** @type {Error} */ (error).message.replace(/^clock\.\S+: /, "The clock: "));
      setBusy(false);
    }
  };
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    create(seats, isRated && mayRate);
  };
  const playBots = () =>
    create(
      seats.map((each) => (each === "open" ? bot : each)),
      false,
    );
  const seat = (/** @type {number} */ place, /** @type {string} */ holder) => {
    // To pick "Me" for another seat usually means to move there. Picking it again takes both.
    const moves = holder === "me" && Object.keys(picked).length === 1;
    setPicked({ ...(moves ? { 0: "open" } : picked), [place]: holder });
  };
  const setLevel = (/** @type {string} */ level) => {
    botLevel.value = level;
  };
  const isBlocked = isBusy || Boolean(complaint);
  return html`<form class="panel creating" aria-label="New table" onSubmit=${submit} onInput=${() => setRefusal("")}>
    ${
      game.options.length > 0 &&
      html`<section class="stack">
        <h2>Options</h2>
        <${Options} game=${game} values=${options} onChange=${onOption} complaint=${complaint} />
      </section>`
    }
    <section class="stack">
      <h2>Seats</h2>
      <div class="form-grid">
        ${seatNames.map(
          (name, place) => html`<label class="field" data-short="true" key=${place}>
            <span>${name}</span>
            <${Select} name=${`seat-${place}`} choices=${holders} value=${seats[place]} onPick=${(/** @type {string} */ holder) => seat(place, holder)} />
          </label>`,
        )}
      </div>
    </section>
    <section class="stack">
      <h2>Clock</h2>
      <${Timing} clock=${clock} onChange=${setClock} />
      <div>
        <${Check} checked=${isPrivate} onChange=${setPrivate}><b>Private</b> <span class="faint">Only for those who have the link</span><//>
        <${Check} checked=${isRated && mayRate} disabled=${!mayRate} onChange=${setRated}>
          <b>Rated</b> <span class="faint">${hasAccount ? "Needs a different person in each seat" : "Needs an account"}</span>
        <//>
      </div>
    </section>
    <footer class="row spread">
      ${refusal && html`<p class="complaint" role="alert">${refusal}</p>`}
      ${
        free > 0 &&
        bot &&
        html`<div class="joined">
          <button type="button" class="primary" disabled=${isBlocked} onClick=${playBots}>${free > 1 ? "Play bots" : "Play a bot"}</button>
          <${Select} aria-label="The bot's level" choices=${game.bots.map((each) => [each, label(each.replace(":", " "))])} value=${bot} onPick=${setLevel} />
        </div>`
      }
      <button type="submit" class="primary" disabled=${isBlocked}>${free ? "Create table" : "Start game"}</button>
    </footer>
  </form>`;
}
