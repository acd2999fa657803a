/** Pans and zooms a stage: by the wheel, a pinch, a finger on the felt, or a drag with Space or the middle button. */

import { select, signal, zoom, zoomIdentity } from "../../vendor/bundle.js";
import { boxAround, covers, grown, middleOf, union } from "./plan.js";

/** @import { Box, Place } from "./types.js" */

/** Pixels to a millimetre: the least, the most, the most that a fit goes to, and a screen's own. */
const [FARTHEST, NEAREST, COMFORTABLE, LIFE_SIZE] = [0.02, 20, 2.2, 96 / 25.4];

export class Camera {
  percent = signal(100);
  isSpaceDown = false;

  /** @param {import("./stage.js").Stage} stage @param {string} [remember] */
  constructor(stage, remember) {
    this.stage = stage;
    this.surface = /** @type {any} */ (select(stage.surface));
    this.behaviour = zoom()
      .scaleExtent([FARTHEST, NEAREST])
      .filter((event) => this.#takes(event))
      .wheelDelta(({ deltaY, deltaMode, ctrlKey }) =>
        // A touchpad's pinch comes as small steps with Ctrl, and a mouse's wheel as large ones.
        Math.max(-0.4, Math.min(0.4, -deltaY * (deltaMode ? 0.05 : ctrlKey ? 0.02 : 0.002))),
      )
      .on("zoom", ({ transform }) => {
        stage.look(transform);
        this.percent.value = Math.round((100 * transform.k) / LIFE_SIZE);
      })
      .on("end", ({ sourceEvent }) => {
        stage.sharpen(sourceEvent?.type === "wheel");
        if (remember) sessionStorage.setItem(`view ${remember}`, JSON.stringify(stage.view));
      });
    const kept = remember && JSON.parse(sessionStorage.getItem(`view ${remember}`) ?? "null");
    this.surface.call(this.behaviour).on("dblclick.zoom", null);
    if (kept) this.#go(zoomIdentity.translate(kept.x, kept.y).scale(kept.k));
    /** Whether it has been pointed at anything yet. */
    this.isAimed = Boolean(kept);
  }

  /** @param {any} event */
  #takes(event) {
    if (event.type === "wheel") return true;
    if (event.type === "touchstart") return event.touches.length > 1 || !event.target.closest("[data-id]");
    return event.button === 1 || (event.button === 0 && this.isSpaceDown);
  }

  /** @param {any} transform */
  #go(transform) {
    this.surface.call(this.behaviour.transform, transform);
  }

  /** @param {number} factor */
  zoomBy(factor) {
    this.surface.call(this.behaviour.scaleBy, factor);
  }

  lifeSize() {
    this.surface.call(this.behaviour.scaleTo, LIFE_SIZE);
  }

  /** @param {Place} pixels */
  panBy([x, y]) {
    const { k } = this.stage.view;
    this.surface.call(this.behaviour.translateBy, -x / k, -y / k);
  }

  /** @param {string[]} [ids] @returns {Box | null} */
  #around(ids) {
    const { plan } = this.stage;
    const boxes = ids ? ids.flatMap((id) => plan.boxOf(id) ?? []) : [...plan.boxes.values()];
    return boxes.length ? union(boxes) : null;
  }

  /** @param {string[]} [ids] */
  fit(ids) {
    this.#frame(this.#around(ids) ?? boxAround([0, 0], [420, 280]), COMFORTABLE);
  }

  /** It zooms out to take them in as well, unless they are far away. @param {string[]} ids */
  reveal(ids) {
    const [box, { sight, view }] = [this.#around(ids), this.stage];
    if (!box || covers(sight, box)) return;
    const isNear = covers(grown(sight, 200 / view.k), box);
    const all = this.#around();
    this.#frame(isNear && all && covers(grown(sight, 300 / view.k), all) ? all : box, view.k);
  }

  /** @param {Box} box @param {number} most */
  #frame(box, most) {
    const { width, height } = this.stage;
    const room = Math.min((width - 70) / (box.right - box.left), (height - 130) / (box.bottom - box.top));
    const [k, [x, y]] = [Math.max(FARTHEST, Math.min(most, room)), middleOf(box)];
    this.#go(zoomIdentity.translate(width / 2 - k * x, height / 2 - k * y).scale(k));
  }
}
