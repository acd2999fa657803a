/** Where a board's points, lines and labels lie. The unit is the distance between the nearest two points. */

/** A place where a point is drawn. A point on the seam of an unfolded cube has several.
 * A tile has an `outline`. A corner or an edge has the `path` of its own board and a `size`, and an edge an `angle`.
 * @typedef {{index: number, name: string, x: number, y: number, column: number, row: number, part: number,
 *   outline?: number[][], path?: string, size?: number, angle?: number}} Spot */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @typedef {{x: number, y: number, text: string}} Label */
/** @typedef {[number, number, number, number]} Line */
/** @typedef {{spots: Spot[], lines: Line[], seams: Line[], labels: Label[], isSquare: boolean}} Sheet */
/** @typedef {Sheet & {box: Box, grounds: Box[], at: (x: number, y: number) => Spot | undefined}} Layout */
/** @typedef {{pattern: string, names: string[], columns: number, rows: number, coordinates?: number[][],
 *   links?: number[][], parts?: Shape[], prefix?: string}} Shape */

const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const GAP = 0.35;

/**
 * A board's or a grid's shape, and its values in the same order.
 * @type {(node: any) => {shape: Shape, cells: any[]}}
 */
export function contentsOf(node) {
  if (node.kind === "board") return node;
  const [rows, columns] = [node.rows.length, node.rows[0].length];
  const names = Array.from(
    { length: rows * columns },
    (_, index) => `${LETTERS[index % columns]}${rows - Math.floor(index / columns)}`,
  );
  return { shape: { pattern: "grid", names, columns, rows }, cells: node.rows.toReversed().flat() };
}

/** @type {(shape: Shape, index: number, x: number, y: number) => Spot} */
const spot = (shape, index, x, y) => ({ index, name: shape.names[index], x, y, column: x, row: y, part: 0 });

/** @type {(shape: Shape) => Sheet} */
function rectangle(shape) {
  const { columns, rows } = shape;
  const spots = shape.names.map((_, index) =>
    spot(shape, index, index % columns, Math.floor(index / columns)),
  );
  /** @type {Sheet} */
  const sheet = { spots, lines: [], seams: [], labels: [], isSquare: true };
  const [right, bottom, isTorus] = [columns - 1, rows - 1, shape.pattern === "torus"];
  for (let x = 0; x < columns; x++) {
    sheet.lines.push([x, 0, x, bottom]);
    if (isTorus) sheet.seams.push([x, 0, x, -0.5], [x, bottom, x, bottom + 0.5]);
  }
  for (let y = 0; y < rows; y++) {
    sheet.lines.push([0, y, right, y]);
    if (isTorus) sheet.seams.push([0, y, -0.5, y], [right, y, right + 0.5, y]);
  }
  return sheet;
}

/**
 * Unfolded into a cross. The rim is cut, so its points appear on both sides of each cut.
 * @type {(shape: Shape) => Sheet}
 */
function cube(shape) {
  const places = shape.coordinates ?? [];
  const side = Math.max(...places.map((place) => place[0]));
  const numbers = new Map(places.map((place, index) => [place.join(), index]));
  /** @type {[number, number, (u: number, v: number) => number[]][]} */
  const faces = [
    [1, 0, (u, v) => [u, 0, side - v]],
    [0, 1, (u, v) => [0, v, side - u]],
    [1, 1, (u, v) => [u, v, 0]],
    [2, 1, (u, v) => [side, v, u]],
    [3, 1, (u, v) => [side - u, v, side]],
    [1, 2, (u, v) => [u, side, v]],
  ];
  /** @type {Map<string, Spot>} */
  const spots = new Map();
  /** @type {Sheet} */
  const sheet = { spots: [], lines: [], seams: [], labels: [], isSquare: true };
  for (const [across, down, fold] of faces) {
    const [left, top] = [across * side, down * side];
    for (let u = 0; u <= side; u++) {
      const lines = u % side ? sheet.lines : sheet.seams;
      lines.push([left + u, top, left + u, top + side], [left, top + u, left + side, top + u]);
      for (let v = 0; v <= side; v++) {
        const index = numbers.get(fold(u, v).join()) ?? 0;
        spots.set(`${left + u},${top + v}`, spot(shape, index, left + u, top + v));
      }
    }
  }
  return { ...sheet, spots: [...spots.values()] };
}

/** @type {(shape: Shape) => Sheet} */
function graph(shape) {
  const flat = (shape.coordinates ?? []).map(([x, y, z = 0]) => [x + 0.43 * z, y - 0.29 * z]);
  const unit = nearest(flat);
  const spots = flat.map(([x, y], index) => spot(shape, index, x / unit, y / unit));
  const lines = spots.flatMap((from) =>
    (shape.links?.[from.index] ?? [])
      .filter((other) => other > from.index)
      .map((other) => /** @type {Line} */ ([from.x, from.y, spots[other].x, spots[other].y])),
  );
  return { spots, lines, seams: [], labels: [], isSquare: shape.pattern === "holes" };
}

/**
 * The least distance between two places, but never so little that the board would be all gaps.
 * @type {(places: number[][]) => number}
 */
export function nearest(places) {
  const sorted = places.toSorted((one, other) => one[0] - other[0]);
  let least = Number.POSITIVE_INFINITY;
  sorted.forEach(([x, y], start) => {
    for (let next = start + 1; next < sorted.length && sorted[next][0] - x < least; next++) {
      least = Math.min(least, Math.hypot(sorted[next][0] - x, sorted[next][1] - y) || least);
    }
  });
  const { width, height } = around(
    places.map(([x, y]) => ({ x, y })),
    0,
  );
  return Number.isFinite(least) ? Math.max(least, Math.max(width, height) / 400) : 1;
}

