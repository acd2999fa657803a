/** The form for the odds of a roll. */

import { Check, Select } from "../../site/controls.js";
import { html, signal, useEffect } from "../../vendor/bundle.js";
import { Answer, BoundFields } from "./answer.js";
import { asked } from "./commands.js";
import { Amount, Text, toggled } from "./forms.js";
import { groupsOf } from "./groups.js";
import { things } from "./scene.js";

/** @import { Bound } from "./answer.js" */
/** `counts` has how many there are of each kind of die, by its sides as JSON.
 * @typedef {{counts: Record<string, number>, typed: string, read: string, keep: number, faces: string[]}} Pool */

/** @type {(typed: string) => Pool} */
const newPool = (typed) => ({ counts: {}, typed, read: "sum", keep: 1, faces: [] });
const form = signal({
  pool: newPool("2d6"),
  against: /** @type {Pool | null} */ (null),
  bound: { how: "at least", number: 7 },
});
/** @param {Partial<typeof form.value>} changes */
const set = (changes) => {
  form.value = { ...form.value, ...changes };
};
const READINGS = [
  ["sum", "Add them up"],
  ["highest", "Keep the highest"],
  ["lowest", "Keep the lowest"],
  ["count", "Count faces"],
];
const MOST_FACES = 100;
/** The last request for odds that the form has taken in. @type {string[] | null} */
let taken = null;

/** The table's dice, of which those with the same sides are one kind. */
function kinds() {
  const dice = [...things.value.values()].filter(({ sides }) => sides);
  return groupsOf(dice, ({ sides }) => JSON.stringify(sides)).map(
    ([key, [{ name, sides = [] }, ...more]]) => {
      const isPlain = sides.every((side, place) => side === `${place + 1}`);
      return { key, sides, name: isPlain && more.length ? `d${sides.length}` : name };
    },
  );
}

/** Those of its dice. The server reads the typed ones in earnest: this only finds faces to offer. @param {Pool} pool */
function facesOf({ counts, typed }) {
  const own = [...typed.matchAll(/d(\d+|%|f|\{[^{}]*\})/gi)].flatMap(([, sides]) => {
    if (sides.startsWith("{"))
      return sides
        .slice(1, -1)
        .split(",")
        .map((side) => side.trim());
    if (sides.toLowerCase() === "f") return ["-1", "0", "1"];
    return Array.from({ length: Math.min(MOST_FACES, Number(sides) || 100) }, (_, place) => `${place + 1}`);
  });
  const listed = kinds().flatMap(({ key, sides }) => (counts[key] ? sides : []));
  return [...new Set([...listed, ...own])].slice(0, MOST_FACES);
}

/** @param {Pool} pool */
const asQuestion = ({ counts, ...rest }) => ({
  ...rest,
  faces: facesOf({ counts, ...rest }).filter((face) => rest.faces.includes(face)),
  dice: kinds().flatMap(({ key, name, sides }) => (counts[key] ? [{ name, sides, count: counts[key] }] : [])),
});

/** @param {{label: string, pool: Pool, onChange: (pool: Pool) => void}} props */
function PoolFields({ label, pool, onChange }) {
  const { counts, typed, read, keep, faces } = pool;
  const change = (/** @type {Partial<Pool>} */ changes) => onChange({ ...pool, ...changes });
  const face = (/** @type {string} */ each) =>
    html`<button type="button" aria-pressed=${faces.includes(each)} onClick=${() => change({ faces: toggled(faces, each) })}>${each || "(blank)"}</button>`;
  return html`<div class="sandbox-box" role="group" aria-label=${label}>
    ${kinds().map(
      ({ key, name, sides }) => html`<label class="sandbox-die" key=${key}>
        <${Amount} min="0" max="1000" value=${counts[key] ?? 0} onType=${(/** @type {number} */ count) => change({ counts: { ...counts, [key]: count } })} />
        <span>${name} <small class="faint">${sides.slice(0, 20).join(", ")}</small></span>
      </label>`,
    )}
    <${Text} aria-label="Typed dice" placeholder="Any dice: 3d6+2, 4d6kh3, 2d{0,0,1,2}" maxlength="200" spellcheck=${false}
      value=${typed} onType=${(/** @type {string} */ typed) => change({ typed })} />
    <div class="row">
      <${Select} aria-label="Reading" choices=${READINGS} value=${read} onPick=${(/** @type {string} */ read) => change({ read })} />
      ${read.endsWith("est") && html`<${Amount} aria-label="Dice kept" min="1" value=${keep} onType=${(/** @type {number} */ keep) => change({ keep })} />`}
    </div>
    ${read === "count" && html`<div class="choices" role="group" aria-label="Faces to count">${facesOf(pool).map(face)}</div>`}
  </div>`;
}

/** A first question about some of the table's dice. @param {string[][]} dice each one's sides */
function about(dice) {
  const groups = groupsOf(dice, (sides) => JSON.stringify(sides));
  const pool = { ...newPool(""), counts: Object.fromEntries(groups.map(([key, own]) => [key, own.length])) };
  const mean = dice.reduce(
    (total, sides) => total + sides.reduce((sum, side) => sum + Number(side), 0) / sides.length,
    0,
  );
  const counting = Number.isNaN(mean) ? { read: "count", faces: [dice[0][0]] } : {};
  return {
    pool: { ...pool, ...counting },
    against: null,
    bound: { how: "at least", number: Math.ceil(mean) || 1 },
  };
}

export function RollOdds() {
  useEffect(() => {
    // The first question is about one of the game's own dice, if it has any.
    const ids = asked.value.filter((id) => things.value.get(id)?.sides);
    const first = taken === null && !ids.length ? kinds().slice(0, 1) : [];
    const dice = [...first, ...ids.map((id) => things.value.get(id))].map((die) => die?.sides ?? []);
    if (dice.length && taken !== asked.value) set(about(dice));
    taken = asked.value;
  }, [asked.value]);
  const { pool, against, bound } = form.value;
  const oppose = (/** @type {boolean} */ isOn) =>
    set({ against: isOn ? pool : null, bound: { how: "at least", number: 1 } });
  return html`<${PoolFields} label="The roll" pool=${pool} onChange=${(/** @type {Pool} */ pool) => set({ pool })} />
    <${Check} checked=${Boolean(against)} onChange=${oppose}>Against another roll<//>
    ${against && html`<${PoolFields} label="The other roll" pool=${against} onChange=${(/** @type {Pool} */ against) => set({ against })} />`}
    <div class="row">
      <b>${against ? "Leading by" : "Hoping for"}</b>
      <${BoundFields} bound=${bound} onChange=${(/** @type {Bound} */ bound) => set({ bound })} />
    </div>
    <${Answer} route="odds/roll" question=${{ ...bound, pool: asQuestion(pool), against: against && asQuestion(against) }} />`;
}
