/** A table to pan and zoom, on which items are selected and dragged. It knows nothing of files or routes. */

import { html, signal, useLayoutEffect, useRef, useState } from "../../vendor/bundle.js";
import { Camera } from "./camera.js";
import { Handling } from "./handling.js";
import { obey } from "./keys.js";
import { middleOf } from "./plan.js";
import { Stage } from "./stage.js";

/** @import { Props } from "./types.js" */
/** @typedef {{stage: Stage, camera: Camera, handling: Handling}} Parts */

const snaps = signal(localStorage.getItem("snap") === "true");

/** @param {Parts} parts @param {AbortSignal} signal */
function listen({ stage, camera, handling }, signal) {
  const { surface } = stage;
  /** @type {<K extends keyof HTMLElementEventMap>(type: K, listener: (event: HTMLElementEventMap[K]) => void) => void} */
  const on = (type, listener) => surface.addEventListener(type, listener, { signal });
  const space = (/** @type {boolean} */ isDown) => {
    camera.isSpaceDown = isDown;
    surface.classList.toggle("canvas-panning", isDown);
  };
  on("pointerdown", (event) => {
    surface.focus({ preventScroll: true });
    if (event.button === 0 && !camera.isSpaceDown) handling.press(event);
  });
  on("dblclick", (event) => handling.idAt(event) && handling.props.current.onOpen?.(handling.idAt(event)));
  on("contextmenu", (event) => {
    event.preventDefault();
    handling.cancel?.();
    handling.menu(handling.idAt(event), event.clientX, event.clientY);
  });
  on("keydown", (event) => {
    if (event.key === " ") space(true);
    if (event.key === " " || obey(event, handling, camera)) event.preventDefault();
  });
  on("keyup", (event) => event.key === " " && space(false));
  on("blur", () => space(false));
  const targetOf = (/** @type {DragEvent} */ event) =>
    handling.targetAt(handling.targetsFor([]), stage.placeOf(event));
  on("dragover", (event) => {
    if (!handling.props.current.onDrop) return;
    event.preventDefault();
    stage.outline(stage.halo, stage.plan.boxes.get(targetOf(event)));
  });
  on("dragleave", () => stage.outline(stage.halo));
  on("drop", (event) => {
    event.preventDefault();
    stage.outline(stage.halo);
    surface.focus({ preventScroll: true });
    const at = handling.snapped(stage.placeOf(event));
    if (event.dataTransfer) handling.props.current.onDrop?.(event.dataTransfer, at, targetOf(event));
  });
}

/** @param {{camera: Camera}} props */
function Controls({ camera }) {
  const toggle = () => {
    snaps.value = !snaps.value;
    localStorage.setItem("snap", `${snaps.value}`);
  };
  return html`<div class="canvas-controls" role="toolbar" aria-label="View">
    <button type="button" aria-label="Zoom out" title="Zoom out (−)" onClick=${() => camera.zoomBy(1 / 1.4)}>−</button>
    <button type="button" class="canvas-percent" title="Show at life size" onClick=${() => camera.lifeSize()}>${camera.percent}%</button>
    <button type="button" aria-label="Zoom in" title="Zoom in (+)" onClick=${() => camera.zoomBy(1.4)}>+</button>
    <button type="button" title="Show everything (0)" onClick=${() => camera.fit()}>Fit all</button>
    <label title="Keep to a grid of 10 mm"><input type="checkbox" checked=${snaps.value} onChange=${toggle} /> Snap</label>
  </div>`;
}

/** It fills its parent, which must be positioned. Keys that it does not use bubble up. @param {Props} props */
export function Canvas(props) {
  const [surface, latest] = [useRef(/** @type {HTMLElement | null} */ (null)), useRef(props)];
  const [parts, setParts] = useState(/** @type {Parts | null} */ (null));
  latest.current = props;
  if (parts) parts.handling.snaps = snaps.value;

  useLayoutEffect(() => {
    const stage = new Stage(/** @type {HTMLElement} */ (surface.current));
    const [camera, handling] = [new Camera(stage, props.remember), new Handling(stage, latest)];
    const listening = new AbortController();
    listen({ stage, camera, handling }, listening.signal);
    const sizing = new ResizeObserver(([{ contentRect }]) => {
      [stage.width, stage.height] = [contentRect.width, contentRect.height];
      stage.paint();
    });
    sizing.observe(stage.surface);
    if (props.handle)
      props.handle.current = {
        fit: (ids) => camera.fit(ids),
        reveal: (ids) => camera.reveal(ids),
        vacancy: (size) => stage.plan.vacancy(middleOf(stage.sight), size),
        boxOf: (id) => stage.plan.boxOf(id),
      };
    setParts({ stage, camera, handling });
    return () => {
      listening.abort();
      sizing.disconnect();
      handling.cancel?.();
      stage.close();
    };
  }, []);

  useLayoutEffect(() => {
    if (!parts) return;
    parts.handling.sync();
    if (!parts.camera.isAimed) parts.camera.fit();
    parts.camera.isAimed = true;
  }, [parts, props.items, props.selected, props.imageUrl, props.faceUrl]);

  const { items, selected } = props;
  const only = selected.length === 1 && items.find(({ id }) => id === selected[0]);
  return html`<div class="canvas">
    <div class="canvas-surface" ref=${surface} tabindex="0" role="listbox" aria-multiselectable="true" aria-label="Table"
      aria-description="Page Down and Page Up select, the arrows move, and plus and minus zoom"></div>
    <span class="unseen" aria-live="polite">${only ? `${only.name}, ${only.kind}` : `${selected.length} selected`}</span>
    ${parts && html`<${Controls} camera=${parts.camera} />`}
    ${props.children}
  </div>`;
}
