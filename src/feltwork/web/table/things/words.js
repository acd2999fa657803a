/** Turns names of fields, and any node of a view, into words. */

/**
 * Anything that a view holds: a plain value, a list, or an object with a `kind`.
 * @typedef {any} Node
 * @typedef {(path: string) => string} ImageUrl
 * @typedef {{state: string, props: Record<string, any>}} Pick
 * @typedef {{view?: any, look?: any, imageUrl?: ImageUrl, compact?: boolean, swept?: Map<string, any>}} Setting
 */

/** `hints_left` and `HintsLeft` are "Hints left". @param {string} name */
export function words(name) {
  const spaced = name.replace(/(\p{Ll})(\p{Lu})(?=\p{Ll})/gu, (_, a, b) => `${a} ${b.toLowerCase()}`);
  return capitalised(spaced.replaceAll("_", " ").trim());
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} path @param {string | number} step */
export function within(path, step) {
  return path ? `${path}.${step}` : `${step}`;
}

/** @param {Node} node */
export function isPlain(node) {
  return node === null || typeof node !== "object";
}

/** @param {Node} node @returns {string} */
export function textOf(node) {
  if (node === null || node === undefined) return "none";
  if (typeof node === "boolean") return node ? "yes" : "no";
  if (typeof node === "number") return `${Number.isInteger(node) ? node : Number(node.toFixed(3))}`;
  if (typeof node === "string") return node;
  if (Array.isArray(node)) return node.map(textOf).join(", ");
  switch (node.kind) {
    case "back":
      return "an unseen card";
    case "map":
      return pairs(node.entries);
    case "zone":
      return counted(node.count, "card");
    case "die":
    case "secret":
      return "value" in node ? textOf(node.value) : "unknown";
    case "object":
      if (isTally(node)) return `${node.name} ${node.fields.value}`.trim();
      return node.name || `${words(node.type)} ${pairs(Object.entries(node.fields ?? {}))}`.trim();
    case undefined:
      return pairs(Object.entries(node));
    default:
      return node.name || words(node.type ?? node.kind);
  }
}

/** A counter is known by its fields, since a game may give it a class of its own. @param {Node} node */
export function isTally(node) {
  return node?.kind === "object" && typeof node.fields?.value === "number" && "maximum" in node.fields;
}

/** @param {[Node, Node][]} entries */
function pairs(entries) {
  return entries.map(([key, value]) => `${textOf(key).replaceAll("_", " ")}: ${textOf(value)}`).join("; ");
}
