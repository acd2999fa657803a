/** The prompt, and the buttons for whatever cannot be picked on the table itself. */

import { html, useEffect, useState } from "../vendor/bundle.js";
import { figureOf, Icon } from "./board/pieces.js";

/** @typedef {import("./steps.js").Button} Button */
/** @typedef {import("./choosing.js").Choosing} Choosing */
/** @typedef {{view: import("./types.js").View, look: import("./types.js").Look, choosing: Choosing}} Props */

/** With more buttons than the first there is a search box, and no more than the second are drawn. */
const [MANY, MOST] = [16, 150];
/** In milliseconds. A pass that came at once would tell the others that there was nothing else to do. */
const [LEAST_PAUSE, MOST_PAUSE] = [600, 2000];
const NATURAL = new Intl.Collator("en", { numeric: true });

/** Words get a capital, but names of points keep their case. @type {(label: string) => string} */
const caption = (label) =>
  label.replaceAll("_", " ").replace(/^([a-z]{3,}|no)( |$)/, (word) => word[0].toUpperCase() + word.slice(1));

/** @type {(view: import("./types.js").View, names: (string | null)[] | undefined) => string} */
function status(view, names) {
  const called = (/** @type {number[]} */ seats) =>
    new Intl.ListFormat("en").format(
      seats.map((seat) => {
        const team = view.teams?.find((each) => each.seats.includes(seat))?.up ?? seat;
        const players = view.players.filter((player) => player.seat === team).map((player) => player.name);
        const isShared = names?.some((name, other) => other !== seat && name === names[seat]);
        return (!isShared && names?.[seat]) || players.join(" / ") || `seat ${seat}`;
      }),
    );
  const { result } = view;
  if (!result && !view.to_play.length) return "The game has not begun";
  if (!result)
    return view.to_play.length > 4
      ? `Waiting for ${view.to_play.length} players`
      : `Waiting for ${called(view.to_play)}`;
  const { winners, tied, reason } = result;
  const verb = tied ? "tie" : winners.length > 1 ? "win" : "wins";
  const outcome = winners.length ? `${called(winners)} ${verb}` : tied ? "A draw" : "Nobody wins";
  return reason ? `${outcome}: ${reason}` : outcome;
}

/** @param {Props & {button: Button, press: (button: Button) => void}} props */
function MoveButton({ view, look, choosing, button, press }) {
  const { label, move, word } = button;
  const isPiece = word !== undefined && Object.hasOwn(look.pieces, word);
  const figure = isPiece ? figureOf(word, "disc", view, look) : null;
  const next = choosing.hintedMove?.steps[choosing.choices.length];
  const isHinted = move ? move === choosing.hintedMove?.text : next && "word" in next && next.word === word;
  const isIntended = choosing.intended.some(({ text }) => text === move);
  return html`<button type="button" class="tabletop-move" data-move=${move} data-word=${word} title=${figure?.name}
    data-state=${isIntended ? "chosen" : isHinted ? "hinted" : "legal"} aria-label=${figure?.name} onClick=${() => press(button)}>
    ${figure ? html`<${Icon} figure=${figure} />` : caption(label)}
  </button>`;
}

/** @param {Props & {buttons: Button[], searchable: boolean, onPress?: () => void}} props */
function Buttons({ buttons, searchable, onPress, ...props }) {
  const [query, setQuery] = useState("");
  const wanted = query.toLowerCase().split(/[\s,]+/);
  const isExact = (/** @type {Button} */ button) => Number(button.label === query);
  const rank = (/** @type {Button} */ { word }) => Object.keys(props.look.pieces).indexOf(word ?? "");
  // Moves come in the order of their keys, which for many texts is no order that a reader could follow.
  const found = (
    searchable ? buttons.toSorted((one, other) => NATURAL.compare(one.label, other.label)) : buttons
  )
    .filter(({ label }) => wanted.every((part) => label.toLowerCase().includes(part)))
    .sort((one, other) => isExact(other) - isExact(one) || rank(one) - rank(other));
  const press = (/** @type {Button} */ { move, word }) => {
    if (move !== undefined) props.choosing.play(move);
    else props.choosing.choose({ word: word ?? "" });
    onPress?.();
  };
  const first = (/** @type {Button} */ { label }) => (/^\S+(?= )/.exec(label) ?? [""])[0];
  const isGrouped = searchable && new Set(found.map(first)).size * 3 <= found.length;
  /** @type {Map<string, Button[]>} */
  const groups = new Map();
  for (const button of found.slice(0, MOST)) {
    const title = button.title || (isGrouped ? first(button) : "");
    groups.set(title, [...(groups.get(title) ?? []), button]);
  }
  const submit = (/** @type {KeyboardEvent} */ event) =>
    event.key === "Enter" && found.length > 0 && (found.length === 1 || isExact(found[0])) && press(found[0]);
  return html`<div class="tabletop-buttons" data-many=${searchable}>
    ${
      searchable &&
      html`<input type="search" placeholder="Find a move" aria-label="Find a move" value=${query}
      onInput=${(/** @type {any} */ event) => setQuery(event.currentTarget.value)} onKeyDown=${submit} />`
    }
    ${[...groups].map(
      ([
        title,
        members,
      ]) => html`<div class="tabletop-group" role="group" aria-label=${title || "Moves"} key=${title}>
        ${members[0].title && html`<span>${title}</span>`}
        ${members.map((button) => html`<${MoveButton} key="${button.word}/${button.move}" ...${props} button=${button} press=${press} />`)}
      </div>`,
    )}
    ${found.length > MOST && html`<small>${found.length - MOST} more: type to narrow them down.</small>`}
    ${found.length === 0 && html`<small>No move matches.</small>`}
  </div>`;
}

