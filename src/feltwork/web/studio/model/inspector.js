/** Shows and edits every key of the selected things. */

import { capitalised, textOf, words } from "../../table/things/words.js";
import { html } from "../../vendor/bundle.js";
import { ZONES } from "../canvas/index.js";
import { add, duplicate, moveInto, rekey, remove, rename, titled } from "./actions.js";
import { BoardShape } from "./boards.js";
import { Choice, listOf, scalar, Text } from "./fields.js";
import { items, opening } from "./items.js";
import { centre, icon, KINDS, mayEnter, nameOf, takes } from "./kinds.js";
import { act, edit, isByRules, isHeld, saved, selected, things } from "./store.js";
import { TRAITS } from "./traits.js";

/** @import { Thing } from "./kinds.js" */
/** @typedef {{keys: string[], all: Thing[]}} Chosen */

const MOST_PARTS = 12;

/** @param {string[]} texts */
const shared = (texts) => (texts.every((text) => text === texts[0]) ? texts[0] : null);
/** @param {string[]} keys @param {string[]} path @param {(thing: Thing) => unknown} value */
const setting = (keys, path, value) =>
  keys.map((key) => ({
    op: "set",
    path: ["things", key, ...path],
    value: value(/** @type {Thing} */ (things.value.get(key))),
  }));
/** @param {string} label @param {() => unknown} run */
const cross = (label, run) =>
  html`<button type="button" class="quiet model-cross" aria-label=${label} title=${label} onClick=${run}>×</button>`;

/** @param {Chosen & {trait: import("./traits.js").Trait}} props */
function Trait({ keys, all, trait: { key, label, usual, read, joint = ", ", options, choices, hint } }) {
  const value = shared(all.map((thing) => [thing[key] ?? usual?.(thing) ?? ""].flat().join(joint)));
  const save = (/** @type {string} */ text) =>
    edit(
      `Change “${label}” of ${titled(keys)}`,
      setting(keys, [key], () => (text === "" ? null : read ? read(text) : text)),
    );
  const common = { label, value, save, hint };
  return choices
    ? html`<${Choice} ...${common} options=${choices()} />`
    : html`<${Text} ...${common} options=${options?.()} placeholder=${hint} />`;
}

/** @param {Chosen} props */
function Tags({ keys, all }) {
  const tags = [...new Set(all.flatMap((thing) => thing.tags ?? []))];
  const drop = (/** @type {string} */ tag) =>
    act(
      `Take the tag ${tag} off ${titled(keys)}`,
      setting(keys, ["tags"], ({ tags = [] }) => tags.filter((/** @type {string} */ each) => each !== tag)),
    );
  const save = (/** @type {string} */ text) =>
    edit(
      `Tag ${titled(keys)} ${text}`,
      setting(keys, ["tags"], ({ tags = [] }) => [...new Set([...tags, ...listOf(text)])]),
    );
  const chip = (/** @type {string} */ tag) =>
    html`<span class="model-tag">${tag}${!all.every((thing) => thing.tags?.includes(tag)) && " (some)"}${cross(`Remove the tag ${tag}`, () => drop(tag))}</span>`;
  return html`<h3>Tags</h3><div class="chips">${tags.map(chip)}</div>
    <${Text} isBare label="Add a tag" placeholder="Add a tag" value="" save=${save} />`;
}

/** @param {Chosen & {field: string, title: string, noun: string, read: (text: string) => unknown}} props */
function Pairs({ keys, all, field, title, noun, read }) {
  const names = [...new Set(all.flatMap((thing) => Object.keys(thing[field] ?? {})))];
  const set = (/** @type {string} */ verb, /** @type {string} */ name, /** @type {unknown} */ value) =>
    edit(
      `${verb} the ${noun} ${name} of ${titled(keys)}`,
      setting(keys, [field, name], () => value),
    );
  const call = async (/** @type {string} */ old, /** @type {string} */ name) => {
    if (!name || names.includes(name))
      return name ? `There is a ${noun} ${name} already.` : "It needs a name.";
    const renamed = (/** @type {Thing} */ thing) =>
      Object.entries(thing[field] ?? {}).map(([each, value]) => [each === old ? name : each, value]);
    return edit(
      `Rename the ${noun} ${old} to ${name}`,
      setting(keys, [field], (thing) => Object.fromEntries(renamed(thing))),
    );
  };
  const begin = async (/** @type {string} */ text) => {
    const [name, value] = text.split(/\s*[:=]\s*(.*)/);
    if (names.includes(name) && value === undefined) return `There is a ${noun} ${name} already.`;
    return name ? set("Add", name, read(value ?? "")) : "";
  };
  return html`<h3>${title}</h3>
    ${names.map(
      (name) => html`<div class="model-pair" key=${name}>
        <${Text} isBare label="Name of ${name}" value=${name} save=${(/** @type {string} */ text) => call(name, text)} />
        <${Text} isBare label="Value of ${name}" value=${shared(all.map((thing) => [thing[field]?.[name] ?? ""].flat().join(", ")))}
          save=${(/** @type {string} */ text) => set("Change", name, read(text))} />
        ${cross(`Remove the ${noun} ${name}`, () => set("Remove", name, null))}
      </div>`,
    )}
    <${Text} isBare label="Add a ${noun}" placeholder="Add a ${noun}, as in cost: 2" value="" save=${begin} />`;
}

