/** The sandbox's scene as this tab sees it, and the requests that change it. */

import { toast } from "../../site/toast.js";
import { computed, signal } from "../../vendor/bundle.js";
import { ask, inTurn, SANDBOX, state } from "../bench.js";
import { ZONES } from "../canvas/index.js";

/** A value that a board's point can be given. @typedef {{name: string, value: unknown}} Offer */
/** @typedef {import("../canvas/types.js").Item & {zone?: string, owner?: string, sides?: string[], score?: number,
 *   to_play?: boolean, offered?: Offer[], typed?: string}} Thing */
/** @typedef {{kind: string, options: Record<string, unknown>, name: string}} Start */
/** @typedef {{number: number, text: string, rolled: string[]}} Entry */
/** @typedef {{items: Thing[], log: Entry[], notes: string[], caveats: string[], start: Start | null, problem?: string}} Scene */

export const scene = signal(/** @type {Scene | null} */ (null));
/** A player's id, or one of the viewers that studio/sandbox/showing.py names. */
export const viewer = signal("*players");
export const selected = signal(/** @type {string[]} */ ([]));

export const things = computed(() => new Map((scene.value?.items ?? []).map((item) => [item.id, item])));
export const zones = computed(() => [...things.value.values()].filter(({ kind }) => ZONES.includes(kind)));
export const players = computed(() => [...things.value.values()].filter(({ kind }) => kind === "player"));
/** It changes with whatever the scene is made from. */
export const stamp = computed(() => JSON.stringify(state.value?.files));

/** What the scene was made for, and a count that tells late answers from the latest. */
let [shownFor, asked] = ["", 0];
/** Each item's text. One that is as it was stays the same object, so the canvas does not draw it again. */
let texts = /** @type {Map<string, string>} */ (new Map());

/** @param {Scene} news */
function show(news) {
  const [old, oldTexts] = [things.peek(), texts];
  const rolls = new Map(news.log?.flatMap(({ number, rolled }) => rolled.map((id) => [id, `${number}`])));
  texts = new Map();
  const items = (news.items ?? []).map((item) => {
    // A die tumbles even when the same side comes up.
    if (rolls.has(item.id) && item.node) item.node.roll = rolls.get(item.id);
    texts.set(item.id, JSON.stringify(item));
    return (texts.get(item.id) === oldTexts.get(item.id) && old.get(item.id)) || item;
  });
  scene.value = { ...news, items, log: news.log ?? [], notes: news.notes ?? [] };
  // A deck stays in hand when its top card is shuffled away.
  const kept = selected.peek().map((id) => (texts.has(id) ? id : (old.get(id)?.zone ?? "")));
  selected.value = [...new Set(kept)].filter((id) => texts.has(id));
}

/** Fetch the scene, unless it is up to date. */
export async function refresh() {
  const wanted = stamp.peek() + viewer.peek();
  if (wanted === shownFor) return;
  const turn = ++asked;
  shownFor = wanted;
  const news = await ask(`/api/sandbox?${new URLSearchParams({ viewer: viewer.peek() })}`).then(
    (reply) => reply.scene,
    (error) => ({ problem: error.message, start: scene.peek()?.start ?? null }),
  );
  if (turn === asked) show(news);
}

/** A request whose reply brings the new scene. @param {string} route @param {object} body */
export const changeScene = (route, body) =>
  inTurn(async ({ files }) => {
    const [seen, eyes] = [{ [SANDBOX]: files[SANDBOX] ?? "" }, viewer.peek()];
    const reply = await ask(`/api/sandbox/${route}`, { ...body, seen, viewer: eyes });
    [shownFor, asked] = [JSON.stringify(reply.state.files) + eyes, asked + 1];
    show(reply.scene);
    return reply;
  });

/** It fails if the action is refused. @param {object} action */
export const attempt = (action) => changeScene("act", { action });
/** A refusal is told in a toast. @param {object} action */
export const act = (action) => attempt(action).catch(toast);

/** With its owner's name, unless it has that already. @param {Thing} thing */
export function fullName({ name, owner, parent }) {
  const holder = things.value.get(owner || parent);
  return holder?.kind === "player" && !name.includes(holder.name)
    ? `${holder.name}'s ${name.toLowerCase()}`
    : name;
}

/** @param {Thing[]} some @returns {[string, string][]} */
export const choicesOf = (some) => some.map((each) => [each.id, fullName(each)]);

/** Each player's first hand, or else first zone. @param {string} [but] */
export const hands = (but) =>
  players.value.flatMap((player) => {
    const own = zones.value.filter(({ owner, id }) => owner === player.id && id !== but);
    return own.find(({ kind }) => kind === "hand") ?? own[0] ?? [];
  });

/** That of the deck's owner, of whoever is looking, or of whoever is to play. @param {Thing} deck */
export function drawingHand(deck) {
  const takers = [deck.owner, viewer.value, players.value.find(({ to_play }) => to_play)?.id];
  const all = hands(deck.id);
  return takers.map((id) => all.find(({ owner }) => owner === id)).find(Boolean) ?? all[0];
}
