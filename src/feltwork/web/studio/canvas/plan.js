/** Where everything lies: each item's box, which is above which, and what is at a place. */

import { contentsOf, layOut } from "../../table/board/geometry.js";

/** @import { Box, Item, Place } from "./types.js" */

export const ZONES = ["deck", "pile", "tableau", "hand"];
export const AREAS = ["player", "group"];
/** studio/placing.py leaves room by the same numbers. */
const [RIM, GAP, ROW, OVERLAP, MARGIN, HEADROOM] = [4, 3, 13, 0.4, 10, 10];

/** @type {(at: Place, size: Place) => Box} */
export const boxAround = ([x, y], [width, height]) => ({
  left: x - width / 2,
  top: y - height / 2,
  right: x + width / 2,
  bottom: y + height / 2,
});
/** @type {(box: Box) => Place} */
export const middleOf = (box) => [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
/** @type {(box: Box, by: Place) => Box} */
export const shifted = ({ left, top, right, bottom }, [x, y]) => ({
  left: left + x,
  top: top + y,
  right: right + x,
  bottom: bottom + y,
});
/** @type {(box: Box, x: number, y?: number) => Box} */
export const grown = ({ left, top, right, bottom }, x, y = x) => ({
  left: left - x,
  top: top - y,
  right: right + x,
  bottom: bottom + y,
});
/** @type {(one: Box, other: Box) => boolean} */
export const meets = (one, other) =>
  one.left <= other.right && other.left <= one.right && one.top <= other.bottom && other.top <= one.bottom;
/** @type {(outer: Box, inner: Box) => boolean} */
export const covers = (outer, inner) =>
  outer.left <= inner.left &&
  outer.right >= inner.right &&
  outer.top <= inner.top &&
  outer.bottom >= inner.bottom;
/** @type {(boxes: Box[]) => Box} */
export const union = (boxes) =>
  boxes.reduce((one, other) => ({
    left: Math.min(one.left, other.left),
    top: Math.min(one.top, other.top),
    right: Math.max(one.right, other.right),
    bottom: Math.max(one.bottom, other.bottom),
  }));

/** @type {WeakMap<object, ReturnType<typeof layOut>>} */
const layouts = new WeakMap();

/** A board's points, from its middle, as its picture has them. @param {Item} board */
export function pointsOf({ node, size, look }) {
  if (!node) return [];
  const options = { isTurned: Boolean(look?.board.upside_down), hasLabels: true, aspect: size[0] / size[1] };
  const { box, spots } = layouts.get(node) ?? layOut(contentsOf(node).shape, options);
  layouts.set(node, /** @type {any} */ ({ box, spots }));
  const scale = Math.min(size[0] / box.width, size[1] / box.height);
  return spots.map(({ name, x, y }) => ({
    name,
    at: /** @type {Place} */ ([(x - box.width / 2) * scale, (y - box.height / 2) * scale]),
  }));
}

export class Plan {
  /** @param {Item[]} items */
  constructor(items) {
    this.items = new Map(items.map((item) => [item.id, item]));
    /** @type {Map<string, Item[]>} */
    this.children = new Map();
    for (const item of items) {
      const parent = this.items.has(item.parent) ? item.parent : "";
      if (!this.children.has(parent)) this.children.set(parent, []);
      this.children.get(parent)?.push(item);
    }
    /** Those that are drawn, from the lowest. @type {Item[]} */
    this.drawn = [];
    /** @type {Map<string, Box>} */
    this.boxes = new Map();
    for (const item of this.#within("")) this.#place(item, item.at);
  }

  /** What is large and flat lies under the rest. @param {string} id */
  #within(id) {
    const level = (/** @type {Item} */ { kind }) => (AREAS.includes(kind) ? 0 : kind === "board" ? 1 : 2);
    return (this.children.get(id) ?? []).toSorted((one, other) => level(one) - level(other));
  }

  /** @param {Item} item @param {Place} at @returns {Box} */
  #place(item, at) {
    this.drawn.push(item);
    const isZone = ZONES.includes(item.kind);
    const within = this.#within(item.id);
    let box = boxAround(at, item.node?.tapped ? [item.size[1], item.size[0]] : item.size);
    if (isZone) {
      const cards = within.filter(({ kind }) => kind === "card");
      box = this.#lay(item, at, cards);
    }
    const points = new Map(
      item.kind === "board" && within.length ? pointsOf(item).map(({ name, at }) => [name, at]) : [],
    );
    const inner = within
      .filter(({ kind }) => !isZone || kind !== "card")
      .map((child) => {
        const [x, y] = points.get(child.point ?? "") ?? [child.at[0] - item.at[0], child.at[1] - item.at[1]];
        return this.#place(child, [at[0] + x, at[1] + y]);
      });
    if (AREAS.includes(item.kind) && inner.length) {
      const round = grown(union(inner), MARGIN);
      round.top -= HEADROOM;
      box = item.kind === "group" ? round : union([box, round]);
    }
    this.boxes.set(item.id, box);
    return box;
  }

  /** @param {Item} zone @param {Place} at @param {Item[]} cards */
  #lay(zone, at, cards) {
    const shown = zone.spread ? cards : cards.slice(-1);
    const [width, height] = shown.at(-1)?.size ?? zone.size;
    const step = zone.kind === "hand" ? width * OVERLAP : width + GAP;
    const columns = zone.spread ? Math.min(ROW, Math.max(3, shown.length)) : 1;
    const rows = Math.max(1, Math.ceil(shown.length / ROW));
    const inside = boxAround(at, [width + step * (columns - 1), rows * (height + GAP) - GAP]);
    shown.forEach((card, place) => {
      const [column, row] = [place % ROW, Math.floor(place / ROW)];
      this.#place(card, [
        inside.left + width / 2 + column * step,
        inside.top + height / 2 + row * (height + GAP),
      ]);
    });
    return grown(inside, RIM);
  }

  /** A buried card is where its zone is. @param {string} id @returns {Box | undefined} */
  boxOf(id) {
    return [id, ...this.ancestors(id)].map((each) => this.boxes.get(each)).find(Boolean);
  }

  /** From the nearest. @param {string} id */
  ancestors(id) {
    /** @type {string[]} */
    const found = [];
    for (let item = this.items.get(id); item?.parent && !found.includes(item.parent); ) {
      found.push(item.parent);
      item = this.items.get(item.parent);
    }
    return found;
  }

  /** What pointing at an item selects. @param {string} id */
  meant(id) {
    return [id, ...this.ancestors(id)].find((each) => !this.items.get(each)?.inert) ?? "";
  }

  /** These, less any that is inside another. @param {string[]} ids */
  outermost(ids) {
    const all = new Set(ids);
    return ids.filter((id) => this.items.has(id) && !this.ancestors(id).some((outer) => all.has(outer)));
  }

  /** These and all inside them. @param {string[]} ids */
  family(ids) {
    const all = new Set(ids);
    for (const id of all) for (const child of this.children.get(id) ?? []) all.add(child.id);
    return all;
  }

  /** A marquee takes what it touches, but what holds others only if it covers that. @param {Box} area */
  caught(area) {
    const takes = (/** @type {Item} */ { id, kind, spread }) =>
      (AREAS.includes(kind) || kind === "board" || spread ? covers : meets)(
        area,
        /** @type {Box} */ (this.boxes.get(id)),
      );
    return this.outermost(this.drawn.filter((item) => !item.inert && takes(item)).map(({ id }) => id));
  }

  /** @param {string} id a board's @param {Place} place */
  pointNear(id, [x, y]) {
    const [item, box] = [this.items.get(id), this.boxes.get(id)];
    if (item?.kind !== "board" || !box) return "";
    const [across, down] = middleOf(box);
    const away = (/** @type {{at: Place}} */ { at }) => Math.hypot(across + at[0] - x, down + at[1] - y);
    const points = pointsOf(item);
    return points.length ? points.reduce((one, other) => (away(other) < away(one) ? other : one)).name : "";
  }

  /** The nearest place at which nothing lies. @param {Place} near @param {Place} size @returns {Place} */
  vacancy(near, size) {
    const taken = [...this.boxes.values()];
    for (let ring = 0; ring < 40; ring++) {
      for (let turn = 0; turn <= 6 * ring; turn++) {
        const angle = (2 * Math.PI * turn) / (6 * ring + 1);
        const [x, y] = [near[0] + 30 * ring * Math.cos(angle), near[1] + 22 * ring * Math.sin(angle)];
        /** @type {Place} */
        const at = [Math.round(x / 10) * 10, Math.round(y / 10) * 10];
        const box = grown(boxAround(at, size), 10, 16);
        if (!taken.some((other) => meets(box, other))) return at;
      }
    }
    return near;
  }
}
