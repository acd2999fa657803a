/** Maps: tiles, and the boards of corners and of edges that lie over them, laid out as one board. */

import { nearest } from "./geometry.js";

/** @typedef {import("./geometry.js").Layout} Layout */
/** @typedef {import("./geometry.js").Shape} Shape */
/** @typedef {import("./geometry.js").Spot} Spot */
/** @typedef {import("../types.js").Look} Look */

/** How large a point is beside a cell. An edge's must leave its ends to the corners. */
const SIZES = { corners: 0.32, edges: 0.28 };

/** The paths of the boards that lie on no other. @type {(look: Look) => string[]} */
export const lowestBoards = ({ boards }) => Object.keys(boards).filter((path) => !boards[path].on);

/** The paths of the boards that lie on one. @type {(look: Look, path: string) => string[]} */
export const boardsOn = ({ boards }, path) =>
  Object.keys(boards).filter((other) => boards[other].on === path);

/** @type {(path: string, spot: Spot) => string} */
export const targetOn = (path, spot) => `${spot.path ?? path}@${spot.name}`;

/** The transform that puts a picture of a point's usual size on a spot. @type {(spot: Spot) => string} */
export const placeOn = ({ x, y, size = 1, angle = 0 }) =>
  `translate(${x} ${y}) scale(${size}) rotate(${angle})`;

/**
 * @param {Layout} layout That of the cells.
 * @param {Shape} shape
 * @param {number[][] | undefined} outline
 * @param {{path: string, shape: Shape}[]} layers Their spots are numbered on from the cells', in this order.
 * @param {boolean} isTurned
 * @returns {Layout}
 */
export function withLayers(layout, shape, outline, layers, isTurned) {
  if (!outline && !layers.length) return layout;
  const spots = layout.spots.map((spot) => ({ ...spot, outline }));
  const [first] = spots;
  const [left, top] = shape.coordinates?.[0] ?? [0, 0];
  const scale = (isTurned ? -1 : 1) / (shape.coordinates ? nearest(shape.coordinates) : 1);
  const places = new Map(spots.map((spot) => [layout.at(spot.x, spot.y), spot]));
  /** @type {Layout["at"]} */
  const at = (x, y) => places.get(layout.at(x, y));
  const above = layers.flatMap(({ path, shape: { names, coordinates = [], pattern } }) =>
    coordinates.map(([across, down], number) => {
      const [x, y] = [first.x + (across - left) * scale, first.y + (down - top) * scale];
      const spot = { ...first, outline: undefined, path, name: names[number], x, y };
      return pattern === "edges"
        ? { ...spot, size: SIZES.edges, angle: angleAt(layout, x, y) }
        : { ...spot, size: SIZES.corners };
    }),
  );
  return { ...layout, at, spots: [...spots, ...above].map((spot, index) => Object.assign(spot, { index })) };
}

/**
 * In degrees, from -90 to 90: an edge runs square to the way from its middle to that of its cell.
 * @type {(layout: Layout, x: number, y: number) => number}
 */
function angleAt({ spots }, x, y) {
  const cell = spots.find((spot) => Math.hypot(spot.x - x, spot.y - y) < 0.6) ?? spots[0];
  return Math.round((Math.atan((cell.x - x) / (y - cell.y)) * 180) / Math.PI);
}
