"""Where a game's cards come from: the table file's zones, and the sheets that its rules read."""

from __future__ import annotations

from collections import deque
from functools import lru_cache
from pathlib import Path
from typing import Any

from feltwork.engine.configuration import Configuration
from feltwork.engine.loading import find_rules
from feltwork.engine.variations import Reading
from feltwork.formats.sheets.files import read_bytes
from feltwork.formats.sheets.revising import OpenSheet
from feltwork.formats.sheets.table import Expected
from feltwork.formats.sheets.varying import expected_by
from feltwork.formats.tables import CardThing, TableFile, ZoneThing, parse_table_file
from feltwork.server.refusals import Refusal

table_in = lru_cache(maxsize=2)(parse_table_file)

_UNTYPED = Expected()
_recent: deque[tuple[str, OpenSheet]] = deque(maxlen=6)


def open_sheet(data: bytes, name: str, worksheet: str, expected: Expected = _UNTYPED) -> OpenSheet:
    for asked, sheet in list(_recent):
        if (asked, sheet.name, sheet.expected, sheet.data) == (worksheet, name, expected, data):
            return sheet
    return remembered(OpenSheet(data, name, worksheet, expected), worksheet)


def remembered(sheet: OpenSheet, worksheet: str) -> OpenSheet:
    """An edit is mostly made to what the last one gave, which need not then be read again."""
    _recent.appendleft((worksheet, sheet))
    return sheet


def decks(content: bytes) -> list[dict[str, Any]]:
    """Whatever has cards that a face can be given to."""
    table = table_in(content)
    return [
        {
            "deck": key,
            "title": thing.name or key.replace("_", " ").capitalize(),
            "sheet": getattr(thing, "sheet", ""),
            "face": getattr(thing, "face", ""),
            "worksheet": getattr(thing, "worksheet", ""),
        }
        for key, thing in table.things.items()
        if getattr(thing, "sheet", "") or single_cards(table, key)
    ]


def single_cards(table: TableFile, key: str) -> list[str]:
    """The keys of the cards that wear a thing's face: those in a zone with none of their own, or a card's."""
    thing = table.things[key]
    if isinstance(thing, CardThing):
        return [key] if thing.face or not isinstance(table.things.get(thing.parent), ZoneThing) else []
    inside = ((each, table.things[each]) for each in table.children(key) if isinstance(thing, ZoneThing))
    return [each for each, card in inside if isinstance(card, CardThing) and not card.face]


def read_by_rules(rules: str, root: Path) -> list[dict[str, Any]]:
    """A sheet that lies outside the folder goes by its file's name alone."""
    found = []
    for reading in Configuration(find_rules(rules)).readings:
        path = reading.path.resolve()
        is_outside = not path.is_relative_to(root)
        sheet = path.name if is_outside else path.relative_to(root).as_posix()
        worksheet = reading.tab or _sheet_of(reading).worksheet
        found.append({"sheet": sheet, "worksheet": worksheet, "outside": is_outside})
    return found


def outside_sheet(rules: str, name: str) -> tuple[Path, bytes, Expected]:
    """Only the rules can name a file outside the folder: a request picks among those that they read."""
    for reading in Configuration(find_rules(rules)).readings:
        if reading.path.name == name:
            return reading.path.parent, read_bytes(reading.path), expected_by(reading)
    raise Refusal("missing", f"The rules read no sheet {name[:200]!r}.")


def _sheet_of(reading: Reading) -> OpenSheet:
    return open_sheet(read_bytes(reading.path), reading.path.name, "", expected_by(reading))
