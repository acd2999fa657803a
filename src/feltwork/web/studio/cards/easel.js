/** A card as the layout engine draws it, under the frames and handles with which its elements are moved. */

import { html, useLayoutEffect, useRef, useState } from "../../vendor/bundle.js";
import { isAsset, isImage, upload } from "./assets.js";
import { imagePiece, titleOf } from "./composing.js";
import { pictureOf } from "./drafts.js";
import { boundsOf, guidesFor, MARGIN, marksOf, moved, pulled, snapped } from "./geometry.js";
import { drag } from "./grid.js";

/** @typedef {import("./drafts.js").Element} Element */
/** @typedef {import("./geometry.js").Guides} Guides */

export const PIECE = "application/x-feltwork-piece";
/** In pixels. */
const [REACH, HANDLE, AROUND] = [6, 9, 36];
const CORNERS = [
  [-1, -1],
  [1, 1],
  [1, -1],
  [-1, 1],
  [0, -1],
  [0, 1],
  [-1, 0],
  [1, 0],
];

/** @param {{work: import("./composing.js").Composer, drawn: import("./drafts.js").Drawn | null, isLocked: boolean, onOpen: () => void}} props */
export function Easel({ work, drawn, isLocked, onOpen }) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  const [room, setRoom] = useState([400, 500]);
  const [guides, setGuides] = useState(/** @type {Guides} */ ([[], []]));
  const [net, setNet] = useState(/** @type {import("./geometry.js").Box | null} */ (null));
  const [size, elements, chosen] = [work.size(), work.all(), work.indices()];
  const scale = Math.max(0.5, Math.min(14, ...size.map((side, axis) => (room[axis] - 2 * AROUND) / side)));
  useLayoutEffect(() => {
    const watcher = new ResizeObserver(([{ contentRect }]) =>
      setRoom([contentRect.width, contentRect.height]),
    );
    if (element.current) watcher.observe(element.current);
    return () => watcher.disconnect();
  }, []);

  /** @param {MouseEvent} event */
  function pointAt({ clientX, clientY }) {
    const { left = 0, top = 0 } = element.current?.querySelector("svg")?.getBoundingClientRect() ?? {};
    return [(clientX - left) / scale, (clientY - top) / scale];
  }

  /** Drag some elements, whose `marks` snap to the others, and save what becomes of them.
   * @type {(start: PointerEvent, label: string, which: number[], marks: number[][], change: (element: Element, shift: number[], event: PointerEvent) => Element) => void} */
  function gesture(start, label, which, marks, change) {
    start.stopPropagation();
    const [from, targets] = [
      pointAt(start),
      guidesFor(
        size,
        elements.filter((_, index) => !which.includes(index)),
      ),
    ];
    let result = /** @type {Element[] | null} */ (null);
    drag(
      (event) => {
        const shift = pointAt(event).map((each, axis) => each - from[axis]);
        if (!result && Math.hypot(...shift) * scale < 3) return;
        const snaps = shift.map((each, axis) =>
          snapped(marks[axis], each, targets[axis], event.altKey || !marks[axis].length ? 0 : REACH / scale),
        );
        setGuides([snaps[0].guides, snaps[1].guides]);
        result = elements.map((each, index) =>
          which.includes(index)
            ? change(
                each,
                snaps.map((snap) => snap.shift),
                event,
              )
            : each,
        );
        work.sketch(result);
      },
      (event) => {
        setGuides([[], []]);
        if (result && event.type === "pointerup") work.put(label, result);
        else if (result) work.sketch(null);
      },
    );
  }

  /** @type {(event: PointerEvent, index: number) => void} */
  function grab(event, index) {
    const isChosen = chosen.includes(index);
    const toggled = isChosen ? chosen.filter((each) => each !== index) : [...chosen, index];
    const which = event.shiftKey ? toggled : isChosen ? chosen : [index];
    work.select(which);
    const box = boundsOf(which.map((each) => elements[each]));
    gesture(
      event,
      "Move on the face",
      which,
      [marksOf(box, 0), marksOf(box, 1)],
      (each, [x, y], { shiftKey }) =>
        moved(each, shiftKey ? (Math.abs(x) > Math.abs(y) ? [x, 0] : [0, y]) : [x, y]),
    );
  }

  /** @param {PointerEvent} start */
  function sweep(start) {
    const [[x, y], kept] = [pointAt(start), start.shiftKey ? chosen : []];
    work.select(kept);
    drag(
      (event) => {
        const [toX, toY] = pointAt(event);
        const box = boundsOf([{ kind: "line", x, y, width: toX - x, height: toY - y }]);
        const holds = (/** @type {Element} */ each) =>
          [0, 1].every((axis) =>
            marksOf(boundsOf([each]), axis).every(
              (mark) => mark >= marksOf(box, axis)[0] && mark <= marksOf(box, axis)[2],
            ),
          );
        setNet(box);
        work.select([...elements.keys()].filter((index) => kept.includes(index) || holds(elements[index])));
      },
      () => setNet(null),
    );
  }

  /** @param {DragEvent} event */
  async function onDrop(event) {
    const [centre, piece, files] = [
      pointAt(event),
      event.dataTransfer?.getData(PIECE),
      [...(event.dataTransfer?.files ?? [])],
    ];
    if (isLocked || !(piece || (files.length && files.every(isAsset)))) return;
    event.preventDefault();
    element.current?.focus();
    if (piece) return work.add(JSON.parse(piece), centre);
    const names = await upload(files);
    if (names.length === 1 && isImage(names[0])) work.add(imagePiece(names[0]), centre);
  }

  /** @param {Element} one @param {number} index */
  function handles(one, index) {
    const [{ x, y, width = 0, height = 0, rotation }, side] = [one, HANDLE / scale];
    const [middle, knob] = [[x + width / 2, y + height / 2], y - 22 / scale];
    /** @type {(each: Element, shift: number[], event: PointerEvent) => Element} */
    const turn = ({ rotation: _, ...each }, __, event) => {
      const [across, down] = pointAt(event).map((at, axis) => at - middle[axis]);
      const step = event.altKey ? 1 : 15;
      const degrees = Math.round((Math.atan2(across, -down) * 180) / Math.PI / step) * step;
      return /** @type {Element} */ (degrees ? { ...each, rotation: degrees } : each);
    };
    return html`<g transform=${turning(one)}>
      ${
        one.kind !== "line" &&
        html`<path class="cards-stalk" d=${`M${middle[0]} ${y}V${knob}`} />
        <circle class="cards-handle" data-way="turn" cx=${middle[0]} cy=${knob} r=${side * 0.6}
          onPointerDown=${(/** @type {PointerEvent} */ event) => gesture(event, "Turn", [index], [[], []], turn)} />`
      }
      ${CORNERS.slice(0, one.kind === "line" ? 2 : 8).map((handle) => {
        const at = [middle[0] + (handle[0] * width) / 2, middle[1] + (handle[1] * height) / 2];
        const marks = at.map((each, axis) => (handle[axis] && !rotation ? [each] : []));
        const pull = (/** @type {PointerEvent} */ event) =>
          gesture(event, "Resize", [index], marks, (each, shift, { shiftKey }) =>
            pulled(each, handle, shift, shiftKey),
          );
        return html`<rect class="cards-handle" data-way=${handle.join()} x=${at[0] - side / 2} y=${at[1] - side / 2} width=${side} height=${side} onPointerDown=${pull} />`;
      })}
    </g>`;
  }

  /** @param {Element} one @param {number} index */
  function frame(one, index) {
    const { x, y, width = 0, height = 0, kind } = one;
    const outline =
      kind === "line" ? `M${x} ${y}l${width} ${height}` : `M${x} ${y}h${width}v${height}h${-width}z`;
    const problems = drawn?.problems.filter((each) => each.element === index) ?? [];
    // What shows through an empty box can be picked through it.
    const isHollow = kind === "line" || (kind === "box" && !one.fill && !chosen.includes(index));
    return html`<g class="cards-frame" transform=${turning(one)} data-chosen=${chosen.includes(index) || null} data-hollow=${isHollow || null}
      data-troubled=${problems.length > 0 || null} onPointerDown=${isLocked ? null : (/** @type {PointerEvent} */ event) => grab(event, index)} onDblClick=${onOpen}>
      <title>${problems.map(({ reason }) => reason).join("\n") || titleOf(one)}</title>
      <path d=${outline} /><path d=${outline} />
      ${problems.length > 0 && html`<g class="cards-flag" transform=${`translate(${x + width - 12 / scale} ${y + 12 / scale}) scale(${1 / scale})`}><circle r="9" /><text y="5">!</text></g>`}
    </g>`;
  }

  const [width, height] = size;
  return html`<div class="cards-easel" ref=${element} tabindex="0" role="group" aria-label="The card's layout" data-locked=${isLocked || null}
    onPointerDown=${isLocked ? null : sweep} onDrop=${onDrop}
    onDragOver=${(/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes(PIECE) && event.preventDefault()}>
    <div style=${{ width: `${width * scale}px`, height: `${height * scale}px`, "--corner": `${3 * scale}px` }}>
      ${drawn && html`<img src=${pictureOf(drawn.svg)} alt="The card as it prints" draggable=${false} />`}
      <svg viewBox=${`0 0 ${width} ${height}`} aria-hidden="true">
        ${chosen.length > 0 && html`<rect class="cards-margin" x=${MARGIN} y=${MARGIN} width=${width - 2 * MARGIN} height=${height - 2 * MARGIN} />`}
        <g>${elements.map(frame)}</g>
        <path class="cards-guide" d=${[...guides[0].map((x) => `M${x} -3V${height + 3}`), ...guides[1].map((y) => `M-3 ${y}H${width + 3}`)].join("")} />
        ${chosen.length === 1 && !isLocked && handles(elements[chosen[0]], chosen[0])}
        ${net && html`<rect class="cards-net" ...${net} />`}
      </svg>
    </div>
  </div>`;
}

/** @param {Element} element */
const turning = ({ x, y, width = 0, height = 0, rotation = 0 }) =>
  `rotate(${rotation} ${x + width / 2} ${y + height / 2})`;
