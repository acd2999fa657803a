/** Pictures of a proof's pages, any of which can be seen large. */

import { Dialog } from "../../site/dialog.js";
import { html, useState } from "../../vendor/bundle.js";
import { address } from "../bench.js";

/** @param {{proof: string, count: number, paper: string}} props */
export function Pages({ proof, count, paper }) {
  const [open, setOpen] = useState(0);
  /** @type {(number: number, width: number) => unknown} */
  const picture = (number, width) => {
    const pixels = String(Math.round(width * Math.min(devicePixelRatio, 2)));
    return html`<img alt=${`Page ${number}`} loading="lazy" data-paper=${paper}
      src=${address("/api/print/page", { proof, number: String(number), width: pixels })} />`;
  };
  const turn = (/** @type {number} */ way) => setOpen(Math.max(1, Math.min(open + way, count)));
  const onKeyDown = (/** @type {KeyboardEvent} */ { key }) =>
    open && turn({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0);
  return html`<div class="print-pages" onKeyDown=${onKeyDown}>
    ${Array.from(
      { length: count },
      (_, at) =>
        html`<button type="button" onClick=${() => setOpen(at + 1)}>${picture(at + 1, 480)}<span aria-hidden="true">${at + 1}</span></button>`,
    )}
    ${
      open > 0 &&
      open <= count &&
      html`<${Dialog} title=${`Page ${open} of ${count}`} onClose=${() => setOpen(0)}>
      <div class="row">
        <button type="button" onClick=${() => turn(-1)}>‹ Previous</button>
        <button type="button" onClick=${() => turn(1)}>Next ›</button>
      </div>
      ${picture(open, 1200)}
    <//>`
    }
  </div>`;
}
