/** Making a deck of a spreadsheet: one that is dropped in, one in the folder, or a new one. */

import { toast } from "../../site/toast.js";
import { ask, inTurn } from "../bench.js";
import { chosen, withoutClash } from "./choosing.js";
import { show } from "./places.js";

export const SHEET_TYPES = ".csv,.tsv,.txt,.xlsx,.ods,.xls";
export const LARGEST = 64 * 2 ** 20;
/** Milliseconds after which a drop that shows nothing seems to have been missed. */
const PATIENCE = 800;

/** Copy a spreadsheet into the folder and add a deck that reads it, as one step. It tells of its own failures.
 * @param {File} file @param {readonly number[] | null} [at] Where on the table, in millimetres.
 * @returns {Promise<string | null>} The deck's key, or null if none was made. */
export async function importSheet(file, at) {
  try {
    if (file.size > LARGEST) throw new Error(`${file.name} is over the limit of ${LARGEST / 2 ** 20} MiB.`);
    const slow = setTimeout(() => toast(`Reading ${file.name}…`), PATIENCE);
    const address = `/api/cards/worksheets?${new URLSearchParams({ name: file.name })}`;
    const book = await ask(address, file).finally(() => clearTimeout(slow));
    const worksheet = await worksheetOf(file.name, book);
    if (worksheet === null) return null;
    const query = { name: file.name, worksheet, ...(at ? { x: String(at[0]), y: String(at[1]) } : {}) };
    return arrived(
      await withoutClash((clash) =>
        inTurn(() => ask(`/api/cards/import?${new URLSearchParams({ ...query, clash })}`, file)),
      ),
    );
  } catch (error) {
    toast(error);
    return null;
  }
}

export const newSheet = () =>
  inTurn(() => ask("/api/cards/import?name=cards.csv&is_new=true", {})).then(arrived, toast);

/** @type {(sheet: string, worksheet: string) => Promise<unknown>} */
export const makeDeck = (sheet, worksheet) =>
  inTurn(() => ask("/api/cards/deck", { sheet, worksheet })).then(arrived, toast);

/** @type {(name: string, book: {worksheets: string[], worksheet: string}) => Promise<string | null>} */
const worksheetOf = async (name, { worksheets, worksheet }) =>
  worksheets.length < 2
    ? ""
    : chosen(
        "Which worksheet holds the cards?",
        `${name} has several. You can make decks of the others later.`,
        worksheets.map((each) => [each, each]),
        worksheet,
      );

/** @param {{deck: string, failure: string} | null} reply */
function arrived(reply) {
  if (!reply) return null;
  show({ source: `deck:${reply.deck}`, tab: "sheet", worksheet: null });
  if (reply.failure) toast(new Error(`${reply.failure.split("\n")[0]} You can mend it in the Cards room.`));
  return reply.deck;
}
