/** The table file as this tab has it: what is saved, under the edits that are on their way. */

import { toast } from "../../site/toast.js";
import { batch, computed, effect, signal } from "../../vendor/bundle.js";
import { address, ask, inTurn, state, TABLE_FILE } from "../bench.js";
import { centre, family } from "./kinds.js";

/** @import { Thing, Things } from "./kinds.js" */
/** As formats/tables/edits.py has them. @typedef {{op: string} & Record<string, any>} Edit */
/** `faces` has a tag for each. @typedef {{tag: string, name: string, things: Record<string, Thing>, faces: Record<string, string>}} Saved */

/** The last table that could be read. */
export const saved = signal(/** @type {Saved | null} */ (null));
export const problem = signal(/** @type {{message: string, line?: number, source?: string} | null} */ (null));
export const selected = signal(/** @type {string[]} */ ([]));
const pending = signal(/** @type {{label: string, edits: Edit[], isSent?: boolean}[]} */ ([]));

export const isByRules = computed(() => Boolean(state.value?.has_rules && !state.value.files[TABLE_FILE]));
export const isHeld = computed(() => isByRules.value || problem.value !== null || saved.value === null);

/** @param {any} holder @param {string[]} path @param {unknown} value @returns {any} */
function put(holder, [name, ...rest], value) {
  const copy = { ...holder, [name]: rest.length ? put(holder?.[name], rest, value) : value };
  if (copy[name] === null) delete copy[name];
  return copy;
}

/** What the server will make of an edit, near enough to show until it has. @param {Things} all @param {Edit} edit */
function foresee(all, { op, key, kind, values, path, value, into, at, point, to, other }) {
  const thing = all.get(op === "set" ? path[1] : key);
  if (op === "add") all.set(key, { kind, ...values });
  else if (!thing) return;
  else if (op === "set") all.set(path[1], put(thing, path.slice(2), value));
  else if (op === "remove") all.delete(key);
  else if (op === "move") {
    const [[x, y], [left, top]] = [centre(all, key), centre(all, into)];
    all.set(key, { ...thing, in: into, at: at ?? [x - left, y - top], point: point || undefined });
  } else if (op === "swap") {
    const old = new Map(all);
    all.clear();
    for (const each of old.keys()) {
      const now = each === key ? other : each === other ? key : each;
      all.set(now, /** @type {Thing} */ (old.get(now)));
    }
  } else if (op === "rename" && !all.has(to)) {
    const entries = [...all];
    all.clear();
    for (const [each, it] of entries)
      all.set(each === key ? to : each, it.in === key ? { ...it, in: to } : it);
  }
}

export const things = computed(() => {
  /** @type {Things} */
  const all = new Map(Object.entries(saved.value?.things ?? {}));
  for (const { edits } of pending.value) {
    const gone = family(
      all,
      edits.flatMap(({ op, key }) => (op === "remove" ? [key] : [])),
    );
    for (const each of edits) foresee(all, each);
    // What was moved out first stays.
    for (const key of gone) if (!edits.some((each) => each.op === "move")) all.delete(key);
  }
  return all;
});

/** Things that have not changed stay the same objects, and so are not drawn again. @param {any} table */
function adopt(table) {
  const old = things.peek();
  problem.value = table.problem ?? null;
  if (table.problem) return;
  for (const [key, thing] of Object.entries(table.things))
    if (JSON.stringify(thing) === JSON.stringify(old.get(key))) table.things[key] = old.get(key);
  saved.value = table;
}

/** Show some edits now, and save them as one step. It gives the reason if they are refused, or else "".
 * @param {string} label @param {Edit[]} edits @returns {Promise<string>} */
export async function edit(label, edits) {
  if (isHeld.value)
    return `Nothing can be changed ${isByRules.value ? "in this game" : `until ${TABLE_FILE} is mended`}.`;
  if (!edits.length) return "";
  const step = { label: label.slice(0, 200), edits, isSent: false };
  const last = pending.value.at(-1);
  // A key that is held down makes moves faster than they can be saved.
  const isMore = last && !last.isSent && last.label === step.label && label.startsWith("Nudge");
  if (isMore) last.edits = edits;
  pending.value = isMore ? [...pending.value] : [...pending.value, step];
  if (isMore) return "";
  const settle = (/** @type {any} */ table) =>
    batch(() => {
      if (table) adopt(table);
      pending.value = pending.value.filter((each) => each !== step);
    });
  try {
    await inTurn(async () => {
      step.isSent = true;
      // The tag is that of the table on the screen, which may be older than the state's.
      const seen = { [TABLE_FILE]: saved.value?.tag };
      const reply = await ask("/api/model/edit", { label: step.label, edits: step.edits, seen });
      settle(reply.table);
      return reply;
    });
    return "";
  } catch (error) {
    settle(null);
    return /** @type {Error} */ (error).message;
  }
}

/** As `edit`, where there is no field to complain beside. @param {string} label @param {Edit[]} edits */
export const act = (label, edits) =>
  edit(label, edits).then((reason) => void (reason && toast(new Error(reason))));

const tagOnDisk = computed(() => (state.value ? (state.value.files[TABLE_FILE] ?? "") : null));
let asked = 0;
effect(() => {
  const tag = tagOnDisk.value;
  const turn = ++asked;
  if (pending.value.length || tag === null || (tag === saved.peek()?.tag && !problem.peek())) return;
  const fail = (/** @type {Error} */ { message }) => ({ problem: { message } });
  ask("/api/model")
    .catch(fail)
    .then((table) => turn === asked && batch(() => adopt(table)));
});

const hashed = (/** @type {string} */ text) =>
  [...text].reduce((sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) | 0, 0);
const gameName = computed(() => saved.value?.name ?? "");
const pictureTags = computed(() => {
  const files = Object.entries(state.value?.files ?? {}).filter(([name]) =>
    /\.(png|jpe?g|webp|gif|[to]tf)$/i.test(name),
  );
  return hashed(files.join());
});
const faceTags = computed(() => JSON.stringify(saved.value?.faces ?? {}));

/** The canvas's `faceUrl` and `imageUrl`. They are new whenever a face or an image is. */
export const pictures = computed(() => {
  const [files, faces] = [`${pictureTags.value}`, JSON.parse(faceTags.value)];
  // Any face may be a card's back, and an automatic one bears the game's name.
  const backs = `${hashed(faceTags.value + gameName.value)}`;
  const tagOf = (/** @type {import("../canvas/types.js").Print} */ { face, back }) =>
    back === undefined ? (faces[face] ?? "") : backs;
  return {
    imageUrl: (/** @type {string} */ path) => address("/api/model/image", { path, files }),
    faceUrl: (/** @type {import("../canvas/types.js").Print} */ print) =>
      address("/api/model/face", { card: JSON.stringify(print), files, tag: tagOf(print) }),
  };
});
