"""The cards that a zone takes from its sheet."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from feltwork.errors import suggestion
from feltwork.formats.sheets import Design, Sheet, SheetError
from feltwork.formats.sheets.cards import read_some_cards
from feltwork.formats.sheets.headings import heading_key
from feltwork.formats.sheets.problems import listed, quoted
from feltwork.formats.sheets.sheet import untyped_sheet
from feltwork.formats.sheets.table import Table
from feltwork.formats.tables.things import ZoneThing
from feltwork.model import Card


def designs_in(zone: ZoneThing, sheet: Sheet) -> list[Design]:
    """The rows of a zone's sheet that pass its filter."""
    designs = list(sheet.designs)
    for written, values in zone.filter.items():
        alike = [column for column in sheet.columns if heading_key(column) == heading_key(written)]
        if not alike:
            hint = suggestion(written[:80], sheet.columns) or f" The columns are {listed([*sheet.columns])}."
            raise SheetError(f"{sheet.source}: there is no column {quoted(written)} to filter by.{hint}")
        column = written if written in alike else alike[0]
        wanted = set(map(_folded, values if isinstance(values, tuple) else [values]))
        designs = [design for design in designs if _folded(_cell(design, column, sheet)) in wanted]
    return designs


def _cell(design: Design, column: str, sheet: Sheet) -> object:
    return design.name if column == sheet.name_column else design.values.get(column, design.copies)


def _folded(value: object) -> str:
    whole = isinstance(value, float) and value.is_integer()
    return str(value).removesuffix(".0" * whole).strip().casefold()


def cards_in(
    zone: ZoneThing, folder: Path, card_class: type[Card], count: Callable[[int], None]
) -> list[Card]:
    """`count` is told how many there will be before any is made, and may refuse."""

    def pick(table: Table) -> list[int]:
        rows = {each.row for each in designs_in(zone, untyped_sheet(table))} if zone.filter else {*table.rows}
        indices = [index for index, row in enumerate(table.rows) if row in rows and table.copies[index]]
        count(sum(table.copies[index] for index in indices))
        return indices

    cards = read_some_cards(folder / zone.sheet, card_class, zone.worksheet or None, pick)
    for card in cards if zone.back else ():
        card.back = card.back or zone.back
    return cards
