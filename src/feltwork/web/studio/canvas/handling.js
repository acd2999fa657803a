/** What a pointer does on the canvas: it selects, draws a marquee, and carries things to where they may be dropped. */

import { AREAS, boxAround, meets, middleOf, Plan, shifted } from "./plan.js";

/** @import { Box, Item, Move, Place, Props } from "./types.js" */
/** @typedef {{move: (event: PointerEvent) => void, end: (event: PointerEvent | null) => void}} Gesture */

export const GRID = 10;
/** Pixels that a press may stray and still be a click, and milliseconds for which a finger asks for the menu. */
const [SLACK, LONG_PRESS] = [4, 550];

/** @type {(length: number) => number} */
const tidy = (length) => Math.round(length * 10) / 10;

export class Handling {
  snaps = false;
  /** Ends the gesture that is under way, as if it had not begun. @type {(() => void) | null} */
  cancel = null;
  /** While things lie where they were put, ahead of the items. */
  #holds = 0;
  /** @type {Item[] | null} */
  #planned = null;

  /** @param {import("./stage.js").Stage} stage @param {{current: Props}} props */
  constructor(stage, props) {
    this.stage = stage;
    this.props = props;
  }

  /** Show the latest items, unless some are in the air. */
  sync() {
    const { items, selected, imageUrl, faceUrl } = this.props.current;
    if (this.#holds) return this.stage.select(selected);
    if (items !== this.#planned) this.stage.plan = new Plan(items);
    this.#planned = items;
    this.stage.drawWith({ imageUrl, faceUrl });
    this.stage.select(selected);
    this.stage.paint(false);
  }

  /** @param {Event} event */
  idAt({ target }) {
    const element = target instanceof Element ? target.closest("[data-id]") : null;
    return element ? this.stage.plan.meant(element.getAttribute("data-id") ?? "") : "";
  }

  /** @param {PointerEvent} press */
  press(press) {
    // A second finger makes it a pinch.
    if (this.cancel) return this.cancel();
    const { selected, onSelect, onMove } = this.props.current;
    const [id, adds] = [this.idAt(press), press.shiftKey || press.ctrlKey || press.metaKey];
    const [was, start] = [selected.includes(id), this.stage.placeOf(press)];
    const taken = !id || was ? selected : adds ? [...selected, id] : [id];
    if (taken !== selected) onSelect(taken);
    const moves = id && onMove && !this.stage.plan.items.get(id)?.locked;
    const begin = () => {
      if (moves) return this.#carry(id, taken, start);
      return press.pointerType === "touch" ? null : this.#sweep(start, adds ? selected : []);
    };
    this.#follow(press, begin, () => {
      if (!id) return adds || onSelect([]);
      if (was) onSelect(adds ? selected.filter((each) => each !== id) : [id]);
    });
  }

