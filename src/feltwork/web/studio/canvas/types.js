/** What the canvas shows and tells. Lengths are millimetres, with y down. studio/items.py makes items. */

/** @typedef {[number, number]} Place */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** A card as its face's layout reads it. With its own `back`, even an empty one, that side is drawn.
 * @typedef {{face: string, name: string, columns: Record<string, string>, back?: string, size?: Place}} Print */

/**
 * Never change an item: give a new one. Later ones lie above earlier ones, and each above its parent.
 * @typedef {object} Item
 * @property {string} id
 * @property {string} kind card, deck, pile, tableau, hand, die, coin, token, counter, player, group, board or value
 * @property {string} name
 * @property {string} parent The id of what it is in, or "". It is dragged along with that.
 * @property {Place} at Its centre on the table itself. The canvas places a zone's cards, and a token with a `point`.
 * @property {Place} size Of a zone, one card's. A player or a group grows round what is in it.
 * @property {any} [node] A view's node: a card or a back, a die, a counter, a board or a grid; or any plain value.
 * @property {Print} [print] Draws a card as it will print, in place of its node.
 * @property {boolean} [spread] A zone's cards lie side by side. Otherwise only its last, the top one, is drawn.
 * @property {number} [count] How many cards a zone has, or how many a card or a token stands for.
 * @property {string} [note] Follows the name in the label.
 * @property {string} [colour]
 * @property {string} [shape] A token's.
 * @property {string} [text] Written on a token.
 * @property {string} [image] The path of a token's or a board's picture.
 * @property {string} [point] The point of its parent, a board, on which it stands.
 * @property {any} [look] For a board: `{board, pieces, players}`, from a look and its view.
 * @property {boolean} [inert] It cannot be selected: pointing at it means its parent.
 * @property {boolean} [locked] It can be selected, but not moved.
 */

/**
 * @typedef {object} Move
 * @property {string[]} ids Those that were taken, without any that only came along inside another.
 * @property {Place} by
 * @property {Record<string, Place>} places Each one's new `at`, which is right for a card that leaves a zone too.
 * @property {string | null} target What they were dropped on, "" for the table, or null if each keeps its parent.
 * @property {string} point If that is a board, its point nearest to the pointer.
 * @property {boolean} isCopy Whether Alt was held.
 * @property {boolean} isNudge Whether the arrow keys did it.
 */

/**
 * @typedef {object} Handle
 * @property {(ids?: string[]) => void} fit Shows these, or everything.
 * @property {(ids: string[]) => void} reveal Moves the view only if they are out of it.
 * @property {(size: Place) => Place} vacancy A free place near the middle of the view.
 * @property {(id: string) => Box | undefined} boxOf
 */

/**
 * @typedef {object} Props
 * @property {Item[]} items
 * @property {string[]} selected
 * @property {(ids: string[]) => void} onSelect
 * @property {(move: Move) => unknown} [onMove] If it gives a promise, they lie where they were dropped until that ends.
 * @property {(target: Item, dragged: Item[]) => boolean} [accepts] Which items light up as targets. Nothing is dragged during a drop from outside.
 * @property {(menu: {ids: string[], at: Place, x: number, y: number}) => void} [onMenu] With the window's x and y.
 * @property {(id: string) => void} [onOpen] A double click, or Enter.
 * @property {(data: DataTransfer, at: Place, target: string) => void} [onDrop] Of files, or anything else from outside.
 * @property {(path: string) => string} [imageUrl]
 * @property {(print: Print) => string} [faceUrl] A new function draws the pictures again.
 * @property {{current: Handle | null}} [handle]
 * @property {string} [remember] The name under which this tab keeps the view.
 * @property {unknown} [children] They float over the table.
 */

export {};
