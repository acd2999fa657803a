"""Sorting the rows of one sheet among several card classes, by the column that gives each row's kind."""

from __future__ import annotations

from collections.abc import Mapping

from feltwork.errors import suggestion
from feltwork.formats.sheets.fields import choice_reader
from feltwork.formats.sheets.headings import heading_key
from feltwork.formats.sheets.layout import Column
from feltwork.formats.sheets.problems import Misfit, SheetError, listed, quoted
from feltwork.formats.sheets.table import Table
from feltwork.model import Card

USUAL_HEADINGS = frozenset({"kind", "type", "class", "cardkind", "cardtype", "cardclass"})
_EXAMPLE = 'read_cards(path, {"attack": Attack, "gold": Gold}, by="Kind")'


def card_classes(given: object, by: object) -> list[type[Card]]:
    """The classes that `read_cards` was given. Raises if its arguments make no sense."""
    if not isinstance(given, Mapping):
        if not (isinstance(given, type) and issubclass(given, Card)):
            hint = (
                "To name a sheet, write worksheet=..."
                if isinstance(given, str)
                else f"For several classes, write {_EXAMPLE}."
            )
            raise SheetError(f"read_cards needs a subclass of Card, not {given!r}. {hint}")
        if by is not None:
            raise SheetError(f"by= picks among several classes, but one was given. Write {_EXAMPLE}.")
        return [given]
    if not given:
        raise SheetError(f"read_cards was given an empty dict of classes. Write {_EXAMPLE}.")
    if not isinstance(by, str | None):
        raise SheetError(f"by= takes a column's heading, not {by!r}. Write {_EXAMPLE}.")
    for kind, card_class in given.items():
        if not (isinstance(kind, str) and isinstance(card_class, type) and issubclass(card_class, Card)):
            raise SheetError(
                f"read_cards needs text and a subclass of Card for each kind, not {kind!r}: {card_class!r}. "
                f"Write {_EXAMPLE}."
            )
    return list(dict.fromkeys(given.values()))


def rows_by_class(
    table: Table, classes: Mapping[str, type[Card]], by: str | None
) -> dict[type[Card], list[int]]:
    """The indices of each class's designs. Those with no copies, or of no known kind, are left out."""
    column = _kind_column(table, by)
    read = choice_reader([(kind.strip(), kind) for kind in classes])
    rows: dict[type[Card], list[int]] = {}
    for index, cell in enumerate(column.cells):
        if table.copies[index] == 0:
            continue
        try:
            if cell.fault:
                raise Misfit(f"{quoted(cell.text)} {cell.fault}")
            if not cell.text and "" not in classes:
                raise Misfit(f"is blank. Write one of {listed(list(classes))}.")
            rows.setdefault(classes[str(read(cell, column.mark))], []).append(index)
        except Misfit as misfit:
            table.findings.problem(str(misfit), table.rows[index], column.heading)
    return rows


def _kind_column(table: Table, by: str | None) -> Column:
    keys = USUAL_HEADINGS if by is None else {heading_key(by)}
    alike = [column for column in table.columns if heading_key(column.written) in keys]
    found = [column for column in alike if column.written == by] or alike
    if len(found) == 1:
        return found[0]
    headings = [column.heading for column in found or table.columns]
    if found:
        advice = "Name one with by=..." if by is None else "Rename one."
        problem = f"any of {listed(headings)} could give a card's kind. {advice}"
    elif by is None:
        problem = (
            "no column is called Kind, Type or Class. Name the one that gives a card's kind with by=... "
            f"The columns are {listed(headings)}."
        )
    else:
        hint = suggestion(by, headings) or f" The columns are {listed(headings)}."
        problem = f"there is no column {quoted(by)} to give a card's kind.{hint}"
    raise SheetError(f"{table.findings.source}, row {table.header_row}: {problem}")
