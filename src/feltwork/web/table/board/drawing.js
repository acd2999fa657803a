/** A board with its pieces and marks, as a picture that takes no input. */

import { html, useMemo } from "../../vendor/bundle.js";
import { contentsOf, layOut } from "./geometry.js";
import { Ground } from "./ground.js";
import { boardsOn, withLayers } from "./layers.js";
import { MarksOver, MarksUnder, marksOf } from "./marks.js";
import { Pieces } from "./motion.js";
import { figureOf } from "./pieces.js";

/** @typedef {{path: string, view: import("../types.js").View, look: import("../types.js").Look}} Source */
/** @typedef {ReturnType<typeof useDrawing>} Drawing */

/** A hexagon's corners reach further than a square's sides, and pieces on them further still. */
const [TILE_MARGIN, MAP_MARGIN] = [0.55, 0.64];

/** The node at a path in a view. @type {(view: import("../types.js").View, path: string) => any} */
export const nodeAt = (view, path) =>
  path.split(".").reduce((node, key) => node?.[key], /** @type {any} */ (view));

/** @param {Source & {flipped?: boolean, hasLabels: boolean, aspect: number}} props */
export function useDrawing({ path, view, look, flipped = false, hasLabels, aspect }) {
  const node = nodeAt(view, path);
  const own = look.boards[path];
  const { shape, cells } = useMemo(() => contentsOf(node), [node]);
  const isTurned = !own.falls && flipped !== Boolean(own.upside_down);
  const layers = boardsOn(look, path).map((over) => ({ ...nodeAt(view, over), path: over }));
  const plan = useMemo(
    () => JSON.stringify([shape, own.outline, layers.map((layer) => layer.path)]),
    [shape, look],
  );
  const layout = useMemo(() => {
    const margin = layers.length ? MAP_MARGIN : own.outline ? TILE_MARGIN : undefined;
    return withLayers(
      layOut(shape, { isTurned, hasLabels, aspect, margin }),
      shape,
      own.outline,
      layers,
      isTurned,
    );
  }, [plan, isTurned, hasLabels, shape.parts ? Math.round(aspect * 5) : 0]);
  const { style, blocks } = own;
  const ground = useMemo(
    () => html`<${Ground} layout=${layout} style=${style} blockSize=${blocks} hasLabels=${hasLabels} />`,
    [layout, style, blocks],
  );
  return useMemo(() => {
    const boards = [{ ...node, path, cells }, ...layers];
    const figures = boards.flatMap((board) =>
      /** @type {unknown[]} */ (board.cells).map((cell) =>
        figureOf(cell, look.boards[board.path].shape, view, look),
      ),
    );
    const marks = boards.flatMap((board) => marksOf(board, look.boards[board.path]));
    const faded = new Set(
      marks.flatMap(({ kind, points }) => (kind === "dead" || kind === "dark" ? points : [])),
    );
    const marking = { marks, layout, style, figures };
    const under = html`<g aria-hidden="true" class="board-picture">
      ${ground}<g><${MarksUnder} ...${marking} /></g>
    </g>`;
    const over = html`<g aria-hidden="true" class="board-picture">
      <g><${Pieces} path=${path} layout=${layout} figures=${figures} falls=${Boolean(own.falls)} faded=${faded} /></g>
      <g><${MarksOver} ...${marking} /></g>
    </g>`;
    const viewBox = `0 0 ${layout.box.width} ${layout.box.height}`;
    return { path, own, layout, figures, marks, under, over, viewBox };
  }, [cells, look, ground]);
}