/** @param {{placing: import("./tray/placing.js").Placing, choosing: Choosing}} props */
function Turning({ placing, choosing }) {
  const { fitting } = placing;
  return html`
    <button type="button" data-action="rotate" title="R, or the wheel" onClick=${() => placing.rotate()}>Rotate</button>
    <button type="button" data-action="flip" title="F, or a right click" onClick=${placing.flip}>Flip</button>
    <button type="button" class="primary" data-action="confirm" disabled=${fitting === null}
      onClick=${() => fitting !== null && choosing.send(fitting)}>Place</button>`;
}

/**
 * Where a pass is the only move, a box by which the table makes all such passes from then on.
 * @param {Props} props
 */
function ForcedPasses({ view, choosing }) {
  const [isLeftToUs, leaveToUs] = useState(false);
  const { moves, problem } = choosing;
  const isForced = moves.length === 1 && moves[0].text === "pass" && !view.prompt?.staged.length;
  const isDue = isLeftToUs && isForced && !problem;
  useEffect(() => {
    if (!isDue) return;
    const pause = LEAST_PAUSE + Math.random() * (MOST_PAUSE - LEAST_PAUSE);
    const timer = setTimeout(() => choosing.send("pass"), pause);
    return () => clearTimeout(timer);
  }, [isDue, view.round, view.seat]);
  if (!isForced) return null;
  return html`<label class="tabletop-passes">
    <input type="checkbox" checked=${isLeftToUs} onChange=${() => leaveToUs(!isLeftToUs)} /> Always, if I must
  </label>`;
}

/** @param {Props & {placing: import("./tray/placing.js").Placing, names?: (string | null)[]}} props */
export function Controls({ placing, names, ...props }) {
  const { view, choosing } = props;
  const { prompt } = view;
  const { pending, choices, buttons, moves, problem } = choosing;
  const [listedIn, setListedIn] = useState(-1);
  const isListed = listedIn === view.round && moves.length > 0;
  const isShared = view.players.filter((player) => player.seat === view.seat).length > 1;
  const isDue = prompt !== null && view.seat !== null && view.to_play.includes(view.seat);
  const words = choices.flatMap((choice) => ("word" in choice ? [choice.word] : []));
  let text = status(view, names);
  if (pending !== null) text = `Play ${pending}?`;
  else if (prompt && isDue) {
    const asked = `${isShared ? `${view.players[prompt.player].name}: ` : ""}${prompt.text || "Your move"}`;
    text = words.length ? `${asked}: ${words.join(", ")}, …` : asked;
  } else if (prompt?.staged.length) {
    text = `You chose ${prompt.staged.join(", ")}${moves.length ? ", and may still change it" : ""}. ${text}`;
  }
  const everything = isListed ? moves.map(({ text }) => ({ label: text, title: "", move: text })) : [];
  let offer = null;
  if (pending !== null) {
    offer = html`<button type="button" class="primary" data-action="confirm" onClick=${() => choosing.send(pending)}>Confirm</button>`;
  } else if (isListed) {
    offer = html`<${Buttons} key="all" ...${props} buttons=${everything} searchable=${true} onPress=${() => setListedIn(-1)} />`;
  } else if (placing.held) offer = html`<${Turning} placing=${placing} choosing=${choosing} />`;
  else if (buttons.length) {
    offer = html`<${Buttons} key="${view.round} ${choices.length}" ...${props} buttons=${buttons} searchable=${buttons.length > MANY} />`;
  }
  const isUnderway = pending !== null || choices.length > 0;
  return html`<div class="tabletop-controls" data-due=${isDue} data-over=${view.result !== null}>
    <p class="tabletop-prompt" role="status">${text}</p>
    ${offer}
    <${ForcedPasses} key="passes" ...${props} />
    ${isUnderway && html`<button type="button" data-action="cancel" aria-label="Cancel" title="Cancel" onClick=${choosing.cancel}>✕</button>`}
    ${
      !isUnderway &&
      !placing.held &&
      moves.some(({ steps }) => steps.length) &&
      html`<button type="button" data-action="list" aria-label="List all moves"
      title="List all moves" aria-expanded=${isListed} onClick=${() => setListedIn(isListed ? -1 : view.round)}>
      <svg viewBox="0 0 16 16" aria-hidden="true"><path d="M2 4h1M6 4h8M2 8h1M6 8h8M2 12h1M6 12h8" /></svg>
    </button>`
    }
    ${problem && html`<p class="tabletop-problem" role="alert">${problem}</p>`}
  </div>`;
}
