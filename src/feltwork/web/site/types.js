/** The shapes of what the API sends. docs/api.md describes them. */

/** @typedef {{name: string, user: string | null, bot: string | null}} Seat */
/** @typedef {"undo" | "draw" | "rematch"} OfferKind */
/** @typedef {{kind: string, main: number, increment?: number, cap?: number | null, period?: number, periods?: number, moves?: number}} Control */
/** @typedef {{main: number, period: number, count: number, since: number | null}} Clock */
/** @typedef {{view: import("../table/types.js").View, look: import("../table/types.js").Look}} Picture */
/** @typedef {{number: number, name: string, seated: boolean, text: string}} Remark */

/**
 * @typedef {object} Table
 * @property {string} id
 * @property {string} game
 * @property {Record<string, any>} options
 * @property {"open" | "playing" | "over" | "aborted" | "imported"} status
 * @property {boolean} private
 * @property {boolean} rated
 * @property {string | null} owner
 * @property {number} created_at
 * @property {number | null} finished_at
 * @property {Seat[]} seats
 * @property {number[]} yours
 * @property {boolean} hides_things
 * @property {number} round
 * @property {number[]} to_play
 * @property {number[]} departed
 * @property {import("../table/types.js").Result | null} result
 * @property {{control: Control, seats: Clock[]} | null} clocks
 * @property {{kind: OfferKind, seat: number, agreed: number[]} | null} offer
 * @property {Record<OfferKind, number[]>} may_offer
 * @property {boolean} may_abort
 * @property {boolean} may_hint
 * @property {string | null} rematch
 * @property {string | null} problem
 */

/** @typedef {{name: string, title: string, summary: string, seats: number, base: string | null, wraps: string | null, own: boolean}} Game */

/**
 * @typedef {object} Option
 * @property {string} name
 * @property {"boolean" | "integer" | "number" | "text" | "choice" | "list" | "json"} kind
 * @property {any} default
 * @property {any[]} [choices]
 * @property {any[]} suggestions
 * @property {string} [of] The kind of a list's items.
 * @property {boolean} [optional]
 * @property {number | null} minimum
 * @property {number | null} maximum
 * @property {string} help
 */

/** @typedef {Game & {options: Option[], bots: string[], rules: string, sample: Picture | null}} Description */

export {};
