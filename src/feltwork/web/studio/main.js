/** The studio's frame: the tabs, undo and redo, and whether all is saved. */

import { Question } from "../site/dialog.js";
import { Toasts, toast } from "../site/toast.js";
import { effect, html, render, useEffect, useErrorBoundary, useState } from "../vendor/bundle.js";
import { follow, inTurn, refused, state, step, trouble, unsaved } from "./bench.js";
import { openRoom, ROOMS, roomId } from "./rooms.js";

/** @param {{room: typeof ROOMS[number]}} props */
function OpenRoom({ room }) {
  const [module, setModule] = useState(/** @type {Awaited<ReturnType<typeof room.load>> | null} */ (null));
  const [error] = useErrorBoundary(console.error);
  useEffect(() => void room.load().then(setModule, toast), [room]);
  if (error)
    return html`<p class="studio-trouble" role="alert">This page has failed. Your work is saved; reload it.</p>`;
  return module && html`<${module.Room} />`;
}

/** For each step, the room that was open when this tab saw it made. @type {Map<string, string>} */
const madeIn = new Map();
let isFirst = true;
effect(() => {
  const { undo, redo } = state.value ?? {};
  // A step that has just been made leaves nothing to redo.
  if (undo && !madeIn.has(undo.step)) madeIn.set(undo.step, redo || isFirst ? "" : roomId.peek());
  if (state.value) isFirst = false;
});

/** All rooms share one history, so a step that may be out of sight is named. @param {"undo" | "redo"} way */
async function takeStep(way) {
  const taken = await step(way);
  if (taken && madeIn.get(taken.step) !== roomId.value)
    toast(`${way === "undo" ? "Undone" : "Redone"}: ${taken.label}`);
}

/** @param {{way: "undo" | "redo", title: string}} props */
function StepButton({ way, title }) {
  const offered = state.value?.[way];
  return html`<button type="button" disabled=${!offered} title=${offered ? `${title}: ${offered.label}` : null}
    onClick=${() => takeStep(way)}>${title}</button>`;
}

function save() {
  // A field is saved when it loses the focus.
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  inTurn(async (now) =>
    toast(
      refused.value.length
        ? new Error(`A change to ${refused.value.join(" and ")} is not saved. The Cards room says why.`)
        : `Everything is saved in ${now.folder}.`,
    ),
  );
}

function Studio() {
  const [now, room] = [state.value, ROOMS.find(({ id }) => id === roomId.value) ?? ROOMS[0]];
  useEffect(() => {
    if (now) document.title = `${now.title} · Feltwork studio`;
  }, [now?.title]);
  return html`
    <header class="studio-bar">
      <strong>${now?.title}</strong>
      <nav aria-label="Rooms">
        ${ROOMS.map(
          ({ id, title }) =>
            html`<button type="button" aria-current=${id === room.id ? "page" : null} onClick=${() => openRoom(id)}>${title}</button>`,
        )}
      </nav>
      <${StepButton} way="undo" title="Undo" />
      <${StepButton} way="redo" title="Redo" />
      <button type="button" class="studio-saved" data-refused=${refused.value.length > 0} title="Each change is saved as you make it" disabled=${!now || !!trouble.value}
        onClick=${save}>${trouble.value ? "Offline" : unsaved.value ? "Saving…" : refused.value.length ? "Not saved" : "Saved"}</button>
    </header>
    ${trouble.value && html`<p class="studio-trouble" role="alert">${trouble.value}</p>`}
    <main>${now && room && html`<${OpenRoom} key=${room.id} room=${room} />`}</main>
    <${Toasts} />
    <${Question} />
  `;
}

addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.defaultPrevented) return;
  const key = event.key.toLowerCase();
  const isTyping =
    event.target instanceof Element && event.target.matches("textarea, input:not([type=checkbox])");
  if (key === "s") save();
  else if ((key === "z" || key === "y") && !isTyping)
    takeStep(key === "y" || event.shiftKey ? "redo" : "undo");
  else return;
  event.preventDefault();
});
addEventListener(
  "beforeunload",
  (event) => (unsaved.value || refused.value.length) && event.preventDefault(),
);

follow();
render(html`<${Studio} />`, /** @type {Element} */ (document.getElementById("studio")));
