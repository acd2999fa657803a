/** The move in the making: what has been picked so far, what waits to be confirmed, and what is on its way. */

import { useMemo, useRef, useState } from "../vendor/bundle.js";
import { follow } from "./dragging.js";
import { buttonsAt, completed, movesOf, remaining, targetsAt, touched } from "./steps.js";

/** @typedef {import("./steps.js").Choice} Choice */
/** @typedef {{choices: Choice[], pending: string | null, sent: string | null, problem: string}} Progress */
/** @typedef {ReturnType<typeof useChoosing>} Choosing */

/** @type {Progress} */
const AFRESH = { choices: [], pending: null, sent: null, problem: "" };

/**
 * @param {{view: import("./types.js").View, look: import("./types.js").Look, onMove?: (text: string) => unknown,
 *   confirm?: boolean, hint?: string | null}} props
 */
export function useChoosing({ view, look, onMove, confirm, hint }) {
  // Others' staged moves bring new views of the same decision, which must not interrupt a gesture.
  const question = useMemo(() => JSON.stringify([view.seat, view.round, view.prompt]), [view]);
  // An undo brings an old question back, and what was done about it then must not come with it.
  const decision = useMemo(() => Symbol(), [question]);
  const all = useMemo(() => movesOf(view, look), [decision, look]);
  const [stored, store] = useState({ decision, view, progress: AFRESH });
  // A failure is old news once another view has come, as it does when a lost connection returns.
  const isPast = stored.decision !== decision || (stored.progress.problem !== "" && stored.view !== view);
  const progress = isPast ? AFRESH : stored.progress;
  const moves = onMove && progress.sent === null ? all : [];
  // A drag outlives the render in which it began, and two events may come before the next.
  const now = useRef({ decision, view, progress, moves, onMove, confirm });
  now.current = { decision, view, progress, moves, onMove, confirm };

  const actions = useMemo(() => {
    const set = (/** @type {Partial<Progress>} */ changes) => {
      now.current.progress = { ...AFRESH, ...changes };
      store({ decision: now.current.decision, view: now.current.view, progress: now.current.progress });
    };
    const send = async (/** @type {string} */ text) => {
      if (now.current.progress.sent !== null) return;
      let problem = "";
      set({ sent: text });
      const sending = now.current.progress;
      try {
        await now.current.onMove?.(text);
      } catch (error) {
        problem = error instanceof Error ? error.message : String(error);
      }
      if (now.current.progress === sending) set({ problem });
    };
    const play = (/** @type {string} */ text) => {
      const { confirm, progress } = now.current;
      if (confirm && progress.pending !== text) set({ pending: text });
      else send(text);
    };
    const choose = (/** @type {Choice} */ choice) => {
      const { moves, progress } = now.current;
      const ends = touched(moves.find((move) => move.text === progress.pending)).at(-1);
      if (progress.pending !== null && "target" in choice && ends?.includes(choice.target)) {
        return void send(progress.pending);
      }
      const isAgain = JSON.stringify(progress.choices.at(-1)) === JSON.stringify(choice);
      const tries = [[...progress.choices, choice], isAgain ? progress.choices.slice(0, -1) : [choice]];
      const choices = tries.find((each) => remaining(moves, each).length) ?? [];
      const move = choices.length ? completed(moves, choices) : null;
      if (move !== null) play(move);
      else if (progress.sent === null) set({ choices });
    };
    const pick = (/** @type {string} */ target) => choose({ target });
    const grab = (/** @type {string} */ target, /** @type {PointerEvent} */ event) => {
      const { moves, progress } = now.current;
      const last = progress.choices.at(-1);
      const isChosen = last !== undefined && "target" in last && last.target === target;
      const onward = [...progress.choices, { target }];
      if (!isChosen && progress.choices.length && remaining(moves, onward).length) return;
      const choices = isChosen ? progress.choices : [{ target }];
      const whole = completed(moves, choices);
      const next = targetsAt(remaining(moves, choices), choices.length);
      if (!next.size && (target.includes("@") || !remaining(moves, choices).length)) return;
      follow(event, target, {
        lift: () => whole === null && set({ choices }),
        drop: (under, isAway) => {
          const found = under.find((each) => next.has(each));
          if (found) pick(found);
          else if (whole !== null && isAway) play(whole);
          else if (isAway && next.size) set({});
        },
      });
    };
    const cancel = () => now.current.progress.sent === null && set({});
    return { send, play, choose, pick, grab, cancel };
  }, []);

  return useMemo(() => {
    const { choices, pending, sent } = progress;
    const left = remaining(moves, choices);
    const [legal, starts] = [targetsAt(left, choices.length), targetsAt(moves, 0)];
    const named = (/** @type {(string | null | undefined)[]} */ texts) =>
      all.filter((move) => texts.includes(move.text));
    const intended = named(pending !== null || sent !== null ? [pending, sent] : (view.prompt?.staged ?? []));
    const hintedMove = named([hint]).at(0);
    const chosen = new Set([
      ...choices.flatMap((choice) => ("target" in choice ? [choice.target] : [])),
      // Of a card's copies, only one is played.
      ...(choices.length ? [] : intended).flatMap((move) =>
        touched(move).flatMap((step) => (step[0].includes("@") ? step : step.slice(0, 1))),
      ),
    ]);
    const hinted = new Set(touched(hintedMove).flat());
    /** @type {(target: string) => import("./types.js").PickState} */
    const stateOf = (target) => {
      if (chosen.has(target) && !(choices.length && legal.has(target))) return "chosen";
      if (hinted.has(target)) return "hinted";
      return legal.has(target) ? "legal" : "none";
    };
    const buttons = buttonsAt(left, choices.length);
    return { ...actions, ...progress, moves, legal, starts, intended, hintedMove, buttons, stateOf };
  }, [all, progress, hint, moves.length]);
}
