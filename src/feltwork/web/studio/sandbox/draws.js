/** The form for the odds of a draw. */

import { Chips, Select } from "../../site/controls.js";
import { html, signal, useEffect, useId } from "../../vendor/bundle.js";
import { Answer, BoundFields } from "./answer.js";
import { asked } from "./commands.js";
import { Amount, Text, useReply } from "./forms.js";
import { groupsOf } from "./groups.js";
import { choicesOf, zones } from "./scene.js";

/** @import { Bound } from "./answer.js" */
/** @import { Facts } from "./forms.js" */
/** What a trait is `about` is "name", "tag", "class", or a column's name after a colon. Until it is picked, the
 * first that the cards have stands in for it, and likewise for its value.
 * @typedef {{about?: string, how: string, value?: string}} Trait */
/** @typedef {Bound & {traits: Trait[]}} Want */

/** @type {() => Want} */
const newWant = () => ({ how: "at least", number: 1, traits: [{ how: "is" }] });
/** It outlasts the panel, so that a question can be asked again after more play. */
const form = signal({
  zone: "",
  when: "now",
  count: 5,
  sums: false,
  needs: "all",
  wants: [newWant()],
  total: { how: "at least", number: 10 },
  column: "",
  gone: /** @type {Record<string, number>} */ ({}),
});
/** @param {Partial<typeof form.value>} changes */
const set = (changes) => {
  form.value = { ...form.value, ...changes };
};
const MOST = 6;
const TESTS = ["is", "is not", "contains", "is at least", "is at most"];

/** For each thing that can be asked about, the values that these cards have. @param {Facts[]} cards */
function valuesIn(cards) {
  const pairs = cards.flatMap(({ name, tags, classes, columns }) => [
    ["name", name],
    ...tags.map((tag) => ["tag", tag]),
    ...classes.map((each) => ["class", each]),
    ...Object.entries(columns).map(([column, text]) => [`:${column}`, text]),
  ]);
  const { compare } = new Intl.Collator("en", { numeric: true });
  const groups = groupsOf(pairs, ([about]) => about);
  return new Map(
    groups.map(([about, own]) => [about, [...new Set(own.map(([, text]) => text))].sort(compare)]),
  );
}

/** @param {Trait} trait @param {Map<string, string[]>} values */
function settled({ about, how, value }, values) {
  const isKnown = about !== undefined && values.has(about);
  const own = isKnown ? about : "name";
  return { about: own, how, value: (isKnown ? value : undefined) ?? values.get(own)?.find(Boolean) ?? "" };
}

/** @param {{trait: Trait, values: Map<string, string[]>, onChange: (trait: Trait) => void}} props */
function TraitFields({ trait, values, onChange }) {
  const [own, id] = [settled(trait, values), useId()];
  const known = values.get(own.about) ?? [];
  const tests = own.about.startsWith(":") ? TESTS : TESTS.slice(0, 3);
  const setValue = (/** @type {string} */ value) => onChange({ ...own, value });
  const listed = [...new Set([...known, own.value])].map((each) => [each, each || "(blank)"]);
  return html`<${Select} aria-label="What of the card" value=${own.about} choices=${[...values.keys()].map((each) => [each, each.replace(/^:/, "")])}
      onPick=${(/** @type {string} */ about) => onChange({ about, how: "is" })} />
    <${Select} aria-label="Test" value=${own.how} choices=${tests.map((each) => [each, each])}
      onPick=${(/** @type {string} */ how) => onChange({ ...own, how })} />
    ${
      ["is", "is not"].includes(own.how)
        ? html`<${Select} aria-label="Value" value=${own.value} choices=${listed} onPick=${setValue} />`
        : html`<${Text} aria-label="Value" list=${id} value=${own.value} onType=${setValue} />
          <datalist id=${id}>${known.slice(0, 100).map((each) => html`<option value=${each} />`)}</datalist>`
    }`;
}

/** @param {{label: string, onClick: () => void}} props */
const Remove = ({ label, onClick }) =>
  html`<button type="button" class="quiet sandbox-remove" aria-label=${label} title=${label} onClick=${onClick}>×</button>`;

