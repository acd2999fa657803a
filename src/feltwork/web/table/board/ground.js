/** The board itself, under the pieces: wood and lines, squares or holes, and its coordinates. */

import { html } from "../../vendor/bundle.js";

/** @typedef {import("./geometry.js").Layout} Layout */
/** @typedef {import("./geometry.js").Spot} Spot */

const MOST_NAMED = 600;
const DOT = 0.4;

/** @type {(lines: import("./geometry.js").Line[]) => string} */
const strokes = (lines) => lines.map(([a, b, c, d]) => `M${a} ${b}L${c} ${d}`).join("");

/**
 * One path for the cells of some spots. A tile keeps its outline unless the path is a mere dot.
 * @type {(spots: Spot[], isSquare: boolean, radius?: number) => string}
 */
export const cells = (spots, isSquare, radius = 0.5) =>
  spots
    .map(({ x, y, outline, size }) => {
      if (outline && radius > DOT) {
        return `M${outline.map(([u, v]) => `${x + 2 * radius * u} ${y + 2 * radius * v}`).join("L")}z`;
      }
      // On a corner or an edge, a dot must still be large enough to see.
      const reach = size ? size * Math.max(radius, 0.26) : radius;
      return isSquare && !size
        ? `M${x - reach} ${y - reach}h${2 * reach}v${2 * reach}h${-2 * reach}z`
        : `M${x - reach} ${y}a${reach} ${reach} 0 1 0 ${2 * reach} 0a${reach} ${reach} 0 1 0 ${-2 * reach} 0`;
    })
    .join("");

/** The lines between blocks of so many points a side. @type {(layout: Layout, size: number) => string} */
function blocks({ spots }, size) {
  const between = spots.flatMap((spot) => {
    const { x, y, column, row } = spot;
    const half = spots[1] && spots[1].x < spots[0].x ? -0.5 : 0.5;
    return [
      column && column % size === 0 ? `M${x - half} ${y - 0.5}v1` : "",
      row && row % size === 0 ? `M${x - 0.5} ${y - half}h1` : "",
    ];
  });
  return between.join("");
}

/** @param {{layout: Layout, style: string, blockSize?: number, hasLabels: boolean}} props */
export function Ground({ layout, style, blockSize, hasLabels }) {
  const { isSquare, grounds } = layout;
  const spots = layout.spots.filter((spot) => !spot.path);
  const bottom = Math.max(...spots.map((spot) => spot.row));
  const dark = spots.filter((spot) => Math.round(spot.column + bottom - spot.row) % 2 === 0);
  const size = Math.min(42, Math.max(17, Math.max(grounds[0].width, grounds[0].height) * 2.7));
  // Names that spell no column and row are written on their points, where a piece will cover them.
  // On a tile, a name would be taken for a value.
  const named =
    hasLabels && style !== "tiles" && !layout.labels.length && spots.length <= MOST_NAMED ? spots : [];
  return html`
    ${grounds.map((box) => html`<rect class="board-ground" ...${box} rx=${Math.min(box.width / 50, 0.3)} />`)}
    ${(style === "lines" || (!isSquare && style !== "tiles")) && html`<path class="board-lines" d=${strokes(layout.lines)} />`}
    ${style === "holes" && html`<path class="board-holes" d=${cells(spots, false, 0.41)} />`}
    ${(style === "squares" || style === "chequered") && html`<path class="board-squares" d=${cells(spots, isSquare, isSquare ? 0.5 : 0.45)} />`}
    ${style === "tiles" && html`<path class="board-squares" d=${cells(spots, true)} />`}
    ${style === "chequered" && isSquare && html`<path class="board-dark" d=${cells(dark, true)} />`}
    <path class="board-seams" d=${strokes(layout.seams)} />
    ${blockSize ? html`<path class="board-blocks" d=${blocks(layout, blockSize)} />` : null}
    <g class="board-labels" transform="scale(.01)" font-size=${size}>
      ${layout.labels.map(({ x, y, text }) => html`<text x=${x * 100} y=${y * 100}>${text}</text>`)}
    </g>
    <g class="board-names" transform="scale(.01)">
      ${named.map(({ x, y, name }) => html`<text x=${x * 100} y=${y * 100}>${name.replace(/^.*[: ]/, "")}</text>`)}
    </g>`;
}
