/** Enlarges a card under the mouse, the keyboard's focus or a long press. One set of listeners serves all. */

import { render } from "../../vendor/bundle.js";

const HOVER_DELAY = 400;
const PRESS_DELAY = 420;
const MARGIN = 8;

/** @type {WeakMap<Element, () => any>} */
const drawings = new WeakMap();
/** @type {HTMLElement | undefined} */
let glass;
/** @type {Element | null} */
let subject = null;
let timer = 0;
let pressed = { x: 0, y: 0, touch: false, held: false };

/** A `ref` for the first child of a `.card`. @param {() => any} draw */
export function magnifiable(draw) {
  return (/** @type {Element | null} */ sheet) => {
    if (!sheet) {
      // The card may have left the table, or changed its face, while it was enlarged.
      if (subject) queueMicrotask(refresh);
      return;
    }
    drawings.set(sheet, draw);
    glass ??= install();
  };
}

function refresh() {
  if (subject && glass?.matches(":popover-open")) show(subject);
}

/** @param {Event} event */
function cardAt(event) {
  const card = event.target instanceof Element ? event.target.closest(".card") : null;
  return card?.firstElementChild && drawings.has(card.firstElementChild) ? card : null;
}

function hide() {
  clearTimeout(timer);
  subject = null;
  if (glass?.matches(":popover-open")) glass.hidePopover();
}

/** @param {Element} card */
function show(card) {
  hide();
  const draw = card.firstElementChild && drawings.get(card.firstElementChild);
  if (!glass || !draw || !card.isConnected) return;
  subject = card;
  render(draw(), glass);
  glass.showPopover();
  const near = card.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = glass;
  const [right, bottom] = [
    document.documentElement.clientWidth - width - MARGIN,
    innerHeight - height - MARGIN,
  ];
  // Above or below is best, since it leaves the rest of the row in sight.
  const above = near.top - height - 2 * MARGIN;
  const y = above >= MARGIN ? above : near.bottom + MARGIN <= bottom ? near.bottom + MARGIN : null;
  const beside = near.right + MARGIN <= right ? near.right + MARGIN : near.left - width - MARGIN;
  const x = y === null ? beside : near.left + (near.width - width) / 2;
  glass.style.left = `${Math.max(MARGIN, Math.min(right, x))}px`;
  glass.style.top = `${Math.max(MARGIN, Math.min(bottom, y ?? near.top - height / 3))}px`;
}

/** @param {Element | null} card @param {number} delay @param {boolean} [held] */
function showSoon(card, delay, held = false) {
  hide();
  subject = card;
  if (!card) return;
  timer = setTimeout(() => {
    pressed.held = held;
    show(card);
  }, delay);
}

function install() {
  const element = Object.assign(document.createElement("div"), { className: "magnifier", popover: "manual" });
  element.setAttribute("aria-hidden", "true");
  document.body.append(element);
  /** @type {<Name extends keyof DocumentEventMap>(name: Name, listener: (event: DocumentEventMap[Name]) => void) => void} */
  const on = (name, listener) => document.addEventListener(name, listener, true);
  on("pointermove", (event) => {
    if (event.pointerType === "mouse" && !event.buttons) {
      if (cardAt(event) !== subject) showSoon(cardAt(event), HOVER_DELAY);
    } else if (Math.hypot(event.clientX - pressed.x, event.clientY - pressed.y) > 10) hide();
  });
  on("pointerdown", (event) => {
    pressed = { x: event.clientX, y: event.clientY, touch: event.pointerType !== "mouse", held: false };
    showSoon(pressed.touch ? cardAt(event) : null, PRESS_DELAY, true);
  });
  on("pointerup", () => pressed.touch && hide());
  on("pointerout", (event) => event.pointerType === "mouse" && !event.relatedTarget && hide());
  on("contextmenu", (event) => pressed.touch && cardAt(event) && event.preventDefault());
  on("click", (event) => {
    const card = cardAt(event);
    if (pressed.held && event.detail) {
      // Reading a card must never play it.
      event.stopPropagation();
      event.preventDefault();
    } else if (pressed.touch && card?.matches("[data-pick=none]") && !card.closest(".opens, [role=button]"))
      show(card);
    pressed.held = false;
  });
  on("focusin", (event) => cardAt(event)?.matches(":focus-visible") && showSoon(cardAt(event), 150));
  on("focusout", () => !pressed.touch && hide());
  on("keydown", hide);
  on("scroll", () => (subject?.matches(":focus-visible") ? refresh() : hide()));
  on("pointercancel", hide);
  return element;
}
