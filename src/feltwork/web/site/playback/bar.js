/** The bar that steps through a game's rounds, from any view that the visitor may have. */

import { html, useEffect, useLayoutEffect, useState } from "../../vendor/bundle.js";
import { post } from "../api.js";
import { address } from "../router.js";
import { toast } from "../toast.js";
import { Chances } from "./chances.js";
import { isFinished, seatNames, usePicture } from "./rounds.js";

/** In milliseconds: how long autoplay rests on a round, and how long before the address follows a step. */
const [BEAT, SETTLING] = [900, 250];

const ICONS = {
  first: "M5 5h2.5v14H5zM19 5v14l-10-7z",
  back: "M15.5 4.5l1.8 1.8-5.7 5.7 5.7 5.7-1.8 1.8L8 12z",
  play: "M8 5v14l11-7z",
  pause: "M7 5h3.5v14H7zM13.5 5H17v14h-3.5z",
  forward: "M8.5 4.5L6.7 6.3l5.7 5.7-5.7 5.7 1.8 1.8L16 12z",
  last: "M19 5h-2.5v14H19zM5 5v14l10-7z",
};

/** @param {{icon: keyof typeof ICONS, label: string, isOff: boolean, onClick: () => void, isCalling?: boolean}} props */
function Step({ icon, label, isOff, onClick, isCalling }) {
  // A button that is disabled would lose the keyboard's focus at either end of the game.
  return html`<button type="button" class=${isCalling ? "primary" : ""} title=${label} aria-label=${label}
    aria-disabled=${isOff} onClick=${() => isOff || onClick()}>
    <svg viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[icon]} /></svg>
  </button>`;
}

function roundInAddress() {
  const text = new URLSearchParams(location.hash.slice(1)).get("round") ?? "";
  return /^\d{1,9}$/.test(text) ? Number(text) : null;
}

