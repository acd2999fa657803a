/** Draws any value of a view, and any set of fields, by choosing a component for each kind of node. */

import { html } from "../../vendor/bundle.js";
import { usePick } from "../picking.js";
import { isHand } from "./arranging.js";
import { Chip, Order, PlayerName, Rule } from "./chips.js";
import { Counter, Die, Token } from "./pieces.js";
import { trimmed } from "./reading.js";
import { isPlain, isTally, textOf, within, words } from "./words.js";
import { PickableCard, Zone } from "./zone.js";

/** @import { Node, Setting } from "./words.js" */
/** @typedef {Setting & {node: Node, path: string, label?: string, inMarket?: boolean, count?: number}} Props */
/** @typedef {{node: Node, path: string, label: string, count?: number}} Item */

const DICE = /\b(die|dice)\b/i;
/** How far back the log is searched for the latest roll of a die. */
const RECENT = 40;
/** A market of more piles than this has smaller cards. */
const LARGE_MARKET = 10;
const FEW = 8;

/** @param {Node} node @param {string} path @returns {Item[]} */
function itemsOf(node, path) {
  if (Array.isArray(node))
    return node.map((each, place) => ({ node: each, path: within(path, place), label: "" }));
  if (node.kind !== "map") return fieldItems(node, path);
  return node.entries.flatMap((/** @type {Node[]} */ [key, each], /** @type {number} */ place) => {
    const value = { node: each, path: within(path, `entries.${place}.1`), label: textOf(key) };
    // An entity is drawn only once in a view, which may be as a key.
    const isThing = key?.kind === "card" || (key?.name && key.fields);
    return isThing ? [{ node: key, path: within(path, `entries.${place}.0`), label: "" }, value] : [value];
  });
}

/** @param {Record<string, Node>} fields @param {string} path @returns {Item[]} */
function fieldItems(fields, path) {
  return Object.entries(fields ?? {}).flatMap(([name, node]) => {
    const place = within(path, name);
    // What an entity carries is shown beside its own fields.
    if (name === "components" && Array.isArray(node)) return itemsOf(node, place);
    if (name === "properties" && !isPlain(node) && !Array.isArray(node)) {
      return node.kind === undefined ? fieldItems(node, place) : [{ node, path: place, label: name }];
    }
    return [{ node, path: place, label: name }];
  });
}

/** Whether there is anything to draw. @param {Item} item @param {Setting} setting @returns {boolean} */
function isShown({ node, path }, setting) {
  if (setting.look?.hidden?.includes(path)) return false;
  if (isPlain(node)) return !(setting.compact && node === false && /\.fields\.[^.]+$/.test(path));
  if (node.kind === "board" || node.kind === "grid") return false;
  // Players' own areas already say whose turn it is, and who plays.
  if (node.kind === "order") return node.members.length > 2 || node.skips.length > 0;
  if (Array.isArray(node) && node.length === setting.view?.players.length) {
    if (
      node.every((each, place) => each?.kind === "player" && each.index === place) &&
      /^state\.\w+$/.test(path)
    )
      return false;
  }
  if (Array.isArray(node) || node.kind === "map")
    return itemsOf(node, path).some((item) => isShown(item, setting));
  return true;
}

/** Whether it fits in a line of text. @param {Node} node @returns {boolean} */
function isSlight(node) {
  if (isPlain(node) || isTally(node)) return true;
  if (Array.isArray(node)) return node.every(isSlight);
  if (node.kind === "map") return node.entries.every((/** @type {Node[]} */ entry) => isSlight(entry[1]));
  if (node.kind === "secret") return !DICE.test(words(node.name ?? ""));
  if (node.kind === "object") return Object.values(node.fields ?? {}).every(isSlight);
  return ["player", "reference", "order", undefined].includes(node.kind);
}

/** @param {Node} node */
function isToken(node) {
  return node?.kind === "object" && /Token|Marker|Meeple|Pawn/.test(node.type);
}

/** @param {Setting & {items: Item[], inMarket?: boolean}} props */
function Items({ items, ...setting }) {
  return items.map((item) => html`<${Thing} key=${item.path} ...${item} ...${setting} />`);
}

/** @param {Setting & {fields: Record<string, Node>, path: string}} props */
export function Fields({ fields, path, ...setting }) {
  const items = fieldItems(fields, path).filter((item) => isShown(item, setting));
  const [slight, solid] = [true, false].map((wanted) =>
    items.filter(({ node }) => isSlight(node) === wanted),
  );
  if (!items.length) return null;
  // Markets are wide, so they come first, and single things share a line after them.
  solid.sort((a, b) => Number(b.node.kind === "map") - Number(a.node.kind === "map"));
  return html`<div class="fields">
    ${solid.length > 0 && html`<div class="things"><${Items} items=${solid} ...${setting} /></div>`}
    ${slight.length > 0 && html`<div class="chips"><${Items} items=${slight} ...${setting} /></div>`}
  </div>`;
}

/** @param {string | undefined} label @param {any} content @param {string} [kind] */
function captioned(label, content, kind = "") {
  if (!label && !kind) return content;
  return html`<div class=${`captioned ${kind}`} role="group" aria-label=${words(label ?? "")}>
    <div class="captioned-things">${content}</div>${label && html`<div class="zone-name" aria-hidden="true"><span>${words(label)}</span></div>`}
  </div>`;
}

/** A few phrases get a chip each, since in one line they would run together, or be folded away. @param {Node[]} items */
function arePhrases(items) {
  return items.length > 1 && items.length <= FEW && items.every((item) => /\S+ \S+ \S/.test(`${item}`));
}

/** Tokens that are alike become one with a count, but for those that a move points at.
 * @param {Item[]} items @param {Setting} setting */
