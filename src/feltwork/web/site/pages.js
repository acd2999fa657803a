/** The site's pages. Each is given the named parts of its path as props, and is loaded when first wanted.
 *
 * A new first step of a path must also be listed in server/routes/pages.py.
 */

/** @type {[pattern: string, load: () => Promise<(props: any) => unknown>][]} */
export const PAGES = [
  // ["/people/:name", async () => (await import("./people/profile.js")).Profile],
  ["/import", async () => (await import("./playback/import.js")).Import],
];