/** @param {number | null} round */
function useRoundInAddress(round) {
  useEffect(() => {
    const page = location.pathname;
    const timer = setTimeout(() => {
      if (location.pathname !== page || roundInAddress() === round) return;
      history.replaceState(null, "", `${page}${location.search}${round === null ? "" : `#round=${round}`}`);
    }, SETTLING);
    return () => clearTimeout(timer);
  }, [round]);
}

/** @param {Record<string, () => void>} actions By key. */
function useKeys(actions) {
  useLayoutEffect(() => {
    const press = (/** @type {KeyboardEvent} */ event) => {
      const isTaken =
        event.target instanceof Element &&
        event.target.closest("input, textarea, select, dialog, [role=tab]");
      const isModified = event.ctrlKey || event.metaKey || event.altKey || event.shiftKey;
      if (event.defaultPrevented || isTaken || isModified || !Object.hasOwn(actions, event.key)) return;
      event.preventDefault();
      actions[event.key]();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}

/** The views that may be chosen, as values for the API and their names.
 * @type {(table: any) => [string, string][]} */
function viewsOf(table) {
  if (!isFinished(table)) return [];
  /** @type {[string, string][]} */
  const seats = seatNames(table).map((name, seat) => [String(seat), name]);
  return [...seats, ["none", "A spectator"], ["all", "Everything shown"]];
}

/**
 * @param {object} props
 * @param {any} props.table Its summary.
 * @param {number | null} props.seat Whose view the page shows live.
 * @param {(shown: (import("./rounds.js").Picture & {hint?: string}) | null) => void} props.onShow Null is the live position.
 */
export function Playback({ table, seat, onShow }) {
  const [asked, setAsked] = useState(roundInAddress);
  const [chosen, setChosen] = useState(/** @type {string | null} */ (null));
  const [first, setFirst] = useState(0);
  const [isPlaying, setPlaying] = useState(false);
  const [hint, setHint] = useState(/** @type {{path: string, move?: string} | null} */ (null));

  const [last, isOver, own] = [table.round, isFinished(table), String(seat ?? "none")];
  const round = asked !== null && asked < last ? Math.max(asked, first) : null;
  const eyes = (isOver && (chosen ?? (seat === null && table.hides_things && "all"))) || own;
  const pathOf = (/** @type {string} */ whose) =>
    `/api/tables/${table.id}/rounds/${round ?? "last"}?seat=${whose}`;
  const path = table.status === "open" || (round === null && eyes === own) ? null : pathOf(eyes);
  // An undo may rewrite rounds that have been fetched.
  const outcome = usePicture(path, `${table.id} ${table.status} ${last}`);
  const [picture, now] = [outcome?.picture, round ?? last];
  const hinted = hint?.path === outcome?.path ? hint?.move : undefined;

  /** @param {number} number */
  const go = (number) => setAsked(number >= last ? null : Math.max(first, number));
  /** @param {number} number */
  const jump = (number) => {
    setPlaying(false);
    go(number);
  };

  useEffect(() => setAsked(roundInAddress()), [address.value, table.id]);
  useEffect(() => void (round === null && setAsked(null)), [last]);
  useRoundInAddress(round);
  useKeys({
    ArrowLeft: () => jump(now - 1),
    ArrowRight: () => jump(now + 1),
    Home: () => jump(first),
    End: () => jump(last),
  });
  useEffect(() => {
    if (!outcome?.error) return onShow(picture ? { ...picture, hint: hinted } : null);
    toast(outcome.error);
    setPlaying(false);
  }, [picture, outcome?.error, hinted]);
  useEffect(() => {
    // A game that began from a scenario has no earlier round than that.
    if (picture && outcome?.path === path && round !== null && picture.view.round > round)
      setFirst(picture.view.round);
    if (round === null) setPlaying(false);
    if (!isPlaying || round === null || outcome?.path !== path) return;
    const timer = setTimeout(() => go(now + 1), BEAT);
    return () => clearTimeout(timer);
  }, [isPlaying, path, outcome]);

  function autoplay() {
    if (round === null) go(first);
    setPlaying(!isPlaying);
  }

  async function askForHint() {
    const waiting = picture?.view.to_play ?? [];
    const mover = waiting.find((each) => String(each) === eyes) ?? waiting[0];
    // Only the view of the seat that is to move has moves to point at.
    const wish = { path: pathOf(String(mover)) };
    setPlaying(false);
    setChosen(String(mover));
    setHint(wish);
    try {
      const { move } = await post(`/api/tables/${table.id}/hints`, { seat: mover, round });
      setHint((old) => (old === wish ? { ...wish, move } : old));
    } catch (error) {
      setHint((old) => (old === wish ? null : old));
      toast(error);
    }
  }

  if (table.status === "open") return null;
  const [isAtStart, isAtEnd, views] = [now <= first, round === null, viewsOf(table)];
  const isThinking = hint?.path === path && !hint?.move;
  const words = `Round ${now} of ${last}`;
  return html`<section class="playback" aria-label="Playback" data-over=${isOver}>
    ${table.facts?.note && html`<p class="playback-note">${table.facts.note}</p>`}
    <div class="playback-steps">
      <${Step} icon="first" label="First round" isOff=${isAtStart} onClick=${() => jump(first)} />
      <${Step} icon="back" label="Previous round" isOff=${isAtStart} onClick=${() => jump(now - 1)} />
      <${Step} icon=${isPlaying ? "pause" : "play"} label=${isPlaying ? "Pause" : "Play through"}
        isOff=${last <= first} onClick=${autoplay} />
      <${Step} icon="forward" label="Next round" isOff=${isAtEnd} onClick=${() => jump(now + 1)} />
      <${Step} icon="last" label=${isOver ? "Last round" : "Back to the game"} isOff=${isAtEnd}
        isCalling=${!isOver && !isAtEnd} onClick=${() => jump(last)} />
    </div>
    <div class="playback-track">
      <input type="range" aria-label="Round" aria-valuetext=${words} min=${first} max=${last} value=${now}
        disabled=${last <= first} onInput=${(/** @type {any} */ event) => jump(Number(event.currentTarget.value))} />
      <span title=${words}>${now} / ${last}</span>
    </div>
    ${
      isOver &&
      html`<div class="playback-view">
        <select aria-label="Whose view" title="Whose view" value=${eyes}
          onChange=${(/** @type {any} */ event) => setChosen(event.currentTarget.value)}>
          ${views.map(([value, name]) => html`<option key=${value} value=${value}>${name}</option>`)}
        </select>
        <button type="button" onClick=${askForHint} title="What a bot would have played here"
          disabled=${isAtEnd || isThinking || !picture?.view.to_play.length}>${isThinking ? "Thinking…" : "Hint"}</button>
      </div>
      ${hinted && html`<p class="playback-hint" role="status">A bot would play <strong>${hinted}</strong>.</p>`}
      ${last > first && html`<${Chances} key=${table.id} table=${table} round=${now} first=${first} onPick=${jump} />`}`
    }
  </section>`;
}