  /** @param {PointerEvent} press @param {() => Gesture | null} begin @param {() => void} click */
  #follow(press, begin, click) {
    const listening = new AbortController();
    /** @type {Gesture | null | undefined} */
    let gesture;
    const stop = (/** @type {PointerEvent | null} */ event) => {
      listening.abort();
      clearTimeout(timer);
      this.cancel = null;
      if (gesture) gesture.end(event);
      else if (event && gesture === undefined) click();
    };
    const ask = () => {
      stop(null);
      this.menu(this.idAt(press), press.clientX, press.clientY);
    };
    const timer = press.pointerType === "touch" ? setTimeout(ask, LONG_PRESS) : 0;
    const move = (/** @type {PointerEvent} */ event) => {
      if (gesture === undefined) {
        if (Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < SLACK) return;
        clearTimeout(timer);
        gesture = begin();
        if (gesture) this.stage.surface.setPointerCapture(press.pointerId);
      }
      gesture?.move(event);
    };
    const { signal } = listening;
    addEventListener("pointermove", (event) => event.pointerId === press.pointerId && move(event), {
      signal,
    });
    addEventListener("pointerup", (event) => event.pointerId === press.pointerId && stop(event), { signal });
    addEventListener("pointercancel", () => stop(null), { signal });
    this.cancel = () => stop(null);
  }

  /** @param {string} id @param {number} x @param {number} y */
  menu(id, x, y) {
    const { selected, onSelect, onMenu } = this.props.current;
    const ids = selected.includes(id) ? selected : id ? [id] : [];
    onSelect(ids);
    onMenu?.({ ids, at: this.snapped(this.stage.placeOf({ clientX: x, clientY: y })), x, y });
  }

  /** @param {Place} start @param {string[]} kept @returns {Gesture} */
  #sweep([x, y], kept) {
    const { stage } = this;
    let ids = kept;
    return {
      move: (event) => {
        const [across, down] = stage.placeOf(event);
        const area = boxAround(
          [(x + across) / 2, (y + down) / 2],
          [Math.abs(x - across), Math.abs(y - down)],
        );
        ids = [...new Set([...kept, ...stage.plan.caught(area)])];
        stage.outline(stage.marquee, area);
        stage.select(ids);
      },
      end: (event) => {
        stage.outline(stage.marquee);
        if (event) this.props.current.onSelect(ids);
        else this.sync();
      },
    };
  }

  /** @param {Place} place @returns {Place} */
  snapped([x, y]) {
    const step = this.snaps ? GRID : 1;
    return [Math.round(x / step) * step, Math.round(y / step) * step];
  }

  /** @param {string[]} ids */
  #movable(ids) {
    const { plan } = this.stage;
    return plan.outermost(ids).filter((id) => !plan.items.get(id)?.locked);
  }

  /** Those that would take these, from the uppermost. @param {string[]} ids */
  targetsFor(ids) {
    const { plan } = this.stage;
    const [carried, dragged] = [plan.family(ids), ids.flatMap((id) => plan.items.get(id) ?? [])];
    const { accepts } = this.props.current;
    return plan.drawn
      .filter((item) => !item.inert && !carried.has(item.id) && accepts?.(item, dragged))
      .reverse();
  }

  /** @param {Item[]} targets @param {Place} place */
  targetAt(targets, place) {
    const spot = boxAround(place, [0, 0]);
    return (
      targets.find(({ id }) => meets(/** @type {Box} */ (this.stage.plan.boxes.get(id)), spot))?.id ?? ""
    );
  }

  /** @param {string} held @param {string[]} taken @param {Place} start @returns {Gesture} */
  #carry(held, taken, start) {
    const { stage } = this;
    const { plan } = stage;
    const ids = this.#movable(taken);
    const lead = [held, ...plan.ancestors(held)].find((id) => ids.includes(id)) ?? held;
    const [targets, box, origin] = [this.targetsFor(ids), plan.boxOf(lead), this.#placeOf(lead)];
    const home = plan.items.get(plan.items.get(lead)?.parent ?? "");
    const homeBox = home && AREAS.includes(home.kind) && plan.boxes.get(home.id);
    /** @type {Place} */
    let by = [0, 0];
    let target = "";
    this.#holds += 1;
    stage.lift(plan.family(ids));
    return {
      move: (event) => {
        const place = stage.placeOf(event);
        const [x, y] = this.snapped([origin[0] + place[0] - start[0], origin[1] + place[1] - start[1]]);
        by = [x - origin[0], y - origin[1]];
        target = this.targetAt(targets, place);
        // An area grows round what still touches it.
        const isLeaving = !target || plan.ancestors(lead).includes(target);
        if (isLeaving && homeBox && box && meets(homeBox, shifted(box, by))) target = home.id;
        stage.carry(by);
        stage.outline(stage.halo, plan.boxes.get(target));
      },
      end: (event) => {
        stage.outline(stage.halo);
        this.#holds -= 1;
        if (!event) {
          stage.lift(new Set());
          return this.sync();
        }
        const point = plan.pointNear(target, stage.placeOf(event));
        const stays = target === (home?.id ?? "");
        this.#put({ ids, by, target: stays ? null : target, point, isCopy: event.altKey, isNudge: false });
      },
    };
  }

  /** @param {Place} by */
  nudge(by) {
    const ids = this.#movable(this.props.current.selected);
    if (ids.length) this.#put({ ids, by, target: null, point: "", isCopy: false, isNudge: true });
  }

  /** Where an item is in truth, which for a zone's card is not its `at`. @param {string} id @returns {Place} */
  #placeOf(id) {
    const [item, box] = [this.stage.plan.items.get(id), this.stage.plan.boxOf(id)];
    return item && AREAS.includes(item.kind) ? item.at : box ? middleOf(box) : [0, 0];
  }

  /** @param {Omit<Move, "places">} move */
  #put(move) {
    const { plan } = this.stage;
    const { ids, by } = move;
    const after = (/** @type {string} */ id) =>
      this.#placeOf(id).map((length, axis) => tidy(length + by[axis]));
    const places = Object.fromEntries(ids.map((id) => [id, /** @type {Place} */ (after(id))]));
    for (const id of plan.family(ids)) {
      const box = plan.boxes.get(id);
      if (box) plan.boxes.set(id, shifted(box, by));
    }
    this.#planned = null;
    this.#holds += 1;
    this.stage.lift(new Set());
    const release = () => {
      this.#holds -= 1;
      this.sync();
    };
    // The pause lets the owner draw its new items first.
    Promise.resolve(this.props.current.onMove?.({ ...move, places })).finally(() => setTimeout(release));
  }
}
