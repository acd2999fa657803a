"""A sheet's rows as objects of a card class, whose typed fields name the columns."""

from __future__ import annotations

import os
import sys
import warnings
from types import MappingProxyType
from typing import TypeVar, overload

from feltwork.errors import suggestion
from feltwork.formats.sheets.fields import Unsupported, blank_value, reader_for
from feltwork.formats.sheets.files import load_table, locate
from feltwork.formats.sheets.grid import Cell
from feltwork.formats.sheets.headings import heading_key
from feltwork.formats.sheets.layout import Column
from feltwork.formats.sheets.problems import Misfit, SheetError, listed, quoted
from feltwork.formats.sheets.table import Expected, Table
from feltwork.model import Card
from feltwork.model.entity import declared_fields

C = TypeVar("C", bound=Card)

_NOT_COLUMNS = ("name", "extras", "components")
_MISSPELLING = 0.82  # Two letters swapped in a word of six are this alike; "wood" and "food" are not.


@overload
def read_cards(path: str | os.PathLike[str], *, sheet: str | None = None) -> list[Card]: ...
@overload
def read_cards(path: str | os.PathLike[str], card_class: type[C], *, sheet: str | None = None) -> list[C]: ...
def read_cards(
    path: str | os.PathLike[str], card_class: type[Card] = Card, *, sheet: str | None = None
) -> list[C] | list[Card]:
    """Reads a CSV, TSV, XLSX or ODS file into cards: one object for each copy, in the sheet's order.

        class Trick(Card):
            difficulty: int
            points: int = 0

        deck = Deck(read_cards("tricks.csv", Trick))

    A relative path is looked for beside the calling Python file, then in the working directory. Columns that
    the class does not declare are kept as text in each card's `extras`. Raises `SheetError`, with the row and
    column of each value that does not fit.
    """
    if not (isinstance(card_class, type) and issubclass(card_class, Card)):
        raise SheetError(
            f"read_cards needs a subclass of Card, not {card_class!r}. To name a sheet, write sheet=..."
        )
    fields = {name: kind for name, kind in declared_fields(card_class).items() if name not in _NOT_COLUMNS}
    made_afresh = dict(card_class._made)  # Lists and the like, whose defaults are not class attributes.
    required = [name for name in fields if not hasattr(card_class, name) and name not in made_afresh]
    expected = Expected(
        card_class.__name__, frozenset(map(heading_key, fields)), frozenset(map(heading_key, required))
    )
    table = load_table(locate(path, sys._getframe(1)), sheet, expected)

    matched = {name: column for name in fields if (column := _column_for(name, table))}
    unknown = [column for column in table.properties if column not in matched.values()]
    for name in fields:
        if name not in matched:
            _report_missing(name, name in required, unknown, table, expected.kind)
    designs: list[dict[str, object]] = [{} for _ in table.rows]
    for name, column in matched.items():
        for index, value in _read_column(column, name, fields[name], name in required, table).items():
            designs[index][name] = value
    table.findings.raise_problems()

    cards = []
    for index, values in enumerate(designs):
        extras = MappingProxyType({column.heading: column.cells[index].text for column in unknown})
        for _ in range(table.copies[index]):
            own = {name: list(value) if isinstance(value, list) else value for name, value in values.items()}
            cards.append(card_class(table.names[index], extras=extras, **own))
    return cards


def _column_for(field: str, table: Table) -> Column | None:
    key = heading_key(field)
    alike = [column for column in table.columns if column.written and heading_key(column.written) == key]
    # "VP" is the field vp even beside "VP+".
    closest = [column for column in alike if column.written.casefold().replace(" ", "_") == field.casefold()]
    rivals = closest or alike
    if len(rivals) > 1:
        headings = listed([column.written for column in rivals])
        table.findings.problem(f"{headings} all match the field {field!r}. Keep one.", table.header_row)
    return rivals[0] if rivals else None


def _report_missing(field: str, required: bool, unknown: list[Column], table: Table, kind: str) -> None:
    headings = [column.heading for column in unknown]
    if required:
        hint = (
            suggestion(field, headings) or f" The columns are {listed([c.heading for c in table.columns])}."
        )
        table.findings.problem(f"there is no column {field!r}, which {kind} needs.{hint}", table.header_row)
    elif headings:
        import difflib

        # A default would otherwise hide a misspelt heading. It may be another word, so this only warns.
        by_key = {heading_key(heading): heading for heading in headings}
        for near in difflib.get_close_matches(heading_key(field), by_key, n=1, cutoff=_MISSPELLING):
            warnings.warn(
                f"{table.findings.source}: there is no column {field!r}, so every {kind} has the default. "
                f"Is {quoted(by_key[near])} a misspelling of it?",
                stacklevel=3,
            )


def _read_column(
    column: Column, field: str, annotation: object, required: bool, table: Table
) -> dict[int, object]:
    """The field's value for each design, by index. Those that take the default are left out."""
    try:
        reader = reader_for(annotation)
    except Unsupported:
        table.findings.problem(
            f"a cell cannot hold the type of the field {field!r}. Use int, float, bool, str, an Enum, "
            "a Literal, or a tuple or list of one of these.",
            heading=column.heading,
        )
        return {}

    def read(cell: Cell) -> object:
        if cell.fault:
            raise Misfit(f"{quoted(cell.text)} {cell.fault}")
        return reader(cell, column.mark) if cell.text else blank_value(annotation)

    values = {}
    for index, cell in enumerate(column.cells):
        # A design with no copies is often an unfinished idea, and is not in the game.
        if (cell.text or required) and table.copies[index] != 0:
            try:
                values[index] = read(cell)
            except Misfit as misfit:
                table.findings.problem(str(misfit), table.rows[index], column.heading)
    return values
