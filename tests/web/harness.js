/** Mounts the table on whatever JSON a test hands to `show`, and keeps the moves that it sends in `sent`. */

import { Log, Tabletop, Thumbnail } from "../../src/feltwork/web/table/index.js";
import { html, render } from "../../src/feltwork/web/vendor/bundle.js";

const [main, aside] = document.querySelectorAll("main, aside");
Object.assign(main.style, { height: "100dvh", padding: "8px" });
Object.assign(aside.style, { width: "200px" });

globalThis.sent = [];
globalThis.clear = () => render(null, main);
globalThis.show = (json) => {
  const { readOnly, refusal, aside: hasAside, ...props } = JSON.parse(json);
  const onMove = async (text) => {
    if (refusal) throw new Error(refusal);
    globalThis.sent.push(text);
  };
  render(
    html`<${Tabletop} imageUrl=${(path) => path} ...${props} onMove=${readOnly ? undefined : onMove} />`,
    main,
  );
  aside.hidden = !hasAside;
  render(
    html`<div><${Thumbnail} key=${props.view.game} ...${props} /></div><${Log} entries=${props.view.log} />`,
    aside,
  );
};
