/** Following one table over the socket, and moving at it. */

import { useEffect, useRef, useState } from "../../vendor/bundle.js";
import { ask, subscribe, watch } from "../socket.js";

/**
 * @typedef {object} Live
 * @property {import("../types.js").Table} table
 * @property {number | null} seat Whose view this is.
 * @property {string | null} position What a move must answer.
 * @property {import("../../table/types.js").View | null} view With its whole log.
 * @property {import("../../table/types.js").Look | null} look
 * @property {number} arrived When this position came, in milliseconds.
 */

/** In milliseconds: how long an accepted move waits to be shown before the table takes input again. */
const PATIENCE = 3000;

/** @type {(old: Live | null, message: any) => Live} */
function updated(old, { table, seat, position, view, look, log_from }) {
  const isSame = old?.position === position && old?.seat === seat;
  const log = [...(old?.view?.log.slice(0, log_from) ?? []), ...(view?.log ?? [])];
  const arrived = old && isSame ? old.arrived : performance.now();
  return { table, seat, position, look, view: view && { ...view, log }, arrived };
}

/** @type {(id: string, eyes: number | "own") => {live: Live | null, chat: import("../types.js").Remark[], error: Error | null, move: (text: string) => Promise<void>}} */
export function useTable(id, eyes) {
  const [live, setLive] = useState(/** @type {Live | null} */ (null));
  const [chat, setChat] = useState(/** @type {import("../types.js").Remark[]} */ ([]));
  const [error, setError] = useState(/** @type {Error | null} */ (null));
  const latest = useRef(live);
  useEffect(() => {
    const stops = [
      subscribe("table", (message) => {
        if (message.table.id !== id) return;
        latest.current = updated(latest.current, message);
        setLive(latest.current);
        setError(null);
      }),
      subscribe(
        "chat",
        ({ table, lines, whole }) => table === id && setChat((old) => (whole ? lines : [...old, ...lines])),
      ),
      subscribe("gone", ({ table }) => table === id && setError(new Error("This table has been removed."))),
      watch(id, eyes, setError),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }, [id, eyes]);

  const move = async (/** @type {string} */ text) => {
    if (!live) return;
    const { seat, position, arrived } = live;
    await ask("move", {
      table: id,
      seat,
      move: text,
      position,
      thought: (performance.now() - arrived) / 1000,
    });
    // The reply comes before the new position does, and the old one must not come back to life between.
    if (latest.current?.position !== position || latest.current.seat !== seat) return;
    await new Promise((resolve) => {
      const stop = subscribe("table", (message) => message.table.id === id && finish());
      const timer = setTimeout(finish, PATIENCE);
      function finish() {
        stop();
        clearTimeout(timer);
        resolve(null);
      }
    });
  };
  return { live, chat, error, move };
}
