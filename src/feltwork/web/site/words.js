/** How the site words names, times, clocks and results. */

/** @typedef {import("./types.js").Table} Table */

const UNITS = /** @type {const} */ ([
  [86400, "day"],
  [3600, "hour"],
  [60, "minute"],
  [1, "second"],
]);

/** A name from the rules, such as `agree_dead`, as a label. @param {unknown} name */
export function label(name) {
  const text = String(name).replaceAll("_", " ");
  return text.charAt(0).toUpperCase() + (text === text.toUpperCase() ? text.toLowerCase() : text).slice(1);
}

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/** The largest unit, in seconds, that a span is a whole number of. @param {number} seconds */
export const unitOf = (seconds) => UNITS.find(([size]) => seconds >= size && seconds % size === 0)?.[0] ?? 1;

/** @param {number} seconds */
export function span(seconds) {
  const unit = unitOf(seconds);
  if (unit === 86400) return counted(seconds / unit, "day");
  return `${seconds / unit} ${unit === 3600 ? "h" : unit === 60 ? "min" : "s"}`;
}

/** @param {number} time In seconds since 1970. */
export function ago(time) {
  const passed = Date.now() / 1000 - time;
  const [size, unit] = UNITS.find(([size]) => passed >= size) ?? UNITS[3];
  return size === 1 ? "just now" : `${counted(Math.floor(passed / size), unit)} ago`;
}

/** @param {import("./types.js").Control | null | undefined} control */
export function controlText(control) {
  if (!control) return "No clock";
  const { kind, main, increment = 0, cap, period = 0, periods, moves } = control;
  if (kind === "simple") return `${span(main)} a move`;
  if (kind === "fischer") return `${span(main)} + ${span(increment)}${cap ? `, up to ${span(cap)}` : ""}`;
  if (kind === "absolute") return span(main);
  const overtime = kind === "byo-yomi" ? `${periods} × ${span(period)}` : `${moves} in ${span(period)}`;
  return main ? `${span(main)} + ${overtime}` : overtime;
}

/** @param {string} bot */
export const botName = (bot) => `Bot ${bot.replace(":", " ")}`;

/** Who sits in a seat, if anyone does. @param {import("./types.js").Seat} seat */
export const sitter = ({ user, bot }) => user ?? (bot && botName(bot));

/** As `sitter`, with the seat's own name where that alone would not tell which seat is meant.
 * @type {(table: Table, seat: number) => string} */
export function whoIs({ seats }, seat) {
  const name = sitter(seats[seat]);
  const isShared = seats.filter((other) => sitter(other) === name).length > 1;
  return name && !isShared ? name : seats[seat].name + (name ? ` (${name})` : "");
}

/** How a finished game ended, in a few words. @param {Table} table */
export function outcome(table) {
  const { result, yours, seats } = table;
  if (!result) return table.status === "aborted" ? "Called off" : "Unfinished record";
  const { winners, tied } = result;
  if (result.stalled) return "No result";
  if (tied) return "Drawn";
  if (winners.length === 0) return seats.length > 1 ? "Nobody wins" : "Lost";
  if (winners.length === seats.length && seats.length > 1) return "Everyone wins";
  if (yours.length && yours.every((seat) => winners.includes(seat))) return "You win";
  return `${listed(winners.map((seat) => whoIs(table, seat)))} ${winners.length > 1 ? "win" : "wins"}`;
}

/** @param {Table} table */
export const isMyMove = (table) => table.to_play.some((seat) => table.yours.includes(seat));
