/** What the board shows of moves: where they can go, a ghost under the pointer, and arrows for hints. */

import { html } from "../../vendor/bundle.js";
import { touched } from "../steps.js";
import { cells } from "./ground.js";
import { placeOn, targetOn } from "./layers.js";
import { Picture } from "./pieces.js";

/** @typedef {import("./geometry.js").Spot} Spot */
/** @typedef {import("./drawing.js").Drawing} Drawing */
/** @typedef {import("./pieces.js").Figure} Figure */

/** If this share of the empty points are legal, it is the others that are news. */
const NEARLY_ALL = 0.7;

/** @type {(drawing: Drawing, has: (target: string) => boolean) => Spot[]} */
const where = ({ layout, path }, has) => layout.spots.filter((spot) => has(targetOn(path, spot)));

/** @param {{spots: Spot[], figure: Figure | null, kind?: string}} props */
export const Ghosts = ({ spots, figure, kind = "" }) =>
  figure &&
  spots.map(
    (spot) =>
      html`<g class="cue-ghost ${kind}" transform=${placeOn(spot)}><${Picture} figure=${figure} spot=${spot} /></g>`,
  );

/** @param {{drawing: Drawing, legal: Set<string>, isFirstStep: boolean}} props */
export function Destinations({ drawing, legal, isFirstStep }) {
  const { figures, layout, own, marks } = drawing;
  const spots = where(drawing, (target) => legal.has(target));
  const [open, parts] = [new Set(spots), new Set(spots.map((spot) => spot.part))];
  const barred = new Set(
    marks.flatMap(({ kind, points }) => (kind === "barred" || kind === "note" ? points : [])),
  );
  const free = spots.filter(({ index }) => !figures[index]);
  const empty = layout.spots.filter(
    (spot) => !figures[spot.index] && parts.has(spot.part) && !barred.has(spot.name),
  );
  // On a map, the cues must say which of cells, corners and edges are wanted.
  const isMap = layout.spots.some((spot) => spot.path);
  if (isFirstStep && !isMap && !own.falls && free.length >= NEARLY_ALL * empty.length) {
    const closed = empty.filter((spot) => !open.has(spot));
    return html`<path class="cue-closed" d=${cells(closed, true, 0.16)} />`;
  }
  const taken = isFirstStep && !isMap ? [] : spots.filter(({ index }) => figures[index]);
  return html`<path class="cue-dot" d=${cells(free, false, 0.14)} />
    <path class="cue-ring" d=${cells(taken, false, own.style === "tiles" ? 0.41 : 0.45)} />`;
}

/**
 * A move that is not yet made: its points ringed, with an arrow from each to the next or a ghost on the only one.
 * @param {{drawing: Drawing, move: import("../steps.js").Move | undefined, ghostOn: (spot: Spot) => Figure | null,
 *   kind: string}} props
 */
export function Intention({ drawing, move, ghostOn, kind }) {
  const { layout, own, figures } = drawing;
  const steps = touched(move)
    .map((targets) => where(drawing, (target) => targets.includes(target)))
    .filter((spots) => spots.length);
  const isCover = move?.steps.some((step) => "cover" in step);
  const empty = steps.length === 1 ? steps[0].filter(({ index }) => isCover || !figures[index]) : [];
  const arrows = steps.slice(1).map(([to], place) => {
    const [from] = steps[place];
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    const d = `M.2-.08H${length - 0.42}v-.17l.42.25-.42.25v-.17H.2z`;
    return html`<path class="cue-arrow" transform="translate(${from.x} ${from.y}) rotate(${angle})" d=${d} />`;
  });
  const isSquare = layout.isSquare && (own.style === "squares" || own.style === "chequered");
  return html`<g class="cue-${kind}">
    <${Ghosts} spots=${empty} figure=${ghostOn(empty[0])} />
    <path class="cue-outline" d=${cells(steps.flat(), isSquare, 0.47)} />${arrows}
  </g>`;
}
