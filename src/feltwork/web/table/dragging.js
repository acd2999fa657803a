/** Follows a press on a target. If it travels, a copy of the target follows the pointer until it is dropped. */

/** In pixels: how far a press must travel to be a drag, and a drop to count as away from where it began. */
const SLACK = 7;
const AWAY = 48;

/** The targets under a pointer, from the top. @type {(event: PointerEvent) => string[]} */
export const targetsUnder = (event) =>
  document
    .elementsFromPoint(event.clientX, event.clientY)
    .flatMap((element) => element.closest("[data-target]")?.getAttribute("data-target") ?? []);

/**
 * Calls `move` while a press travels, and `end` once it is over, with null if it was no drag or was cancelled.
 * @param {PointerEvent} press
 * @param {(event: PointerEvent) => void} move
 * @param {(event: PointerEvent | null) => void} end
 */
export function track(press, move, end) {
  if (press.button !== 0 || !press.isPrimary) return;
  const listening = new AbortController();
  let isDrag = false;
  /** @type {(type: "pointermove" | "pointerup" | "pointercancel", handle: (event: PointerEvent) => void) => void} */
  const on = (type, handle) =>
    addEventListener(type, (event) => event.pointerId === press.pointerId && handle(event), {
      signal: listening.signal,
    });
  on("pointermove", (event) => {
    isDrag ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > SLACK;
    if (isDrag) move(event);
  });
  on("pointercancel", () => {
    listening.abort();
    end(null);
  });
  on("pointerup", (event) => {
    listening.abort();
    if (isDrag) swallowClick();
    end(isDrag ? event : null);
  });
}

/** A drag ends in a click, which would pick a second time. */
function swallowClick() {
  const swallow = (/** @type {Event} */ event) => event.stopPropagation();
  addEventListener("click", swallow, { capture: true, once: true });
  setTimeout(() => removeEventListener("click", swallow, { capture: true }));
}

/**
 * @param {PointerEvent} press
 * @param {string} target
 * @param {{lift: () => void, drop: (under: string[], isAway: boolean) => void}} handlers
 */
export function follow(press, target, { lift, drop }) {
  const pressed = press.target instanceof Element ? press.target.closest("[data-target]") : null;
  const table = pressed?.closest(".tabletop");
  if (!pressed || !table || /^players\.\d+$/.test(target)) return;
  const original = table.querySelector(`[data-piece="${CSS.escape(target)}"]`) ?? pressed;
  /** @type {HTMLElement | null} */
  let copy = null;
  track(
    press,
    (event) => {
      if (!copy) {
        copy = table.appendChild(copyOf(original, pressed.getBoundingClientRect(), press));
        original.setAttribute("data-lifted", "");
        lift();
      }
      copy.style.translate = `${event.clientX - press.clientX}px ${event.clientY - press.clientY}px`;
    },
    (event) => {
      copy?.remove();
      original.removeAttribute("data-lifted");
      if (!event) return;
      const under = targetsUnder(event);
      const home = target.replace(/\.cards\.\d+$/, "");
      const distance = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
      const isHome = under.some((each) => each === home || each.startsWith(`${home}.cards.`));
      // Dropping a card back in one's own area, or off the table, is a change of mind.
      const floor = document.elementFromPoint(event.clientX, event.clientY);
      const isOut = table.contains(floor) && !pressed.closest(".tabletop-near")?.contains(floor);
      const isPlayed = isOut && distance > AWAY && !floor?.closest(".tabletop-controls");
      drop(under, !isHome && (isPlayed || target.includes("@")));
    },
  );
}

/** @type {(original: Element, box: DOMRect, press: PointerEvent) => HTMLElement} */
function copyOf(original, box, press) {
  const holder = document.createElement("div");
  let copy = /** @type {Element} */ (original.cloneNode(true));
  let { left, top } = box;
  if (original instanceof SVGGElement) {
    const picture = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    picture.setAttribute("viewBox", "-0.5 -0.5 1 1");
    copy.removeAttribute("transform");
    copy.firstElementChild?.removeAttribute("class");
    picture.append(copy);
    [copy, left, top] = [picture, press.clientX - box.width / 2, press.clientY - box.height / 2];
  }
  holder.append(copy);
  for (const part of holder.querySelectorAll("[data-target]")) part.removeAttribute("data-target");
  holder.className = "tabletop-dragged";
  holder.inert = true;
  const sizes = { left, top, width: box.width, height: box.height };
  for (const [side, pixels] of Object.entries(sizes)) holder.style.setProperty(side, `${pixels}px`);
  return holder;
}
