/** The piece that has been lifted from the tray: how it is turned, where it is aimed, and whether it fits. */

import { useMemo, useRef, useState } from "../../vendor/bundle.js";

/** Offsets on the screen from the square by which a piece is held. @typedef {number[][]} Squares */
/** @typedef {{name: string, squares: Squares}} Held */
/** @typedef {ReturnType<typeof usePlacing>} Placing */

/** In milliseconds. A touchpad sends dozens of wheel events for one stroke. */
const WHEEL_REST = 160;

/** @type {(squares: Squares) => Squares} */
const rotated = (squares) => squares.map(([x, y]) => [-y, x]);
/** @type {(squares: Squares) => Squares} */
const mirrored = (squares) => squares.map(([x, y]) => [-x, y]);

/**
 * A tray's piece the way that it is drawn, held by the square nearest its middle.
 * @type {(squares: Squares) => Squares}
 */
export function gripped(squares) {
  const spread = (/** @type {number[]} */ [x, y]) =>
    squares.reduce((sum, [u, v]) => sum + (u - x) ** 2 + (v - y) ** 2, 0);
  const [left, top] = squares.toSorted((one, other) => spread(one) - spread(other))[0] ?? [0, 0];
  return squares.map(([x, y]) => [x - left, top - y]);
}

/** The same text for squares of one shape, wherever they lie. @type {(squares: Squares) => string} */
function outline(squares) {
  const [left, top] = [0, 1].map((axis) => Math.min(...squares.map((square) => square[axis])));
  return squares
    .map(([x, y]) => `${Math.round(x - left)},${Math.round(y - top)}`)
    .sort()
    .join(" ");
}

/** @type {(squares: Squares) => string[]} */
const outlines = (squares) =>
  [squares, mirrored(squares)].flatMap((side) =>
    [side, rotated(side), rotated(rotated(side)), rotated(rotated(rotated(side)))].map(outline),
  );

/**
 * @param {import("../types.js").View} view
 * @param {import("../types.js").Look} look
 * @param {import("../choosing.js").Choosing} choosing
 * @param {(board: string) => import("../board/geometry.js").Spot[]} spotsOf
 */
export function usePlacing(view, look, choosing, spotsOf) {
  const { moves } = choosing;
  const tray = moves.length ? look.trays.find(({ player }) => player === view.prompt?.player) : undefined;
  const { covers, playable } = useMemo(() => {
    const spots = new Map(tray ? spotsOf(tray.board).map(({ name, x, y }) => [name, [x, y]]) : []);
    /** @type {Map<string, string>} */
    const covers = new Map();
    const shapes = new Set();
    for (const { text, steps } of tray ? moves : []) {
      const [step] = steps;
      if (steps.length !== 1 || !("cover" in step)) continue;
      covers.set(step.cover.toSorted().join(), text);
      shapes.add(outline(step.cover.map((name) => spots.get(name) ?? [0, 0])));
    }
    const fitting = tray?.pieces.filter(({ squares }) => outlines(squares).some((each) => shapes.has(each)));
    return { covers, playable: new Set(fitting?.map(({ name }) => name)) };
  }, [tray, moves]);
  const turn = `${view.round} ${view.prompt?.player}`;
  const empty = { turn, held: /** @type {Held | null} */ (null), aim: /** @type {string | null} */ (null) };
  const [stored, store] = useState(empty);
  const [fitting, setFitting] = useState(/** @type {string | null} */ (null));
  const { held, aim } = stored.turn === turn && tray ? stored : empty;
  const wheeled = useRef(0);
  const latest = useRef(fitting);
  latest.current = held && aim ? fitting : null;

  const reshape = (/** @type {(squares: Squares) => Squares} */ change) => {
    choosing.cancel();
    store((old) => (old.held ? { ...old, held: { ...old.held, squares: change(old.held.squares) } } : old));
  };
  const rotate = (times = 1) => reshape((squares) => Array.from({ length: times }).reduce(rotated, squares));
  const flip = () => reshape(mirrored);
  return {
    tray,
    board: tray?.board,
    held,
    aim,
    playable,
    /** The move that the piece makes where it is aimed. Only the board knows its own layout, so it says. */
    fitting: latest.current,
    setFitting,
    release: () => latest.current !== null && choosing.play(latest.current),
    rotate,
    flip,
    hold: (/** @type {Held | null} */ piece) => {
      choosing.cancel();
      store({ turn, held: piece, aim });
    },
    aimAt: (/** @type {string} */ target) =>
      store((old) => (old.aim === target ? old : { ...old, aim: target })),
    /** @type {(layout: import("../board/geometry.js").Layout, spot: import("../board/geometry.js").Spot) => {spots: import("../board/geometry.js").Spot[], move: string | null}} */
    fit: (layout, spot) => {
      const spots = (held?.squares ?? []).map(
        ([x, y]) => layout.at(spot.x + x, spot.y + y) ?? { ...spot, name: "", x: spot.x + x, y: spot.y + y },
      );
      return {
        spots,
        move:
          covers.get(
            spots
              .map(({ name }) => name)
              .sort()
              .join(),
          ) ?? null,
      };
    },
    turning: {
      onWheel: (/** @type {WheelEvent} */ event) => {
        if (event.ctrlKey) return;
        event.preventDefault();
        if (event.timeStamp - wheeled.current < WHEEL_REST) return;
        wheeled.current = event.timeStamp;
        rotate(event.deltaY > 0 ? 1 : 3);
      },
      onContextMenu: (/** @type {PointerEvent} */ event) => {
        event.preventDefault();
        if (event.pointerType !== "touch") flip();
      },
    },
  };
}
