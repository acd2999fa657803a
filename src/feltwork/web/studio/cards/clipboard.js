/** Cells as the text that spreadsheet programs copy and paste: tabs between them, and quotes where needed. */

/** @param {string[][]} rows */
export const toClipboard = (rows) =>
  rows.map((row) => row.map((text) => quoted(guarded(text))).join("\t")).join("\n");

/** Text that the next program would run as a formula gets an apostrophe, as it does in a file. @param {string} text */
const guarded = (text) => (/^'*[-=+@]./s.test(text) && !/^[-+]\d[\d.,]*%?$/.test(text) ? `'${text}` : text);

/** @param {string} text */
const quoted = (text) => (/[\t\n]|^"/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

/** @param {string} copied */
export function fromClipboard(copied) {
  const text = copied.replace(/\r\n?/g, "\n").replace(/\n$/, "");
  const cell = /"((?:[^"]|"")*)"(?=[\t\n]|$)|[^\t\n]*/y;
  const rows = /** @type {string[][]} */ ([[]]);
  for (let at = 0; at <= text.length; at = cell.lastIndex + 1) {
    cell.lastIndex = at;
    const [whole, inside] = /** @type {RegExpExecArray} */ (cell.exec(text));
    rows.at(-1)?.push((inside?.replaceAll('""', '"') ?? whole).replace(/^'(?='*[-=+@])/, ""));
    if (text[cell.lastIndex] === "\n") rows.push([]);
  }
  return rows;
}
