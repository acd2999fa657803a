/** The administrators' page: finding people, freeing their seats, resetting passwords and removing them. */

import { html, useEffect, useState } from "../../vendor/bundle.js";
import { post, remove } from "../api.js";
import { confirmed, Dialog } from "../dialog.js";
import { titleOf, useGames } from "../games/catalogue.js";
import { useGet, Waiting } from "../loading.js";
import { useTitle } from "../router.js";
import { me } from "../session.js";
import { toast } from "../toast.js";
import { ago } from "../words.js";
import { Secret } from "./forms.js";
import { profilePath } from "./menu.js";

/** @typedef {{id: number, name: string, guest: boolean, admin: boolean, seen_at: number}} Person */

const [PAGE, TYPING_PAUSE] = [50, 200];

export function Admin() {
  useTitle("Administration");
  const [[typed, setTyped], [search, setSearch]] = [useState(""), useState("")];
  useEffect(() => {
    const timer = setTimeout(() => setSearch(typed), TYPING_PAUSE);
    return () => clearTimeout(timer);
  }, [typed]);
  if (me.value === undefined) return html`<${Waiting} />`;
  if (!me.value?.admin) return html`<${Waiting} error=${new Error("This page is for administrators.")} />`;
  return html`<div class="page people-page">
    <h1>Administration</h1>
    <input type="search" aria-label="Find people" placeholder="Find people by name" maxlength="100"
      onInput=${(/** @type {any} */ event) => setTyped(event.target.value)} />
    <section class="panel">
      <${People} key=${search} query=${`/api/users?search=${encodeURIComponent(search)}&limit=${PAGE + 1}`} />
    </section>
  </div>`;
}

/** @param {{query: string, before?: number}} props @returns {unknown} */
function People({ query, before }) {
  const { data, error } = useGet(before ? `${query}&before=${before}` : query);
  const [goesOn, setGoesOn] = useState(false);
  if (!data) return html`<${Waiting} error=${error} />`;
  /** @type {Person[]} */
  const people = data.users.slice(0, PAGE);
  if (!people.length) return html`<p class="empty">Nobody has such a name.</p>`;
  const more = goesOn
    ? html`<${People} query=${query} before=${people.at(-1)?.id} />`
    : html`<button type="button" onClick=${() => setGoesOn(true)}>Show more</button>`;
  return html`<ul class="people-rows">${people.map((person) => html`<${Row} key=${person.id} person=${person} />`)}</ul>
    ${data.users.length > PAGE && more}`;
}

/** @param {{person: Person}} props */
function Row({ person }) {
  const { name, guest, admin } = person;
  const path = `/api/users/${encodeURIComponent(name)}`;
  const [[password, setPassword], [isGone, setGone], [showsSeats, setShowsSeats]] = [
    useState(""),
    useState(false),
    useState(false),
  ];
  const reset = async () => {
    if (await confirmed(`Reset ${name}'s password?`, "All of their logins and tokens will end.", "Reset")) {
      setPassword((await post(`${path}/password`)).password);
    }
  };
  const erase = async () => {
    const text =
      "Their seats are freed, and their ratings, chat and open tables go. Finished games stay. This cannot be undone.";
    if (!(await confirmed(`Remove ${name}?`, text, "Remove"))) return;
    await remove(path);
    setGone(true);
    toast(`${name} has been removed.`);
  };
  if (isGone) return null;
  return html`<li>
    <div>
      <a href=${profilePath(name)}>${name}</a>
      <small class="faint">${admin ? "Administrator" : guest ? "Guest" : "Member"} · seen ${ago(person.seen_at)}</small>
    </div>
    <span class="row">
      <button type="button" aria-expanded=${showsSeats} onClick=${() => setShowsSeats(!showsSeats)}>Seats</button>
      ${!admin && !guest && html`<button type="button" onClick=${() => reset().catch(toast)}>Reset password</button>`}
      ${!admin && html`<button type="button" class="danger" onClick=${() => erase().catch(toast)}>Remove</button>`}
    </span>
    ${showsSeats && html`<${Seats} name=${name} path=${`${path}/seats`} />`}
    ${
      password &&
      html`<${Dialog} title=${`${name}'s new password`} onClose=${() => setPassword("")}>
        <${Secret} text=${password} />
        <p>Pass it on privately, and ask them to change it. It will not be shown again.</p>
      <//>`
    }
  </li>`;
}

/** @param {{name: string, path: string}} props */
function Seats({ name, path }) {
  useGames();
  const [vacated, setVacated] = useState(0);
  const { data, error } = useGet(path, [vacated]);
  const vacate = async (/** @type {string} */ table, /** @type {number} */ seat) => {
    if (
      !(await confirmed(
        `Vacate ${name}'s seat?`,
        "Anyone may then take it, and the game will not be rated.",
        "Vacate",
      ))
    )
      return;
    await remove(`/api/tables/${table}/seats/${seat}`);
    setVacated(vacated + 1);
  };
  return html`<div class="people-wide people-seats">
    ${!data && html`<${Waiting} error=${error} />`}
    ${data?.seats.length === 0 && html`<span class="faint">No seats in unfinished games.</span>`}
    ${data?.seats.map(
      (
        /** @type {{table: string, game: string, seat: number}} */ { table, game, seat },
      ) => html`<div class="row spread">
        <a href=${`/tables/${table}`}>${titleOf(game)}, seat ${seat + 1}</a>
        <button type="button" onClick=${() => vacate(table, seat).catch(toast)}>Vacate</button>
      </div>`,
    )}
  </div>`;
}
