/** Keeps an element for each item in sight. A gesture moves a whole layer, which the browser need not paint again. */

import { render } from "../../vendor/bundle.js";
import { artOf, FLAT, FULL, SMALL, tintOf } from "./art.js";
import { covers, grown, meets, Plan } from "./plan.js";

/** @import { Box, Item, Place } from "./types.js" */
/** Pixels to a millimetre, and the pixel at which the table's middle lies. @typedef {{k: number, x: number, y: number}} View */
/** @typedef {{element: HTMLElement, item?: Item, detail?: number, place?: string}} Shown */

/** Items are drawn at this many pixels to a millimetre and then scaled, since browsers round small lengths. */
const UNIT = 4;
/** The part of the window's size that is drawn ahead on each side, ready for a pan. */
const AHEAD = 0.3;
/** A layer is stretched by up to this much before it is painted again. */
const STRETCH = 2;
/** Milliseconds of one frame that may go to drawing faces. */
const BUDGET = 6;
/** With no more cards than this in sight, none is left flat. */
const FEW = 160;
/** Milliseconds that a wheel must be still among many cards. One slow frame looks like the end of a zoom,
 * and painting afresh then would make the next one slow too. */
const REST = 300;

/** @type {(parent: Element, name: string) => HTMLElement} */
const part = (parent, name) =>
  parent.appendChild(Object.assign(document.createElement("div"), { className: name }));

export class Stage {
  plan = new Plan([]);
  /** @type {View} */
  view = { k: 2, x: 0, y: 0 };
  /** @type {import("./art.js").Sources} */
  sources = {};
  /** @type {Map<string, Shown>} */
  #shown = new Map();
  #selected = new Set();
  #lifted = new Set();
  /** @type {Place} */
  #carried = [0, 0];
  #painted = { ...this.view, area: /** @type {Box | null} */ (null) };
  /** @type {(() => void)[]} */
  #waiting = [];
  #frame = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #resting;
  /** During a zoom, no face is drawn afresh among many cards, and lines and labels are merely scaled. */
  #isZooming = false;

  /** @param {HTMLElement} surface */
  constructor(surface) {
    this.surface = surface;
    this.width = surface.clientWidth;
    this.height = surface.clientHeight;
    this.lower = part(surface, "canvas-layer");
    this.grid = part(this.lower, "canvas-grid");
    this.table = part(this.lower, "canvas-things");
    this.upper = part(surface, "canvas-layer canvas-lifted");
    this.air = part(this.upper, "canvas-things");
    this.marquee = part(surface, "canvas-marquee");
    this.halo = part(surface, "canvas-halo");
  }

  /** @returns {Box} */
  get sight() {
    const { k, x, y } = this.view;
    return { left: -x / k, top: -y / k, right: (this.width - x) / k, bottom: (this.height - y) / k };
  }

  /** @param {{clientX: number, clientY: number}} event @returns {Place} */
  placeOf({ clientX, clientY }) {
    const [{ left, top }, { k, x, y }] = [this.surface.getBoundingClientRect(), this.view];
    return [(clientX - left - x) / k, (clientY - top - y) / k];
  }

  /** Lay the marquee or the halo over a box, or hide it. @param {HTMLElement} element @param {Box} [box] */
  outline(element, box) {
    const { k, x, y } = this.view;
    element.style.display = box ? "block" : "";
    if (!box) return;
    element.style.transform = `translate(${x + k * box.left}px, ${y + k * box.top}px)`;
    element.style.width = `${k * (box.right - box.left)}px`;
    element.style.height = `${k * (box.bottom - box.top)}px`;
  }