/** @type {(places: {x: number, y: number}[], margin: number) => Box} */
function around(places, margin) {
  const [xs, ys] = [places.map((place) => place.x), places.map((place) => place.y)];
  const [x, y] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  return { x, y, width: Math.max(...xs) + margin - x, height: Math.max(...ys) + margin - y };
}

/**
 * Along the bottom and the left, if the points' names spell out a column and a row.
 * @type {(spots: Spot[], distance: number) => Label[]}
 */
function labelsFor(spots, distance) {
  const box = around(spots, distance);
  /** @type {Map<string, Label>} */
  const labels = new Map();
  for (const { name, x, y } of spots) {
    const [, column, row] = /^([a-zA-Z])([a-zA-Z]|\d+)$/.exec(name) ?? [];
    if (!column) return [];
    labels.set(`column ${column}`, { x, y: box.y + box.height, text: column });
    labels.set(`row ${row}`, { x: box.x, y, text: row });
  }
  return [...labels.values()];
}

/** @type {(sheet: Sheet, move: (x: number, y: number) => [number, number]) => Sheet} */
function moved(sheet, move) {
  /** @type {<T extends {x: number, y: number}>(thing: T) => T} */
  const place = (thing) => {
    const [x, y] = move(thing.x, thing.y);
    return { ...thing, x, y };
  };
  /** @type {(line: Line) => Line} */
  const line = ([a, b, c, d]) => [...move(a, b), ...move(c, d)];
  const { spots, labels, lines, seams } = sheet;
  return {
    ...sheet,
    spots: spots.map(place),
    labels: labels.map(place),
    lines: lines.map(line),
    seams: seams.map(line),
  };
}

/**
 * @param {Shape} shape
 * @param {{isTurned: boolean, hasLabels: boolean, aspect: number, margin?: number}} wishes Boards side by side are
 *   stacked to suit a box whose width is `aspect` times its height. `margin` is the room round the outer points.
 * @returns {Layout}
 */
export function layOut(shape, { isTurned, hasLabels, aspect, margin = 0.5 }) {
  const sheets = (shape.parts ?? [shape]).map((part) => {
    const isCube = part.pattern === "cube" && part.names.length > 1;
    const upright = part.coordinates ? (isCube ? cube(part) : graph(part)) : rectangle(part);
    const sheet = isTurned ? moved(upright, (x, y) => [-x, -y]) : upright;
    const extent = around(sheet.spots, 0.5);
    const rim = Math.min(0.62, Math.max(0.26, Math.max(extent.width, extent.height) / 24));
    const labels = hasLabels ? labelsFor(sheet.spots, margin + rim / 2) : [];
    return {
      sheet: { ...sheet, labels },
      ground: around(sheet.spots, margin + (labels.length ? rim : rim / 2)),
    };
  });
  const width = Math.max(...sheets.map(({ ground }) => ground.width)) + GAP;
  const height = Math.max(...sheets.map(({ ground }) => ground.height)) + GAP;
  const scale = (/** @type {number} */ across) =>
    Math.min(aspect / (across * width), 1 / (Math.ceil(sheets.length / across) * height));
  const across = sheets
    .map((_, place) => place + 1)
    .reduce((best, each) => (scale(each) > scale(best) ? each : best));
  /** @type {Sheet & {grounds: Box[]}} */
  const whole = { spots: [], lines: [], seams: [], labels: [], grounds: [], isSquare: true };
  let first = 0;
  sheets.forEach(({ sheet, ground }, part) => {
    const x = (part % across) * width + (width - GAP - ground.width) / 2;
    const y = Math.floor(part / across) * height + (height - GAP - ground.height) / 2;
    const { spots, lines, seams, labels } = moved(sheet, (u, v) => [u - ground.x + x, v - ground.y + y]);
    whole.spots.push(
      ...spots.map((one) => ({
        ...one,
        part,
        index: first + one.index,
        name: shape.names[first + one.index],
      })),
    );
    whole.lines = whole.lines.concat(lines);
    whole.seams.push(...seams);
    whole.labels.push(...labels);
    whole.grounds.push({ ...ground, x, y });
    whole.isSquare &&= sheet.isSquare;
    first += (shape.parts?.[part] ?? shape).names.length;
  });
  const origin = whole.spots[0];
  const key = (/** @type {number} */ x, /** @type {number} */ y) =>
    `${Math.round((x - origin.x) * 8)},${Math.round((y - origin.y) * 8)}`;
  const places = new Map(whole.spots.map((one) => [key(one.x, one.y), one]));
  const box = {
    x: 0,
    y: 0,
    width: across * width - GAP,
    height: Math.ceil(sheets.length / across) * height - GAP,
  };
  return { ...whole, box, at: (x, y) => places.get(key(x, y)) };
}

/**
 * The nearest spot in a direction, for the arrow keys.
 * @type {(spots: Spot[], from: Spot, way: number[]) => Spot}
 */
export function stepFrom(spots, from, [dx, dy]) {
  let [best, least] = [from, Number.POSITIVE_INFINITY];
  for (const other of spots) {
    const ahead = (other.x - from.x) * dx + (other.y - from.y) * dy;
    const aside = Math.abs((other.x - from.x) * dy - (other.y - from.y) * dx);
    if (ahead > 0.1 && ahead + 1.9 * aside < least) [best, least] = [other, ahead + 1.9 * aside];
  }
  return best;
}
