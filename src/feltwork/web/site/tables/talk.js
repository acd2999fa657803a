/** The panel with the log, the chat, and the game's options and rules. */

import { Log } from "../../table/index.js";
import { html, useLayoutEffect, useRef, useState } from "../../vendor/bundle.js";
import { post } from "../api.js";
import { Chips } from "../controls.js";
import { Rules } from "../games/catalogue.js";
import { written } from "../games/options.js";
import { Waiting } from "../loading.js";
import { comeIn, me } from "../session.js";
import { toast } from "../toast.js";
import { label } from "../words.js";

/** @typedef {import("../types.js").Table} Table */
/** @typedef {import("../types.js").Remark} Remark */
/** @typedef {import("../types.js").Description} Description */

const LONGEST = 500;

/** @param {{table: Table, lines: Remark[]}} props */
function Chat({ table, lines }) {
  const list = useRef(/** @type {HTMLElement | null} */ (null));
  const [text, setText] = useState("");
  const old = list.current;
  const isAtEnd = !old || old.scrollHeight - old.scrollTop - old.clientHeight < 24;
  useLayoutEffect(() => {
    if (list.current && isAtEnd) list.current.scrollTop = list.current.scrollHeight;
  }, [lines]);
  const say = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (!text.trim()) return;
    setText("");
    try {
      await comeIn();
      await post(`/api/tables/${table.id}/chat`, { text });
    } catch (error) {
      toast(error);
      setText((typed) => typed || text);
    }
  };
  const isUnheard = table.status === "playing" && !table.yours.length;
  return html`<div class="chat" ref=${list} role="log" aria-label="Chat" tabindex="0">
      ${isUnheard && html`<p class="faint">The players see spectators' lines once the game is over.</p>`}
      ${lines.map(
        ({ number, name, seated, text }) => html`<p key=${number}>
          <b><bdi>${name}</bdi></b>${!seated && html` <small class="faint">watching</small>`} <bdi>${text}</bdi>
        </p>`,
      )}
    </div>
    <form class="joined" onSubmit=${say}>
      <input aria-label="Say something" placeholder="Say something" maxlength=${LONGEST} autocomplete="off" value=${text}
        onInput=${(/** @type {any} */ event) => setText(event.target.value)} />
      <button type="submit">Send</button>
    </form>`;
}

/** The options that differ from the game's usual ones, in words. @type {(table: Table, game?: Description) => string[]} */
export function unusualOptions({ options }, game) {
  return (game?.options ?? [])
    .filter(
      ({ name, default: usual }) =>
        name in options && JSON.stringify(options[name]) !== JSON.stringify(usual),
    )
    .map((option) => {
      const value = options[option.name];
      return `${label(option.name)}: ${typeof value === "boolean" ? (value ? "yes" : "no") : written(option, value)}`;
    });
}

/** @param {{table: Table, game?: Description, log: import("../../table/types.js").Entry[], chat: Remark[]}} props */
export function Talk({ table, game, log, chat }) {
  const [tab, setTab] = useState("log");
  const read = useRef(0);
  if (tab === "chat") read.current = chat.length;
  const unread = chat.slice(read.current).filter(({ name }) => name !== me.value?.name).length;
  const tabs = [
    ["log", "Log"],
    [
      "chat",
      html`Chat${unread > 0 && html` <span class="badge strong" aria-label=${`${unread} unread`}>${unread}</span>`}`,
    ],
    ["rules", "Rules"],
  ];
  return html`<section class="talk">
    <${Chips} label="Panel" look="tabs" choices=${tabs} value=${tab} onPick=${setTab} />
    ${tab === "log" && html`<${Log} entries=${log} />`}
    ${tab === "chat" && html`<${Chat} table=${table} lines=${chat} />`}
    ${tab === "rules" && html`<div class="talk-rules" tabindex="0">${game ? html`<${Rules} game=${game} />` : html`<${Waiting} />`}</div>`}
  </section>`;
}
