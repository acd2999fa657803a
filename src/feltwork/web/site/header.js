/** The bar at the top of every page. */

import { html } from "../vendor/bundle.js";
import { AccountMenu, NoticeBell } from "./people/index.js";
import { address } from "./router.js";
import { SettingsButton } from "./settings.js";

const LINKS = [
  ["/", "Lobby"],
  ["/games", "Games"],
  ["/ratings", "Ratings"],
  ["/import", "Import"],
];

export function Header() {
  const here = `/${address.value.pathname.split("/")[1]}`;
  return html`<header class="masthead">
    <a class="brand" href="/" aria-label="Feltwork"><img src="/static/site/icon.svg" alt="" /><span>Feltwork</span></a>
    <nav aria-label="Site">
      ${LINKS.map(([path, text]) => html`<a href=${path} aria-current=${path === here ? "page" : null}>${text}</a>`)}
    </nav>
    <div class="masthead-own"><${SettingsButton} /><${NoticeBell} /><${AccountMenu} /></div>
  </header>`;
}
