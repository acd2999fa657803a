"""A sheet read without a card class, with every value spelt one way however the file was saved."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from feltwork.formats.sheets.grid import Cell
from feltwork.formats.sheets.headings import heading_key
from feltwork.formats.sheets.layout import Column
from feltwork.formats.sheets.numbers import holds_lists, plain, read_number, readings
from feltwork.formats.sheets.problems import Misfit, quoted
from feltwork.formats.sheets.table import Table

# Serial numbers such as 007 and 12E3 only look like quantities.
_CODE = re.compile(r"0\d+|\d+[eE]\d+")


@dataclass(frozen=True)
class Design:
    """One row of a sheet: a card, and how many of it there are."""

    row: int
    name: str
    copies: int
    values: Mapping[str, str]  # By heading, for every column but those of the names and the copies.


@dataclass(frozen=True)
class Sheet:
    source: str
    columns: tuple[str, ...]
    name_column: str | None
    copies_column: str | None
    designs: tuple[Design, ...]
    notes: tuple[str, ...]  # What was skipped or looks doubtful, for the designer to check.

    @property
    def copies(self) -> int:
        return sum(design.copies for design in self.designs)

    def as_json(self) -> dict[str, object]:
        """The cards alone, free of row numbers and of the order and spelling of the headings."""
        uses = Counter(map(heading_key, self.columns))
        keys = {
            heading: heading_key(heading) if uses[heading_key(heading)] == 1 else heading.casefold()
            for heading in self.columns
        }
        cards = [
            {
                "name": design.name,
                "copies": design.copies,
                "values": dict(sorted((keys[heading], text) for heading, text in design.values.items())),
            }
            for design in self.designs
        ]
        return {"designs": len(self.designs), "copies": self.copies, "cards": cards}


def untyped_sheet(table: Table) -> Sheet:
    table.findings.raise_problems()
    values = {column.heading: _plain_values(column, table) for column in table.properties}
    designs = (
        Design(row, name, copies, MappingProxyType({heading: texts[at] for heading, texts in values.items()}))
        for at, (row, name, copies) in enumerate(zip(table.rows, table.names, table.copies, strict=True))
    )
    return Sheet(
        source=table.findings.source,
        columns=tuple(column.heading for column in table.columns),
        name_column=table.name_column.heading if table.name_column else None,
        copies_column=table.copies_column.heading if table.copies_column else None,
        designs=tuple(designs),
        notes=tuple(table.findings.notes),
    )


def _plain_values(column: Column, table: Table) -> list[str]:
    """Notes the first cell of the column that a typed field would refuse."""
    distinct = dict.fromkeys(column.cells)
    numbers = {cell for cell in distinct if readings(cell)}
    if holds_lists(distinct):
        numbers = {cell for cell in numbers if "," not in cell.text}
    mostly_numbers = 2 * sum(cell in numbers for cell in column.cells) > sum(
        bool(c.text) for c in column.cells
    )
    spellings: dict[Cell, str] = {}
    doubts: dict[Cell, str] = {}
    for cell in distinct:
        spellings[cell] = cell.text.lower() if cell.text.lower() in ("true", "false") else cell.text
        if cell.fault:
            doubts[cell] = f"{quoted(cell.text)} {cell.fault}"
        elif cell not in numbers:
            if cell.text and mostly_numbers:
                doubts[cell] = f"{quoted(cell.text)} is not a number, unlike most of the column."
        elif not _CODE.fullmatch(cell.text):
            try:
                spellings[cell] = plain(read_number(cell, column.mark))
            except Misfit as misfit:
                doubts[cell] = str(misfit)
    if doubts:
        cell, doubt = next(iter(doubts.items()))
        table.findings.note(doubt, table.rows[column.cells.index(cell)], column.heading)
    return [spellings[cell] for cell in column.cells]
