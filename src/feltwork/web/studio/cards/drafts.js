/** A deck's faces as a tab holds them: what the table file says, and the edit that is not in it yet. */

import { batch, signal, useEffect, useRef, useState } from "../../vendor/bundle.js";
import { ask, inTurn, watchRefusal } from "../bench.js";
import { named } from "./places.js";

/** Lengths are millimetres. @typedef {{kind: string, x: number, y: number} & Record<string, any>} Element */
/** @typedef {{size: string | number[], elements?: Element[]} & Record<string, any>} Face */
/** @typedef {"front" | "back"} Side */
/** `columns` has a sample of each. A side with no key is automatic.
 * @typedef {{tag: string, cards: {name: string, row: number | null, copies: number}[], columns: [string, string][],
 *   faces: Record<Side, Face>, keys: Record<Side, string>, others: string[], sizes: Record<string, number[]>, colours: Record<string, string>}} Outline */
/** @typedef {{index: number, is_own: boolean, svg: string, problems: import("./places.js").Problem[]}} Drawn */
/** @typedef {ReturnType<typeof newDrafts>} Drafts */

const CHECKED_AT_ONCE = 60;
/** @type {Map<string, Drafts>} */
const held = new Map();

/** @param {import("./places.js").Source} source */
export function draftsOf(source) {
  const key = JSON.stringify(named(source));
  const drafts = held.get(key) ?? newDrafts(source);
  held.set(key, drafts);
  return drafts;
}

/** @param {import("./places.js").Source} source */
function newDrafts(source) {
  const [outline, failure] = [signal(/** @type {Outline | null} */ (null)), signal("")];
  const unsaved = signal(/** @type {Partial<Record<Side, Face>>} */ ({}));
  const refusal = signal(
    /** @type {{error?: string, message: string, side: Side, label: string} | null} */ (null),
  );
  watchRefusal(refusal, `the layout of ${source.title}`);
  const saving = signal(0);
  let [version, tag, latest] = [0, "", { side: "", label: "" }];

  /** Show a face without saving it, or with undefined, the saved one. @type {(side: Side, face: Face | undefined) => void} */
  function sketch(side, face) {
    unsaved.value = { ...unsaved.value, [side]: face };
  }

  async function load() {
    const mine = ++version;
    const found = await ask("/api/cards/outline", named(source)).catch((error) => error);
    if (mine !== version) return;
    failure.value = found instanceof Error ? found.message : "";
    if (failure.value) return;
    // A draft is checked against the face that it was made from, whatever else in the file has changed.
    const sides = /** @type {Side[]} */ (["front", "back"]).filter((side) => unsaved.value[side]);
    if (
      sides.every((side) => JSON.stringify(found.faces[side]) === JSON.stringify(outline.value?.faces[side]))
    )
      tag = found.tag;
    outline.value = found;
  }

  /** With null, the side becomes automatic again. @type {(side: Side, face: Face | null, label: string) => void} */
  function save(side, face, label) {
    const mine = { side, label };
    latest = mine;
    version++;
    saving.value++;
    sketch(side, face ?? undefined);
    inTurn(async () => {
      // A held key makes edits faster than they are saved.
      if (latest !== mine && latest.label === label && latest.side === side) return null;
      try {
        const reply = await ask("/api/cards/face", { deck: source.deck, side, face, label, tag });
        const was = /** @type {Outline} */ (outline.value);
        tag = reply.tag;
        batch(() => {
          refusal.value = null;
          if (face) outline.value = { ...was, faces: { ...was.faces, [side]: face } };
          if (unsaved.value[side] === face) sketch(side, undefined);
        });
        return reply;
      } catch (error) {
        const { error: cause, message } = /** @type {any} */ (error);
        refusal.value = { error: cause, message, side, label };
        return null;
      }
    }).finally(() => saving.value--);
  }

  /** @param {boolean} isKept */
  function settle(isKept) {
    const { side, label } = /** @type {NonNullable<typeof refusal.value>} */ (refusal.value);
    [tag, refusal.value] = [outline.value?.tag ?? "", null];
    if (isKept) save(side, unsaved.value[side] ?? null, label);
    else sketch(side, undefined);
  }

  /** @param {Side} side */
  const face = (side) => unsaved.value[side] ?? /** @type {Outline} */ (outline.value).faces[side];
  /** @type {(side: Side, face: Face, cards: number[], dpi: number) => Promise<Drawn[]>} */
  const draw = async (side, face, cards, dpi) =>
    (await ask("/api/cards/draw", { ...named(source), side, face, cards, dpi })).cards;
  return { outline, failure, refusal, saving, load, sketch, save, settle, face, draw };
}

/** As an image, in which no script could run. @param {string} svg */
export const pictureOf = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;

/** One card as the layout engine draws it. Requests do not overlap, and only the newest waits.
 * @type {(drafts: Drafts, side: Side, face: Face, card: number, stamp: string) => Drawn | null} */
export function useDrawn(drafts, side, face, card, stamp) {
  const [drawn, setDrawn] = useState(/** @type {Drawn | null} */ (null));
  const line = useRef({ last: /** @type {Promise<unknown>} */ (Promise.resolve()), count: 0 }).current;
  useEffect(() => {
    const mine = ++line.count;
    // A face that cannot be drawn is refused when it is saved, which says why.
    line.last = line.last.then(async () => {
      const found = mine === line.count && (await drafts.draw(side, face, [card], 250).catch(() => null));
      if (found) setDrawn(found[0] ?? null);
    });
  }, [JSON.stringify(face), card, stamp]);
  return drawn;
}

/** The problems of every card, found a few at a time once the face has been still for a moment.
 * @type {(drafts: Drafts, side: Side, face: Face, count: number, stamp: string) => {found: Drawn[], isDone: boolean}} */
export function useProblems(drafts, side, face, count, stamp) {
  const [outcome, setOutcome] = useState({ found: /** @type {Drawn[]} */ ([]), isDone: false });
  useEffect(() => {
    let isWanted = true;
    const timer = setTimeout(async () => {
      const found = /** @type {Drawn[]} */ ([]);
      for (let start = 0; isWanted && start < count; start += CHECKED_AT_ONCE) {
        const cards = Array.from(
          { length: Math.min(CHECKED_AT_ONCE, count - start) },
          (_, step) => start + step,
        );
        const drawn = await drafts.draw(side, face, cards, 0).catch(() => null);
        if (!drawn || !isWanted) return;
        found.push(...drawn.filter(({ problems }) => problems.length));
        setOutcome({ found: [...found], isDone: start + CHECKED_AT_ONCE >= count });
      }
    }, 300);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [JSON.stringify(face), count, stamp]);
  return outcome;
}
