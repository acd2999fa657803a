/** A small picture of a table that takes no input: its first board, or else some of its cards and dice. */

import { html } from "../vendor/bundle.js";
import { useDrawing } from "./board/drawing.js";
import { lowestBoards } from "./board/layers.js";

/** @typedef {{view: import("./types.js").View, look: import("./types.js").Look}} Props */

const [MOST_CARDS, MOST_DICE] = [5, 3];
const PIPS = [[4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {Props & {path: string}} props */
function SmallBoard(props) {
  const { viewBox, under, over, own } = useDrawing({ ...props, hasLabels: false, aspect: 1 });
  return html`<svg class="table-thumbnail" data-style=${own.style} viewBox=${viewBox} role="img" aria-label=${props.view.game}>${under}${over}</svg>`;
}

/** @type {(node: any) => any[]} */
function thingsIn(node) {
  if (typeof node !== "object" || node === null) return [];
  if (node.kind === "zone") return node.cards.slice(-MOST_CARDS);
  return ["card", "back", "die", "secret"].includes(node.kind)
    ? [node]
    : Object.values(node).flatMap(thingsIn);
}

/** @type {(card: any, place: number, all: any[]) => unknown} */
const card = ({ kind, name }, place, all) =>
  html`<g transform="rotate(${(place - (all.length - 1) / 2) * 12} 50 96) translate(35 24)">
    <rect width="30" height="44" rx="3" class="thumbnail-${kind}" />
    ${kind === "back" ? html`<path d="M15 10l8 12-8 12-8-12z" class="thumbnail-pattern" />` : html`<text transform="translate(3.5 3) rotate(90)">${name.slice(0, 9)}</text>`}
  </g>`;

/** @type {(value: unknown) => unknown} */
const face = (value) =>
  PIPS[Number(value) - 1]?.map(
    (pip) => html`<circle cx=${((pip % 3) - 1) * 5} cy=${(Math.floor(pip / 3) - 1) * 5} r="1.8" />`,
  ) ?? html`<text y="2.5" text-anchor="middle">${String(value ?? "?").slice(0, 4)}</text>`;

/** @param {Props} props */
export function Thumbnail({ view, look }) {
  const [path] = lowestBoards(look);
  if (path) return html`<${SmallBoard} view=${view} look=${look} path=${path} />`;
  const things = thingsIn([view.state, view.players]);
  const faces = new Map(things.flatMap((thing) => (thing.kind === "card" ? [[thing.name, thing]] : [])));
  const ofKind = (/** @type {string[]} */ ...kinds) => things.filter(({ kind }) => kinds.includes(kind));
  const cards = [
    ...ofKind("back").slice(0, MOST_CARDS),
    ...[...faces.values()].slice(0, MOST_CARDS - 1),
  ].slice(-MOST_CARDS);
  const dice = ofKind("die", "secret").slice(0, MOST_DICE);
  const [level, scale] = cards.length ? [83, 0.9] : [50, dice.length > 1 ? 1.25 : 2.2];
  return html`<svg class="table-thumbnail thumbnail-things" viewBox="0 0 100 100" role="img" aria-label=${view.game}>
    <rect width="100" height="100" rx="4" class="thumbnail-felt" />
    ${cards.map(card)}
    ${dice.map(
      (
        { value },
        place,
      ) => html`<g transform="translate(${50 + (place - (dice.length - 1) / 2) * 24 * scale} ${level}) scale(${scale}) rotate(${place * 9 - 8})">
        <rect x="-10" y="-10" width="20" height="20" rx="4" class="thumbnail-card" />${face(value)}
      </g>`,
    )}
    ${things.length === 0 && html`<text x="50" y="53" text-anchor="middle" class="thumbnail-name">${view.game.slice(0, 16)}</text>`}
  </svg>`;
}
