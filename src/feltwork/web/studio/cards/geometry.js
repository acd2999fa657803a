/** Moving, sizing, snapping and aligning the elements of a face, in millimetres. */

/** @typedef {import("./drafts.js").Element} Element */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** The lines, across and down, that things snap to or have snapped to. @typedef {[number[], number[]]} Guides */

/** What a cut that is a little off leaves of a card. */
export const MARGIN = 4;
const AXES = /** @type {const} */ ([
  ["x", "width"],
  ["y", "height"],
]);

/** @param {number} length */
export const rounded = (length) => Math.round(length * 100) / 100;

/** @type {(face: import("./drafts.js").Face, outline: import("./drafts.js").Outline) => number[]} */
export const sizeOf = ({ size }, { sizes }) => (typeof size === "string" ? sizes[size] : size);

/** A line's width and height may be left out, or negative. @param {Element[]} elements @returns {Box} */
export function boundsOf(elements) {
  const [[x, width], [y, height]] = AXES.map(([at, length]) => {
    const ends = elements.flatMap((each) => [each[at], each[at] + (each[length] ?? 0)]);
    return [Math.min(...ends), Math.max(...ends) - Math.min(...ends)];
  });
  return { x, y, width, height };
}

/** @type {(box: Box, axis: number) => number[]} */
export const marksOf = (box, axis) =>
  [0, 0.5, 1].map((part) => box[AXES[axis][0]] + part * box[AXES[axis][1]]);

/** The card's edges, middle and margins, and those of the other elements. @type {(size: number[], others: Element[]) => Guides} */
export const guidesFor = (size, others) =>
  /** @type {Guides} */ (
    size.map((side, axis) => [
      0,
      MARGIN,
      side / 2,
      side - MARGIN,
      side,
      ...others.flatMap((each) => marksOf(boundsOf([each]), axis)),
    ])
  );

/** How far some marks move: as far as the pointer, to the nearest guide within reach, or else to half a millimetre.
 * @type {(marks: number[], shift: number, guides: number[], reach: number) => {shift: number, guides: number[]}} */
export function snapped(marks, shift, guides, reach) {
  if (!reach) return { shift, guides: [] };
  let best = { shift: Math.round((marks[0] + shift) * 2) / 2 - marks[0], gap: reach };
  for (const guide of guides)
    for (const mark of marks) {
      const gap = Math.abs(guide - mark - shift);
      if (gap < best.gap) best = { shift: guide - mark, gap };
    }
  return {
    shift: best.shift,
    guides: guides.filter((guide) => marks.some((mark) => Math.abs(mark + best.shift - guide) < 0.02)),
  };
}

/** @type {(element: Element, shift: number[]) => Element} */
export const moved = (element, [across, down]) => ({
  ...element,
  x: rounded(element.x + across),
  y: rounded(element.y + down),
});

/** @type {(point: number[], degrees: number) => number[]} */
export function turned([x, y], degrees) {
  const [cosine, sine] = [Math.cos, Math.sin].map((each) => each((degrees * Math.PI) / 180));
  return [x * cosine - y * sine, x * sine + y * cosine];
}

/** With a handle pulled. A handle is -1, 0 or 1 on each axis, and the side opposite to it stays where it is.
 * @type {(element: Element, handle: number[], shift: number[], keepsShape: boolean) => Element} */
export function pulled(element, handle, shift, keepsShape) {
  const [degrees, old] = [element.rotation ?? 0, [element.width ?? 0, element.height ?? 0]];
  const [own, least] = [turned(shift, -degrees), element.kind === "line" ? -1000 : 1];
  let size = old.map((side, axis) => Math.max(least, side + handle[axis] * own[axis]));
  if (keepsShape && element.kind === "line")
    size = Math.abs(size[0]) > Math.abs(size[1]) ? [size[0], 0] : [0, size[1]];
  else if (keepsShape) size = old.map((side) => side * (handle[0] ? size[0] / old[0] : size[1] / old[1]));
  const drift = turned(
    size.map((side, axis) => (handle[axis] * (side - old[axis])) / 2),
    degrees,
  );
  const corner = moved(
    element,
    drift.map((each, axis) => each - (size[axis] - old[axis]) / 2),
  );
  return { ...corner, width: rounded(size[0]), height: rounded(size[1]) };
}

/** With its start, middle or end (0, 1 or 2) on that of a box. @type {(element: Element, box: Box, axis: number, mark: number) => Element} */
export function aligned(element, box, axis, mark) {
  const shift = marksOf(box, axis)[mark] - marksOf(boundsOf([element]), axis)[mark];
  return moved(element, axis ? [0, shift] : [shift, 0]);
}
