/** Follows a gesture step by step: which moves are left, and what may be picked next. It knows no rules. */

/** @typedef {import("./types.js").Step} Step */
/** @typedef {{text: string, steps: Step[]}} Move */
/** @typedef {{target: string} | {word: string}} Choice */
/** @typedef {{label: string, title: string, move?: string, word?: string}} Button */

/**
 * @param {import("./types.js").View} view
 * @param {import("./types.js").Look} look
 * @returns {Move[]}
 */
export const movesOf = (view, look) =>
  (view.prompt?.moves ?? []).map((text, index) => ({ text, steps: look.gestures[index] ?? [] }));

/** @type {(step: Step | undefined) => step is import("./types.js").Word} */
const isWord = (step) => step !== undefined && "word" in step;

/** @type {(step: Step | undefined, choice: Choice) => boolean} */
const answers = (step, choice) =>
  "target" in choice
    ? Array.isArray(step) && step.includes(choice.target)
    : isWord(step) && step.word === choice.word;

/** The moves that begin with these choices. @type {(moves: Move[], choices: Choice[]) => Move[]} */
export const remaining = (moves, choices) =>
  moves.filter((move) => choices.every((choice, depth) => answers(move.steps[depth], choice)));

/** @type {(moves: Move[], depth: number) => Set<string>} */
export const targetsAt = (moves, depth) =>
  new Set(moves.flatMap(({ steps }) => (Array.isArray(steps[depth]) ? steps[depth] : [])));

/**
 * The move that some choices spell out, unless it could still be another.
 * @type {(moves: Move[], choices: Choice[]) => string | null}
 */
export function completed(moves, choices) {
  const left = remaining(moves, choices);
  return left.length === 1 && left[0].steps.length === choices.length ? left[0].text : null;
}

/**
 * The buttons at a step: one for each word that may come next, and one for each move that has no more steps.
 * @type {(moves: Move[], depth: number) => Button[]}
 */
export function buttonsAt(moves, depth) {
  /** @type {Map<string, Move[]>} */
  const byWord = new Map();
  /** @type {Button[]} */
  const whole = [];
  for (const move of moves) {
    const step = move.steps[depth];
    if (step === undefined) whole.push({ label: move.text, title: "", move: move.text });
    else if (isWord(step)) byWord.set(step.word, byWord.get(step.word)?.concat(move) ?? [move]);
  }
  const words = [...byWord].map(([word, [first, ...others]]) => {
    const isLast = others.length === 0 && first.steps.length === depth + 1;
    const step = first.steps[depth];
    return {
      label: word,
      title: (isWord(step) && step.title) || "",
      word,
      move: isLast ? first.text : undefined,
    };
  });
  return [...words, ...whole];
}

/** Every target that a move touches, in order. @type {(move: Move | undefined) => string[][]} */
export const touched = (move) =>
  (move?.steps ?? []).flatMap((step) => {
    if (Array.isArray(step)) return [step];
    return "cover" in step ? [step.cover.map((name) => `${step.board}@${name}`)] : [];
  });
