/** One seat's clock, which runs on from the server's last word. */

import { html, useEffect, useState } from "../../vendor/bundle.js";
import { serverNow } from "../socket.js";
import { counted } from "../words.js";
import { sound } from "./sounds.js";

/** @typedef {import("../types.js").Control} Control */
/** @typedef {import("../types.js").Clock} Clock */

/** Under so many seconds, tenths are shown. */
const TENTHS = 10;

/** What a clock shows once `used` seconds have passed, by the sums of server/tables/controls.py.
 * @type {(control: Control, clock: Clock, used: number) => {seconds: number, note: string, isLow: boolean}} */
export function reading({ kind, main: full, period = 0 }, clock, used) {
  const isLow = (/** @type {number} */ seconds, /** @type {number} */ whole) =>
    seconds < Math.min(whole / 3, Math.max(TENTHS, whole / 10));
  if (!period) {
    const seconds = Math.max(0, clock.main - used);
    return { seconds, note: "", isLow: isLow(seconds, full) };
  }
  if (used < clock.main) {
    const note =
      kind === "byo-yomi" ? `+ ${clock.count} × ${face(period)}` : `+ ${clock.count} in ${face(period)}`;
    return { seconds: clock.main - used, note, isLow: false };
  }
  let [seconds, count] = [clock.main + clock.period - used, clock.count];
  if (kind === "byo-yomi" && seconds < 0) {
    const spent = Math.min(count, Math.ceil(-seconds / period));
    [seconds, count] = [spent < count ? seconds + spent * period : 0, count - spent];
  }
  const note = counted(count, kind === "byo-yomi" ? "period" : "move");
  return { seconds: Math.max(0, seconds), note, isLow: isLow(seconds, period) };
}

/** @param {number} seconds */
export function face(seconds) {
  const [whole, two] = [
    Math.floor(seconds),
    (/** @type {number} */ number) => String(number).padStart(2, "0"),
  ];
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  if (hours >= 24) return `${Math.floor(hours / 24)} d ${hours % 24} h`;
  if (hours) return `${hours}:${two(minutes)}:${two(whole % 60)}`;
  return `${minutes}:${two(whole % 60)}${seconds < TENTHS ? `.${Math.floor(seconds * 10) % 10}` : ""}`;
}

/** @param {{control: Control, clock: Clock, isOwn: boolean}} props */
export function ClockFace({ control, clock, isOwn }) {
  const [, tick] = useState(0);
  const isRunning = clock.since !== null;
  const { seconds, note, isLow } = reading(
    control,
    clock,
    Math.max(0, serverNow() - (clock.since ?? Infinity)),
  );
  useEffect(() => {
    if (!isRunning) return;
    // It wakes just as the last digit changes, so that seconds pass evenly.
    const step = seconds < TENTHS ? 0.1 : 1;
    const timer = setTimeout(() => tick((ticks) => ticks + 1), (seconds % step || step) * 1000 + 2);
    return () => clearTimeout(timer);
  });
  useEffect(() => {
    if (isLow && isRunning && isOwn) sound("low");
  }, [isLow]);
  return html`<span class="clock" role="timer" data-running=${isRunning} data-low=${isLow}>
    <b>${isLow && html`<span role="img" aria-label="Low on time">! </span>`}${face(seconds)}</b>
    ${note && html`<small>${note}</small>`}
  </span>`;
}
