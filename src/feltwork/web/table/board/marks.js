/** Marks on points: some lie under the pieces, and some over them. */

import { html } from "../../vendor/bundle.js";
import { paintOf } from "./colours.js";
import { cells } from "./ground.js";
import { placeOn } from "./layers.js";
import { Picture } from "./pieces.js";

/** @typedef {import("../types.js").Mark} Mark */
/** @typedef {import("./geometry.js").Spot} Spot */
/** @typedef {{marks: Mark[], layout: import("./geometry.js").Layout, style: string,
 *   figures: (import("./pieces.js").Figure | null)[]}} Props */

/** @type {Record<string, string>} */
const WORDS = { last: "last move", star: "", barred: "out of bounds", highlight: "marked" };

/**
 * The look's marks, and the words that a hidden board's sight has for points.
 * @type {(node: any, look: import("../types.js").BoardLook) => Mark[]}
 */
export function marksOf(node, look) {
  const words = Object.entries(/** @type {Record<string, string>} */ (node.marks ?? {}));
  const sighted = [...new Set(words.map(([, word]) => word))].map((text) => ({
    kind: text === "dark" ? "dark" : "note",
    text,
    points: words.filter(([, word]) => word === text).map(([name]) => name),
  }));
  return [...look.marks, ...sighted];
}

/** For each marked point's name, what to say of it. @type {(marks: Mark[]) => Map<string, string[]>} */
export function wordsOf(marks) {
  const words = new Map();
  for (const { kind, colour, text, points } of marks) {
    const word = text || (WORDS[kind] ?? `${colour ?? ""} ${kind}`.trim());
    for (const name of word ? points : []) words.set(name, [...(words.get(name) ?? []), word]);
  }
  return words;
}

/** @type {(mark: Mark, layout: import("./geometry.js").Layout) => Spot[]} */
function spotsOf(mark, layout) {
  const names = new Set(mark.points);
  return layout.spots.filter((spot) => names.has(spot.name));
}

/** @param {Props} props */
export function MarksUnder({ marks, layout, style }) {
  return marks.map((mark) => {
    const spots = spotsOf(mark, layout);
    const tint = mark.colour ? { fill: paintOf(mark.colour).fill } : {};
    const area = (isSquare = layout.isSquare, radius = 0.5) =>
      html`<path class="mark-${mark.kind}" style=${tint} d=${cells(spots, isSquare, radius)} />`;
    switch (mark.kind) {
      case "star":
        return area(false, 0.1);
      case "danger":
        return area(false, 0.46);
      case "highlight":
      case "dark":
      case "barred":
        return area();
      case "last":
        return (style === "squares" || style === "chequered") && area();
      default:
        return null;
    }
  });
}

/** @param {Props} props */
export function MarksOver({ marks, layout, style, figures }) {
  return marks.map((mark) => {
    const spots = spotsOf(mark, layout);
    const inkAt = (/** @type {Spot} */ { index }) => {
      const colour = figures[index]?.colour;
      return colour ? paintOf(colour.split("+")[0]).ink : "currentColor";
    };
    if (mark.kind === "label") {
      return spots.map(
        ({ x, y, index, size }) =>
          !figures[index] &&
          html`<text class="mark-label" transform="translate(${x} ${y}) scale(${size ? 0.0045 : 0.01})">${mark.text}</text>`,
      );
    }
    if (mark.kind === "pawn") {
      // It stands aside, so that what lies under it can still be read.
      const figure = { shape: "pawn", colour: mark.colour ?? "black", name: "", text: "" };
      return spots.map(
        (spot) =>
          html`<g transform="${placeOn(spot)} translate(-.29 .06) scale(.42)"><${Picture} figure=${figure} /></g>`,
      );
    }
    if (mark.kind === "territory") {
      const { fill, ink, emblem } = paintOf(mark.colour ?? "grey");
      const d = emblem || "M-1-1h2v2h-2z";
      return spots.map(
        ({ x, y }) =>
          html`<path class="mark-territory" d=${d} transform="translate(${x} ${y}) scale(${emblem ? 0.24 : 0.17})" fill=${fill} stroke=${ink} />`,
      );
    }
    if (mark.kind === "note" || mark.kind === "dead") {
      const reach = mark.kind === "dead" ? 0.3 : 0.2;
      const crosses = spots.map(
        ({ x, y }) =>
          `M${x - reach} ${y - reach}l${2 * reach} ${2 * reach}m0 ${-2 * reach}l${-2 * reach} ${2 * reach}`,
      );
      return html`<path class="mark-cross" d=${crosses.join("")} />`;
    }
    if (mark.kind !== "last" || style === "chequered") return null;
    if (style === "tiles") return html`<path class="mark-ring" d=${cells(spots, false, 0.46)} />`;
    return spots
      .filter(({ index }) => style !== "squares" || figures[index]?.shape === "tile")
      .map(
        (spot) =>
          html`<path class="mark-latest" stroke=${inkAt(spot)} d=${cells([spot], style === "squares", style === "squares" ? 0.36 : 0.26)} />`,
      );
  });
}
