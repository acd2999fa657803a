/** The game in hand: its moves live in this tab, and the server replays them on the rules as they stand. */

import { batch, computed, effect, signal } from "../../vendor/bundle.js";
import { ask, state } from "../bench.js";

/** @typedef {[seat: number, text: string]} Move */
/** @typedef {{options: Record<string, any>, scenario: string | object | null}} Start */
/** @typedef {Start & {seed: string, moves: Move[], step: number}} Hand */
/** @typedef {{stage: string, file: string, line: number, text: string, move?: Move}} Problem */
/** @typedef {{name: string, file: string, line: number, variables: [string, string][]}} Call */
/** @typedef {{name: string, wraps: string | null, options: import("../../site/types.js").Option[], bots: string[],
 *   seats: string[], files: string[]}} Description */
/** @typedef {{view: import("../../table/types.js").View, look: import("../../table/types.js").Look, calls: Call[],
 *   trace: {kind: string, text: string}[]}} Picture */
/** `isStale` says that the picture is that of earlier rules.
 * @typedef {{game: Description | null, played: number, step: number, picture: Picture | null, isStale: boolean,
 *   prints: [number, string][]}} Shown */
/** @typedef {{file: string, line: number, thinking: string, played: number, prints: [number, string][]}} Whereabouts */

/** In milliseconds: when a request counts as slow, and the pause in which a bot's move can be seen. */
const [SLOW, PACE] = [1200, 300];
const MOST_PACED = 8;
const READ = /\.(toml|py|csv|tsv|txt|xlsx|xls|ods)$/i;

export const newSeed = () => String(Math.floor(Math.random() * 1e9));

/** A signal that outlives a reload. @type {<T extends object>(key: string, first: T) => import("../../vendor/bundle.js").Signal<T>} */
export function remembered(key, first) {
  const kept = signal({ ...first, ...JSON.parse(sessionStorage.getItem(key) ?? "{}") });
  effect(() => {
    try {
      sessionStorage.setItem(key, JSON.stringify(kept.value));
    } catch {
      // With the storage full, it lasts until the page is reloaded.
    }
  });
  return kept;
}

export const hand = remembered(
  "hand",
  /** @type {Hand} */ ({ seed: newSeed(), options: {}, scenario: null, moves: [], step: 0 }),
);
export const wishes = remembered("stepper", {
  seat: /** @type {number | "mover" | null} */ (0),
  seesAll: false,
  bot: "random",
  answers: true,
});
export const shown = signal(/** @type {Shown | null} */ (null));
export const problem = signal(/** @type {Problem | null} */ (null));
/** Until when the bots play on, if they do. */
export const playing = signal(/** @type {"mine" | "end" | null} */ (null));
/** Set while a request is slow. `where` is null if the rules cannot say. */
export const slow = signal(/** @type {{where: Whereabouts | null} | null} */ (null));
/** A line that the designer has asked to see. */
export const sought = signal(/** @type {{file: string, line: number} | null} */ (null));

/** It changes with any file that the rules may read, and with this scenario. @param {Start["scenario"]} scenario */
export const stampOf = (scenario) =>
  JSON.stringify(
    Object.entries(state.value?.files ?? {}).filter(
      ([name]) => name === scenario || (READ.test(name) && !/^(scenarios\/|\.)/.test(name)),
    ),
  );
export const stamp = computed(() => stampOf(hand.value.scenario));

/** What is known of the moves on these rules: so many hold, and the next meets `halt`, so it is not sent again. */
let known = { stamp: "", played: -1, halt: /** @type {Problem | null} */ (null) };
/** @type {{stamp: string, done: Promise<any>} | null} */
let flight = null;
let isOvertaken = false;

/** Show the game in hand, after any moves by bots. Gives the reply, unless something has overtaken it.
 * @param {object} [bots] @returns {Promise<any>} */
export function refresh(bots) {
  if (flight?.stamp === stamp.peek()) {
    isOvertaken = true;
    return flight.done.then(() => null);
  }
  if (known.stamp !== stamp.peek()) known = { stamp: stamp.peek(), played: -1, halt: null };
  const [sent, { seat, seesAll }] = [hand.peek(), wishes.peek()];
  const moves = known.halt ? sent.moves.slice(0, Math.max(0, known.played)) : sent.moves;
  const step = bots ? (shown.peek()?.step ?? 0) : sent.step;
  const request = ask("/api/rules/show", {
    hand: { ...sent, moves, step },
    viewer: { seat, sees_all: seesAll },
    bots,
  });
  const done = request
    .catch((error) => ({ error }))
    .then((reply) => {
      if (flight?.done !== done) return null;
      flight = slow.value = null;
      if (known.stamp !== stamp.peek()) return refresh().then(() => null);
      if (reply.error?.error === "fault") return end("process", reply.error.message);
      if (reply.error) return fail({ stage: "studio", file: "", line: 0, text: reply.error.message });
      if (hand.peek() !== sent) return refresh().then(() => null);
      batch(() => adopt(reply, step));
      return isOvertaken ? refresh().then(() => reply) : reply;
    });
  [flight, isOvertaken, slow.value] = [{ stamp: known.stamp, done }, false, null];
  setTimeout(() => watch(done), SLOW);
  return done;
}

