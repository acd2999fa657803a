/** Measures an element, and again whenever it changes. */

import { useLayoutEffect, useState } from "../vendor/bundle.js";

/** @param {{current: Element | null}} element */
export function useSize(element) {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const measured = element.current;
    if (!measured) return;
    const measure = () => {
      const [width, height] = [measured.clientWidth, measured.clientHeight];
      setSize((old) => (old.width === width && old.height === height ? old : { width, height }));
    };
    // A frame later, so that laying out anew is not taken for a loop.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(measured);
    measure();
    return () => observer.disconnect();
  }, []);
  return size;
}
