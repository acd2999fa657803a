/** A thumbnail that is fetched only while it is in sight. */

import { Thumbnail } from "../../table/index.js";
import { html, useEffect, useMemo, useRef, useState } from "../../vendor/bundle.js";
import { useGet } from "../loading.js";

/** `path` gives a view and a look, or a game with a sample. It is asked again when `version` changes.
 * @param {{path: string, version?: string}} props */
export function Miniature({ path, version = "" }) {
  const frame = useRef(/** @type {HTMLElement | null} */ (null));
  const [seen, setSeen] = useState(/** @type {string | null} */ (null));
  useEffect(() => {
    const look = (/** @type {IntersectionObserverEntry[]} */ entries) =>
      entries.some((entry) => entry.isIntersecting) && setSeen(version);
    const observer = new IntersectionObserver(look, { rootMargin: "150px" });
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, [version]);
  const { data } = useGet(seen === null ? null : path, [seen]);
  const picture = useMemo(() => {
    const { view, look } = data?.sample ?? data ?? {};
    return view && html`<${Thumbnail} view=${view} look=${look} />`;
  }, [data]);
  return html`<div class="miniature" ref=${frame} aria-hidden="true">${picture}</div>`;
}