/** @type {(reply: any, from: number) => void} */
function adopt(reply, from) {
  const { added, game, picture, played, step, prints } = reply;
  if (added.length) {
    const moves = [...hand.peek().moves.slice(0, from), ...added];
    hand.value = { ...hand.peek(), moves, step: moves.length };
    known.halt = null;
  }
  known.played = picture ? played : -1;
  if (reply.problem?.move) known.halt = reply.problem;
  problem.value = reply.problem ?? known.halt;
  const before = shown.peek();
  shown.value = picture
    ? { game, picture, played, step, prints, isStale: false }
    : { played, step, picture: null, ...before, game: game ?? before?.game ?? null, prints, isStale: true };
}

/** The process is gone, so go back to the last position that is known to be safe. @param {Problem} found */
function fail(found) {
  const canGoOn = known.played >= 0 && !known.halt && found.stage !== "studio";
  [problem.value, playing.value] = [found, null];
  if (canGoOn) known.halt = { ...found, move: hand.peek().moves[known.played] };
  else if (shown.value) shown.value = { ...shown.value, isStale: true };
  return canGoOn ? refresh().then(() => null) : null;
}

/** @param {Promise<any>} done */
async function watch(done) {
  if (flight?.done === done) slow.value ??= { where: null };
  while (flight?.done === done) {
    const { whereabouts } = await ask("/api/rules/whereabouts").catch(() => ({}));
    if (flight?.done === done) slow.value = { where: whereabouts ?? null };
    await pause(700);
  }
}

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** End the bots' play and, if the rules are not answering, their process. */
export function stop() {
  playing.value = null;
  if (slow.value) end("stopped", "The rules had not finished.");
}

/** End the process, unless it has died, and learn where it was. @type {(stage: string, text: string) => Promise<null>} */
async function end(stage, text) {
  const done = (stage === "stopped" ? ask("/api/rules/stop", {}) : ask("/api/rules/whereabouts"))
    .catch(() => ({}))
    .then((/** @type {{whereabouts?: Whereabouts | null}} */ { whereabouts: where }) => {
      if (flight?.done !== done) return null;
      flight = null;
      if (where?.thinking) return refresh().then(() => null);
      if (where) known.played = Math.min(where.played, hand.peek().moves.length);
      return fail({ stage, file: where?.file ?? "", line: where?.line ?? 0, text });
    });
  [flight, slow.value] = [{ stamp: known.stamp, done }, null];
  return done;
}

/** As the room is left. */
export function rest() {
  [playing.value, sought.value] = [null, null];
}

/** Try all the moves again, although the files are as they were. */
export function retry() {
  known.stamp = "";
  return refresh();
}

/** @param {number} step */
export function goTo(step) {
  playing.value = null;
  hand.value = { ...hand.value, step: Math.max(0, Math.min(step, shown.value?.played ?? 0)) };
  refresh();
}

/** Take another game in hand. @param {Hand} another */
export function take(another) {
  [hand.value, playing.value, known.stamp] = [another, null, ""];
}

/** @param {Start & {seed: string}} start */
export async function begin(start) {
  take({ ...start, moves: [], step: 0 });
  if (await refresh()) answer();
}

/** Make a move in the position on show. If it is the one that was made there, the later ones stand. @param {Move} move */
export async function play(move) {
  const [{ moves }, step] = [hand.value, shown.value?.step ?? 0];
  const isSame = step < (shown.value?.played ?? 0) && String(moves[step]) === String(move);
  if (!isSame) known = { ...known, played: step, halt: null };
  playing.value = null;
  hand.value = { ...hand.value, moves: isSame ? moves : [...moves.slice(0, step), move], step: step + 1 };
  if ((await refresh()) && !problem.value && !isSame) answer();
}

function answer() {
  if (wishes.value.answers && typeof wishes.value.seat === "number") playOn("mine");
}

/** @type {(most: number, spared: number | null) => Promise<any>} */
const bots = (most, spared) => refresh({ name: wishes.value.bot, most, spared, seed: Number(newSeed()) });

/** Forwards by one move: the one that was made, or else a bot's. */
export function stepOn() {
  const [{ step }, played] = [hand.value, shown.value?.played ?? 0];
  playing.value = null;
  return step < played ? goTo(step + 1) : bots(1, null);
}

let plays = 0;

/** @param {"mine" | "end"} until */
export async function playOn(until) {
  const [own, { seat }] = [++plays, wishes.value];
  const spared = until === "mine" && typeof seat === "number" ? seat : null;
  const isDue = () => shown.value?.picture?.view.to_play.some((each) => each !== spared);
  const isWanted = () => playing.value && plays === own;
  playing.value = until;
  for (let count = 0; isDue(); count++) {
    const isPaced = until === "mine" && count < MOST_PACED;
    if (isPaced) await pause(PACE);
    while (flight && isWanted()) await flight.done;
    const reply = isWanted() && (await bots(isPaced ? 1 : 1e6, spared));
    if (!reply?.added?.length || reply.problem) break;
  }
  if (plays === own) playing.value = null;
}
