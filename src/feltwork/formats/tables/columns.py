"""Typed fields for a card class, guessed from a sheet's columns and from single cards' properties."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from feltwork.formats.sheets.fields import reader_for
from feltwork.formats.sheets.grid import Cell
from feltwork.formats.sheets.headings import heading_key
from feltwork.formats.sheets.problems import Misfit
from feltwork.formats.sheets.table import Table
from feltwork.formats.tables.fields import field_name
from feltwork.formats.tables.making import as_cell
from feltwork.formats.tables.things import CardThing
from feltwork.model import Card
from feltwork.model.fields import instance_fields

_LONGEST_NAME = 40
_Values = list[tuple[Cell, str | None]]
"""Cells, each with its decimal mark."""


class CardField(NamedTuple):
    name: str
    kind: type
    is_optional: bool

    def __str__(self) -> str:
        default = " = " + repr(self.kind()).replace("'", '"') if self.is_optional else ""
        return f"{self.name}: {self.kind.__name__}{default}"


def card_fields(sheet: Table | None, cards: list[CardThing]) -> list[CardField]:
    """A column that no field could be named after, or read, is left to the cards' `extras`."""
    rows = [index for index, copies in enumerate(sheet.copies) if copies] if sheet else []
    columns = sheet.columns if sheet else []
    uses = Counter(heading_key(column.written) for column in columns)
    barred = {*map(heading_key, instance_fields(Card)), *(key for key in uses if uses[key] > 1)}
    headings: dict[str, str] = {}
    values: dict[str, _Values] = {}
    for column in columns:
        key = heading_key(column.written)
        if sheet and column in (sheet.name_column, sheet.copies_column):
            barred.add(key)
        headings[key] = column.written
        values[key] = [(column.cells[row], column.mark) for row in rows if column.cells[row].text]
    for card in cards:
        for written, value in card.properties.items():
            headings.setdefault(heading_key(written), written)
            values.setdefault(heading_key(written), []).append((as_cell(value), "."))
        keys = Counter(map(heading_key, card.properties))
        barred |= {key for key in keys if keys[key] > 1}
    fields = []
    for key, heading in headings.items():
        name = _name_for(heading)
        if name and key not in barred and not any(cell.fault for cell, _ in values[key]):
            is_optional = len(values[key]) < len(rows) + len(cards)
            fields.append(CardField(name, _type_of(values[key]), is_optional))
    return fields


def _name_for(heading: str) -> str | None:
    """
    >>> [_name_for(heading) for heading in ("Victory Points", "Coût", "Class", "2nd")]
    ['victory_points', 'cout', 'class_', None]
    """
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", heading[:200]).casefold())
    letters = (each if f"a{each}".isidentifier() else " " for each in unicodedata.normalize("NFKC", bare))
    name = field_name("_".join("".join(letters).replace("_", " ").split()), Card)
    is_usable = name.isidentifier() and len(name) <= _LONGEST_NAME
    is_stable = name == unicodedata.normalize("NFKC", name) and heading_key(name) == heading_key(heading)
    return name if is_usable and is_stable else None


def _type_of(values: _Values) -> type:
    for kind in (int, float, bool) if values else ():
        read = reader_for(kind)
        try:
            for cell, mark in values:
                read(cell, mark)
        except Misfit:
            continue
        return kind
    return str
