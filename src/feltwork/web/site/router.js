/** Moving between pages without loading them. A plain link to one of the site's pages just works. */

import { signal, useEffect } from "../vendor/bundle.js";

/** The address that is shown. */
export const address = signal(new URL(location.href));

/** What the tab says, before the site's name. */
export const title = signal("");

/** @type {(path: string, how?: {replace?: boolean}) => void} */
export function navigate(path, { replace = false } = {}) {
  const isNewPage = new URL(path, location.href).pathname !== location.pathname;
  history[replace ? "replaceState" : "pushState"](null, "", path);
  address.value = new URL(location.href);
  if (isNewPage) scrollTo(0, 0);
}

/** The parts of a path that a pattern such as "/tables/:id" names, or null if it does not fit.
 * @type {(pattern: string, path: string) => Record<string, string> | null} */
export function fit(pattern, path) {
  const found = new RegExp(`^${pattern.replace(/:(\w+)/g, "(?<$1>[^/]+)")}/?$`).exec(path);
  try {
    const parts = Object.entries(found?.groups ?? {});
    return found && Object.fromEntries(parts.map(([name, part]) => [name, decodeURIComponent(part)]));
  } catch {
    return null;
  }
}

/** @param {(path: string) => boolean} isPage */
export function followLinks(isPage) {
  addEventListener("popstate", () => {
    address.value = new URL(location.href);
  });
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[href]");
    const isPlain = !(event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
    if (!(link instanceof HTMLAnchorElement) || !isPlain || event.defaultPrevented) return;
    const isAnchor = link.hash && link.pathname === location.pathname;
    if (link.target || link.hasAttribute("download") || link.origin !== location.origin || isAnchor) return;
    if (!isPage(link.pathname)) return;
    event.preventDefault();
    navigate(link.href, { replace: link.href === location.href });
  });
}

/** Name the tab while a page is shown. @param {string} text */
export function useTitle(text) {
  useEffect(() => {
    title.value = text;
    return () => {
      if (title.peek() === text) title.value = "";
    };
  }, [text]);
}
