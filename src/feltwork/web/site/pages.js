/** The site's pages. Each is given the named parts of its path as props, and is loaded when first wanted.
 *
 * A new first step of a path must also be listed in server/routes/pages.py.
 */

/** @type {[pattern: string, load: () => Promise<(props: any) => unknown>][]} */
export const PAGES = [
  ["/", async () => (await import("./lobby/page.js")).Lobby],
  ["/games", async () => (await import("./games/shelf.js")).GamesPage],
  ["/games/:name", async () => (await import("./games/page.js")).GamePage],
  ["/tables/:id", async () => (await import("./tables/page.js")).TablePage],
  ["/import", async () => (await import("./playback/import.js")).Import],
  ["/login", async () => (await import("./people/login.js")).Login],
  ["/account", async () => (await import("./people/account.js")).Account],
  ["/people/:name", async () => (await import("./people/profile.js")).Profile],
  ["/ratings", async () => (await import("./people/leaders.js")).Leaders],
  ["/admin", async () => (await import("./people/admin.js")).Admin],
];
