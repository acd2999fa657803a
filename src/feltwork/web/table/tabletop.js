/** The one table that draws any game: opponents above, boards and shared things between, one's own below. */

import { html, useLayoutEffect, useMemo, useRef } from "../vendor/bundle.js";
import { Board } from "./board/board.js";
import { nodeAt } from "./board/drawing.js";
import { contentsOf, layOut } from "./board/geometry.js";
import { lowestBoards } from "./board/layers.js";
import { useChoosing } from "./choosing.js";
import { Controls } from "./controls.js";
import { Picking } from "./picking.js";
import { useSize } from "./sizing.js";
import { Fields, PlayerArea, Thing, useCardMotion, useSwept } from "./things/index.js";
import { usePlacing } from "./tray/placing.js";
import { Tray } from "./tray/tray.js";

/** In pixels: the least that a box must be wider than high for the players to sit beside the boards. */
const SIDE = 190;
/** In pixels: about the height that players and the prompt take, above and below a board. */
const BARS = 150;

/**
 * @typedef {object} Props
 * @property {import("./types.js").View} view
 * @property {import("./types.js").Look} look
 * @property {(text: string) => unknown} [onMove] It may return a promise, whose failure is shown. Without it, the table is read only.
 * @property {boolean} [confirm] Whether to ask before sending a move.
 * @property {boolean} [flipped]
 * @property {string | null} [hint] A move to point out.
 * @property {(string | null)[]} [names] Who sits in each seat.
 * @property {import("./types.js").ImageUrl} [imageUrl]
 */

/**
 * The players at the near side, and the rest in the order in which they follow.
 * @type {(view: import("./types.js").View, flipped: boolean) => number[][]}
 */
function seating(view, flipped) {
  const seat = view.teams?.find(({ seats }) => seats.includes(view.seat ?? 0))?.up ?? view.seat ?? 0;
  const everyone = view.players.map((_, index) => index);
  const near = everyone.filter((index) => view.players[index].seat === seat);
  const start = near[0] ?? 0;
  const far = [...everyone.slice(start), ...everyone.slice(0, start)].filter(
    (index) => !near.includes(index),
  );
  return flipped && far.length === 1 ? [far, near] : [near, far];
}

/**
 * If the table scrolls and all that can be picked is out of sight, go to it.
 * @param {HTMLElement | null} table
 */
function revealTargets(table) {
  if (!table?.toggleAttribute("data-scrolls", table.scrollHeight > table.clientHeight + 1)) return;
  const { top } = table.getBoundingClientRect();
  const bottom = table.querySelector(".tabletop-controls")?.getBoundingClientRect().top ?? top;
  const boxes = [...table.querySelectorAll("[data-target][data-state=legal]")].map((each) =>
    each.getBoundingClientRect(),
  );
  if (!boxes.length || boxes.some((box) => box.top >= top && box.bottom <= bottom)) return;
  const [first] = boxes;
  table.scrollTop += first.top < top ? first.top - top - 12 : first.bottom - bottom + 32;
}

/** @param {Props} props */
export function Tabletop(props) {
  const { view, look, names, imageUrl = (path) => path, flipped = false } = props;
  const root = useRef(/** @type {HTMLElement | null} */ (null));
  const { width, height } = useSize(root);
  const choosing = useChoosing(props);
  const placing = usePlacing(view, look, choosing, (path) => {
    const { shape } = contentsOf(nodeAt(view, path));
    return layOut(shape, { isTurned: false, hasLabels: false, aspect: 1 }).spots;
  });
  useCardMotion(root, view);
  const swept = useSwept(view);

  useLayoutEffect(
    () => revealTargets(root.current),
    [view.round, view.seat, choosing.choices.length, width, height],
  );

  // The keys work wherever the focus is, since a mouse player never moves it to the board.
  useLayoutEffect(() => {
    const press = (/** @type {KeyboardEvent} */ event) => {
      const isTyping =
        event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
      if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key === "Escape") placing.hold(null);
      else if (placing.held && event.key.toLowerCase() === "r") placing.rotate(event.shiftKey ? 3 : 1);
      else if (placing.held && event.key.toLowerCase() === "f") placing.flip();
      else return;
      // The page may have its own use for the same key.
      if (placing.held) event.stopPropagation();
    };
    addEventListener("keydown", press, { capture: true });
    return () => removeEventListener("keydown", press, { capture: true });
  }, [placing]);

  const paths = lowestBoards(look);
  const [near, far] = seating(view, flipped && paths.length > 0);
  const own = look.trays.filter(
    ({ player }) => view.seat !== null && view.players[player].seat === view.seat,
  );
  const tray = own.find(({ player }) => player === view.prompt?.player) ?? own[0];
  const { areas, common } = useMemo(() => {
    const shared = { view, look, imageUrl };
    const areas = view.players.map(
      ({ seat }, index) => html`<div class="tabletop-seat" key=${index}>
        <${PlayerArea} ...${shared} index=${index} name=${names?.[seat]} />
        ${look.trays.map((each) => each.player === index && each !== tray && html`<${Tray} tray=${each} view=${view} />`)}
      </div>`,
    );
    const common = html`<${Fields} ...${shared} fields=${view.state} path="state" swept=${swept} />
      ${view.rules.length > 0 && html`<${Thing} ...${shared} node=${view.rules} path="rules" label="Rules in force" />`}`;
    return { areas, common };
  }, [view, look, names?.join("\n")]);
  const isPair = paths.length > 1 || paths.some((path) => nodeAt(view, path).shape?.parts);
  const isWide = width > 600 && width > height * (isPair ? 1.6 : 1) + SIDE;
  const layout = !paths.length ? "cards" : isWide ? "beside" : "stacked";
  const aspect = layout === "beside" ? (0.68 * width) / height : width / Math.max(height - BARS, 240);
  return html`<${Picking.Provider} value=${choosing}>
    <div class="tabletop" ref=${root} data-layout=${layout} data-round=${view.round} aria-busy=${choosing.sent !== null}>
      <div class="tabletop-far">${far.map((index) => areas[index])}</div>
      ${
        paths.length > 0 &&
        html`<div class="tabletop-boards">
        ${paths.map((path) => html`<${Board} key=${path} ...${{ path, view, look, flipped, aspect, choosing, placing }} />`)}
      </div>`
      }
      <div class="tabletop-common">${common}</div>
      <div class="tabletop-near">
        ${near.map((index) => areas[index])}
        ${tray && html`<${Tray} tray=${tray} view=${view} placing=${placing} isOwn=${true} />`}
      </div>
      <${Controls} ...${{ view, look, choosing, placing, names }} />
    </div>
  <//>`;
}
