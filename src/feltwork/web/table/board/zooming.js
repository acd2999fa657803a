/** Pinch to zoom and drag to pan, on boards whose points are too small for a finger. */

import {
  select,
  useEffect,
  useRef,
  useState,
  zoom,
  zoomIdentity,
  zoomTransform,
} from "../../vendor/bundle.js";

/**
 * @param {{current: SVGSVGElement | null}} surface
 * @param {import("./geometry.js").Box} box
 * @param {number} most The greatest magnification. With 1 there is no zooming.
 * @param {boolean} isBusy Whether one finger is needed for something else than panning.
 */
export function useZooming(surface, box, most, isBusy) {
  const [isZoomed, setZoomed] = useState(false);
  const busy = useRef(isBusy);
  busy.current = isBusy;
  /** @type {{current: (factor: number, towards?: {x: number, y: number}) => void}} */
  const by = useRef(() => {});
  useEffect(() => {
    const element = surface.current;
    if (!element || most <= 1) return;
    const selection = select(element);
    const behaviour = /** @type {import("d3-zoom").ZoomBehavior<SVGSVGElement, unknown>} */ (zoom())
      .scaleExtent([1, most])
      .translateExtent([
        [0, 0],
        [box.width, box.height],
      ])
      .clickDistance(7)
      .filter((event) => {
        if (event.type === "wheel") return event.ctrlKey;
        return event.touches?.length > 1 || (!event.button && !busy.current && zoomTransform(element).k > 1);
      })
      .on("zoom", ({ transform }) => {
        element.firstElementChild?.setAttribute("transform", String(transform));
        setZoomed(transform.k > 1);
      });
    selection.call(behaviour).on("dblclick.zoom", null);
    by.current = (factor, towards) => {
      behaviour.scaleBy(selection, factor);
      if (towards) behaviour.translateTo(selection, towards.x, towards.y);
    };
    return () => {
      behaviour.transform(selection, zoomIdentity);
      selection.on(".zoom", null);
    };
  }, [box, most]);
  return {
    isZoomed,
    zoomBy: /** @type {typeof by.current} */ (factor, towards) => by.current(factor, towards),
  };
}
