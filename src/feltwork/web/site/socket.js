/** The one socket that all of a page shares. It comes back by itself, and watches again what it watched. */

import { signal } from "../vendor/bundle.js";
import { ApiError, offline } from "./api.js";

/** The close code that asks us to be identified anew. */
const CHANGED = 4001;
/** In milliseconds. */
const [PING_EVERY, PATIENCE, FIRST_PAUSE, LONGEST_PAUSE] = [10_000, 8_000, 300, 10_000];

/** "lost" lasts from a failure until the site next says hello. */
export const connection = signal(/** @type {"opening" | "open" | "lost"} */ ("opening"));

/** @type {Map<string, Set<(message: any) => void>>} */
const listeners = new Map();
/** @type {Map<number, {resolve: (reply: any) => void, reject: (error: Error) => void}>} */
const waiting = new Map();
/** @type {Map<string, {seat: number | string, onRefusal: (error: ApiError) => void}>} */
const watches = new Map();
/** The last few pings: how long each took, and the offset that it gave. @type {[number, number][]} */
let samples = [];
/** @type {WebSocket | null} */
let socket = null;
let [isReady, failures, lastId, retry, offset] = [false, 0, 0, 0, 0];

const seconds = () => performance.now() / 1000;

/** The time on the server's game clocks, in seconds. */
export const serverNow = () => seconds() + offset;

/** Hear every message of a type, until the function returned is called.
 * @type {(type: string, listener: (message: any) => void) => () => void} */
export function subscribe(type, listener) {
  listeners.set(type, (listeners.get(type) ?? new Set()).add(listener));
  return () => void listeners.get(type)?.delete(listener);
}

/** Send a message, and await its reply. @type {(type: string, fields?: object) => Promise<any>} */
export function ask(type, fields = {}) {
  return new Promise((resolve, reject) => {
    if (!socket || !isReady) return reject(offline());
    waiting.set(++lastId, { resolve, reject });
    socket.send(JSON.stringify({ type, id: lastId, ...fields }));
  });
}

/** Have a table's messages sent, until the function returned is called.
 * @type {(table: string, seat?: number | string, onRefusal?: (error: ApiError) => void) => () => void} */
export function watch(table, seat = "own", onRefusal = () => {}) {
  const own = { seat, onRefusal };
  watches.set(table, own);
  sendWatch(table, own);
  return () => {
    if (watches.get(table) === own && watches.delete(table)) ask("unwatch", { table }).catch(() => {});
  };
}

/** @type {(table: string, watch: {seat: number | string, onRefusal: (error: ApiError) => void}) => void} */
function sendWatch(table, { seat, onRefusal }) {
  ask("watch", { table, seat }).catch((error) => error.error === "offline" || onRefusal(error));
}

/** Open the socket, or open it anew: it belongs to whoever was logged in when it opened. */
export function reconnect() {
  drop();
  socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/api/socket`);
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = ({ code }) => (code === CHANGED ? reconnect() : lose());
  retry = setTimeout(lose, PATIENCE);
}

function drop() {
  clearTimeout(retry);
  if (socket) {
    socket.onmessage = socket.onclose = null;
    // Closing one that is still opening is reported as an error.
    if (socket.readyState === WebSocket.CONNECTING) socket.onopen = socket.close.bind(socket, 1000, "");
    else socket.close();
  }
  [socket, isReady] = [null, false];
  for (const { reject } of waiting.values()) reject(offline());
  waiting.clear();
}

function lose() {
  drop();
  connection.value = "lost";
  // At random, so that a restarted server is not met by everyone at once.
  const pause = Math.min(FIRST_PAUSE * 2 ** failures++, LONGEST_PAUSE);
  retry = setTimeout(reconnect, pause * (0.5 + Math.random() / 2));
}

/** @param {any} message */
function receive(message) {
  // No message arrives before it was sent, which also mends the offset after this device has slept.
  if (typeof message.now === "number" && (!samples.length || message.now > serverNow())) {
    if (message.now > serverNow() + 1) samples = [];
    offset = message.now - seconds();
  }
  if (message.type === "hello") greet();
  const asker = ["done", "error"].includes(message.type) && waiting.get(message.id);
  if (asker && waiting.delete(message.id)) {
    if (message.type === "done") asker.resolve(message);
    else asker.reject(new ApiError(message));
  }
  for (const listener of [...(listeners.get(message.type) ?? [])]) listener(message);
}

function greet() {
  clearTimeout(retry);
  // The server's clocks stand still while it is down, so old samples are worthless.
  [isReady, samples] = [true, []];
  connection.value = "open";
  ping();
  for (const [table, own] of watches) sendWatch(table, own);
}

/** Finds a dead connection, and sets our clock by the quickest of the recent round trips. */
async function ping() {
  if (!isReady) return;
  const [sent, silence] = [seconds(), setTimeout(lose, PATIENCE)];
  const reply = await ask("ping").catch(() => null);
  clearTimeout(silence);
  if (!reply) return;
  const trip = seconds() - sent;
  failures = 0;
  samples = [...samples.slice(-4), [trip, reply.now - sent - trip / 2]];
  offset = samples.reduce((best, each) => (each[0] < best[0] ? each : best))[1];
}

const wake = () => (socket || connection.peek() !== "lost" ? ping() : reconnect());

setInterval(ping, PING_EVERY);
addEventListener("online", wake);
document.addEventListener("visibilitychange", () => document.hidden || wake());
