/** What one item looks like, drawn with the online table's own cards, dice and boards. */

import { paintOf } from "../../table/board/colours.js";
import { useDrawing } from "../../table/board/drawing.js";
import { back } from "../../table/things/backs.js";
import { Chip } from "../../table/things/chips.js";
import { front } from "../../table/things/faces.js";
import { fitted } from "../../table/things/fitting.js";
import { Die } from "../../table/things/pieces.js";
import { faceOf } from "../../table/things/reading.js";
import { html, useMemo } from "../../vendor/bundle.js";
import { AREAS, ZONES } from "./plan.js";

/** @import { Item, Props } from "./types.js" */
/** @typedef {Pick<Props, "imageUrl" | "faceUrl">} Sources */

/** How much of a card is drawn. */
export const [FLAT, SMALL, FULL] = [0, 1, 2];
/** @type {Record<string, string>} */
const OUTLINES = {
  circle: "M2 50a48 48 0 1 1 96 0a48 48 0 1 1-96 0z",
  square: "M10 2h80q8 0 8 8v80q0 8-8 8h-80q-8 0-8-8v-80q0-8 8-8z",
  hexagon: "M2 50L26 8H74L98 50L74 92H26z",
  triangle: "M50 4L99 92H1z",
};

/** The colour that stands for an item from afar. @param {Item} item */
export function tintOf({ kind, node, colour }) {
  if (kind === "card") return node?.kind === "card" ? faceOf(node).tint.fill : "#2b4a73";
  return colour ? paintOf(colour).fill : "";
}

/** @param {Item} item @param {number} detail @param {Sources} sources */
function card({ node, print, size, count = 1 }, detail, { imageUrl, faceUrl }) {
  if (detail === FLAT) return null;
  const draw = node?.kind === "card" ? front : back;
  const sheet =
    print && faceUrl
      ? html`<img class="canvas-sheet" src=${faceUrl({ ...print, size })} alt="" draggable=${false} decoding="async" />`
      : html`<svg class="canvas-sheet" viewBox="0 0 100 140">${draw(node ?? {}, detail === SMALL, imageUrl)}</svg>`;
  const status = node?.kind === "card" && node.face_up === false && "Face down";
  return html`${sheet}${count > 1 && html`<b class="canvas-count">×${count}</b>`}
    ${status && html`<b class="canvas-status">${status}</b>`}`;
}

/** @param {Item} item @param {Sources} sources */
function token({ name, colour, shape = "circle", text, image, count = 1 }, { imageUrl }) {
  const { fill, ink } = paintOf(colour || name);
  const box =
    shape === "triangle" ? { x: 28, y: 42, width: 44, height: 46 } : { x: 14, y: 20, width: 72, height: 60 };
  return html`<svg viewBox="0 0 100 100">
      <path d=${OUTLINES[shape] ?? OUTLINES.circle} fill=${fill} stroke="#0006" stroke-width="3" />
      ${fitted(text || ([...name][0] ?? "").toUpperCase(), { ...box, size: 46, least: 10, weight: 700, fill: ink })}
    </svg>
    ${image && imageUrl && html`<img class="canvas-picture" data-shape=${shape} src=${imageUrl(image)} alt="" draggable=${false} />`}
    ${count > 1 && html`<b class="canvas-count">×${count}</b>`}`;
}

/** @param {{item: Pick<Item, "node" | "look" | "size" | "image">, imageUrl?: Sources["imageUrl"]}} props */
export function BoardArt({ item: { node, look, size, image }, imageUrl }) {
  const source = useMemo(() => {
    const board = look?.board ?? {
      style: node.kind === "grid" ? "squares" : "lines",
      shape: "disc",
      marks: [],
    };
    /** @type {any} */
    const view = { board: node, players: look?.players ?? [] };
    return { view, look: /** @type {any} */ ({ boards: { board }, pieces: look?.pieces ?? {} }) };
  }, [node, look]);
  const drawing = useDrawing({ ...source, path: "board", hasLabels: true, aspect: size[0] / size[1] });
  const picture = image && imageUrl?.(image);
  return html`${picture && html`<img class="canvas-picture" src=${picture} alt="" draggable=${false} />`}
    <svg class="table-thumbnail canvas-board" data-style=${drawing.own.style} data-pictured=${Boolean(picture)}
      viewBox=${drawing.viewBox}>${drawing.under}${drawing.over}</svg>`;
}

/** @param {Item} item @param {unknown} [more] */
const label = ({ name, note }, more) =>
  html`<span class="canvas-label"><span class="canvas-name">${name}</span>${more}${note && html`<i>${note}</i>`}</span>`;

/** @param {Item} item @param {number} detail @param {Sources} sources */
export function artOf(item, detail, sources) {
  const { kind, node } = item;
  if (kind === "card") return card(item, detail, sources);
  if (kind === "token") return token(item, sources);
  if (ZONES.includes(kind))
    return html`${label(item, html`<b>${item.count ?? 0}</b>`)}${!item.count && html`<span class="canvas-vacant">Empty ${kind}</span>`}`;
  if (AREAS.includes(kind)) return label(item);
  if (kind === "board")
    return html`${node && html`<${BoardArt} item=${item} imageUrl=${sources.imageUrl} />`}${label(item)}`;
  if (kind === "die" || kind === "coin")
    return html`<${Die} node=${node} label=${item.name} roll=${node.roll} />`;
  if (kind !== "counter") return html`<${Chip} label=${item.name} value=${node ?? null} />`;
  const { value, maximum } = node.fields;
  return html`<span class="canvas-title">${item.name}</span><b>${value}${typeof maximum === "number" && html`<small> / ${maximum}</small>`}</b>`;
}
