"""Replacing single cells of a CSV or XLSX file, and leaving the rest of it as it is."""

from __future__ import annotations

import re
import zipfile
from collections.abc import Iterable, Mapping
from io import BytesIO
from xml.sax.saxutils import escape

from feltwork.formats.sheets.delimited import Anatomy
from feltwork.formats.sheets.grid import Cell, column_letters, text_cell
from feltwork.formats.sheets.numbers import readings

Edits = Mapping[tuple[int, int], Cell]
"""New cells, by the row's number and the column's index."""

_FORMULA = re.compile(r"'*[-=+@]")
XLSX_CELL = re.compile(rb"<c\b(?P<attributes>[^<>]*?)(?:/>|>(?P<content>.*?)</c>)", re.DOTALL)
XLSX_FORMULA = re.compile(rb"<f\b[^<>]*?(?:/>|>[^<>]*</f>)")


def as_text(text: str) -> str:
    """A CSV cell that a spreadsheet will not run as a formula. Reading takes the apostrophe off again.

    >>> as_text("=1+1"), as_text("-1"), as_text("<script>")
    ("'=1+1", '-1', '<script>')
    """
    return f"'{text}" if len(text) > 1 and _FORMULA.match(text) and not readings(Cell(text)) else text


def csv_field(text: str, separator: str) -> str:
    needs_quotes = any(character in text for character in f'{separator},;\t"\r\n')
    return '"' + text.replace('"', '""') + '"' if needs_quotes else text


def plain_csv(rows: Iterable[Iterable[str]]) -> bytes:
    """With a byte-order mark, without which Excel does not know it for UTF-8."""
    lines = (",".join(csv_field(as_text(text), ",") for text in row) + "\r\n" for row in rows)
    return "".join(lines).encode("utf-8-sig")


def edit_delimited(anatomy: Anatomy, edits: Edits) -> bytes | None:
    """It also guards any cell that would run as a formula. None if the encoding lacks a character."""
    by_row: dict[int, dict[int, str]] = {}
    for (number, index), cell in edits.items():
        by_row.setdefault(number, {})[index] = as_text(cell.text)
    separator = anatomy.separator if anatomy.separator.isprintable() or anatomy.separator == "\t" else ","
    parts, kept = [], 0
    for number, spans in anatomy.rows.items():
        changed = by_row.get(number, {})
        for index, (start, end, text) in enumerate(spans):
            bare = text_cell(text).text
            if index in changed or (not bare.startswith("'") and as_text(bare) != bare):
                parts += [anatomy.text[kept:start], csv_field(changed.get(index, as_text(bare)), separator)]
                kept = end
        if added := range(len(spans), max(changed, default=0) + 1):
            parts.append(anatomy.text[kept : spans[-1].end])
            parts += [separator + csv_field(changed.get(index, ""), separator) for index in added]
            kept = spans[-1].end
    try:
        return "".join([*parts, anatomy.text[kept:]]).encode(anatomy.encoding)
    except UnicodeEncodeError:
        return None


def edit_xlsx(data: bytes, part: str, edits: Edits, sums: Edits) -> bytes | None:
    """A formula among `sums` keeps its place and gets a new result. None if one is among `edits`.

    Spreadsheet libraries drop the saved results of all formulas, without which the cards cannot be read.
    """

    def by_reference(cells: Edits) -> dict[bytes, Cell]:
        return {f"{column_letters(index)}{row}".encode(): cell for (row, index), cell in cells.items()}

    waiting, may_be_formulas = by_reference({**edits, **sums}), by_reference(sums)

    def replace(found: re.Match[bytes]) -> bytes:
        named = re.search(rb'\br="(\w+)"', found["attributes"])
        if not named or named[1] not in waiting:
            return found[0]
        formula = XLSX_FORMULA.search(found["content"] or b"")
        if formula and named[1] not in may_be_formulas:
            return found[0]
        cell, attributes = waiting.pop(named[1]), re.sub(rb'\st="\w*"', b"", found["attributes"])
        text = escape(cell.text).encode()
        if cell.is_number:
            return b"<c%s>%s<v>%s</v></c>" % (attributes, formula[0] if formula else b"", text)
        return b'<c%s t="inlineStr"><is><t>%s</t></is></c>' % (attributes, text)

    packed = BytesIO()
    with zipfile.ZipFile(BytesIO(data)) as original, zipfile.ZipFile(packed, "w") as archive:
        for member in original.infolist():
            content = original.read(member)
            is_changed = member.filename.lower() == part
            archive.writestr(member, XLSX_CELL.sub(replace, content) if is_changed else content)
    return None if waiting else packed.getvalue()
