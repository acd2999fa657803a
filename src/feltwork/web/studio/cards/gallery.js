/** Every card of a deck, each drawn when it comes into sight, and the list of their problems. */

import { Chips } from "../../site/controls.js";
import { html, useEffect, useMemo, useRef, useState } from "../../vendor/bundle.js";
import { pictureOf, useProblems } from "./drafts.js";
import { sizeOf } from "./geometry.js";
import { counted, show } from "./places.js";

/** @typedef {import("./drafts.js").Drawn} Drawn */
/** @typedef {import("./drafts.js").Outline} Outline */

const [DRAWN_AT_ONCE, MOST_LISTED, PAGE] = [6, 100, 600];

/** Cards with the same problem share a line, which leads to the first of them.
 * @param {{outline: Outline, side: import("./drafts.js").Side, found: Drawn[], isDone: boolean}} props */
export function Problems({ outline, side, found, isDone }) {
  /** @type {Map<string, {reason: string, element: number | null, cards: number[]}>} */
  const kinds = new Map();
  for (const { index, problems } of found)
    for (const { reason, element } of problems) {
      const key = `${element}:${reason}`;
      kinds
        .set(key, kinds.get(key) ?? { reason, element, cards: [] })
        .get(key)
        ?.cards.push(index);
    }
  if (!kinds.size)
    return html`<p class="faint" role="status">${isDone ? "✓ Every card fits." : "Checking the cards…"}</p>`;
  return html`<ul class="cards-problems" aria-label="Problems">
    ${[...kinds.values()].slice(0, MOST_LISTED).map(
      ({ reason, element, cards }) => html`<li><button type="button" data-kind="problem"
        onClick=${() => show({ tab: side, card: cards[0], elements: element === null ? [] : [element] })}>
        <b>${outline.cards[cards[0]]?.name}${cards.length > 1 && ` and ${cards.length - 1} more`}</b> ${reason}
      </button></li>`,
    )}
    ${kinds.size > MOST_LISTED && html`<li class="faint">and ${kinds.size - MOST_LISTED} more</li>`}
  </ul>`;
}

/** @param {{drafts: import("./drafts.js").Drafts, outline: Outline, stamp: string}} props */
export function Gallery({ drafts, outline, stamp }) {
  const [side, setSide] = useState(/** @type {import("./drafts.js").Side} */ ("front"));
  const [[isSifted, setSifted], [most, setMost]] = [useState(false), useState(PAGE)];
  const [face, element] = [drafts.face(side), useRef(/** @type {HTMLElement | null} */ (null))];
  const checked = useProblems(drafts, side, face, outline.cards.length, stamp);
  const troubles = new Map(checked.found.map(({ index, problems }) => [index, problems]));
  const all = isSifted ? [...troubles.keys()] : [...outline.cards.keys()];
  const [shown, key] = [all.slice(0, most), JSON.stringify(face) + stamp];

  // Pictures go straight into their elements, so that a long deck is not rendered again for each few.
  useEffect(() => {
    const inSight = /** @type {Set<HTMLImageElement>} */ (new Set());
    let [isWanted, isBusy] = [true, false];
    async function draw() {
      const next = [...inSight].slice(0, DRAWN_AT_ONCE);
      if (isBusy || !isWanted || !next.length) return;
      isBusy = true;
      const drawn = await drafts
        .draw(
          side,
          face,
          next.map(({ dataset }) => Number(dataset.card)),
          130,
        )
        .catch(() => []);
      next.forEach((image, at) => {
        if (isWanted && drawn[at]) image.src = pictureOf(drawn[at].svg);
        inSight.delete(image);
        watcher.unobserve(image);
      });
      isBusy = false;
      draw();
    }
    const watcher = new IntersectionObserver(
      (entries) => {
        for (const { target, isIntersecting } of entries)
          inSight[isIntersecting ? "add" : "delete"](/** @type {HTMLImageElement} */ (target));
        draw();
      },
      { root: element.current, rootMargin: "300px" },
    );
    for (const image of element.current?.querySelectorAll("img") ?? []) watcher.observe(image);
    return () => {
      isWanted = false;
      watcher.disconnect();
    };
  }, [key, shown.join()]);

  const [width, height] = sizeOf(face, outline);
  const blank = useMemo(
    () => pictureOf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}"/>`),
    [width, height],
  );
  return html`
    <div class="cards-tools" role="toolbar" aria-label="Cards">
      <${Chips} label="Side" value=${side} onPick=${setSide} choices=${[["front", "Faces"], ["back", "Backs"]]} />
      <hr />
      <${Chips} label="Which cards" value=${isSifted} onPick=${setSifted} choices=${[[false, "All"], [true, `With problems (${troubles.size})`]]} />
      <output>${counted(
        outline.cards.reduce((sum, { copies }) => sum + copies, 0),
        "card",
      )} of ${counted(outline.cards.length, "design")}</output>
    </div>
    <div class="cards-showroom">
      <div class="cards-gallery" ref=${element}>
        ${shown.map((index) => {
          const [{ name, copies }, problems] = [outline.cards[index], troubles.get(index)];
          return html`<button type="button" key=${index} data-troubled=${problems ? "" : null} title=${problems?.map(({ reason }) => reason).join("\n")}
            onClick=${() => show({ tab: side, card: index })}>
            <img data-card=${index} src=${blank} alt="" style=${{ aspectRatio: width / height }} />
            <span><span>${problems && "⚠ "}${name}</span><small>×${copies}</small></span>
          </button>`;
        })}
        ${all.length > most && html`<button type="button" class="cards-more" onClick=${() => setMost(most + PAGE)}>Show more</button>`}
      </div>
      ${troubles.size > 0 && html`<aside class="cards-panel"><h3>Problems</h3><${Problems} outline=${outline} side=${side} ...${checked} /></aside>`}
    </div>`;
}
