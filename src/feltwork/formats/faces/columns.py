"""A card as a face sees it, which is text by column, and the templates that quote it."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import PurePath
from typing import Any

from feltwork.formats.sheets import Sheet
from feltwork.formats.sheets.headings import heading_key

LONGEST_TEXT = 10_000
_SLOT = re.compile(r"\{\{|\}\}|\{([^{}]+)\}")
key_of = lru_cache(maxsize=4096)(heading_key)


@dataclass(frozen=True)
class CardText:
    """One design. `sheet` and `row` say where it came from, for problems."""

    name: str
    columns: Mapping[str, str] = field(default_factory=dict)
    sheet: str = ""
    row: int | None = None

    def get(self, column: str) -> str | None:
        """A column's text, whatever the case and punctuation of its heading. There is always a Name."""
        exact = self.columns.get(column)
        return self._by_key.get(key_of(column)) if exact is None else exact

    @cached_property
    def _by_key(self) -> dict[str, str]:
        return {"name": self.name} | {key_of(name): text for name, text in reversed([*self.columns.items()])}


def cards_of_sheet(sheet: Sheet) -> list[CardText]:
    """One for each of `sheet.designs`, with every column, those of names and copies too."""
    cards = []
    for design in sheet.designs:
        columns = {sheet.name_column: design.name} if sheet.name_column else {}
        columns |= {sheet.copies_column: str(design.copies)} if sheet.copies_column else {}
        cards.append(
            CardText(design.name, columns | dict(design.values), PurePath(sheet.source).name, design.row)
        )
    return cards


def fill(template: str, column: Callable[[str], str]) -> str:
    """Replace each `{Column}`, once: what a cell holds is never a template. `{{` and `}}` are braces."""
    room = LONGEST_TEXT

    def replace(slot: re.Match[str]) -> str:
        nonlocal room
        text = slot[0][0] if slot[1] is None else column(slot[1].strip())[:room]
        room = max(0, room - len(text))
        return text

    return _SLOT.sub(replace, template)


def literal(text: str) -> str:
    """The template that gives this text."""
    return text.replace("{", "{{").replace("}", "}}")


def columns_read(face: Mapping[str, Any]) -> set[str]:
    """The keys of the columns that a face, as data, quotes or depends on."""
    elements = face.get("elements")
    parts = (
        [face, *(each for each in elements if isinstance(each, Mapping))]
        if isinstance(elements, list)
        else [face]
    )
    texts = [value for part in parts for value in part.values() if isinstance(value, str)]
    names = [name for text in texts for name in _SLOT.findall(text)] + [part.get("when") for part in parts]
    return {key_of(name) for name in names if name and isinstance(name, str)}
