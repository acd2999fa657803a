/** Flies cards from zone to zone when the view changes, and slides those that make room. */

import { useLayoutEffect, useRef } from "../../vendor/bundle.js";
import { journeys } from "./journeys.js";

/** @import { Node } from "./words.js" */
/** @typedef {{card: HTMLElement, face: string, box: DOMRect}} Lying */
/** @typedef {Map<string, {box: DOMRect, cards: Lying[]}>} Layout */

const FLIGHT = 340;
/** More cards than this in the air tell the eye nothing more. */
const MOST = 24;
const EASING = "cubic-bezier(0.3, 0, 0.2, 1)";

export function mayMove() {
  return !document.hidden && !matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** @param {Element} root @returns {Layout} */
function measure(root) {
  const zones = [...root.querySelectorAll("[data-zone]")].map((zone) => {
    const found = zone.querySelectorAll(":scope > .zone-cards :is(.spread, .stack) > .card");
    const cards = [.../** @type {NodeListOf<HTMLElement>} */ (found)].map((card) => {
      return { card, face: card.dataset.face ?? "", box: card.getBoundingClientRect() };
    });
    const box = cards.at(-1)?.box ?? (zone.querySelector(".vacant") ?? zone).getBoundingClientRect();
    // A zone that is not drawn while it is empty is stood in for by what holds it.
    const holder = box.width
      ? box
      : zone.closest(".player-area")?.querySelector(".player-badge")?.getBoundingClientRect();
    return /** @type {const} */ ([zone.getAttribute("data-zone") ?? "", { box: holder ?? box, cards }]);
  });
  return new Map(zones);
}

/** The transform that puts what lies at `here` over `there`. @param {DOMRect} here @param {DOMRect} there */
function shift(here, there) {
  const x = there.left + there.width / 2 - here.left - here.width / 2;
  const y = there.top + there.height / 2 - here.top - here.height / 2;
  return `translate(${x}px, ${y}px) scale(${there.width / here.width})`;
}

/** @param {Element} sheet @param {DOMRect} from @param {DOMRect} to @param {KeyframeAnimationOptions} timing */
function fly(sheet, from, to, timing) {
  const ghost = Object.assign(document.createElement("div"), { className: "flying-card" });
  const home = from.width > to.width ? from : to;
  Object.assign(ghost.style, { left: `${home.left}px`, top: `${home.top}px`, width: `${home.width}px` });
  ghost.setAttribute("aria-hidden", "true");
  ghost.append(sheet.cloneNode(true));
  document.body.append(ghost);
  const flight = ghost.animate({ transform: [shift(home, from), shift(home, to)] }, timing);
  flight.onfinish = flight.oncancel = () => ghost.remove();
}

/** @param {Layout} old @param {Layout} fresh @param {import("./journeys.js").Journey[]} moves */
function animate(old, fresh, moves) {
  /** @type {Set<Lying>} */
  const claimed = new Set();
  const claim = (/** @type {Layout} */ layout, /** @type {import("./journeys.js").Spot} */ spot) => {
    const lying = layout
      .get(spot.zone)
      ?.cards.findLast((each) => each.face === spot.face && !claimed.has(each));
    if (lying) claimed.add(lying);
    return lying;
  };
  moves.forEach(({ from, to }, place) => {
    const [source, target] = [claim(old, from), claim(fresh, to)];
    const [start, end] = [source?.box ?? old.get(from.zone)?.box, target?.box ?? fresh.get(to.zone)?.box];
    // An element may have been given another face since it was measured.
    const likeness = [target, source, fresh.get(to.zone)?.cards.at(-1)].find(
      (each) => each && each.card.dataset.face === each.face,
    );
    const sheet = likeness?.card.firstElementChild;
    if (!sheet || !start?.width || !end?.width) return;
    const delay = place * Math.min(70, 400 / moves.length);
    fly(sheet, start, end, { duration: FLIGHT, delay, easing: EASING, fill: "both" });
    if (!target?.card.matches(".several")) target?.card.animate({ opacity: [0, 0] }, FLIGHT + delay);
  });
  const boxes = new Map([...old.values()].flatMap(({ cards }) => cards.map(({ card, box }) => [card, box])));
  for (const lying of [...fresh.values()].flatMap(({ cards }) => cards)) {
    const was = boxes.get(lying.card);
    if (
      !was?.width ||
      claimed.has(lying) ||
      !lying.card.matches(".spread > *") ||
      Math.abs(was.left - lying.box.left) < 2
    )
      continue;
    lying.card.animate({ transform: [shift(lying.box, was), "none"] }, { duration: FLIGHT, easing: EASING });
  }
}

/** Call it in a component that draws the zones within `rootRef`.
 * @param {{current: Element | null}} rootRef @param {Node} view */
export function useCardMotion(rootRef, view) {
  const shown = useRef(view);
  const root = rootRef.current;
  const changed =
    root &&
    view &&
    shown.current &&
    shown.current !== view &&
    shown.current.seat === view.seat &&
    shown.current.game === view.game;
  const moves = changed && mayMove() ? journeys(shown.current, view, MOST) : [];
  // While this renders, the page still shows the last view, wherever it has been scrolled to.
  const old = root && moves.length ? measure(root) : null;
  useLayoutEffect(() => {
    if (old && rootRef.current) animate(old, measure(rootRef.current), moves);
    shown.current = view;
  }, [view]);
}