function heaped(items, { look }) {
  const targets = items.some(({ node }) => isToken(node)) ? JSON.stringify(look?.gestures ?? []) : "";
  /** @type {Map<string, Item>} */
  const heaps = new Map();
  for (const item of items) {
    const isLoose = isToken(item.node) && ![...'".'].some((end) => targets.includes(`"${item.path}${end}`));
    const key = isLoose ? JSON.stringify([item.label, item.node]) : item.path;
    const heap = heaps.get(key);
    heaps.set(key, heap ? { ...heap, count: (heap.count ?? 1) + 1 } : item);
  }
  return [...heaps.values()];
}

/** @param {Props} props */
function Collection({ node, path, label, inMarket: _, ...setting }) {
  const items = itemsOf(node, path).filter((item) => isShown(item, setting));
  if (Array.isArray(node) && node.every(isPlain) && !arePhrases(node))
    return html`<${Chip} label=${label} value=${node} />`;
  const inMarket = items.every((item) => item.node?.kind === "zone" && item.node.type !== "Tableau");
  const large = inMarket && items.length > LARGE_MARKET;
  const compact = setting.compact || (large && matchMedia("(max-width: 600px)").matches);
  const content = html`<${Items} items=${heaped(items, setting)} inMarket=${inMarket} ...${setting} compact=${compact} />`;
  if (!isSlight(node))
    return captioned(label, content, large ? "market large" : inMarket ? "market" : "collection");
  return html`<span class="chip nest" role="group" aria-label=${words(label ?? "")}>${label && html`<span>${words(label)}</span>`}${content}</span>`;
}

/** @param {Props} props */
function Named({ node, path, label, count, inMarket: _, ...setting }) {
  const pick = usePick(path);
  const fields = html`<${Fields} fields=${node.fields} path=${within(path, "fields")} ...${setting}
    compact=${setting.compact || node.kind === "rule"} />`;
  if (node.kind === "rule") return html`<${Rule} node=${node} pick=${pick}>${fields}<//>`;
  if (isTally(node)) return html`<${Counter} node=${node} pick=${pick} label=${label} />`;
  if (isToken(node)) return html`<${Token} node=${node} pick=${pick} count=${count} />${fields}`;
  const [role, name] = [words(label ?? ""), node.name || words(node.type)];
  return html`<div role="group" ...${pick.props} class=${isSlight(node) ? "chip nest" : "object"} data-pick=${pick.state}
    aria-label=${role ? `${role}: ${name}` : name}>
    <span>${role !== words(name) && role} <b>${words(name)}</b></span>${fields}
  </div>`;
}

/** @param {Props} props */
function Rolled({ node, path, label, view }) {
  const pick = usePick(path);
  if (node.kind === "secret" && isSlight(node)) {
    const value =
      "value" in node ? node.value : node.could_be ? `one of ${textOf(node.could_be)}` : "unknown";
    return html`<${Chip} label=${label || node.name || "secret"} value=${value} pick=${pick} secret />`;
  }
  // A roll may give the same number again, which only the log tells.
  const told = (/** @type {Node} */ entry) =>
    [" shows ", " is "].some((verb) => entry.text.startsWith(node.name + verb));
  const roll = view?.log?.slice(-RECENT).findLast(told)?.round;
  return captioned(
    label,
    html`<${Die} node=${node} pick=${pick} label=${node.name || label} roll=${`${roll ?? ""}`} />`,
  );
}

/** @param {Props} props */
function wishedLayout({ path, look, inMarket }) {
  const fields = path.split(".");
  const wished = ["spread", "stack"].find((layout) =>
    look?.cards?.[layout].some((/** @type {string} */ name) => fields.includes(name)),
  );
  return wished ?? (inMarket ? "stack" : undefined);
}

/** A player's own piles are drawn small, to leave room for the cards in hand and in play. @param {Props} props */
function isSideline({ node, path, label = "" }) {
  return path.startsWith("players.") && !isHand(node, label) && node.type !== "Tableau";
}

/** Any node but a board or a grid. `label` is the field or key that holds it. @param {Props} props @returns {any} */
export function Thing(props) {
  const { node, path, label, inMarket, ...setting } = props;
  if (isPlain(node)) return html`<${Chip} label=${label} value=${node} />`;
  const { omit, unseen } = setting.look?.cards ?? {};
  const cards = { path, imageUrl: setting.imageUrl, small: setting.compact, unseen };
  switch (node.kind) {
    case "board":
    case "grid":
      return null;
    case "card":
    case "back":
      return captioned(label, html`<${PickableCard} node=${trimmed(node, omit)} ...${cards} />`);
    case "zone": {
      const swept = setting.swept?.get(path);
      return html`<${Zone} node=${trimmed(node, omit)} ...${cards} label=${label || node.name}
        layout=${wishedLayout(props)} small=${setting.compact || isSideline(props)}>
        <${Fields} fields=${node.fields} path=${within(path, "fields")} ...${setting} />
      <//>
      ${swept && html`<${Zone} node=${trimmed(swept, omit)} ...${cards} path=${`swept.${path}`} layout="spread" small />`}`;
    }
    case "die":
    case "secret":
      return html`<${Rolled} ...${props} />`;
    case "order":
      return html`<${Order} node=${node} view=${setting.view} />`;
    case "player":
      return html`<span class="chip">${words(label ?? "")} <${PlayerName} index=${node.index} view=${setting.view} name=${node.name} /></span>`;
    case "object":
    case "rule":
      return html`<${Named} ...${props} />`;
    case "map":
    case undefined:
      return html`<${Collection} ...${props} />`;
    default:
      return html`<${Chip} label=${label} value=${textOf(node)} />`;
  }
}
