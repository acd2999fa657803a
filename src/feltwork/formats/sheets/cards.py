"""A sheet's rows as objects of card classes, whose typed fields name the columns."""

from __future__ import annotations

import os
import sys
import warnings
from collections.abc import Callable, Mapping
from pathlib import Path
from types import MappingProxyType, UnionType
from typing import NamedTuple, TypeVar, Union, get_args, get_origin, overload

from feltwork.errors import suggestion
from feltwork.formats.sheets.fields import Unsupported, blank_value, reader_for
from feltwork.formats.sheets.files import locate
from feltwork.formats.sheets.grid import Cell
from feltwork.formats.sheets.headings import heading_key
from feltwork.formats.sheets.kinds import USUAL_HEADINGS, card_classes, rows_by_class
from feltwork.formats.sheets.layout import Column
from feltwork.formats.sheets.problems import Misfit, listed, quoted
from feltwork.formats.sheets.table import Expected, Table
from feltwork.formats.sheets.varying import table_for_setup
from feltwork.model import Card, Entity
from feltwork.model.entity import declared_fields

C = TypeVar("C", bound=Card)

_NOT_COLUMNS = ("name", "extras", "components")
_MISSPELLING = 0.82  # Two letters swapped in a word of six are this alike; "wood" and "food" are not.


class _Design(NamedTuple):
    card_class: type[Card]
    values: dict[str, object]
    extras: Mapping[str, str]


@overload
def read_cards(path: str | os.PathLike[str], *, worksheet: str | None = None) -> list[Card]: ...
@overload
def read_cards(
    path: str | os.PathLike[str], card_class: type[C], *, worksheet: str | None = None
) -> list[C]: ...
@overload
def read_cards(
    path: str | os.PathLike[str],
    card_class: Mapping[str, type[C]],
    *,
    by: str | None = None,
    worksheet: str | None = None,
) -> list[C]: ...
def read_cards(
    path: str | os.PathLike[str],
    card_class: type[Card] | Mapping[str, type[Card]] = Card,
    *,
    by: str | None = None,
    worksheet: str | None = None,
) -> list[C] | list[Card]:
    """Reads a CSV, TSV, XLSX or ODS file into cards: one object for each copy, in the sheet's order.

        class Trick(Card):
            difficulty: int
            points: int = 0

        deck = Deck(read_cards("tricks.csv", Trick))

    Given a dict of classes, the column `by` (by default Kind, Type or Class) picks one for each row:

        read_cards("market.csv", {"attack": Attack, "gold": Gold}, by="Kind")

    A relative path is looked for beside the calling Python file, then in the working directory. Columns that
    the class does not declare are kept as text in each card's `extras`. Raises an error with the row and
    column of each value that does not fit.
    """
    classes = card_classes(card_class, by)
    expected = _expected(classes)
    if isinstance(card_class, Mapping):
        headings = USUAL_HEADINGS if by is None else {heading_key(by)}
        required = expected.required if by is None else expected.required | headings
        expected = Expected(expected.kind, expected.fields | headings, required)
    table = table_for_setup(locate(path, sys._getframe(1)), worksheet, expected)
    if isinstance(card_class, Mapping):
        rows = rows_by_class(table, card_class, by)
    else:
        # A design with no copies is often an unfinished idea, and is not in the game.
        rows = {card_class: [index for index, copies in enumerate(table.copies) if copies]}
    return _cards(table, rows, expected)


def read_some_cards(
    path: Path, card_class: type[Card], sheet: str | None, pick: Callable[[Table], list[int]]
) -> list[Card]:
    """As `read_cards`, for the designs whose indices `pick` gives. Other rows need not fit the class."""
    expected = _expected([card_class])
    table = table_for_setup(path, sheet, expected)
    return _cards(table, {card_class: pick(table)}, expected)


def _cards(table: Table, rows: Mapping[type[Card], list[int]], expected: Expected) -> list[Card]:
    designs: dict[int, _Design] = {}
    for each, indices in rows.items():
        designs |= _read_designs(each, indices, table, expected)
    table.findings.raise_problems()

    cards = []
    for index in sorted(designs):
        each, values, extras = designs[index]
        for _ in range(table.copies[index]):
            own = {name: list(value) if isinstance(value, list) else value for name, value in values.items()}
            cards.append(each(table.names[index], extras=extras, **own))
    return cards


def _fields(card_class: type[Card]) -> dict[str, object]:
    return {name: kind for name, kind in declared_fields(card_class).items() if name not in _NOT_COLUMNS}


def _required(card_class: type[Card]) -> set[str]:
    made_afresh = dict(card_class._made)  # Lists and the like, whose defaults are not class attributes.
    return {
        name
        for name, kind in _fields(card_class).items()
        if not hasattr(card_class, name) and name not in made_afresh and not _is_entity(kind)
    }


def _is_entity(kind: object) -> bool:
    """No cell can hold one, so such a field, like a card's owner, is for set-up to fill."""
    if get_origin(kind) in (Union, UnionType):
        return any(map(_is_entity, get_args(kind)))
    cls = get_origin(kind) or kind
    return isinstance(cls, type) and issubclass(cls, Entity)


def _expected(classes: list[type[Card]]) -> Expected:
    shared_base = next(
        base
        for base in classes[0].__mro__
        if all(base in each.__mro__ for each in classes) and issubclass(base, Card)
    )
    return Expected(
        shared_base.__name__,
        frozenset(heading_key(name) for each in classes for name in _fields(each)),
        frozenset(map(heading_key, set.intersection(*map(_required, classes)))),
    )


def _read_designs(
    card_class: type[Card], indices: list[int], table: Table, expected: Expected
) -> dict[int, _Design]:
    """Some of the designs, by index, as one class reads them."""
    fields, required = _fields(card_class), _required(card_class)
    matched = {name: column for name in fields if (column := _column_for(name, table))}
    unknown = [column for column in table.properties if column not in matched.values()]
    # Another class's column is no misspelling.
    unclaimed = [column for column in unknown if heading_key(column.written) not in expected.fields]
    for name in fields:
        if name not in matched:
            _report_missing(name, name in required, unclaimed, table, card_class.__name__)
    designs = {}
    for index in indices:
        extras = MappingProxyType({column.heading: column.cells[index].text for column in unknown})
        designs[index] = _Design(card_class, {}, extras)
    for name, column in matched.items():
        filled = [index for index in indices if column.cells[index].text or name in required]
        for index, value in _read_column(column, name, fields[name], filled, table).items():
            designs[index].values[name] = value
    return designs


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
                stacklevel=5,
            )


def _read_column(
    column: Column, field: str, annotation: object, indices: list[int], table: Table
) -> dict[int, object]:
    """The field's value for each of these designs, by index."""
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
    for index in indices:
        try:
            values[index] = read(column.cells[index])
        except Misfit as misfit:
            table.findings.problem(str(misfit), table.rows[index], column.heading)
    return values
