/** A player's unplayed pieces. The mover's can be picked up, turned, and dragged to the board. */

import { html } from "../../vendor/bundle.js";
import { colourOfPlayer } from "../board/colours.js";
import { Picture } from "../board/pieces.js";
import { targetsUnder, track } from "../dragging.js";
import { gripped } from "./placing.js";

/** @param {{squares: number[][], colour: string, side?: number}} props Without `side`, the picture fits tightly. */
function Polyomino({ squares, colour, side }) {
  const [[left, width], [top, height]] = [0, 1].map((axis) => {
    const places = squares.map((square) => square[axis]);
    const [least, most] = [Math.min(...places), Math.max(...places)];
    const length = side ?? most - least + 1;
    return [(least + most - length) / 2, length];
  });
  const figure = { shape: "tile", colour, name: "", text: "" };
  return html`<svg viewBox="${left} ${top} ${width} ${height}" style=${{ "--squares": width }} aria-hidden="true">
    ${squares.map(([x, y]) => html`<g transform="translate(${x} ${y})"><${Picture} figure=${figure} /></g>`)}
  </svg>`;
}

/** @param {{tray: import("../types.js").Tray, view: import("../types.js").View, placing: import("./placing.js").Placing, isOwn: boolean}} props */
export function Tray({ tray, view, placing, isOwn }) {
  const colour = colourOfPlayer(view, tray.player);
  const names = tray.pieces.map(({ name }) => name).join(", ") || "none";
  const label = `${view.players[tray.player].name}'s pieces`;
  if (!isOwn) {
    return html`<div class="tray-small" role="img" aria-label="${label}: ${names}">
      ${tray.pieces.map(({ name, squares }) => html`<${Polyomino} key=${name} squares=${gripped(squares)} colour=${colour} />`)}
    </div>`;
  }
  const extents = tray.pieces.flatMap(({ squares }) =>
    [0, 1].map((axis) => new Set(squares.map((square) => square[axis])).size),
  );
  const held = placing.tray === tray ? placing.held : null;
  return html`<div class="tray" role="group" aria-label=${label} data-held=${held ? JSON.stringify(held.squares) : undefined}>
    ${tray.pieces.map(({ name, squares }) => {
      const isHeld = held?.name === name;
      const piece = held && isHeld ? held : { name, squares: gripped(squares) };
      const isPlayable = placing.tray === tray && placing.playable.has(name);
      const carry = (/** @type {PointerEvent} */ press) => {
        let isLifted = isHeld;
        const move = (/** @type {PointerEvent} */ event) => {
          if (!isLifted) placing.hold(piece);
          isLifted = true;
          const under = targetsUnder(event).find((target) => target.startsWith(`${tray.board}@`));
          if (under) placing.aimAt(under);
        };
        // A finger hides the piece, so its owner gets to look before placing it.
        const end = (/** @type {PointerEvent | null} */ event) =>
          event?.pointerType === "mouse" && targetsUnder(event)[0]?.includes("@") && placing.release();
        if (isPlayable) track(press, move, end);
      };
      return html`<button type="button" key=${name} data-target="tray.${tray.player}.${name}" aria-label=${name}
        data-state=${isHeld ? "chosen" : isPlayable ? "legal" : "none"} aria-pressed=${isHeld} disabled=${!isPlayable}
        data-stuck=${placing.tray === tray && !isPlayable} onPointerDown=${carry}
        onClick=${() => (isHeld ? placing.rotate() : placing.hold(piece))}>
        <${Polyomino} squares=${piece.squares} colour=${colour} side=${Math.max(...extents)} />
      </button>`;
    })}
  </div>`;
}
