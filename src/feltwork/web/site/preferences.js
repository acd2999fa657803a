/** What this browser remembers. Each preference is a signal, and other tabs follow it. */

import { effect, signal } from "../vendor/bundle.js";

/** @template T @param {string} name @param {T} usual */
function kept(name, usual) {
  const key = `feltwork.${name}`;
  /** @returns {T} */
  const read = () => {
    try {
      const stored = JSON.parse(localStorage.getItem(key) ?? "null");
      return stored !== null && typeof stored === typeof usual ? stored : usual;
    } catch {
      return usual;
    }
  };
  const preference = signal(read());
  preference.subscribe((value) => {
    try {
      if (value !== read()) localStorage.setItem(key, JSON.stringify(value));
    } catch {
      // Storage may be switched off or full. The choice still holds until the tab closes.
    }
  });
  addEventListener("storage", (event) => {
    if (event.key === key) preference.value = read();
  });
  return preference;
}

export const theme = kept("theme", "system");
export const confirmsMoves = kept("confirm", false);
export const hasSound = kept("sound", true);
export const wantsAlerts = kept("alerts", false);
export const isFlipped = kept("flip", false);
export const botLevel = kept("bot", "level:2");

effect(() => {
  document.documentElement.dataset.theme = theme.value;
});
