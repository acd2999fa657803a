/** Looking through a zone's cards, and taking some out. */

import { Check, Select } from "../../site/controls.js";
import { html, useState } from "../../vendor/bundle.js";
import { freePlace } from "./commands.js";
import { fanned } from "./dialogs.js";
import { Form, Text, toggled, useReply } from "./forms.js";
import { attempt, choicesOf, drawingHand, fullName, zones } from "./scene.js";

/** @import { Facts } from "./forms.js" */

const [MOST_ROWS, MOST_COLUMNS] = [200, 6];

/** @param {{deck: import("./scene.js").Thing}} props */
export function Browse({ deck }) {
  const { reply, complaint } = useReply("cards", { zone: deck.id });
  const [[search, setSearch], [shuffles, setShuffles]] = [useState(""), useState(false)];
  const [[ids, setIds], [onto, setOnto]] = [
    useState(/** @type {string[]} */ ([])),
    useState(drawingHand(deck)?.id ?? ""),
  ];
  const cards = /** @type {Facts[]} */ (reply?.cards ?? []).map((card, place) => ({ ...card, place }));
  const words = search.toLowerCase().split(/\s+/);
  const found = cards.filter(({ name, tags, classes, columns }) => {
    const text = [name, ...tags, ...classes.slice(0, -1), ...Object.values(columns)].join("\n").toLowerCase();
    return words.every((word) => text.includes(word));
  });
  const columns = [...new Set(cards.flatMap((card) => Object.keys(card.columns)))].slice(0, MOST_COLUMNS);
  const hasTags = cards.some(({ tags }) => tags.length);
  const others = choicesOf(zones.value.filter(({ id }) => id !== deck.id));
  const places = [...others, ["", "The open table"], [deck.id, `The top of ${deck.name}`]];
  const take = async () => {
    if (shuffles && onto === deck.id) await attempt({ do: "shuffle", ids: [deck.id] });
    await attempt({
      do: "move",
      ids,
      to: onto ? [onto] : [],
      offsets: onto ? {} : fanned(ids, freePlace(deck)),
    });
    if (shuffles && onto !== deck.id) await attempt({ do: "shuffle", ids: [deck.id] });
  };
  const areAll = found.length > 0 && found.length <= ids.length && found.every(({ id }) => ids.includes(id));
  return html`<${Form} title=${`Search ${fullName(deck)}`} onSubmit=${take} disabled=${!ids.length}
    action=${ids.length > 1 ? `Move ${ids.length} cards` : "Move the card"}>
    <${Text} type="search" aria-label="Search" placeholder="A name, a tag or any text" value=${search} onType=${setSearch} autofocus />
    <div class="sandbox-browse">
      <table class="listing">
        <thead><tr>
          <th><input type="checkbox" aria-label="All that are found" checked=${areAll}
            onChange=${() => setIds(areAll ? [] : found.map(({ id }) => id))} /></th>
          <th>From top</th><th>Name</th>${hasTags && html`<th>Tags</th>`}${columns.map((name) => html`<th>${name}</th>`)}
        </tr></thead>
        <tbody>${found.slice(0, MOST_ROWS).map(
          (card) => html`<tr key=${card.id} onClick=${() => setIds(toggled(ids, card.id))}>
            <td><input type="checkbox" aria-label=${card.name} checked=${ids.includes(card.id)} /></td>
            <td>${card.place + 1}</td><td><b>${card.name}</b></td>
            ${hasTags && html`<td>${card.tags.join(", ")}</td>`}
            ${columns.map((name) => html`<td title=${card.columns[name]}>${card.columns[name]}</td>`)}
          </tr>`,
        )}</tbody>
      </table>
    </div>
    <p class=${complaint ? "complaint" : "faint"} role="status">
      ${complaint ?? `${found.length} of ${cards.length} cards${found.length > MOST_ROWS ? `. The first ${MOST_ROWS} are shown.` : ""}`}
    </p>
    <div class="row spread">
      <label class="row">To <${Select} choices=${places} value=${onto} onPick=${setOnto} /></label>
      <${Check} checked=${shuffles} onChange=${setShuffles}>Shuffle the rest<//>
    </div>
  <//>`;
}