/** @param {{values: Map<string, string[]>}} props */
function Wants({ values }) {
  const { wants, needs } = form.value;
  const rows = wants.map((want, place) => {
    const { traits } = want;
    const change = (/** @type {Partial<Want>} */ changes) =>
      set({ wants: wants.with(place, { ...want, ...changes }) });
    return html`<div class="sandbox-box" role="group" aria-label=${`Condition ${place + 1}`}>
      <div class="row">
        <${BoundFields} bound=${want} min="0" onChange=${change} /> card${want.number === 1 ? "" : "s"} whose
        ${wants.length > 1 && html`<${Remove} label="Remove this condition" onClick=${() => set({ wants: wants.toSpliced(place, 1) })} />`}
      </div>
      ${traits.map(
        (trait, at) => html`<div class="sandbox-trait">
          <${TraitFields} trait=${trait} values=${values} onChange=${(/** @type {Trait} */ own) => change({ traits: traits.with(at, own) })} />
          ${at > 0 && html`<${Remove} label="Remove this test" onClick=${() => change({ traits: traits.toSpliced(at, 1) })} />`}
        </div>`,
      )}
      ${traits.length < MOST && html`<button type="button" class="quiet" onClick=${() => change({ traits: [...traits, { how: "is" }] })}>+ and whose…</button>`}
    </div>`;
  });
  const ways = [
    ["all", "All of these"],
    ["any", "Any of these"],
  ];
  return html`${rows}<div class="row">
    <button type="button" disabled=${wants.length >= MOST} onClick=${() => set({ wants: [...wants, newWant()] })}>Add a condition</button>
    ${wants.length > 1 && html`<${Select} aria-label="Needed" choices=${ways} value=${needs} onPick=${(/** @type {string} */ needs) => set({ needs })} />`}
  </div>`;
}

/** @param {{gone: [string, number][], names: string[]}} props */
function Gone({ gone, names }) {
  const put = (/** @type {[string, number][]} */ pairs) => set({ gone: Object.fromEntries(pairs) });
  const others = names.filter((name) => !gone.some(([each]) => each === name)).map((name) => [name, name]);
  return html`${gone.map(
    ([name, count], place) => html`<div class="row" key=${name}>
      <${Amount} aria-label=${`${name} gone`} min="0" value=${count} onType=${(/** @type {number} */ own) => put(gone.with(place, [name, own]))} />
      ${name} gone <${Remove} label=${`Put ${name} back`} onClick=${() => put(gone.toSpliced(place, 1))} />
    </div>`,
  )}
  <${Select} key=${gone.length} aria-label="Cards known to be gone" value="" choices=${[["", "Leave out cards known to be gone…"], ...others]}
    onPick=${(/** @type {string} */ name) => name && put([...gone, [name, 1]])} />`;
}

export function DrawOdds() {
  useEffect(() => {
    if (zones.value.some(({ id }) => id === asked.value[0])) set({ zone: asked.value[0] });
  }, [asked.value]);
  const { when, count, needs, wants, total } = form.value;
  const fullest = zones.value.toSorted((one, other) => (other.count ?? 0) - (one.count ?? 0))[0];
  const zone = (zones.value.find(({ id }) => id === form.value.zone) ?? fullest)?.id;
  const { reply } = useReply("cards", zone ? { zone, when } : null);
  if (!zone) return html`<p class="faint">There are no decks on this table.</p>`;
  const values = valuesIn(reply?.cards ?? []);
  const numeric = [...values].filter(
    ([about, own]) => about.startsWith(":") && own.every((text) => !Number.isNaN(Number(text))),
  );
  const columns = numeric.map(([about]) => about.slice(1));
  const [sums, column] = [
    form.value.sums && columns.length > 0,
    columns.find((each) => each === form.value.column) ?? columns[0],
  ];
  const gone = Object.entries(form.value.gone).filter(([name]) => values.get("name")?.includes(name));
  const traitOf = (/** @type {Trait} */ trait) => {
    const { about, ...rest } = settled(trait, values);
    return about.startsWith(":") ? { of: "column", column: about.slice(1), ...rest } : { of: about, ...rest };
  };
  const wanted = sums
    ? { total: { ...total, column } }
    : { needs, wants: wants.map((want) => ({ ...want, traits: want.traits.map(traitOf) })) };
  const draw = { count, gone: Object.fromEntries(gone), ...wanted };
  const [whens, sorts] = [
    [
      ["now", "As it is now"],
      ["start", "Before any deal"],
    ],
    [
      [false, "Certain cards"],
      [true, "A total"],
    ],
  ];
  return html`<div class="row">
      Draw <${Amount} aria-label="Cards drawn" min="1" value=${count} onType=${(/** @type {number} */ count) => set({ count })} /> from
      <${Select} aria-label="Zone" choices=${choicesOf(zones.value)} value=${zone} onPick=${(/** @type {string} */ zone) => set({ zone })} />
    </div>
    <${Chips} label="When" choices=${whens} value=${when} onPick=${(/** @type {string} */ when) => set({ when })} />
    <${Gone} gone=${gone} names=${values.get("name") ?? []} />
    <div class="row">
      <b>Hoping for</b>
      ${columns.length > 0 && html`<${Chips} label="Hoping for" choices=${sorts} value=${sums} onPick=${(/** @type {boolean} */ sums) => set({ sums })} />`}
    </div>
    ${
      sums
        ? html`<div class="sandbox-box"><div class="row">
            <${Select} aria-label="Column" choices=${columns.map((each) => [each, each])} value=${column} onPick=${(/** @type {string} */ column) => set({ column })} />
            <${BoundFields} bound=${total} onChange=${(/** @type {Bound} */ total) => set({ total })} />
          </div></div>`
        : html`<${Wants} values=${values} />`
    }
    <${Answer} route="odds/draw" question=${reply ? { zone, when, draw } : null} />`;
}
