"""Writing a plan into one worksheet of an XLSX file. Its styles, and every other part, stay as they are."""

from __future__ import annotations

import re
import zipfile
import zlib
from collections.abc import Collection, Mapping
from io import BytesIO
from typing import NamedTuple
from xml.sax.saxutils import escape

from feltwork.formats.sheets import limits
from feltwork.formats.sheets.anchors import followed, merged_over, obstacle, position
from feltwork.formats.sheets.changes import Line, Plan, Unsafe
from feltwork.formats.sheets.editing import XLSX_CELL, XLSX_FORMULA
from feltwork.formats.sheets.grid import DATE_FAULT, column_letters

_DATA = re.compile(rb"<sheetData\s*/>|<sheetData>(?P<rows>.*)</sheetData>", re.DOTALL)
_ROW = re.compile(rb"<row\b(?P<attributes>[^<>]*?)(?:/>|>(?P<content>.*?)</row>)", re.DOTALL)
_PLACE = re.compile(rb"""\s(?:r=["'](\w+)["']|spans="[^"]*")""")
_STYLE = re.compile(rb'\ss="\d+"')
_NUMBER = re.compile(r"-?\d{1,15}(\.\d{1,15})?")
_BOOK = "xl/workbook.xml"
FORMULA, MERGED = "holds a formula", "is merged with another"


class _Cell(NamedTuple):
    attributes: bytes
    content: bytes


class _Row(NamedTuple):
    attributes: bytes
    cells: dict[int, _Cell]


