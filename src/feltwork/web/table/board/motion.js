/** Works out from two states of a board what slid, what came and what went, and draws the pieces so. */

import { html, useMemo, useRef } from "../../vendor/bundle.js";
import { placeOn, targetOn } from "./layers.js";
import { Picture } from "./pieces.js";

/** @typedef {import("./pieces.js").Figure} Figure */
/** @typedef {import("./geometry.js").Spot} Spot */
/** @typedef {{spot: Spot, figure: Figure, motion: string, from?: {x: number, y: number}}} Placed */

/** More changes than this are a jump through the game, where sliding would only confuse. */
const MOST_SLIDES = 4;

/** @type {(figure: Figure | null | undefined) => string} */
const identity = (figure) => (figure ? `${figure.name}/${figure.colour}/${figure.text}` : "");

/** @type {(spots: Spot[], before: (Figure | null)[], after: (Figure | null)[], falls: boolean) => Placed[]} */
function placed(spots, before, after, falls) {
  const changed = spots.filter(({ index }) => identity(before[index]) !== identity(after[index]));
  const gone = new Set(changed.filter(({ index }) => before[index]));
  const top = Math.min(...spots.map((spot) => spot.y));
  /** @type {Map<Spot, Placed>} */
  const arrivals = new Map();
  for (const spot of changed) {
    const figure = after[spot.index];
    if (!figure) continue;
    const far = (/** @type {Spot} */ other) => Math.hypot(other.x - spot.x, other.y - spot.y);
    const [origin] = (changed.length <= MOST_SLIDES ? [...gone] : [])
      .filter(({ index }) => identity(before[index]) === identity(figure))
      .sort((one, other) => far(one) - far(other));
    gone.delete(origin);
    const from = origin ?? (falls ? { x: spot.x, y: top - 1 } : undefined);
    arrivals.set(spot, { spot, figure, from, motion: origin ? "slides" : falls ? "drops" : "appears" });
  }
  /** @type {(spot: Spot, figure: Figure | null, motion: string) => Placed[]} */
  const at = (spot, figure, motion) => (figure ? [{ spot, figure, motion }] : []);
  return [
    ...[...gone].flatMap((spot) => at(spot, before[spot.index], "leaves")),
    ...spots.flatMap((spot) => (arrivals.has(spot) ? [] : at(spot, after[spot.index], "rests"))),
    ...arrivals.values(),
  ];
}

/** As seen from a spot, which may be small and turned. @type {(from: {x: number, y: number}, spot: Spot) => string} */
function wayTo(from, { x, y, size = 1, angle = 0 }) {
  const way = new DOMMatrix().rotate(-angle).transformPoint({ x: from.x - x, y: from.y - y });
  return `${way.x / size}px ${way.y / size}px`;
}

/** @param {{path: string, layout: import("./geometry.js").Layout, figures: (Figure | null)[], falls: boolean, faded: Set<string>}} props */
export function Pieces({ path, layout, figures, falls, faded }) {
  const shown = useRef({ layout, figures });
  const pieces = useMemo(() => {
    const before = shown.current.layout === layout ? shown.current.figures : figures;
    shown.current = { layout, figures };
    return placed(layout.spots, before, figures, falls);
  }, [layout, figures.map(identity).join("|")]);
  return pieces.map(({ spot, figure, motion, from }) => {
    const style = from && { "--from": wayTo(from, spot) };
    const isLeaving = motion === "leaves";
    return html`<g key="${spot.x},${spot.y},${identity(figure)},${isLeaving}" transform=${placeOn(spot)}
      data-piece=${isLeaving ? undefined : targetOn(path, spot)} opacity=${faded.has(spot.name) ? 0.45 : undefined}>
      <g class="piece-${motion}" style=${style}><${Picture} figure=${figure} spot=${spot} /></g>
    </g>`;
  });
}
