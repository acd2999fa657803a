/** The dialogs for actions that need a number, a place or a value. */

import { Check, Chips, Select } from "../../site/controls.js";
import { html, useState } from "../../vendor/bundle.js";
import { ZONES } from "../canvas/index.js";
import { pointsOf } from "../canvas/plan.js";
import { freePlace } from "./commands.js";
import { Amount, Field, Form, Text, toggled } from "./forms.js";
import { attempt, choicesOf, fullName, hands, things, zones } from "./scene.js";

/** @import { Thing } from "./scene.js" */

const ENDS = [
  ["top", "On top"],
  ["bottom", "At the bottom"],
  ["random", "Anywhere"],
];
/** Millimetres between cards that are put down together. */
const FAN = 22;

/** @type {(ids: string[], at: number[]) => Record<string, number[]>} */
export const fanned = (ids, [x, y]) =>
  Object.fromEntries(
    ids.map((id, place) => [id, [x + FAN * (place % 20), y + FAN * Math.floor(place / 20)]]),
  );

/** @param {{deck: Thing}} props */
export function Deal({ deck }) {
  const [count, setCount] = useState(1);
  const [to, setTo] = useState(hands(deck.id).map(({ id }) => id));
  const [isDown, setDown] = useState(false);
  const others = zones.value.filter(({ id }) => id !== deck.id);
  const deal = () =>
    attempt({
      do: "deal",
      ids: [deck.id],
      to,
      count,
      face_down: isDown,
      offsets: { [deck.id]: freePlace(deck) },
    });
  return html`<${Form} title=${`Deal from ${fullName(deck)}`} action="Deal" onSubmit=${deal}>
    <${Field} label="Cards each"><${Amount} value=${count} onType=${setCount} min="1" autofocus /><//>
    <fieldset class="sandbox-targets">
      <legend>To</legend>
      ${others.map(
        (zone) =>
          html`<${Check} checked=${to.includes(zone.id)} onChange=${() => setTo(toggled(to, zone.id))}>${fullName(zone)}<//>`,
      )}
    </fieldset>
    <${Check} checked=${isDown} onChange=${setDown}>Face down<//>
    <p class="faint">${count * (to.length || 1)} of ${deck.count} cards${to.length ? "" : ", onto the open table"}</p>
  <//>`;
}

/** @param {{board: Thing, point: string, onPick: (point: string) => void}} props */
const Points = ({ board, point, onPick }) =>
  html`<${Field} label="Point">
    <${Select} choices=${pointsOf(board).map(({ name }) => [name, name])} value=${point} onPick=${onPick} />
  <//>`;

/** @param {{movable: Thing[]}} props */
export function MoveTo({ movable }) {
  const ids = movable.map(({ id }) => id);
  const areTokens = movable.every(({ kind }) => kind === "token");
  const kinds = [...ZONES, "player", "group", "board", ...(areTokens ? ["card"] : [])];
  const all = [...things.value.values()].filter(({ kind, locked }) => kinds.includes(kind) && !locked);
  const targets = all.toSorted(
    (one, other) => Number(!ZONES.includes(one.kind)) - Number(!ZONES.includes(other.kind)),
  );
  const [onto, setOnto] = useState(targets.find(({ id }) => id !== movable[0].parent)?.id ?? "");
  const [[end, setEnd], [isDown, setDown], [chosen, setPoint]] = [
    useState("top"),
    useState(false),
    useState(""),
  ];
  const target = things.value.get(onto);
  const points = areTokens && target?.kind === "board" ? pointsOf(target).map(({ name }) => name) : [];
  const point = points.includes(chosen) ? chosen : (points[0] ?? "");
  const isZone = !areTokens && ZONES.includes(target?.kind ?? "");
  const move = () => {
    const offsets = fanned(ids, onto ? [0, 0] : freePlace(movable[0]));
    return attempt({
      do: "move",
      ids,
      to: onto ? [onto] : [],
      end: isZone ? end : "top",
      face_down: isDown,
      offsets,
      point,
    });
  };
  return html`<${Form} title=${`Move ${ids.length > 1 ? `${ids.length} things` : movable[0].name}`} action="Move" onSubmit=${move}>
    <${Field} label="To"><${Select} choices=${[...choicesOf(targets), ["", "The open table"]]} value=${onto} onPick=${setOnto} /><//>
    ${point && html`<${Points} board=${target} point=${point} onPick=${setPoint} />`}
    ${isZone && html`<${Chips} label="Where in it" choices=${ENDS} value=${end} onPick=${setEnd} />`}
    ${!areTokens && html`<${Check} checked=${isDown} onChange=${setDown}>Face down<//>`}
  <//>`;
}

/** A die's side, a counter's value or a player's score. @param {{ids: string[], thing: Thing}} props */
export function SetValue({ ids, thing: { sides, node, score, name } }) {
  const side = sides && (sides.find((each) => each === String(node.value)) ?? sides[0]);
  const [value, setValue] = useState(side ?? score ?? node.fields.value);
  const title =
    ids.length > 1 ? `Set ${ids.length} things` : `Set ${name}${score === undefined ? "" : "'s score"}`;
  const choices = [...new Set(sides)].map((each) => [each, each]);
  return html`<${Form} title=${title} action="Set" onSubmit=${() => attempt({ do: "set", ids, value })}>
    ${
      sides
        ? html`<${Field} label="Side"><${Select} choices=${choices} value=${value} onPick=${setValue} /><//>`
        : html`<${Field} label="Value"><${Amount} value=${value} onType=${setValue} autofocus /><//>`
    }
  <//>`;
}

/** @param {{board: Thing, point?: string}} props */
export function SetPoint({ board, point: given }) {
  const { offered = [], typed } = board;
  const [point, setPoint] = useState(given || pointsOf(board)[0].name);
  const [[name, setName], [text, setText]] = [useState((offered[1] ?? offered[0])?.name), useState("")];
  const own = typed === "number" ? Number(text) : text;
  const value = text ? own : offered.find((each) => each.name === name)?.value;
  const pick = (/** @type {string} */ each) => {
    setName(each);
    setText("");
  };
  return html`<${Form} title=${`Set a point of ${board.name}`} action="Put"
    onSubmit=${() => attempt({ do: "put", ids: [board.id], point, value })}>
    <${Points} board=${board} point=${point} onPick=${setPoint} />
    <${Chips} label="What is on it" choices=${offered.map((each) => [each.name, each.name])} value=${text ? null : name} onPick=${pick} />
    ${typed && html`<${Field} label="Or something else"><${Text} type=${typed} maxlength="100" value=${text} onType=${setText} /><//>`}
  <//>`;
}
