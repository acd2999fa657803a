/** A board on which one person plays every seat. Nothing is stored: each request carries all the moves. */

import { Log, Tabletop } from "../../table/index.js";
import { html, useEffect, useRef, useState } from "../../vendor/bundle.js";
import { post } from "../api.js";
import { Icon, Select } from "../controls.js";
import { Waiting } from "../loading.js";
import { isFlipped } from "../preferences.js";
import { toast } from "../toast.js";
import { gamePath, imagesOf } from "./catalogue.js";

/** @typedef {{seed: number, moves: [number, string][], seat: number | null}} Line */

const newSeed = () => Math.floor(Math.random() * 2 ** 53);

/** @param {{name: string, options: Record<string, any>}} props */
export function Trying({ name, options }) {
  const [shown, setShown] = useState(/** @type {{line: Line, reply: any} | null} */ (null));
  const [error, setError] = useState(/** @type {Error | null} */ (null));
  const latest = useRef(/** @type {Line | null} */ (null));
  const go = async (/** @type {Line} */ line) => {
    latest.current = line;
    const reply = await post(`${gamePath(name)}/positions`, { options, ...line });
    if (latest.current === line) setShown({ line, reply });
  };
  useEffect(() => void go({ seed: newSeed(), moves: [], seat: null }).catch(setError), []);
  if (!shown) return html`<${Waiting} error=${error} />`;

  const { line, reply } = shown;
  const { view, look, seats } = reply;
  const change = (/** @type {Partial<Line>} */ changes) => go({ ...line, ...changes }).catch(toast);
  const onMove = (/** @type {string} */ move) => go({ ...line, moves: [...line.moves, [reply.seat, move]] });
  const moves = view.prompt?.moves ?? [];
  const eyes = [
    [null, "Whoever is to move"],
    ...seats.map((/** @type {string} */ each, /** @type {number} */ seat) => [seat, each]),
  ];
  return html`<div class="trying">
    <div class="trying-table">
      <${Tabletop} view=${view} look=${look} onMove=${onMove} flipped=${isFlipped.value} imageUrl=${imagesOf(name, reply.options)} />
    </div>
    <aside class="panel">
      <div class="actions">
        <button type="button" disabled=${!line.moves.length} onClick=${() => change({ moves: line.moves.slice(0, -1) })}><${Icon} name="undo" />Back</button>
        <button type="button" disabled=${!moves.length} onClick=${() => onMove(moves[Math.floor(Math.random() * moves.length)]).catch(toast)}>Random move</button>
        <button type="button" onClick=${() => change({ seed: newSeed(), moves: [] })}>Start again</button>
      </div>
      <label class="field">
        <span>Seen by</span>
        <${Select} choices=${eyes} value=${line.seat} onPick=${(/** @type {number | null} */ seat) => change({ seat })} />
      </label>
      <${Log} entries=${view.log} />
    </aside>
  </div>`;
}
