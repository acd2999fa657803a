/** The Print room: the settings, the PDF's own pages, its problems, and the files to download. */

import { Check, Chips } from "../../site/controls.js";
import { toast } from "../../site/toast.js";
import { html, useEffect, useRef, useState } from "../../vendor/bundle.js";
import { ask, SANDBOX, send, state } from "../bench.js";
import { counted, show } from "../cards/places.js";
import { openRoom } from "../rooms.js";
import { Pages } from "./pages.js";

/** @typedef {{paper: string, bleed: number, backs: boolean, left_out: string[]}} Settings */
/** With nothing to print, it has a `failure` and no `proof`.
 * @typedef {{proof?: string, name?: string, failure?: string, note?: string, pages?: number, cards?: number, more?: number, paper: string,
 *   parts?: {id: string, title: string, count: number}[], dice?: number[][], problems?: import("../cards/places.js").Problem[]}} Proof */

const BLEEDS = [0, 1.5, 3];

/** @returns {[Settings, (changes: Partial<Settings>) => void]} */
function useSettings() {
  const [key, paper] = [
    `print:${state.value?.folder}`,
    /-(US|CA|MX|PH)$/.test(navigator.language) ? "letter" : "a4",
  ];
  const [settings, set] = useState({
    paper,
    bleed: 1.5,
    backs: true,
    left_out: [],
    ...JSON.parse(localStorage.getItem(key) ?? "{}"),
  });
  useEffect(() => localStorage.setItem(key, JSON.stringify(settings)), [settings]);
  return [settings, (changes) => set((/** @type {Settings} */ old) => ({ ...old, ...changes }))];
}

/** The latest proof, and whether a newer one is on its way. One is made at a time. @type {(settings: Settings) => [Proof | null, boolean]} */
function useProof(settings) {
  const key = JSON.stringify([settings, { ...state.value?.files, [SANDBOX]: "" }]);
  const [made, setMade] = useState({ key: "", proof: /** @type {Proof | null} */ (null) });
  const last = useRef(/** @type {Promise<unknown>} */ (Promise.resolve()));
  useEffect(() => {
    let isWanted = true;
    last.current = last.current.then(async () => {
      const proof =
        isWanted && (await ask("/api/print/proof", settings).catch((error) => ({ failure: error.message })));
      if (isWanted) setMade({ key, proof: { ...proof, paper: settings.paper } });
    });
    return () => {
      isWanted = false;
    };
  }, [key]);
  return [made.proof, made.key !== key];
}

/** @param {{path: string, name: string, disabled: boolean, primary?: boolean, children?: unknown}} props */
function Download({ path, name, disabled, primary, children }) {
  const [isBusy, setBusy] = useState(false);
  async function fetchIt() {
    setBusy(true);
    const href = URL.createObjectURL(await (await send(path)).blob());
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
  return html`<button type="button" class=${primary ? "primary" : null} disabled=${disabled || isBusy}
    onClick=${() =>
      fetchIt()
        .catch(toast)
        .finally(() => setBusy(false))}>${isBusy ? "Making it…" : children}</button>`;
}

/** Cards with the same problem share a line, which leads to the first of them. @param {{proof: Proof}} props */
function Problems({ proof: { problems = [], more = 0 } }) {
  const kinds = new Map(/** @type {[string, typeof problems][]} */ ([]));
  for (const each of problems) kinds.set(each.reason, [...(kinds.get(each.reason) ?? []), each]);
  const open = (/** @type {typeof problems[number]} */ wanted) => {
    show({ wanted, tab: "front" });
    openRoom("cards");
  };
  return html`<h3>${counted(problems.length + more, "problem")} to look at</h3>
    <ul class="cards-problems" aria-label="Problems">
      ${[...kinds.values()].map(
        ([
          first,
          ...rest
        ]) => html`<li><button type="button" data-kind="problem" title=${first.text} disabled=${!first.sheet && !first.face} onClick=${() => open(first)}>
          <b>${first.card}${rest.length > 0 && ` and ${rest.length} more`}</b> ${first.reason}
        </button></li>`,
      )}
    </ul>`;
}

export function Room() {
  const [settings, change] = useSettings();
  const [proof, isBusy] = useProof(settings);
  const include = (/** @type {string} */ id, /** @type {boolean} */ isIn) =>
    change({ left_out: [...settings.left_out.filter((each) => each !== id), ...(isIn ? [] : [id])] });
  const [isReady, parts] = [!isBusy && !!proof?.proof, proof?.parts ?? []];
  const isAllLeftOut = parts.length > 0 && parts.every(({ id }) => settings.left_out.includes(id));
  const dice = proof?.dice?.map(([sides, count]) => `${count}d${sides}`).join(", ");
  const status = isBusy
    ? "Laying out the pages…"
    : proof?.pages
      ? `${counted(proof.pages, "page")}${proof.cards ? `, with ${counted(proof.cards, "card")}` : ""}`
      : "No pages";
  return html`<div class="print-room">
    <aside class="cards-panel">
      <h3>Paper</h3>
      <${Chips} label="Paper" value=${settings.paper} onPick=${(/** @type {string} */ paper) => change({ paper })} choices=${[["a4", "A4"], ["letter", "Letter"]]} />
      <h3>Bleed</h3>
      <${Chips} label="Bleed" value=${settings.bleed} onPick=${(/** @type {number} */ bleed) => change({ bleed })} choices=${BLEEDS.map((each) => [each, each ? `${each} mm` : "None"])} />
      <p class="faint">${settings.bleed ? "Colour runs past each card's edge, so a cut may be a little off." : "Cards touch, so one cut parts two of them."}</p>
      <h3>Include</h3>
      <div>
        ${parts.map(
          ({
            id,
            title,
            count,
          }) => html`<${Check} checked=${!settings.left_out.includes(id)} onChange=${(/** @type {boolean} */ isIn) => include(id, isIn)}>
          ${title} <span class="faint">${count.toLocaleString()}</span><//>`,
        )}
        <${Check} checked=${settings.backs} onChange=${(/** @type {boolean} */ backs) => change({ backs })}>Backs of the cards<//>
      </div>
      ${dice && html`<p class="faint">You also need ordinary dice: ${dice}.</p>`}
      <hr />
      <p role="status"><b>${status}</b></p>
      <${Download} primary disabled=${!isReady} path=${`/api/print/pdf?proof=${proof?.proof}`} name=${`${proof?.name}.pdf`}>Download the PDF<//>
      <p class="faint">Print at actual size${settings.backs && proof?.cards ? ", on both sides, turning on the long edge" : ""}.</p>
      <${Download} disabled=${!isReady || !proof?.cards} path=${`/api/print/images?proof=${proof?.proof}`} name=${`${proof?.name}-tabletop-simulator.zip`}>Download for Tabletop Simulator<//>
      <p class="faint">Unpack the zip in the game's folder. Its README says how to import the decks.</p>
      ${!!proof?.problems?.length && html`<hr /><${Problems} proof=${proof} />`}
    </aside>
    <section aria-label="Pages" aria-busy=${isBusy}>
      ${proof?.note && html`<p class="cards-notice" data-calm>${proof.note}</p>`}
      ${proof?.proof && html`<${Pages} proof=${proof.proof} count=${proof.pages} paper=${proof.paper} />`}
      ${proof?.failure && html`<p class=${proof.parts ? "empty" : "cards-notice"} role="alert">${isAllLeftOut ? "Everything is left out. Tick something to include." : proof.failure}</p>`}
    </section>
  </div>`;
}
