"""The changes that an editor makes to a sheet, and where each row and cell comes from once they are made."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from feltwork.formats.sheets import limits
from feltwork.formats.sheets.grid import BLANK, Cell, Grid, Row, column_letters, text_cell
from feltwork.formats.sheets.problems import SheetError

T = TypeVar("T")
_Index = Annotated[int, Field(ge=0, le=limits.ROWS)]
_UNWRITABLE = re.compile("[\x01-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Unsafe(SheetError):
    """A change that cannot be made in this file without harming it, though it can in a CSV copy."""


class Typing(BaseModel):
    """New text for some cells. Rows and columns both count from 0."""

    model_config = ConfigDict(frozen=True, extra="forbid")
    op: Literal["set"] = "set"
    cells: list[tuple[_Index, _Index, str]] = Field(max_length=limits.CELLS)


class Shifting(BaseModel):
    """Whole rows or columns. They go before `at`, and `insert` makes as many blank ones as it lists."""

    model_config = ConfigDict(frozen=True, extra="forbid")
    op: Literal["insert", "remove", "copy", "move"]
    axis: Literal["rows", "columns"] = "rows"
    which: list[_Index] = Field(min_length=1, max_length=limits.ROWS)
    at: _Index = 0


Change = Annotated[Typing | Shifting, Field(discriminator="op")]


@dataclass
class Line:
    """A row as it is to be. A cell is new text, or else the index of a cell of the row at `origin`."""

    origin: int | None
    cells: list[int | str]
    is_remark: bool = False
    """A title or a comment belongs to no column, so it stays as it is when they move."""

    @property
    def is_typed_in(self) -> bool:
        return any(isinstance(cell, str) for cell in self.cells)


class Plan:
    """`widths` has the length of each of the file's rows, and `remarks` the indices of some of them."""

    def __init__(self, grid: Grid, widths: list[int], header: int, remarks: Collection[int]) -> None:
        self.source, self.old = grid.source, {row.number - 1: row for row in grid.rows}
        self.lines = [Line(at, list(range(width)), at in remarks) for at, width in enumerate(widths)]
        self.columns: list[int | None] = list(range(max(widths, default=0)))
        self.header, self.has_shifted = header, False

    def make(self, changes: Iterable[Change]) -> None:
        for change in changes:
            if isinstance(change, Typing):
                for row, column, text in change.cells:
                    self._type(row, column, text)
            elif change.axis == "rows":
                self._shift_rows(change)
            else:
                self._shift_columns(change)

    def cell(self, line: Line, column: int) -> Cell:
        cell = line.cells[column] if column < len(line.cells) else ""
        if isinstance(cell, str):
            return text_cell(cell)
        return self.old[line.origin].cell(cell) if line.origin in self.old else BLANK

    def rows(self) -> list[Row]:
        """What reading the changed file is to give."""
        rows = (
            Row(number, [self.cell(line, column) for column in range(len(line.cells))])
            for number, line in enumerate(self.lines, 1)
        )
        return [row for row in rows if row.texts()]

    def _type(self, row: int, column: int, text: str) -> None:
        place, text = f"{self.source}, row {row + 1}, column {column_letters(column)}", text_cell(text).text
        limits.enforce(place, len(text), limits.CELL_CHARACTERS, "characters in a cell")
        if _UNWRITABLE.search(text):
            raise SheetError(f"{place}: the text holds a control character, which a sheet cannot keep.")
        old = self.cell(self.lines[row], column) if row < len(self.lines) else BLANK
        if old.text == text and not old.fault:
            return
        limits.enforce_extent(place, row + 1, max(column + 1, len(self.columns)))
        self._reach(row + 1)
        cells = self.lines[row].cells
        cells += [""] * (column + 1 - len(cells))
        cells[column] = text
        self.columns += [None] * (column + 1 - len(self.columns))

    def _reach(self, length: int) -> None:
        self.lines += [Line(None, []) for _ in range(length - len(self.lines))]

    def _shift_rows(self, change: Shifting) -> None:
        self._reach(max(change.at, max(change.which) + 1 if change.op in ("copy", "move") else 0))
        lines = _shifted(self.lines, change, Line(None, []))
        if len(lines) > len(self.lines):
            filled = sum(line.origin in self.old or line.origin is None for line in lines)
            limits.enforce_extent(self.source, filled, len(self.columns))
        self.lines = [Line(line.origin, list(line.cells), line.is_remark) for line in lines]
        self.has_shifted = True

    def _shift_columns(self, change: Shifting) -> None:
        reach = max(change.at, 0 if change.op == "insert" else max(change.which) + 1)
        limits.enforce_extent(self.source, 1, max(reach, len(change.which)))
        self.columns = _shifted(self.columns + [None] * (reach - len(self.columns)), change, None)
        limits.enforce_extent(self.source, len(self.old), len(self.columns))
        first = {"remove": min(change.which), "insert": change.at}.get(change.op, 0)
        for line in self.lines:
            if (
                not line.is_remark
                and len(line.cells) > first
                and (line.origin in self.old or any(line.cells))
            ):
                line.cells = _shifted([*line.cells, *[""] * (reach - len(line.cells))], change, "")
        self.has_shifted = True


def _shifted(items: list[T], change: Shifting, blank: T) -> list[T]:
    gone = set(change.which) if change.op in ("remove", "move") else set()
    placed = (
        []
        if change.op == "remove"
        else [blank if change.op == "insert" else items[at] for at in change.which]
    )
    kept = [(at, item) for at, item in enumerate(items) if at not in gone]
    before, after = ([item for at, item in kept if (at >= change.at) == side] for side in (False, True))
    return before + placed + after
