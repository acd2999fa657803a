"""CSV and TSV files: finding the encoding and the separator, and splitting the rows."""

from __future__ import annotations

import codecs
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from feltwork.formats.sheets import limits
from feltwork.formats.sheets.grid import Grid, Row, text_cell
from feltwork.formats.sheets.headings import count_known, heading_key
from feltwork.formats.sheets.problems import SheetError

UNCLOSED_FAULT = "opens a quote that does not close at the cell's end."
_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"
_SAMPLE_ROWS = 60
_MARKS = (  # UTF-32 comes first, because its little-endian mark begins with UTF-16's.
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_SEPARATOR_LINE = re.compile(r'"?sep=([^\n"])"?[,;\t ]*\n', re.IGNORECASE)
_CODE_FENCE = re.compile(r"\A```\w*$|^```\s*\Z", re.MULTILINE)
_BINARY = re.compile(r"[\x01-\x08\x0e-\x19]")
# An apostrophe keeps a spreadsheet from taking text for a formula, and is no part of the text.
_GUARD = re.compile(r"\A'(?='*[-=+@])")


class Span(NamedTuple):
    """Where a cell lies in a text, quotes and padding included, and what is between its quotes."""

    start: int
    end: int
    text: str


class Anatomy(NamedTuple):
    """A text file taken apart, so that single cells can be replaced."""

    text: str
    encoding: str
    """It gives the file's bytes back, since any byte-order mark is left in the text."""
    separator: str
    rows: dict[int, list[Span]]


def read_delimited(data: bytes, source: str, known: frozenset[str], *, mending: bool = False) -> Grid:
    """The rows of a text file. `known` holds the keys of the headings that it is likely to have.

    For `mending`, a quote that is not closed is a fault of its cell, and the rest is read all the same.
    """
    limits.enforce(source, len(data), limits.TEXT_BYTES, "bytes for a text file")
    text, notes = _decode(data, source)
    _, text, separator = _body(text, known)
    rows: list[Row] = []
    widest = 0
    for row in _rows(text, separator, source, mending=mending):
        rows.append(row)
        widest = max(widest, len(row.cells))
        limits.enforce_extent(source, len(rows), widest)
    return Grid(source, rows, notes)


def dissect(data: bytes, source: str, known: frozenset[str]) -> Anatomy:
    """For a file that `read_delimited` accepts."""
    text, notes = _decode(data, source)
    mark = next((mark for mark, _ in _MARKS if data.startswith(mark)), b"")
    exact = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
    marked = next((name for name in exact if "\ufeff".encode(name) == mark), None)
    encoding = marked or _unmarked_utf16(data) or ("cp1252" if notes else "utf-8")
    skipped, body, separator = _body(text, known)
    spans: dict[int, list[Span]] = {}
    for _ in _rows(body, separator, source, mending=True, spans=spans):
        pass
    returns = [found.start() - count for count, found in enumerate(re.finditer("\r\n", text))]

    def in_file(place: int) -> int:
        return bool(mark) + skipped + place + bisect_left(returns, skipped + place)

    rows = {
        number: [Span(in_file(start), in_file(end), inside) for start, end, inside in row]
        for number, row in spans.items()
    }
    return Anatomy("\ufeff" * bool(mark) + text, encoding, separator, rows)


def _body(text: str, known: frozenset[str]) -> tuple[int, str, str]:
    """How many characters come before the rows, the rows with plain line ends, and their separator."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    skipped = fence.end() if (fence := _CODE_FENCE.match(text)) else 0
    text = _CODE_FENCE.sub("", text)
    if declared := _SEPARATOR_LINE.match(text):
        return skipped + declared.end(), text[declared.end() :], declared[1]
    return skipped, text, _find_separator(text, known)


def _decode(data: bytes, source: str) -> tuple[str, tuple[str, ...]]:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None) or _unmarked_utf16(data)
    notes: tuple[str, ...] = ()
    try:
        try:
            text = data.decode(encoding or "utf-8")
        except UnicodeDecodeError:
            if encoding:
                raise
            text = data.decode("cp1252")
            notes = (f"{source}: read as Windows-1252. If letters look wrong, save it as CSV UTF-8.",)
    except UnicodeDecodeError as error:
        raise SheetError(
            f"{source}: byte {error.start + 1:,} is not text in any encoding that card sheets use. "
            "Save the sheet as CSV UTF-8, XLSX or ODS."
        ) from None
    if _BINARY.search(text) or text.startswith("%PDF"):
        raise SheetError(f"{source}: not a card sheet. Save the sheet as CSV, TSV, XLSX or ODS.")
    if text.lstrip()[:15].casefold().startswith(("<?xml", "<!doctype", "<html", '{"', '[{"', "{\n", "[\n")):
        raise SheetError(f"{source}: this is HTML, XML or JSON. Save the sheet as CSV, TSV, XLSX or ODS.")
    return text, notes


def _unmarked_utf16(data: bytes) -> str | None:
    """Separators and Latin letters put zeros in every other byte."""
    sample = data[:2000]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if len(data) % 2 or abs(even - odd) * 8 <= len(sample):
        return None
    return "utf-16-be" if even > odd else "utf-16-le"


def _find_separator(text: str, known: frozenset[str]) -> str:
    """The separator that reveals familiar headings, or else gives the most rows of one length."""
    best, best_score = _NO_SEPARATOR, (False, 0, 0, 0)
    first_line = text.lstrip().partition("\n")[0]
    opens_with_heading = heading_key(first_line[:100]) in known
    for separator in _SEPARATORS:
        sample: list[Row] = []
        with suppress(SheetError):  # If this is the separator, the full reading reports the same fault.
            for row in islice(_rows(text, separator, "", sampling=True), _SAMPLE_ROWS):
                sample.append(row)
        split = [row for row in sample if len(row.cells) > 1]
        if not split:
            continue
        familiar = max(count_known(row.texts(), known) for row in split)
        # Otherwise this is a single column, some of whose cells happen to hold the character.
        if familiar or split[0] is sample[0] or (2 * len(split) >= len(sample) and not opens_with_heading):
            width, agreeing = Counter(len(row.cells) for row in split).most_common(1)[0]
            score = (familiar > 1, agreeing, familiar, width)
            if score > best_score:
                best, best_score = separator, score
    return best


def _rows(
    text: str,
    separator: str,
    source: str,
    *,
    sampling: bool = False,
    mending: bool = False,
    spans: dict[int, list[Span]] | None = None,
) -> Iterator[Row]:
    """Splits text into rows, leaving out the empty ones. `spans` is filled with each row's, by its number.

    The `csv` module will not do: strictly, it refuses padding after a quoted cell and the bare quotes of
    unquoted exports; leniently, it drops those quotes and lets an unclosed one swallow the rows below.
    """
    between = re.escape(separator)
    padding = " *+" if separator == "\t" else "" if separator == " " else "[ \t]*+"
    cell_pattern = re.compile(
        rf'{padding}"(?P<quoted>(?:[^"]++|"")*+)"{padding}(?={between}|\n|\Z)'
        rf'|(?P<unclosed>{padding}"(?![^"\n]*+"))'
        rf"|[^{between}\n]*+"
    )
    bare_pattern = re.compile(rf"(?P<quoted>(?!))?[^{between}\n]*+")
    nothing = re.compile(rf"[{between} \n]*\n")
    position = number = 0
    while position < len(text):
        # Spreadsheets can leave a million rows of bare separators.
        if skipped := nothing.match(text, position):
            number += text.count("\n", position, skipped.end())
            position = skipped.end()
            continue
        number += 1
        place = f"{source}, row {number}"
        texts: list[str] = []
        unclosed: list[int] = []
        while True:
            found = cell_pattern.match(text, position)
            assert found is not None  # The last alternative matches anywhere.
            if found["unclosed"]:
                if not mending:
                    raise SheetError(
                        f'{place}: a cell {UNCLOSED_FAULT} Inside a quoted cell, write each " twice.'
                    )
                unclosed.append(len(texts))
                found = bare_pattern.match(text, position)
                assert found is not None
            texts.append(found[0] if found["quoted"] is None else found["quoted"].replace('""', '"'))
            if spans is not None:
                spans.setdefault(number, []).append(Span(*found.span(), texts[-1]))
            position = found.end() + 1
            if not text.startswith(separator, found.end()):
                break
            if len(texts) >= limits.COLUMNS:
                line_end = text.find("\n", position)
                line_end = len(text) if line_end < 0 else line_end
                if sampling or not text[position:line_end].strip(separator + " "):
                    position = line_end + 1
                    break
                limits.enforce_extent(place, 1, len(texts) + 1)
        if not sampling:
            limits.enforce(place, max(map(len, texts)), limits.CELL_CHARACTERS, "characters in a cell")
        cells = [text_cell(each[: limits.CELL_CHARACTERS]) for each in texts]
        if any(cell.text.startswith("'") for cell in cells):
            cells = [cell._replace(text=_GUARD.sub("", cell.text)) for cell in cells]
        for index in unclosed:
            cells[index] = cells[index]._replace(fault=UNCLOSED_FAULT)
        if any(cell.text for cell in cells):
            yield Row(number, cells)
