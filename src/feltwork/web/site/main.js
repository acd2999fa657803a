/** The frame around every page. */

import { effect, html, render, useEffect, useErrorBoundary, useState } from "../vendor/bundle.js";
import { offline } from "./api.js";
import { Question } from "./dialog.js";
import { Header } from "./header.js";
import { Waiting } from "./loading.js";
import { PAGES } from "./pages.js";
import { address, fit, followLinks, title } from "./router.js";
import { me, refreshMe } from "./session.js";
import { connection, reconnect, subscribe } from "./socket.js";
import { Toasts, toast } from "./toast.js";

/** @param {string} path */
const pageAt = (path) => PAGES.find(([pattern]) => fit(pattern, path));

/** @param {{path: string}} props */
function Page({ path }) {
  const page = pageAt(path);
  const [{ Shown, error }, setLoaded] = useState(/** @type {{Shown?: unknown, error?: Error}} */ ({}));
  const [fault] = useErrorBoundary(console.error);
  useEffect(() => {
    page?.[1]().then(
      (Shown) => setLoaded({ Shown }),
      (error) => {
        console.error(error);
        setLoaded({ error: offline() });
      },
    );
  }, []);
  if (!page) return html`<${Waiting} error=${new Error("There is no such page.")} />`;
  if (fault) return html`<${Waiting} error=${new Error("This page has failed. Try reloading it.")} />`;
  return Shown ? html`<${Shown} ...${fit(page[0], path)} />` : html`<${Waiting} error=${error} />`;
}

function Site() {
  const path = address.value.pathname;
  return html`<${Header} />
    ${connection.value === "lost" && html`<p class="disconnected" role="alert">Disconnected. Trying again…</p>`}
    <main><${Page} key=${path} path=${path} /></main>
    <${Question} />
    <${Toasts} />`;
}

effect(() => {
  document.title = title.value ? `${title.value} · Feltwork` : "Feltwork";
});
followLinks((path) => pageAt(path) !== undefined);
// Another tab may have logged in or out, or the site may have been down when the page opened.
subscribe("hello", ({ user }) => {
  if (me.peek() === undefined || user !== (me.peek()?.name ?? null)) refreshMe().catch(toast);
});
refreshMe().catch(toast).then(reconnect);
render(html`<${Site} />`, /** @type {HTMLElement} */ (document.getElementById("site")));
