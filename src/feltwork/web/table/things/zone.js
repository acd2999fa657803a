/** A zone of cards: a stack that can be opened and browsed, or a spread that fits the room it has. */

import { html, useContext, useLayoutEffect, useRef, useState } from "../../vendor/bundle.js";
import { Picking, usePick } from "../picking.js";
import { grouped, isHand, layoutOf, singlesOf, spacingOf, spreadOf } from "./arranging.js";
import { namedTint, swatch } from "./art.js";
import { Card, Part } from "./card.js";
import { keyOf } from "./reading.js";
import { counted, words } from "./words.js";

/** @import { Group } from "./arranging.js" */
/** @import { ImageUrl, Node } from "./words.js" */
/** @typedef {{path: string, imageUrl?: ImageUrl, small?: boolean, unseen?: string[]}} Shared */

/** @param {Shared & {node: Node, count?: number}} props */
export function PickableCard({ path, ...rest }) {
  const parts = rest.node.fields?.components?.map((/** @type {Node} */ part, /** @type {number} */ place) => {
    return html`<${PickablePart} node=${part} path=${`${path}.fields.components.${place}`} />`;
  });
  return html`<${Card} ...${rest} pick=${usePick(path)}>${parts}<//>`;
}

/** @param {{node: Node, path: string}} props */
function PickablePart({ node, path }) {
  return html`<${Part} node=${node} pick=${usePick(path)} />`;
}

/** @param {Shared & {groups: Group[], spacing: string}} props */
function Spread({ groups, spacing, path, ...shared }) {
  /** @type {Map<string, number>} */
  const met = new Map();
  const cards = groups.map(({ card, place, count }) => {
    const name = card.name ?? "";
    met.set(name, (met.get(name) ?? 0) + 1);
    return html`<${PickableCard} key=${`${met.get(name)} ${name}`} node=${card} count=${count}
      path=${`${path}.cards.${place}`} ...${shared} />`;
  });
  const wordy = groups.some(({ card }) => card.front?.text || card.extras);
  return html`<div class=${`spread ${spacing}${wordy ? " wordy" : ""}`} style=${{ "--cards": groups.length }}>${cards}</div>`;
}

/** @param {Shared & {node: Node, title: string, stacked: boolean, stateAt: (place: number) => string, close: () => void}} props */
function Browser({ node, title, stacked, stateAt, close, ...shared }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const keep = (/** @type {Event} */ event) => event.stopPropagation();
  const leave = (/** @type {Event} */ event) => {
    if (event instanceof KeyboardEvent && event.key !== "Enter" && event.key !== " ") return;
    const target = /** @type {Element} */ (event.target);
    if (target === dialog.current || target.closest("button, [role=button]"))
      setTimeout(() => dialog.current?.close());
  };
  const groups = grouped(stacked ? singlesOf(node).reverse() : singlesOf(node), stateAt, false);
  const holds = Object.entries(node.holds ?? {}).sort(([a], [b]) =>
    a.localeCompare(b, "en", { numeric: true }),
  );
  return html`<dialog class="zone-browser" ref=${dialog} aria-label=${title} onClose=${close}
    onClickCapture=${leave} onKeyDownCapture=${leave} onClick=${keep} onKeyDown=${keep} onPointerDown=${keep}>
    <div>
      <header><h2>${title}</h2><span>${counted(node.count, "card")}${stacked && ", top first"}</span><button type="button">Close</button></header>
      <${Spread} groups=${groups} spacing="apart" ...${shared} small=${false} />
      ${
        holds.length > 0 &&
        html`<h3>Among the unseen cards</h3>
          <div class="chips">${holds.map(([name, count]) => html`<span class="chip">${name} <b>×${count}</b></span>`)}</div>`
      }
    </div>
  </dialog>`;
}

