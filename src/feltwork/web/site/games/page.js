/** A game's own page: a new table with its preview, the rules, and the board for trying it alone. */

import { Thumbnail } from "../../table/index.js";
import { html, useEffect, useMemo, useRef, useState } from "../../vendor/bundle.js";
import { post } from "../api.js";
import { Chips } from "../controls.js";
import { useGet, Waiting } from "../loading.js";
import { address, navigate, useTitle } from "../router.js";
import { gamePath, Rules, titleOf, useGames, wrappedBy } from "./catalogue.js";
import { Creating } from "./creating.js";
import { Trying } from "./trying.js";

const TABS = Object.entries({ play: "New table", rules: "Rules", try: "Try it alone" });
/** In milliseconds: how long typing must pause before the server is asked. */
const PAUSE = 180;

/** The opening position of the last options that worked, and the complaint against these if they do not.
 * @type {(name: string, options: object) => {reply?: any, complaint?: string}} */
function usePreview(name, options) {
  const [preview, setPreview] = useState(/** @type {{reply?: any, complaint?: string}} */ ({}));
  useEffect(() => {
    let isWanted = true;
    const ask = () =>
      post(`${gamePath(name)}/positions`, { options }).then(
        (reply) => isWanted && setPreview({ reply }),
        ({ error, message }) => {
          // Any other failure is not the options' fault, and must not block the form.
          const complaint = ["invalid", "fault", "too_large"].includes(error) ? message : undefined;
          if (isWanted) setPreview(({ reply }) => ({ reply, complaint }));
        },
      );
    const timer = setTimeout(ask, preview.reply ? PAUSE : 0);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [options]);
  return preview;
}

/** @param {{name: string}} props */
export function GamePage({ name }) {
  const games = useGames();
  const [options, setOptions] = useState(/** @type {Record<string, any>} */ ({}));
  const { data, error } = useGet(gamePath(name, wrappedBy(name, options)));
  // The form stays while a wrapper's new game is on its way.
  const last = useRef(/** @type {import("../types.js").Description | null} */ (null));
  last.current = data ?? last.current;
  const game = last.current;
  const { reply, complaint } = usePreview(name, options);
  const picture = useMemo(
    () => reply && html`<${Thumbnail} view=${reply.view} look=${reply.look} />`,
    [reply],
  );
  useTitle(game?.title ?? "");
  if (!game) return html`<${Waiting} error=${error} />`;

  const tab = TABS.find(([each]) => each === address.value.searchParams.get("tab"))?.[0] ?? "play";
  const onOption = (/** @type {string} */ option, /** @type {unknown} */ value) => {
    const { [option]: _, ...others } = option === game.wraps ? {} : options;
    setOptions({ ...others, [option]: value });
  };
  const seatNames = reply?.seats ?? Array.from({ length: game.seats }, (_, seat) => `Seat ${seat + 1}`);
  const variants = games?.filter(({ base }) => base === name) ?? [];
  return html`<div class="page game-page">
    <header class="game-head">
      <div>
        <h1>${game.title}</h1>
        <p class="faint">${game.summary} ${game.base && html`<a href=${`/games/${game.base}`}>More on ${titleOf(game.base)}</a>`}</p>
      </div>
      <${Chips} label="This game" look="tabs" choices=${TABS} value=${tab}
        onPick=${(/** @type {string} */ each) => navigate(`?tab=${each}`, { replace: true })} />
    </header>
    <div class="game-play" hidden=${tab !== "play"}>
      <${Creating} ...${{ game, options, onOption, seatNames, complaint }} />
      <aside class="stack">
        <figure class="preview" aria-label="Preview" data-stale=${Boolean(complaint)}>${picture}</figure>
        <a href=${`/?game=${name}`}>See the tables of ${game.title}</a>
        <nav class="row variants" aria-label="Variants" hidden=${!variants.length}>
          <b>Variants</b>
          ${variants.map((each) => html`<a href=${`/games/${each.name}`} title=${each.summary}>${each.title}</a>`)}
        </nav>
      </aside>
    </div>
    ${tab === "rules" && html`<article class="panel game-rules"><${Rules} game=${game} /></article>`}
    ${tab === "try" && html`<${Trying} name=${name} options=${options} />`}
  </div>`;
}
