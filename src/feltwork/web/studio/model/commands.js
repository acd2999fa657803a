/** The Model room's menu, keys and clipboard. */

import { signal } from "../../vendor/bundle.js";
import { show } from "../cards/places.js";
import { openRoom } from "../rooms.js";
import { add, canvas, copied, duplicate, group, paste, remove, ungroup } from "./actions.js";
import { shaping } from "./boards.js";
import { isHeld, selected, things } from "./store.js";
import { renaming } from "./tree.js";
import { maySit, seat, sit } from "./turns.js";

/** @import { Place } from "../canvas/types.js" */

export const OFFER = "application/x-feltwork-offer";
export const isCounting = signal(false);
/** What was last copied here, since a menu may not read the system's clipboard unasked. */
let clipping = "";

/** @param {File} file @param {Place} [at] */
export async function importSheet(file, at) {
  const cards = await import("../cards/index.js");
  const key = await cards.importSheet(file, at ?? canvas.current?.vacancy([70, 100]));
  if (key) selected.value = [key];
}

/** @param {string} key a zone's */
function openCards(key) {
  show({ source: `deck:${key}`, tab: "sheet", worksheet: null });
  openRoom("cards");
}

/** A double click: a deck's cards, a board's shape, or else its name. @param {string} key */
export function openThing(key) {
  const thing = things.value.get(key);
  if (isHeld.value || !thing) return;
  if (thing.sheet) openCards(key);
  else (thing.kind === "board" ? shaping : renaming).value = key;
}

/** @param {DataTransfer} data @param {Place} at @param {string} target */
export function drop(data, at, target) {
  if (data.files.length) importSheet(data.files[0], at);
  else if (data.getData(OFFER)) add(data.getData(OFFER), at, target);
}

/** @param {Place} [at] @returns {import("../canvas/menu.js").Action[]} */
export function actionsAt(at) {
  const keys = selected.value;
  const [disabled, first] = [isHeld.value || !keys.length, things.value.get(keys[0])];
  const copy = () => {
    clipping = copied();
    navigator.clipboard?.writeText(clipping).catch(() => {});
  };
  /** @param {string} label @param {number} way */
  const turn = (label, way) => ({
    label,
    disabled: disabled || !maySit(seat() + way),
    run: () => sit(seat() + way),
  });
  const opens =
    keys.length === 1 &&
    ((first?.sheet && "Edit its cards") || (first?.kind === "board" && "Change the shape…"));
  return [
    ...(opens ? [{ label: opens, disabled, run: () => openThing(keys[0]) }] : []),
    {
      label: "Rename",
      keys: "F2",
      disabled: disabled || keys.length > 1,
      run: () => (renaming.value = keys[0]),
    },
    { label: "Duplicate", keys: "Ctrl+D", disabled, run: () => duplicate() },
    { label: "Make copies…", disabled, run: () => (isCounting.value = true) },
    { label: "Copy", keys: "Ctrl+C", disabled, run: copy },
    { label: "Paste", keys: "Ctrl+V", disabled: isHeld.value || !clipping, run: () => paste(clipping, at) },
    ...(seat() < 0 ? [] : [null, turn("Play earlier", -1), turn("Play later", 1)]),
    null,
    { label: "Group", keys: "Ctrl+G", disabled, run: group },
    {
      label: "Ungroup",
      keys: "Ctrl+Shift+G",
      disabled: disabled || !keys.some((key) => things.value.get(key)?.kind === "group"),
      run: ungroup,
    },
    {
      label: keys.length ? "Zoom to fit" : "Fit all",
      run: () => canvas.current?.fit(keys.length ? keys : undefined),
    },
    null,
    { label: "Delete", keys: "Del", disabled, run: remove },
  ];
}

/** @param {Event} event */
const isForRoom = ({ target }) =>
  !isHeld.value && !(target instanceof Element && target.closest("input, select, textarea, dialog"));

/** Until the signal says to stop. @param {AbortSignal} signal */
export function obeyKeys(signal) {
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const key = `${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${event.key?.toLowerCase()}`;
    const name = () => (renaming.value = selected.value.at(-1) ?? "");
    const run = {
      delete: remove,
      backspace: remove,
      f2: name,
      "Ctrl+d": () => duplicate(),
      "Ctrl+g": event.shiftKey ? ungroup : group,
    }[key];
    if (!run || !isForRoom(event)) return;
    event.preventDefault();
    run();
  };
  const onClip = (/** @type {ClipboardEvent} */ event) => {
    if (!isForRoom(event)) return;
    if (event.type === "paste") return paste(event.clipboardData?.getData("text/plain") || clipping);
    if (!selected.value.length || getSelection()?.toString()) return;
    event.preventDefault();
    clipping = copied();
    event.clipboardData?.setData("text/plain", clipping);
    if (event.type === "cut") remove();
  };
  document.addEventListener("keydown", onKey, { signal });
  for (const type of /** @type {const} */ (["copy", "cut", "paste"]))
    document.addEventListener(type, onClip, { signal });
}