  /** @param {View} view */
  look(view) {
    clearTimeout(this.#resting);
    this.#isZooming ||= view.k !== this.view.k;
    this.view = view;
    const { k, area } = this.#painted;
    const stretch = Math.max(view.k / k, k / view.k);
    if (area && stretch < STRETCH && covers(area, this.sight)) this.#slide();
    else this.paint(stretch > 1);
  }

  /** After a zoom, paint at the scale that it ended on. @param {boolean} [mayResume] as a wheel's may */
  sharpen(mayResume) {
    clearTimeout(this.#resting);
    if (!this.#isZooming) return;
    if (mayResume && this.#shown.size > FEW) {
      this.#resting = setTimeout(() => this.sharpen(), REST);
      return;
    }
    this.#isZooming = false;
    this.paint();
  }

  /** @param {Iterable<string>} ids */
  select(ids) {
    this.#selected = new Set(ids);
    for (const [id, { element }] of this.#shown) this.#mark(id, element);
  }

  /** Raise these into the layer that `carry` moves, and lower the rest. @param {Set<string>} ids */
  lift(ids) {
    [this.#lifted, this.#carried] = [ids, [0, 0]];
    this.paint(false);
  }

  /** @param {Place} by */
  carry(by) {
    this.#carried = by;
    this.#slide();
  }

  /** @param {import("./art.js").Sources} sources */
  drawWith(sources) {
    if (sources.faceUrl === this.sources.faceUrl && sources.imageUrl === this.sources.imageUrl) return;
    this.sources = sources;
    for (const shown of this.#shown.values()) shown.detail = undefined;
  }

  /** Bring the elements up to date. @param {boolean} [afresh] whether at the present scale, which paints all again */
  paint(afresh = true) {
    const { sight, plan } = this;
    const [width, height] = [sight.right - sight.left, sight.bottom - sight.top];
    const area = grown(sight, AHEAD * width, AHEAD * height);
    // What is carried may be brought in from as far as the pointer can go.
    const reach = grown(sight, width, height);
    this.#painted = { ...(afresh || !this.#painted.area ? this.view : this.#painted), area };
    const boxOf = (/** @type {Item} */ { id }) => /** @type {Box} */ (plan.boxes.get(id));
    const isNear = (/** @type {Item} */ item) => meets(this.#lifted.has(item.id) ? reach : area, boxOf(item));
    const wanted = new Set(plan.drawn.filter(isNear).map(({ id }) => id));
    for (const [id, { element }] of this.#shown) {
      if (wanted.has(id)) continue;
      render(null, element);
      element.remove();
      this.#shown.delete(id);
    }
    const { k } = this.#painted;
    const detail = k >= 1.3 ? FULL : k >= 0.9 || wanted.size <= FEW ? SMALL : FLAT;
    const isHurried = this.#isZooming && wanted.size > FEW;
    this.#waiting = [];
    plan.drawn.forEach((item, level) => {
      if (wanted.has(item.id)) this.#show(item, boxOf(item), level, item.kind === "card" ? detail : FULL);
    });
    if (isHurried) this.#waiting = [];
    this.#drawSome();
    this.#scale(area);
    this.#slide();
  }

  close() {
    clearTimeout(this.#resting);
    cancelAnimationFrame(this.#frame);
    for (const { element } of this.#shown.values()) render(null, element);
  }

  /** @param {Item} item @param {Box} box @param {number} level @param {number} detail */
  #show(item, box, level, detail) {
    const shown = this.#shown.get(item.id) ?? { element: document.createElement("div") };
    const { element } = shown;
    this.#shown.set(item.id, shown);
    const [width, height] = [box.right - box.left, box.bottom - box.top];
    const place = `${box.left} ${box.top} ${width} ${height} ${level}`;
    if (place !== shown.place) {
      const [left, top] = [`${box.left * UNIT}px`, `${box.top * UNIT}px`];
      const size = { width: `${width * UNIT}px`, height: `${height * UNIT}px` };
      Object.assign(element.style, { left, top, ...size, zIndex: level });
      shown.place = place;
    }
    if (item !== shown.item) {
      this.#describe(item, element);
      [shown.item, shown.detail] = [item, undefined];
    }
    const layer = this.#lifted.has(item.id) ? this.air : this.table;
    if (element.parentNode !== layer) layer.append(element);
    if (detail === shown.detail) return;
    const draw = () => {
      if (detail !== FLAT || element.firstChild) render(artOf(item, detail, this.sources), element);
      shown.detail = detail;
    };
    if (item.kind === "card" && detail !== FLAT) this.#waiting.push(draw);
    else draw();
  }

  /** @param {Item} item @param {HTMLElement} element */
  #describe(item, element) {
    const isThick = (item.count ?? 1) > 1 || (item.kind === "card" && this.#isOnOthers(item));
    const traits = [item.node?.tapped && "canvas-tapped", isThick && "canvas-thick"];
    element.className = ["canvas-item", ...traits].filter(Boolean).join(" ");
    element.role = item.inert ? "presentation" : "option";
    element.ariaLabel = item.inert ? null : `${item.name}, ${item.kind}`;
    Object.assign(element.dataset, { id: item.id, kind: item.kind });
    element.style.setProperty("--tint", tintOf(item));
    this.#mark(item.id, element);
  }

  /** @param {Item} card */
  #isOnOthers(card) {
    const zone = this.plan.items.get(card.parent);
    return Boolean(zone && !zone.spread && (zone.count ?? 0) > 1);
  }

  /** @param {string} id @param {HTMLElement} element */
  #mark(id, element) {
    const wanted = this.#selected.has(id) ? "true" : null;
    if (element.ariaSelected !== wanted) element.ariaSelected = wanted;
  }

  /** Faces fill in over several frames, so that none of those is late. */
  #drawSome() {
    cancelAnimationFrame(this.#frame);
    const end = performance.now() + BUDGET;
    while (this.#waiting.length && performance.now() < end) this.#waiting.pop()?.();
    if (this.#waiting.length) this.#frame = requestAnimationFrame(() => this.#drawSome());
  }

  /** @param {Box} area */
  #scale(area) {
    const { k, x, y } = this.#painted;
    for (const { style } of [this.table, this.air]) {
      style.transform = `translate(${x}px, ${y}px) scale(${k / UNIT})`;
      if (!this.#isZooming) style.setProperty("--pixel", `${UNIT / k}px`);
    }
    const step = [10, 50, 250, 1000].find((each) => each * k >= 16) ?? 10_000;
    const [left, top] = [area.left, area.top].map((edge) => Math.floor(edge / step) * step);
    Object.assign(this.grid.style, {
      left: `${x + k * left}px`,
      top: `${y + k * top}px`,
      width: `${k * (area.right - left)}px`,
      height: `${k * (area.bottom - top)}px`,
      backgroundSize: `${k * step}px ${k * step}px`,
    });
  }

  #slide() {
    const [{ k, x, y }, old] = [this.view, this.#painted];
    const ratio = k / old.k;
    const moved = (/** @type {Place} */ [across, down]) =>
      `translate(${Math.round(x - ratio * old.x + k * across)}px, ${Math.round(y - ratio * old.y + k * down)}px) scale(${ratio})`;
    this.lower.style.transform = moved([0, 0]);
    this.upper.style.transform = moved(this.#carried);
  }
}
