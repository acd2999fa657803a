/** The six chess pieces, as outlines and inner lines in a box of 100 by 100. */

const BASE = "M23 89h54v-5q0-7-8-8H31q-8 1-8 8z";
/** @type {(x: number, y: number, radius: number) => string} */
const ball = (x, y, radius) =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0z`;

/** @type {Record<string, {parts: string[], lines: string}>} */
export const CHESSMEN = {
  pawn: {
    parts: [
      "M43 50q0 17-11 27h36q-11-10-11-27z",
      ball(50, 33, 12),
      "M39 44h22q3 4 0 8H39q-3-4 0-8z",
      "M27 89h46v-5q0-7-8-8H35q-8 1-8 8z",
    ],
    lines: "M37 76h26",
  },
  rook: {
    parts: ["M27 17h11v8h7v-8h10v8h7v-8h11v17l-9 8 4 35H32l4-35-9-8z", BASE],
    lines: "M33 34h34M39 42h22M35 76h30",
  },
  bishop: {
    parts: [
      "M42 64q-1 8-10 13h36q-9-5-10-13z",
      "M50 19c12 9 19 18 19 27 0 7-4 11-10 14H41c-6-3-10-7-10-14 0-9 7-18 19-27z",
      ball(50, 15, 5),
      "M38 59h24q3 4 0 8H38q-3-4 0-8z",
      BASE,
    ],
    lines: "M58 33 48 47M42 59h16M35 76h30",
  },
  knight: {
    parts: [
      "M31 77c0-14 15-18 17-31-4 5-9 5-13 8l-6 6c-6 1-13-4-12-10 5-8 10-15 17-24l1-14 10 9c22-1 33 20 27 56z",
      BASE,
    ],
    lines: "M35 35l3-2M23 51l1-1M54 29c10 5 14 20 12 39M35 76h30",
  },
  queen: {
    parts: [
      "M30 77 14 34l19 18-1-29 13 24 5-29 5 29 13-24-1 29 19-18-16 43z",
      ball(14, 31, 5),
      ball(31, 20, 5),
      ball(50, 15, 5),
      ball(69, 20, 5),
      ball(86, 31, 5),
      BASE,
    ],
    lines: "M31 67q19-6 38 0M35 76h30",
  },
  king: {
    parts: ["M46 7h8v7h8v8h-8v16h-8V22h-8v-8h8z", "M31 77 19 46q-2-8 6-9l25-4 25 4q8 1 6 9L69 77z", BASE],
    lines: "M50 42v20M37 44l4 18M63 44l-4 18M32 68h36M35 76h30",
  },
};
