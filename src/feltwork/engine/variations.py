"""Changes to the card sheets that a game's set-up reads, as plain data that another machine can be sent."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from feltwork.errors import FeltworkError


class Substitute(NamedTuple):
    """A file that is read in place of a sheet."""

    sheet: str
    """The end of the path that the rules read, such as "cards.csv"."""
    path: str
    """Where it came from, for messages and commands. It is not opened again."""
    data: bytes


class Override(NamedTuple):
    """A new value for one column of every row with a card's name."""

    sheet: str
    card: str
    column: str
    value: str
    tab: str | None = None
    """The workbook's sheet, if the rules name one."""


@dataclass(frozen=True)
class Variation:
    substitutes: tuple[Substitute, ...] = ()
    overrides: tuple[Override, ...] = ()
    """They apply to a substitute too."""

    def __bool__(self) -> bool:
        return bool(self.substitutes or self.overrides)


class Reading(NamedTuple):
    """One call of `read_cards`: enough to read the same table again."""

    path: Path
    tab: str | None
    kind: str
    fields: frozenset[str]
    required: frozenset[str]

    def is_of(self, sheet: str) -> bool:
        return f"/{self.path.as_posix()}".endswith(f"/{sheet}")


@dataclass
class Desk:
    """What one set-up is to read differently, and what it has read."""

    variation: Variation
    readings: list[Reading] = field(default_factory=list)
    layouts: list[object] = field(default_factory=list)
    """What `read_table` made of each table file."""


open_desk: ContextVar[Desk | None] = ContextVar("open_desk", default=None)


@contextmanager
def varied(variation: Variation) -> Iterator[list[Reading]]:
    """Vary the sheets that this thread reads, and list them. Raises if a change met no sheet."""
    desk = Desk(variation)
    token = open_desk.set(desk)
    try:
        yield desk.readings
    finally:
        open_desk.reset(token)
    for sheet in [each.sheet for each in variation.substitutes] + [e.sheet for e in variation.overrides]:
        if not any(reading.is_of(sheet) for reading in desk.readings):
            raise FeltworkError(
                f"The sheet {sheet!r} cannot be varied, since `setup` did not read it. "
                "Call read_cards in `setup`, each time that it runs."
            )
