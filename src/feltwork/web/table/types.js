/** The shapes of the data that the table draws. docs/matches.md describes views, and docs/looks.md looks. */

/**
 * Any value in a view: plain data, a list, or an object with a `kind`.
 * @typedef {any} Value
 */

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {number} seat
 * @property {string} colour
 * @property {number} score
 * @property {Value} team
 * @property {boolean} eliminated
 * @property {Record<string, Value>} fields
 */

/** @typedef {{player: number, text: string, moves: string[], staged: string[]}} Prompt */
/** @typedef {{round: number, kind: string, text: string}} Entry */
/** @typedef {{winners: number[], scores: number[], reason: string, tied: boolean, stalled: boolean}} Result */

/**
 * @typedef {object} View
 * @property {number} version
 * @property {string} game
 * @property {Record<string, Value>} options
 * @property {number | null} seat
 * @property {number} round
 * @property {number[]} to_play
 * @property {number[]} departed
 * @property {{seats: number[], up: number}[]} [teams]
 * @property {Player[]} players
 * @property {Record<string, Value>} state
 * @property {Value[]} rules
 * @property {Prompt | null} prompt
 * @property {Entry[]} log
 * @property {Result | null} result
 */

/**
 * One step of a gesture: any one of some targets, a button, or the squares that a piece from the tray covers.
 * A target is a node's dotted path in the view, or `PATH@name` for a point of a board.
 * @typedef {string[] | Word | Cover} Step
 */
/** @typedef {{word: string, title?: string}} Word */
/** @typedef {{board: string, cover: string[]}} Cover */

/** @typedef {{shape: string, colour?: string, name?: string, text?: string}} Piece */
/** @typedef {{kind: string, points: string[], colour?: string, text?: string}} Mark */

/**
 * @typedef {object} BoardLook
 * @property {"lines" | "squares" | "chequered" | "holes" | "tiles"} style
 * @property {string} shape The shape of values that are players or colours.
 * @property {Mark[]} marks
 * @property {number[][]} [outline] The corners of a tile, from its middle.
 * @property {string} [on] For corners or edges, the path of the board over which they lie.
 * @property {boolean} [upside_down]
 * @property {boolean} [falls]
 * @property {number} [blocks] How many points lie along a side of each block.
 * @property {Value} [ghost] What a move would put down.
 */

/** @typedef {{player: number, board: string, pieces: {name: string, squares: [number, number][]}[]}} Tray */

/**
 * @typedef {object} Look
 * @property {number} version
 * @property {string[]} hidden The paths of fields that are not worth showing.
 * @property {Record<string, BoardLook>} boards By path, for every board and grid in the view.
 * @property {Record<string, Piece>} pieces By the value that a point holds.
 * @property {Tray[]} trays
 * @property {Record<"stack" | "spread" | "omit" | "unseen", string[]>} cards
 * @property {Step[][]} gestures For each of the prompt's moves. With no steps, the move is a button.
 */

/** @typedef {"none" | "legal" | "chosen" | "hinted"} PickState */
/** @typedef {(path: string) => string} ImageUrl */

export {};