class Worksheet:
    def __init__(self, data: bytes, parts: Mapping[str, bytes], part: str, name: str) -> None:
        self.data, self.parts, self.part, self.name = data, parts, part, name
        xml = parts[part]
        found = _DATA.search(xml)
        if found is None:
            raise Unsafe("This workbook is written in a way that cannot be edited in place.")
        self.before, self.after = xml[: found.start()], xml[found.end() :]
        self.rows: dict[int, _Row] = {}
        at = -1
        for row in _ROW.finditer(found["rows"] or b""):
            at = int(_reference(row["attributes"]) or at + 2) - 1
            self.rows[at], column = _Row(_PLACE.sub(b"", row["attributes"]), {}), -1
            for cell in XLSX_CELL.finditer(row["content"] or b""):
                named = _reference(cell["attributes"])
                column = position(named)[1] if named else column + 1
                self.rows[at].cells[column] = _Cell(
                    _PLACE.sub(b"", cell["attributes"]), cell["content"] or b""
                )
        if sum(self.widths) > 4 * limits.CELLS or max(self.rows, default=0) > 2**20:
            raise Unsafe("This worksheet has too many formatted cells to be edited in place.")

    @property
    def widths(self) -> list[int]:
        rows = (self.rows.get(at) for at in range(min(max(self.rows, default=-1), 2**20) + 1))
        return [max(row.cells, default=-1) + 1 if row else 0 for row in rows]

    @property
    def has_formulas(self) -> bool:
        return any(b"</f>" in xml for name, xml in self.parts.items() if name.startswith("xl/worksheets/"))

    @property
    def obstacle(self) -> str:
        """Why its rows and columns cannot move, if they cannot."""
        return obstacle(self.parts, self.part, self.name)

    def locked(self) -> dict[tuple[int, int], str]:
        """The cells that cannot be typed in, each with the reason."""
        cells = ((at, column, cell) for at, row in self.rows.items() for column, cell in row.cells.items())
        formulas = {(at, column): FORMULA for at, column, cell in cells if XLSX_FORMULA.search(cell.content)}
        return dict.fromkeys(merged_over(self.after), MERGED) | formulas

    def revised(self, plan: Plan, sums: Collection[tuple[int, int]]) -> tuple[bytes, set[tuple[int, int]]]:
        """The file, and its cells that a merged one covers. A formula among `sums` gets a new result."""
        before, after = self.before, self.after
        if plan.has_shifted:
            if reason := self.obstacle:
                raise Unsafe(f"The rows and columns of {plan.source} cannot move, since {reason}.")
            before, after = followed(before, after, plan)
        self._check(plan, sums, merged_over(after))
        rows, styles = [], dict[int, bytes]()
        for at, line in enumerate(plan.lines):
            row = self.rows.get(-1 if line.origin is None else line.origin, _Row(b"", {}))
            cells = self._cells(plan, line, row, styles)
            if cells or line.origin in self.rows:
                content = b"".join(_cell_xml(at, column, cell) for column, cell in cells.items())
                rows.append(b'<row r="%d"%s>%s</row>' % (at + 1, row.attributes, content))
            if at > plan.header and not line.is_remark:
                styles |= {column: _style(cell) for column, cell in cells.items()}
        corner = f"{column_letters(max(len(plan.columns), 1) - 1)}{max(len(plan.lines), 1)}".encode()
        before = re.sub(rb'(?<=<dimension ref=")[^"]*', b"A1:" + corner, before)
        changed = {self.part: b"%s<sheetData>%s</sheetData>%s" % (before, b"".join(rows), after)}
        if self.has_formulas:
            changed[_BOOK] = _recalculating(self.parts[_BOOK])
        return _repacked(self.data, changed), merged_over(after)

    def _check(self, plan: Plan, sums: Collection[tuple[int, int]], covered: set[tuple[int, int]]) -> None:
        locked = dict.fromkeys(covered, MERGED) if plan.has_shifted else self.locked()
        for at, line in enumerate(plan.lines):
            for column, cell in enumerate(line.cells) if line.is_typed_in else ():
                reason = locked.get((at, column)) if (at, column) not in sums else None
                if at == plan.header and b"<tablePart " in self.after:
                    reason = "heads one of Excel's own tables"
                if isinstance(cell, str) and reason and (cell or not plan.has_shifted):
                    place = f"{plan.source}, cell {column_letters(column)}{at + 1}"
                    raise Unsafe(f"{place} {reason}, so it is not edited here.")

    def _cells(self, plan: Plan, line: Line, row: _Row, styles: Mapping[int, bytes]) -> dict[int, _Cell]:
        """A new row looks like the one above it."""
        cells = {}
        for column, cell in enumerate(line.cells):
            if isinstance(cell, int):
                if cell in row.cells:
                    cells[column] = row.cells[cell]
                continue
            origin = column if line.is_remark else plan.columns[column]
            old = row.cells.get(-1 if origin is None else origin)
            style = _style(old) if old else styles.get(column, b"") * (line.origin not in self.rows)
            was = plan.old.get(-1 if line.origin is None else line.origin)
            # A number in a date's style would be read as a date again.
            is_date = was is not None and origin is not None and was.cell(origin).fault == DATE_FAULT
            formula = XLSX_FORMULA.search(old.content) if old else None
            if _NUMBER.fullmatch(cell) and f"{float(cell) + 0:.15g}" == cell and not is_date:
                cells[column] = _Cell(style, b"%s<v>%s</v>" % (formula[0] if formula else b"", cell.encode()))
            elif formula:
                raise Unsafe(f"A total of {plan.source} {FORMULA}, which cannot be kept up to date here.")
            elif cell:
                text = escape(re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", cell)).encode()
                content = b'<is><t xml:space="preserve">%s</t></is>' % text
                cells[column] = _Cell(style + b' t="inlineStr"', content)
            elif style:
                cells[column] = _Cell(style, b"")
        return cells


def _reference(attributes: bytes) -> bytes:
    return b"".join(_PLACE.findall(attributes))


def _style(cell: _Cell) -> bytes:
    return b"".join(_STYLE.findall(cell.attributes))


def _cell_xml(row: int, column: int, cell: _Cell) -> bytes:
    start = b'<c r="%s%d"%s' % (column_letters(column).encode(), row + 1, cell.attributes)
    return b"%s>%s</c>" % (start, cell.content) if cell.content else start + b"/>"


def _recalculating(book: bytes) -> bytes:
    """Excel trusts the saved results of formulas unless it is told not to."""
    if b"fullCalcOnLoad" in book:
        return book
    if b"<calcPr" in book:
        return book.replace(b"<calcPr", b'<calcPr fullCalcOnLoad="1"', 1)
    earlier = re.finditer(
        rb"</(?:sheets|functionGroups|externalReferences|definedNames)>|<definedNames\s*/>", book
    )
    end = max((found.end() for found in earlier), default=0)
    return book[:end] + b'<calcPr fullCalcOnLoad="1"/>' * bool(end) + book[end:]


def _repacked(data: bytes, changed: Mapping[str, bytes]) -> bytes:
    packed = BytesIO()
    try:
        with zipfile.ZipFile(BytesIO(data)) as original, zipfile.ZipFile(packed, "w") as archive:
            # Reading passed over the pictures, so they have not been measured.
            if (
                sum(each.file_size for each in original.infolist())
                > limits.UNPACKED_BYTES + limits.WORKBOOK_BYTES
            ):
                raise Unsafe("The workbook is too large to be edited in place.")
            for member in original.infolist():
                content = changed.get(member.filename.replace("\\", "/").lower())
                archive.writestr(member, content or original.read(member))
    except (zipfile.BadZipFile, zlib.error, RuntimeError):
        raise Unsafe("A part of the workbook is damaged, so it cannot be saved again.") from None
    return packed.getvalue()
