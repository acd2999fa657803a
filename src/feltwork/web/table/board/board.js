/** A board that takes moves: by click, touch, drag and the arrow keys, or by a piece from the tray. */

import { html, useLayoutEffect, useMemo, useRef, useState } from "../../vendor/bundle.js";
import { targetsUnder, track } from "../dragging.js";
import { useSize } from "../sizing.js";
import { completed } from "../steps.js";
import { Destinations, Ghosts, Intention } from "./cues.js";
import { useDrawing } from "./drawing.js";
import { stepFrom } from "./geometry.js";
import { cells } from "./ground.js";
import { lowestBoards, targetOn } from "./layers.js";
import { wordsOf } from "./marks.js";
import { figureOf } from "./pieces.js";
import { useZooming } from "./zooming.js";

/** @typedef {import("./geometry.js").Spot} Spot */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** In pixels: points smaller than the first can be zoomed, up to the second. */
const [CRAMPED, ROOMY] = [24, 56];

/** @param {import("./drawing.js").Source & {flipped?: boolean, aspect: number, choosing: import("../choosing.js").Choosing,
 *   placing: import("../tray/placing.js").Placing}} props */
export function Board({ path, view, look, flipped, aspect, choosing, placing }) {
  const frame = useRef(/** @type {HTMLElement | null} */ (null));
  const surface = useRef(/** @type {SVGSVGElement | null} */ (null));
  const { width, height } = useSize(frame);
  const drawing = useDrawing({
    path,
    view,
    look,
    flipped,
    hasLabels: true,
    aspect: aspect || 1,
  });
  const { layout, own, figures } = drawing;
  const held = placing.board === path ? placing.held : null;
  const smallest = layout.spots.at(-1)?.size ? 0.5 : 1;
  const pixels = smallest * Math.min(width / layout.box.width, height / layout.box.height);
  const most = pixels && pixels < CRAMPED ? Math.ceil(ROOMY / pixels) : 1;
  const { isZoomed, zoomBy } = useZooming(surface, layout.box, most, held !== null);
  const [pointed, setPointed] = useState(/** @type {{target: string, byKey: boolean} | null} */ (null));
  const pointerType = useRef("mouse");

  const targetOf = (/** @type {Spot} */ spot) => targetOn(path, spot);
  const byTarget = useMemo(() => new Map(layout.spots.map((spot) => [targetOf(spot), spot])), [layout]);
  const legal = useMemo(
    () =>
      held
        ? new Set(layout.spots.filter((spot) => placing.fit(layout, spot).move).map(targetOf))
        : choosing.legal,
    [layout, held, choosing],
  );
  /** Where pieces fall, all of a column stands for its one legal point. */
  const meant = (/** @type {Spot} */ spot) =>
    (own.falls &&
      !legal.has(targetOf(spot)) &&
      layout.spots.find((one) => one.x === spot.x && legal.has(targetOf(one)))) ||
    spot;
  const spotUnder = (/** @type {Event} */ event) =>
    byTarget.get((event.target instanceof Element && event.target.getAttribute("data-target")) || "");
  const point = (/** @type {Spot | undefined} */ spot, byKey = false) =>
    setPointed((old) => {
      const target = spot && targetOf(spot);
      return old?.target === target && old?.byKey === byKey ? old : target ? { target, byKey } : null;
    });
  const cursor = byTarget.get(pointed?.target ?? "");
  const aim = held ? byTarget.get(placing.aim ?? "") : undefined;
  const fit = aim && placing.fit(layout, aim);
  useLayoutEffect(() => void (held && placing.setFitting(fit?.move ?? null)), [held, fit?.move]);

  const activate = (/** @type {Spot} */ spot, isSure = true) => {
    if (!held) return choosing.pick(targetOf(meant(spot)));
    const { move } = placing.fit(layout, spot);
    if (move && (isSure || spot === aim)) choosing.play(move);
    else choosing.cancel();
    placing.aimAt(targetOf(spot));
  };
  /** A finger would hide the piece, so a drag from anywhere on the board moves it by as much. */
  const slide = (/** @type {PointerEvent} */ press, /** @type {Spot} */ pressed) => {
    const start = aim ?? pressed;
    const move = (/** @type {PointerEvent} */ event) => {
      const now = byTarget.get(targetsUnder(event)[0]);
      const to = now && layout.at(start.x + now.x - pressed.x, start.y + now.y - pressed.y);
      if (to) placing.aimAt(targetOf(to));
    };
    track(press, move, () => {});
  };
  const handlers = {
    onClick: (/** @type {MouseEvent} */ event) => {
      const spot = spotUnder(event);
      if (spot) activate(spot, pointerType.current === "mouse");
    },
    onPointerDown: (/** @type {PointerEvent} */ event) => {
      const spot = spotUnder(event);
      pointerType.current = event.pointerType;
      if (spot && held && event.pointerType !== "mouse") slide(event, spot);
      else if (spot && !held && !isZoomed) choosing.grab(targetOf(spot), event);
    },
    onPointerMove: (/** @type {PointerEvent} */ event) => {
      const spot = spotUnder(event);
      if (event.pointerType !== "mouse") return;
      point(spot);
      if (held && spot && choosing.pending === null) placing.aimAt(targetOf(spot));
    },
    onPointerLeave: () => point(undefined),
    onBlur: () => pointed?.byKey && point(undefined),
    onKeyDown: (/** @type {KeyboardEvent} */ event) => {
      const way = ARROWS[event.key];
      if (!way && event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      event.stopPropagation();
      const from = aim ?? cursor;
      if (from && !way) return activate(from);
      const middle = layout.spots[layout.spots.length >> 1];
      const open = layout.spots.filter((spot) => legal.has(targetOf(spot)));
      const to = from ? stepFrom(layout.spots, from, way) : (open[open.length >> 1] ?? middle);
      point(to, true);
      if (held) placing.aimAt(targetOf(to));
      if (isZoomed) zoomBy(1, to);
    },
    ...(held ? placing.turning : {}),
  };

  const words = useMemo(() => wordsOf(drawing.marks), [drawing]);
  const describe = (/** @type {Spot} */ spot) =>
    [spot.name, figures[spot.index]?.name ?? "empty", ...(words.get(spot.name) ?? [])].join(", ");
  const mover = view.prompt && {
    kind: "player",
    index: view.prompt.player,
    name: view.players[view.prompt.player].name,
  };
  const ghostOn = (/** @type {Spot | undefined} */ spot) => {
    const { ghost, shape } = look.boards[spot?.path ?? path];
    return figureOf(ghost ?? mover, shape, view, look);
  };
  const ghost = ghostOn(undefined);
  const cues = useMemo(() => {
    const isOpen = (/** @type {Spot} */ spot) =>
      Boolean(spot.size) && choosing.stateOf(targetOf(spot)) !== "none";
    // A corner or an edge that can be picked lies on top, and takes the room of the other kind if that cannot.
    const [open, closed] = [layout.spots.filter(isOpen), layout.spots.filter((spot) => !isOpen(spot))];
    const reach = new Set(open.map((spot) => spot.path)).size === 1 ? 0.85 : 0.5;
    const intention = { drawing, ghostOn };
    return html`<g aria-hidden="true" class="board-cues">
      <${Destinations} drawing=${drawing} legal=${legal} isFirstStep=${!held && !choosing.choices.length} />
      <${Intention} ...${intention} move=${choosing.hintedMove} kind="hint" />
      ${choosing.intended.map((move) => html`<${Intention} ...${intention} move=${move} kind="intended" />`)}
    </g>
    <g class="board-points">
      ${[...closed, ...open].map((spot) => {
        const target = targetOf(spot);
        const state = held && legal.has(target) ? "legal" : choosing.stateOf(target);
        const isPuzzling = !layout.labels.length || words.has(spot.name) || figures[spot.index]?.text;
        return html`<path d=${cells([spot], layout.isSquare, isOpen(spot) ? reach : 0.5)} data-target=${target} data-state=${state}
          role=${state === "none" ? "img" : "button"} aria-label=${describe(spot)}>
          ${isPuzzling && html`<title>${describe(spot)}</title>`}
        </path>`;
      })}
    </g>`;
  }, [drawing, choosing, legal]);

  const over = cursor && !held && targetOf(meant(cursor));
  const isLegal = Boolean(over && legal.has(over));
  const move = over && isLegal ? completed(choosing.moves, [...choosing.choices, { target: over }]) : null;
  const last = choosing.moves.find(({ text }) => text === move)?.steps.at(-1);
  const alike = Array.isArray(last) ? last : [over];
  const hovered = isLegal ? layout.spots.filter((spot) => alike.includes(targetOf(spot))) : [];
  const puts = move !== null && !choosing.choices.length && hovered.every(({ index }) => !figures[index]);
  const isDragged = held || [...choosing.starts].some((target) => figures[byTarget.get(target)?.index ?? -1]);
  const chosen = layout.spots.filter((spot) =>
    choosing.choices.some((choice) => "target" in choice && choice.target === targetOf(spot)),
  );
  const isTiled = layout.isSquare && (own.style === "squares" || own.style === "chequered");
  const halo = (/** @type {Spot[]} */ spots) => cells(spots, isTiled, isTiled ? 0.48 : 0.56);
  const label = path
    .replace(/^state\./, "")
    .replace(/^players\.(\d+)/, (_, index) => `${view.players[index].name}'s`)
    .replaceAll(/\.fields\.|[._]/g, " ");
  return html`<div class="board" data-style=${own.style} style=${{ "--aspect": layout.box.width / layout.box.height }}>
    ${lowestBoards(look).length > 1 && html`<div class="board-name">${label}</div>`}
    <div class="board-frame" ref=${frame}>
      <svg ref=${surface} viewBox=${drawing.viewBox} tabindex="0" role="application" ...${handlers}
        aria-label="${label}: arrow keys move, Enter picks" data-grips=${Boolean(isDragged || isZoomed)} data-live=${isLegal}>
        <g>
          ${drawing.under}
          <g aria-hidden="true" class="board-cues">
            <path class="cue-chosen" d=${halo(chosen)} /><path class="cue-hover" d=${halo(puts ? [] : hovered)} />
          </g>
          ${drawing.over}${cues}
          <g aria-hidden="true" class="board-cues">
            ${puts && html`<${Ghosts} spots=${hovered} figure=${ghostOn(hovered[0])} />`}
            ${
              fit &&
              html`<g class="cue-placing" data-fits=${fit.move !== null}>
              <${Ghosts} spots=${fit.spots} figure=${ghost} /><path class="cue-outline" d=${cells(fit.spots, true, 0.47)} />
            </g>`
            }
            ${cursor && pointed?.byKey && !held && html`<path class="cue-cursor" d=${cells([cursor], true, 0.48)} />`}
          </g>
        </g>
      </svg>
    </div>
    ${
      most > 1 &&
      html`<div class="board-zoom">
      <button type="button" aria-label="Zoom out" disabled=${!isZoomed} onClick=${() => zoomBy(1 / most)}>−</button>
      <button type="button" aria-label="Zoom in" onClick=${() => zoomBy(1.8, aim)}>+</button>
    </div>`
    }
    <span class="tabletop-spoken" aria-live="polite">
      ${cursor && pointed?.byKey && `${describe(cursor)}${legal.has(targetOf(cursor)) ? ", legal" : ""}`}
    </span>
  </div>`;
}
