/** Dice, coins, tokens and counters. Like cards, they know nothing of games. */

import { html, useLayoutEffect, useRef } from "../../vendor/bundle.js";
import { anyTint, namedTint, shape } from "./art.js";
import { fitted } from "./fitting.js";
import { mayMove } from "./motion.js";
import { textOf, words } from "./words.js";

/** @import { Node, Pick } from "./words.js" */

/** Places on a three by three grid, for each number. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];
/** An outline, and the facets that suggest the solid. */
const SOLIDS = new Map([
  [4, ["M50 3L99 92H1Z", ""]],
  [8, ["M50 2L93 26V74L50 98L7 74V26Z", "M50 2L93 74H7Z"]],
  [10, ["M50 2L96 42V62L50 98L4 62V42Z", "M50 2L80 62L50 80L20 62ZM4 62H20M80 62H96M50 80V98"]],
  [12, ["M50 2L78 11L96 35V65L78 89L50 98L22 89L4 65V35L22 11Z", "M50 15L84 39L71 79H29L16 39Z"]],
  [20, ["M50 2L93 26V74L50 98L7 74V26Z", "M50 16L84 72H16ZM7 26L50 16L93 26L84 72L50 98L16 72Z"]],
]);
const CUBE = "M22 4H78Q96 4 96 22V78Q96 96 78 96H22Q4 96 4 78V22Q4 4 22 4Z";
const ROUND = "M3 50A47 47 0 1 1 97 50A47 47 0 1 1 3 50Z";
const TUMBLE = [
  { transform: "translate(-35%, -45%) rotate(-400deg) scale(0.75)" },
  { transform: "translate(6%, 0) rotate(14deg) scale(1.08)", offset: 0.7 },
  { transform: "none" },
];
const TOSS = [{ transform: "translateY(-50%) rotateX(900deg)" }, { transform: "none" }];

/** @param {Node} value @param {number} sides @param {boolean} coin */
function side(value, sides, coin) {
  const tint = namedTint(value);
  if (tint) return shape(tint.shape, 50, 50, 46, { fill: tint.fill });
  if (coin && (value === "heads" || value === "tails")) {
    return html`${shape(value === "heads" ? "crown" : "spark", 50, 38, 32)}
      ${fitted(value, { x: 22, y: 56, width: 56, height: 22, size: 18, weight: 700 })}`;
  }
  if (!SOLIDS.has(sides) && sides <= 6 && typeof value === "number" && PIPS[value]) {
    return [...PIPS[value]].map(Number).map((pip) => {
      return html`<circle cx=${28 + 22 * (pip % 3)} cy=${28 + 22 * Math.floor(pip / 3)} r="8.5" />`;
    });
  }
  const width = SOLIDS.has(sides) ? 48 : 76;
  const box = {
    x: 50 - width / 2,
    y: sides === 4 ? 36 : 24,
    width,
    height: 54,
    size: 40,
    least: 12,
    weight: 700,
  };
  return fitted(value === null ? "" : textOf(value), box);
}

/**
 * A die or a coin. It tumbles when its value changes, or when `roll` does. Without a value, it is under a cup.
 * @param {{node: Node, pick?: Pick, label?: string, roll?: string}} props
 */
export function Die({ node, pick, label = node.name, roll = "" }) {
  const body = useRef(/** @type {SVGElement | null} */ (null));
  const known = "value" in node;
  const coin = node.type === "Coin" || node.sides === 2;
  const value = known ? textOf(node.value) : "unknown";
  const last = useRef({ value, roll });
  useLayoutEffect(() => {
    const rolled = known && (last.current.value !== value || (roll && last.current.roll !== roll));
    if (rolled && mayMove())
      body.current?.animate(coin ? TOSS : TUMBLE, { duration: 520, easing: "ease-out" });
    last.current = { value, roll };
  }, [value, roll]);
  const [outline, facets] = coin
    ? [ROUND, "M11 50A39 39 0 1 1 89 50A39 39 0 1 1 11 50Z"]
    : (SOLIDS.get(node.sides) ?? [CUBE, ""]);
  const hint = node.could_be ? `, could be ${textOf(node.could_be)}` : "";
  return html`<span role="img" ...${pick?.props} class=${`die${coin ? " coin" : ""}${known ? "" : " covered"}`}
    data-pick=${pick?.state ?? "none"} aria-label=${`${words(label || (coin ? "coin" : "die"))}: ${value}${hint}`}>
    <svg ref=${body} viewBox="0 0 100 100" aria-hidden="true">
      <path class="die-body" d=${outline} /><path class="die-facets" d=${facets} />
      ${side(known ? node.value : "?", node.sides ?? 6, coin)}
    </svg>
    ${node.could_be && html`<small>${textOf(node.could_be)}</small>`}
  </span>`;
}

/** @param {{node: Node, pick?: Pick, count?: number}} props */
export function Token({ node, pick, count = 1 }) {
  const name = words(node.name || node.type);
  const named = [node.fields?.colour, node.fields?.color, ...name.split(" ")].map(namedTint).find(Boolean);
  return html`<span role="img" ...${pick?.props} class="token" data-pick=${pick?.state ?? "none"} title=${name}
    aria-label=${count > 1 ? `${name}, ${count} tokens` : `${name} token`}>
    <svg viewBox="0 0 100 100" aria-hidden="true">
      <circle cx="50" cy="50" r="48" fill=${(named ?? anyTint(name)).fill} />
      <circle cx="50" cy="50" r="39" fill="none" stroke="#fff" stroke-width="4" stroke-dasharray="10 10.4" opacity="0.7" />
      ${fitted([...name][0] ?? "", { x: 20, y: 20, width: 60, height: 60, size: 46, weight: 700, fill: "#fff" })}
    </svg>
    <span class="token-name">${name}${count > 1 && html` <b>×${count}</b>`}</span>
  </span>`;
}

/** @param {{node: Node, pick?: Pick, label?: string}} props */
export function Counter({ node, pick, label }) {
  const { value, minimum, maximum } = node.fields;
  const name = words(label || node.name || node.type);
  const limited = typeof maximum === "number";
  return html`<span role="img" ...${pick?.props} class="chip counter" data-pick=${pick?.state ?? "none"}
    aria-label=${`${name}: ${value}${limited ? ` of ${maximum}` : ""}`}>
    ${name} <b>${value}</b>
    ${limited && html`<span>of ${maximum}</span><meter min=${minimum ?? 0} max=${maximum} value=${value}></meter>`}
  </span>`;
}
