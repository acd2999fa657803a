"""A grid understood as cards: each row's name and copies, and the columns that are left."""

from __future__ import annotations

import re
from dataclasses import dataclass

from feltwork.formats.sheets import limits
from feltwork.formats.sheets.grid import Cell, Grid, Row
from feltwork.formats.sheets.headings import DOUBTFUL_COPIES, USUAL_KEYS, copies_rank, heading_key, name_rank
from feltwork.formats.sheets.layout import Column, card_rows, find_header, lacks_headings, table_columns
from feltwork.formats.sheets.numbers import read_whole_number, readings
from feltwork.formats.sheets.problems import Findings, Misfit, SheetError, listed, quoted

_TIMES = "xX\u00d7 "
_POINT_ZERO = re.compile(r"(-?\d+)[.,]0")
_FRACTION = re.compile(r"\d[.,]\d")


@dataclass(frozen=True)
class Expected:
    """What a card class says about its sheet, which helps to find the right sheet, header and names."""

    kind: str = "Card"
    fields: frozenset[str] = frozenset()  # Heading keys, as are the required ones.
    required: frozenset[str] = frozenset()

    @property
    def known(self) -> frozenset[str]:
        return USUAL_KEYS | self.fields | {heading_key(self.kind)}


@dataclass(frozen=True)
class Table:
    """The lists, and each column's cells, have one entry for each design."""

    header_row: int
    columns: list[Column]
    name_column: Column | None
    copies_column: Column | None
    rows: list[int]
    names: list[str]
    copies: list[int]
    findings: Findings  # Not yet raised, so that the problems of typed fields can join them.

    @property
    def properties(self) -> list[Column]:
        return [column for column in self.columns if column not in (self.name_column, self.copies_column)]


def read_table(grid: Grid, expected: Expected) -> Table:
    if not grid.rows:
        raise SheetError(
            f"{grid.source}: empty. A card sheet has a row of headings, then a row for each card."
        )
    findings = Findings(grid.source)
    findings.notes += grid.notes
    at = find_header(grid.rows, expected.known)
    header, below = grid.rows[at], grid.rows[at + 1 :]
    if lacks_headings(header, expected.known):
        raise SheetError(
            f"{grid.source}, row {header.number}: expected headings, but found {listed(header.texts(), 5)}. "
            "Add a row of headings, such as Name and Copies, above the cards."
        )
    if at:
        findings.note("taken as the header; the rows above it are skipped.", header.number)
    copies_index = _find_copies(header, below, findings)
    rows = card_rows(header, below, copies_index, findings)
    if not rows:
        raise SheetError(f"{grid.source}: there are no cards below the headings in row {header.number}.")
    placed = table_columns(header, rows)
    columns, numbers = list(placed.values()), [row.number for row in rows]
    copies_column = None if copies_index is None else placed[copies_index]
    copies = read_copies(copies_column, numbers, findings)
    others = [column for column in columns if column is not copies_column]
    name_column = _find_names(others, expected.kind)
    if name_column:
        names = _read_names(name_column, numbers, expected.kind, findings)
    else:
        names = _make_names(others, len(rows), expected.kind)
        findings.note("no column of names, such as Name or Title, so names are made up from other columns.")
    return Table(header.number, columns, name_column, copies_column, numbers, names, copies, findings)


def _find_copies(header: Row, below: list[Row], findings: Findings) -> int | None:
    ranked = sorted(
        (rank, index, cell.text)
        for index, cell in enumerate(header.cells)
        if (rank := copies_rank(cell.text)) is not None and any(row.cell(index).text for row in below)
    )
    if not ranked:
        for heading in header.texts():
            if heading_key(heading) in DOUBTFUL_COPIES:
                findings.note("read as a property. If it counts copies, call it Copies.", heading=heading)
        return None
    (rank, index, heading), *rivals = ranked
    for rival_rank, _, rival in rivals:
        if rival_rank == rank:
            findings.problem(
                f"both {quoted(heading)} and {quoted(rival)} could count the copies. Rename one.",
                header.number,
            )
        else:
            findings.note(f"read as a property, since {quoted(heading)} counts the copies.", heading=rival)
    return index


def read_copies(column: Column | None, rows: list[int], findings: Findings) -> list[int]:
    if column is None:
        return [1] * len(rows)
    copies, total = [], 0
    for row, cell in zip(rows, column.cells, strict=True):
        try:
            count = _count_of_copies(cell, column.mark)
        except Misfit as misfit:
            findings.problem(str(misfit), row, column.heading)
            count = 1
        copies.append(count)
        total += count
        limits.enforce(f"{findings.source}, row {row}", total, limits.COPIES, "copies in all")
    return copies


def _count_of_copies(cell: Cell, mark: str | None) -> int:
    if cell.fault:
        raise Misfit(f"{quoted(cell.text)} {cell.fault}")
    if not cell.text:  # Some card tools take a blank for one copy, and others for none.
        raise Misfit("is blank. Write the number of copies, or 0 to leave the card out.")
    bare = cell._replace(text=cell.text.strip(_TIMES))
    count = read_whole_number(bare if readings(bare) else cell, mark)
    if count < 0:
        raise Misfit(f"{quoted(cell.text)} is negative. Write the number of copies, or 0 for none.")
    return count


def _find_names(columns: list[Column], kind: str) -> Column | None:
    ranks = {
        column: rank
        for column in columns
        if (rank := name_rank(column.written, kind)) is not None and any(cell.text for cell in column.cells)
    }
    return min(ranks, key=ranks.__getitem__, default=None)


def _read_names(column: Column, rows: list[int], kind: str, findings: Findings) -> list[str]:
    names = []
    for ordinal, (row, cell) in enumerate(zip(rows, column.cells, strict=True), 1):
        if cell.fault:
            findings.problem(f"{quoted(cell.text)} {cell.fault}", row, column.heading)
        names.append(_as_name(cell) or f"{kind} {ordinal}")
        if not cell.text:
            findings.note(f"is blank, so the card is called {quoted(names[-1])}.", row, column.heading)
    return names


def _make_names(columns: list[Column], count: int, kind: str) -> list[str]:
    """From the first full column of words; if those mostly repeat, with the next value too: "Hearts 3"."""
    full = [column for column in columns if all(cell.text for cell in column.cells)]
    words = next((column for column in full if not any(map(readings, column.cells))), None)
    if words is None:
        return [f"{kind} {ordinal}" for ordinal in range(1, count + 1)]
    names = [cell.text for cell in words.cells]
    if 2 * len(set(names)) <= count:
        for column in full:
            seconds = [_as_name(cell) for cell in column.cells]
            # A fraction is spelt differently from one export to the next.
            if column is not words and not any(map(_FRACTION.search, seconds)):
                return [f"{name} {second}" for name, second in zip(names, seconds, strict=True)]
    return names


def _as_name(cell: Cell) -> str:
    """The card called 7 keeps its name when an export writes 7.0."""
    whole = _POINT_ZERO.fullmatch(cell.text)
    return whole[1] if whole else cell.text