/** @param {{holder: string, thing: Thing}} props */
function Parts({ holder, thing }) {
  const parts = [...things.value].filter(([, each]) => each.in === holder);
  const offers = Object.keys(KINDS).filter(
    (kind) => kind !== "standard" && (kind !== "player" || takes(thing.kind, kind)),
  );
  const [x, y] = centre(things.value, holder);
  const attach = (/** @type {string} */ kind) =>
    add(
      kind,
      kind === "card" && ZONES.includes(thing.kind) ? [x, y] : [x + 25 * parts.length, y + 20],
      holder,
      true,
    );
  return html`<h3>Components</h3>
    ${parts.slice(-MOST_PARTS).map(
      ([key, part]) => html`<div class="model-part" key=${key}>
        <button type="button" class="quiet" onClick=${() => (selected.value = [key])}>${icon(part.kind)}${nameOf(key, part)}</button>
        ${cross(`Remove ${nameOf(key, part)}`, () => act(`Delete ${titled([key])}`, [{ op: "remove", key }]))}
      </div>`,
    )}
    ${parts.length > MOST_PARTS && html`<p class="faint">and ${parts.length - MOST_PARTS} more, in the tree</p>`}
    <${Choice} label="Attach" value="" save=${attach} options=${[["", "Choose…"], ...offers.map((kind) => [kind, capitalised(kind)])]} />`;
}

/** @param {Chosen & {onOpen: (key: string) => void}} props */
function Editor({ keys, all, onOpen }) {
  const [key, only] = [keys[0], all.length === 1 ? all[0] : null];
  const may = mayEnter(things.value, keys);
  const holders = [...things.value].filter(
    ([each, { kind }]) =>
      each === all[0].in || (all.every((thing) => takes(kind, thing.kind)) && kind !== "card" && may(each)),
  );
  const hasSheets = all.every((thing) => thing.sheet);
  const traits = TRAITS.filter(
    ({ kinds, key }) =>
      (key !== "worksheet" || hasSheets) &&
      (kinds.length ? all.every(({ kind }) => kinds.includes(kind)) : only),
  );
  const trouble = only && items.value.find(({ id }) => id === key)?.problem;
  const call = (/** @type {string} */ text) => rename(keys, text);
  const chosen = { keys, all };
  return html`<h2>${only ? html`${icon(only.kind)}${capitalised(only.kind)}` : `${all.length} things`}</h2>
    ${trouble && html`<p class="complaint" role="alert">${trouble}</p>`}
    <${Text} label="Name" value=${shared(all.map((thing, place) => nameOf(keys[place], thing)))} save=${call} />
    <${Choice} label="In" value=${shared(all.map((thing) => thing.in ?? ""))} save=${moveInto}
      options=${[["", "The table"], ...holders.map(([each, thing]) => [each, nameOf(each, thing) + (thing.in ? ` (${titled([thing.in])})` : "")])]} />
    ${traits.map((trait) => html`<${Trait} key=${trait.label} ...${chosen} trait=${trait} />`)}
    ${only && html`<${Text} label="In the rules" hint="What a rules file calls it" value=${key} save=${(/** @type {string} */ to) => rekey(`Call ${key} ${to} in the rules`, [], [[key, to]])} />`}
    ${only?.sheet && html`<button type="button" onClick=${() => onOpen(key)}>Edit its cards</button>`}
    ${only?.kind === "board" && html`<${BoardShape} id=${key} board=${only} />`}
    ${hasSheets && html`<${Pairs} ...${chosen} field="filter" title="Only the rows with" noun="column" read=${(/** @type {string} */ text) => (text.includes(",") ? listOf(text) : text)} />`}
    <${Tags} ...${chosen} />
    <${Pairs} ...${chosen} field="properties" title="Properties" noun="property" read=${scalar} />
    ${only && html`<${Parts} holder=${key} thing=${only} />`}
    <div class="row">
      <button type="button" onClick=${() => duplicate()}>Duplicate</button>
      <button type="button" class="danger" onClick=${remove}>Delete</button>
    </div>`;
}

/** What the rules made of one thing, or of the game. */
function Facts() {
  const item = items.value.find(({ id }) => id === selected.value.at(-1));
  const { name, facts = [] } = item ?? opening.value.value ?? {};
  return html`<h2>${item && icon(item.kind)}${name}</h2>
    <dl>${facts.map((/** @type {any[]} */ [field, value]) => html`<dt>${words(field)}</dt><dd>${textOf(value).slice(0, 400) || "none"}</dd>`)}</dl>`;
}

/** @param {{onOpen: (key: string) => void}} props */
export function Inspector({ onOpen }) {
  const keys = selected.value.filter((key) => things.value.has(key));
  const call = (/** @type {string} */ value) =>
    edit("Rename the game", [{ op: "set", path: ["name"], value }]);
  // A key may change while its thing stays selected, and the fields must then keep the focus.
  const picked = new Set(keys);
  const place = [...things.value.keys()].flatMap((key, place) => (picked.has(key) ? [place] : [])).join();
  const body = keys.length
    ? html`<${Editor} key=${place} keys=${keys} all=${keys.map((key) => things.value.get(key))} onOpen=${onOpen} />`
    : html`<h2>The game</h2><${Text} label="Name" value=${saved.value?.name ?? ""} save=${call} />
        <p class="faint">Select a thing to edit it. Drag over the felt, or hold Shift, to select several.</p>
        <p class="faint">The wheel zooms. Hold Space and drag to look around. A right click has more.</p>`;
  return html`<aside class="model-inspector" aria-label="Inspector">
    ${isByRules.value ? html`<${Facts} />` : html`<fieldset disabled=${isHeld.value}>${body}</fieldset>`}
  </aside>`;
}
