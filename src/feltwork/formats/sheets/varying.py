"""Reading a sheet as a variation has it: from another file, or with some cells changed."""

from __future__ import annotations

import dataclasses
import os
import re
from collections.abc import Sequence
from pathlib import Path

from feltwork.engine.variations import Override, Reading, Substitute, Variation, open_desk
from feltwork.errors import suggestion
from feltwork.formats.sheets.files import is_workbook, locate, parse_table, read_bytes
from feltwork.formats.sheets.grid import Cell, text_cell
from feltwork.formats.sheets.headings import copies_rank, heading_key
from feltwork.formats.sheets.layout import Column
from feltwork.formats.sheets.problems import SheetError, listed, quoted
from feltwork.formats.sheets.table import Expected, Table, read_copies

COPIES = "Copies"
_NUMBER = re.compile(r"-?\d+(\.\d+)?([eE][-+]?\d+)?")
_NO_READING = "`setup` reads no card sheet. To vary one, call read_cards in `setup`, not on import."


def table_for_setup(path: Path, tab: str | None, expected: Expected) -> Table:
    """The table that `read_cards` is to see."""
    reading, desk = Reading(path, tab, expected.kind, expected.fields, expected.required), open_desk.get()
    if desk is not None and reading not in desk.readings:
        desk.readings.append(reading)
    return varied_table(reading, desk.variation if desk else Variation())


def source_of(reading: Reading, variation: Variation) -> tuple[Path, bytes, str | None]:
    """The path, the content and the workbook's sheet that a reading comes to."""
    for substitute in variation.substitutes:
        if reading.is_of(substitute.sheet):
            tab = reading.tab if is_workbook(substitute.data) else None
            return Path(substitute.path), substitute.data, tab
    return reading.path, read_bytes(reading.path), reading.tab


def expected_by(reading: Reading) -> Expected:
    return Expected(reading.kind, reading.fields, reading.required)


def varied_table(reading: Reading, variation: Variation) -> Table:
    table = parse_table(*source_of(reading, variation), expected_by(reading))
    overrides = [e for e in variation.overrides if reading.is_of(e.sheet) and e.tab == reading.tab]
    return overridden(table, overrides) if overrides else table


def overridden(table: Table, overrides: Sequence[Override]) -> Table:
    """A table with some cells changed. The given one is left alone."""
    copied = {column: dataclasses.replace(column, cells=list(column.cells)) for column in table.columns}
    for column, copy in copied.items():
        # The cell that proved the decimal mark may be one of those that change.
        copy.mark = column.mark
    columns = list(copied.values())
    copies = copied[table.copies_column] if table.copies_column else None
    for override in overrides:
        found = find_column(table, override.column)
        if found is None and copies is None:
            copies = Column(COPIES, COPIES, [Cell("1")] * len(table.rows))
            columns.append(copies)
        changed = copied[found] if found else copies
        assert changed is not None
        is_number = bool(_NUMBER.fullmatch(override.value))
        for index in find_rows(table, override.card):
            changed.cells[index] = Cell(override.value, True) if is_number else text_cell(override.value)
    return dataclasses.replace(
        table,
        columns=columns,
        name_column=copied[table.name_column] if table.name_column else None,
        copies_column=copies,
        copies=read_copies(copies, table.rows, table.findings),
    )


def find_rows(table: Table, card: str) -> list[int]:
    """The indices of the designs with a name. Its case counts only where it tells two apart."""
    rows = [index for index, name in enumerate(table.names) if name == card]
    rows = rows or [index for index, name in enumerate(table.names) if name.casefold() == card.casefold()]
    if not rows:
        hint = suggestion(card, table.names) or f" The cards are {listed(table.names)}."
        raise SheetError(f"{table.findings.source}: there is no card {quoted(card)}.{hint}")
    return rows


def find_column(table: Table, heading: str) -> Column | None:
    """The column with a heading. None stands for the copies of a sheet that has no column for them."""
    alike = [column for column in table.columns if column.heading == heading]
    alike = alike or [each for each in table.columns if heading_key(each.heading) == heading_key(heading)]
    if not alike and copies_rank(heading) is not None:
        return table.copies_column
    if not alike:
        headings = [column.heading for column in table.columns]
        hint = suggestion(heading, headings) or f" The columns are {listed(headings)}."
        raise SheetError(f"{table.findings.source}: there is no column {quoted(heading)}.{hint}")
    if alike[0] is table.name_column:
        raise SheetError(f"{table.findings.source}: {quoted(heading)} names the cards, so it cannot vary.")
    return alike[0]


def sheet_name(reading: Reading, readings: Sequence[Reading]) -> str:
    """The shortest end of a sheet's path that no other sheet of the game shares."""
    parts = reading.path.parts
    ends = ("/".join(parts[-length:]) for length in range(1, len(parts)))
    others = [other for other in readings if other.path != reading.path]
    return next((end for end in ends if not any(e.is_of(end) for e in others)), reading.path.as_posix())


def require_readings(readings: Sequence[Reading]) -> None:
    if not readings:
        raise SheetError(f"The game's {_NO_READING}")


def substitute_for(given: str | os.PathLike[str], readings: Sequence[Reading]) -> Substitute:
    """From "new.csv", or from "old.csv=new.csv" where it is not plain which sheet is replaced."""
    require_readings(readings)
    names = list(dict.fromkeys(sheet_name(reading, readings) for reading in readings))
    path = os.fspath(given)
    old, equals, new = path.partition("=")
    if equals and not os.path.exists(path):
        if old not in names:
            raise SheetError(f"The game reads no sheet {quoted(old)}. It reads {listed(names)}.")
        names, path = [old], new
    elif Path(path).name in names:
        names = [Path(path).name]
    elif len(names) > 1:
        raise SheetError(
            f"The game reads the sheets {listed(names)}. Say which one is replaced, as in {names[0]}={path}."
        )
    data = read_bytes(locate(os.path.expanduser(path), None))
    tabs = {reading.tab for reading in readings if reading.is_of(names[0])}
    if len(tabs) > 1 and not is_workbook(data):
        raise SheetError(f"The game reads several sheets of {names[0]}, so {path} must be a workbook too.")
    return Substitute(names[0], path, data)
