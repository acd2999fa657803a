"""A sheet that is open in an editor: what it holds, what is wrong with it, and its bytes once changed."""

from __future__ import annotations

import contextlib
from collections.abc import Collection, Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

from feltwork.formats.sheets import limits
from feltwork.formats.sheets.changes import Change, Plan, Unsafe
from feltwork.formats.sheets.delimited import UNCLOSED_FAULT, dissect, read_delimited
from feltwork.formats.sheets.editing import plain_csv
from feltwork.formats.sheets.files import is_workbook, parse_grid
from feltwork.formats.sheets.grid import Grid, Row
from feltwork.formats.sheets.layout import find_header, lacks_headings
from feltwork.formats.sheets.problems import Mark, SheetError, quoted
from feltwork.formats.sheets.revising_text import TextFile
from feltwork.formats.sheets.revising_xlsx import Worksheet
from feltwork.formats.sheets.sheet import Sheet, untyped_sheet
from feltwork.formats.sheets.table import Expected, Table, read_table
from feltwork.formats.sheets.totals import bring_up_to_date
from feltwork.formats.sheets.workbook import Workbook
from feltwork.formats.sheets.writing import number_text

_MOST_MARKS = 5000
_UNTYPED = Expected()


class OpenSheet:
    """It opens whatever has rows and columns, whether or not they are cards yet."""

    def __init__(self, data: bytes, name: str, worksheet: str = "", expected: Expected = _UNTYPED) -> None:
        self.data, self.name, self.expected = data, name, expected
        self.grid = _grid(data, name, worksheet, expected)
        self._book = Workbook(data, name) if is_workbook(data) else None
        self.worksheet = self._book.name_of(self.grid) if self._book else ""
        self.worksheets = self._book.names if self._book else []
        rows = self.grid.rows
        header = rows[find_header(rows, expected.known)] if rows else None
        self.header = None if header is None or lacks_headings(header, expected.known) else header.number - 1
        self.table: Table | None = None
        self.sheet: Sheet | None = None
        self.failure = ""
        """Why it gives no cards, with the places."""
        try:
            self.table = read_table(self.grid, expected)
            if any(cell.fault == UNCLOSED_FAULT for row in rows for cell in row.cells):
                parse_grid(Path(name), data, None, expected)
            self.sheet = untyped_sheet(self.table)
        except SheetError as error:
            self.failure = str(error)

    def as_json(self) -> dict[str, Any]:
        """Rows and columns count from 0, and a mark with no row or no column has -1 there."""
        limits.enforce(
            self.name, self.grid.rows[-1].number if self.grid.rows else 0, limits.ROWS, "rows to edit"
        )
        table, by_number = self.table, {row.number: row for row in self.grid.rows}
        rows = [by_number.get(number) for number in range(1, max(by_number, default=0) + 1)]
        view = {
            "worksheet": self.worksheet,
            "worksheets": self.worksheets,
            "rows": [_trimmed(row) if row else [] for row in rows],
            "header": -1 if self.header is None else self.header,
            "names": table.name_column.index if table and table.name_column else -1,
            "copies": table.copies_column.index if table and table.copies_column else -1,
            "cards": [[row - 1, n] for row, n in zip(table.rows, table.copies, strict=True)] if table else [],
            "marks": self._marks()[:_MOST_MARKS],
            "failure": self.failure,
        }
        try:
            file = self._file
        except Unsafe as error:
            return view | {"frozen": str(error), "rigid": "", "locked": [], "has_formulas": False}
        book = file if isinstance(file, Worksheet) else None
        return view | {
            "frozen": "",
            "rigid": book.obstacle if book else "",
            "locked": [[*cell, why] for cell, why in book.locked().items()] if book else [],
            "has_formulas": book is not None and book.has_formulas,
        }

    def revised(self, changes: Iterable[Change]) -> OpenSheet:
        """The sheet with these changes and no others, which has been read back to make sure."""
        file = self._file
        plan = Plan(self.grid, file.widths, self.header or 0, self._remarks())
        plan.make(changes)
        sums = bring_up_to_date(plan, self.table) if self.table else set()
        data, covered = (
            file.revised(plan, sums) if isinstance(file, Worksheet) else (file.revised(plan), set())
        )
        limits.enforce(self.name, 0 if self._book else len(data), limits.TEXT_BYTES, "bytes for a text file")
        with contextlib.suppress(SheetError):
            new = OpenSheet(data, self.name, self.worksheet, self.expected)
            if _texts(new.grid.rows, covered) == _texts(plan.rows(), covered):
                return new
        raise Unsafe(
            f"With this change, {self.grid.source} would not read back as it should, so it is not saved."
        )

    def as_csv(self) -> bytes:
        """Every cell in its place, as plain text. A formula gives its result."""
        by_number = {row.number: row for row in self.grid.rows}
        limits.enforce(self.name, max(by_number, default=0), limits.ROWS, "rows to edit")
        width = max(map(len, map(_trimmed, self.grid.rows)), default=0)
        rows = (by_number.get(number, Row(number, [])) for number in range(1, max(by_number, default=0) + 1))
        return plain_csv([number_text(row.cell(at), None, ".").text for at in range(width)] for row in rows)

    @cached_property
    def _file(self) -> TextFile | Worksheet:
        if self._book is None:
            return TextFile(dissect(self.data, self.name, self.expected.known))
        part = self._book.part_of(self.grid)
        if part is None:
            raise Unsafe(f"{self.name} is an OpenDocument workbook, which is not edited in place.")
        return Worksheet(self.data, self._book.parts, part, self.worksheet)

    def _remarks(self) -> set[int]:
        cards = set(self.table.rows) if self.table else {row.number for row in self.grid.rows}
        lone = (row for row in self.grid.rows if row.number not in cards and len(row.texts()) == 1)
        return ({row.number - 1 for row in lone} | set(range(self.header or 0))) - {self.header or 0}

    def _marks(self) -> list[dict[str, Any]]:
        table = self.table
        columns = {column.heading: column.index for column in table.columns} if table else {}
        found: list[Mark] = table.findings.marks if table else []
        marks = [(each.is_problem, each.row - 1, columns.get(each.heading, -1), each.text) for each in found]
        marked = {(row, column) for _, row, column, _ in marks}
        marks += [
            (cell.fault == UNCLOSED_FAULT, row.number - 1, column, f"{quoted(cell.text)} {cell.fault}")
            for row in self.grid.rows
            for column, cell in enumerate(row.cells)
            if cell.fault and (row.number - 1, column) not in marked
        ]
        marks.sort(key=lambda mark: (not mark[0], mark[1], mark[2]))
        return [dict(zip(("is_problem", "row", "column", "text"), mark, strict=True)) for mark in marks]


def _grid(data: bytes, name: str, worksheet: str, expected: Expected) -> Grid:
    try:
        return parse_grid(Path(name), data, worksheet or None, expected)
    except SheetError as error:
        if is_workbook(data) or UNCLOSED_FAULT not in str(error):
            raise
    return read_delimited(data, name, expected.known, mending=True)


def _trimmed(row: Row) -> list[str]:
    texts = [cell.text for cell in row.cells]
    while texts and not texts[-1]:
        texts.pop()
    return texts


def _texts(rows: Iterable[Row], but: Collection[tuple[int, int]]) -> dict[tuple[int, int], str]:
    cells = (((row.number - 1, at), cell.text) for row in rows for at, cell in enumerate(row.cells))
    return {place: text for place, text in cells if text and place not in but}