/** @param {Shared & {node: Node, stateAt: (place: number) => string, open?: () => void}} props */
function Stack({ node, stateAt, open, ...shared }) {
  const top = node.cards.length - 1;
  const offered = grouped(
    singlesOf(node).filter(({ place }) => stateAt(place) !== "none"),
    stateAt,
    true,
  );
  // The top card stands for its copies. Other cards that can be picked are laid beside the stack.
  const twin = offered.findLast(({ card }) => keyOf(card) === keyOf(node.cards[top]));
  const buried = offered.filter((group) => group !== twin);
  const { path, ...plain } = shared;
  const remembered = node.seen_by === "nobody" && !node.cards[top].face_up;
  // What is true of every card in a deck is no news about its top one. Browsing still tells it.
  const isLikeTheRest =
    top > 0 && node.cards.every((/** @type {Node} */ card) => keyOf(card) === keyOf(node.cards[top]));
  const shown = isLikeTheRest
    ? { ...node.cards[top], could_be: undefined, cannot_be: undefined }
    : node.cards[top];
  return html`<div class=${`stack${open ? " opens" : ""}`} data-depth=${Math.min(3, Math.ceil(Math.log2(node.count) / 2))} onClick=${open}>
      ${top > 0 && html`<div class="beneath" inert><${Card} node=${node.cards[top - 1]} ...${plain} /></div>`}
      <${PickableCard} node=${remembered ? { ...shown, face_up: false } : shown} path=${`${path}.cards.${twin?.place ?? top}`} ...${plain} />
    </div>
    ${buried.length > 0 && html`<${Spread} groups=${buried} spacing=${spacingOf(buried)} ...${shared} />`}`;
}

/**
 * Outside a table, nothing in it can be picked, and it needs only its node.
 * @param {object} props
 * @param {Node} props.node
 * @param {string} [props.path]
 * @param {string} [props.label] the field or key that holds it
 * @param {"stack" | "spread"} [props.layout]
 * @param {boolean} [props.small]
 * @param {ImageUrl} [props.imageUrl]
 * @param {string[]} [props.unseen]
 * @param {any} [props.children] whatever else lies on it
 */
export function Zone({
  node,
  path = "",
  label = node.name ?? "",
  layout,
  small,
  imageUrl,
  unseen,
  children,
}) {
  const picker = useContext(Picking);
  const pick = usePick(path);
  const [browsing, setBrowsing] = useState(false);
  const stateAt = (/** @type {number} */ place) => picker?.stateOf(`${path}.cards.${place}`) ?? "none";
  const stacked = (layout ?? layoutOf(node, label)) === "stack";
  const [title, tint] = [words(label), namedTint(label)];
  const cards = /** @type {Node[]} */ (node.cards);
  const telling =
    Boolean(node.holds) || cards.some((card) => card.kind === "card" || card.could_be || card.cannot_be);
  const open = (/** @type {Event} */ event) => {
    event.stopPropagation();
    setBrowsing(true);
  };
  const shared = { path, imageUrl, small, unseen };
  let body = html`<div class="vacant">${tint && swatch(tint)}</div>`;
  if (cards.length && stacked) {
    const alike = !node.holds && cards.every((card) => keyOf(card) === keyOf(cards[0]));
    const opens = telling && !alike && pick.state === "none";
    body = html`<${Stack} node=${node} stateAt=${stateAt} open=${opens ? open : undefined} ...${shared} />`;
  } else if (cards.length) {
    const groups = spreadOf(node, label, stateAt);
    // Backs need room when they are to be read, or picked.
    const roomy = groups.some(
      ({ card, place }) => stateAt(place) !== "none" || (!small && (card.could_be || card.cannot_be)),
    );
    const spacing = spacingOf(groups);
    const loose = spacing === "closed" && (roomy || node.seen_by === "others");
    body = html`<${Spread} groups=${groups} spacing=${loose ? "apart" : spacing} ...${shared} />`;
  }
  const name = `${words(node.name || label)}, ${counted(node.count, "card")}`;

  // A pile that is named after its cards needs only its count.
  const caption =
    stacked && cards.at(-1)?.name === label
      ? html`<b>${node.count}</b><span>left</span>`
      : html`<span>${title}</span><b>${node.count}</b>`;
  const kinds = [
    stacked ? "stacked" : "laid",
    isHand(node, label) && "hand",
    !cards.length && "empty",
    small && "small",
  ];
  return html`<div class=${["zone", ...kinds].filter(Boolean).join(" ")} data-zone=${path}>
    <div role="group" ...${pick.props} class="zone-cards" data-pick=${pick.state} aria-label=${name}>${body}</div>
    ${
      telling
        ? html`<button type="button" class="zone-name" aria-label=${`Browse ${name}`} aria-haspopup="dialog" onClick=${open}>${caption}</button>`
        : html`<div class="zone-name" aria-hidden="true">${caption}</div>`
    }
    ${children}
    ${browsing && html`<${Browser} node=${node} stacked=${stacked} title=${words(node.name || label)} stateAt=${stateAt} close=${() => setBrowsing(false)} ...${shared} />`}
  </div>`;
}
