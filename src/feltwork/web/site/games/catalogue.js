/** The site's games, fetched once and shared by all pages. */

import { html, signal, useEffect } from "../../vendor/bundle.js";
import { get } from "../api.js";
import { connection } from "../socket.js";
import { label } from "../words.js";

const games = signal(/** @type {import("../types.js").Game[] | null} */ (null));
let isAsked = false;

/** Null until they have come. */
export function useGames() {
  useEffect(() => {
    if (isAsked) return;
    isAsked = true;
    get("/api/games").then(
      (reply) => {
        games.value = reply.games;
      },
      () => {
        isAsked = false;
      },
    );
  }, [connection.value]);
  return games.value;
}

/** @param {string} name */
const entryOf = (name) => games.value?.find((game) => game.name === name);

/** @param {string} name */
export const titleOf = (name) => entryOf(name)?.title ?? label(name.replaceAll("-", " "));

/** The game that a wrapper's options name, if this is a wrapper.
 * @type {(name: string, options: Record<string, any>) => string | undefined} */
export const wrappedBy = (name, options) => options[entryOf(name)?.wraps ?? ""];

/** @type {(name: string, wrapped?: string) => string} */
export const gamePath = (name, wrapped) =>
  `/api/games/${encodeURIComponent(name)}${wrapped ? `?wrapped=${encodeURIComponent(wrapped)}` : ""}`;

/** @type {(name: string, options: Record<string, any>) => (path: string) => string} */
export const imagesOf = (name, options) => (path) => {
  const steps = path.split(/[/\\]/).map(encodeURIComponent);
  return `${gamePath(wrappedBy(name, options) ?? name)}/images/${steps.join("/")}`;
};

/** The server made this HTML from the host's Markdown, with raw HTML left as text.
 * @param {{game: import("../types.js").Description}} props */
export const Rules = ({ game }) =>
  game.rules
    ? html`<div class="prose" dangerouslySetInnerHTML=${{ __html: game.rules }} />`
    : html`<p class="empty">This game has no rules page yet.</p>`;
