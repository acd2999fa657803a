"""What differs between the editions."""

from __future__ import annotations

from typing import Literal, NamedTuple

from feltwork import FeltworkError, Point
from feltwork.games._spelling import suggestion

EditionName = Literal["classic", "duo", "two-player", "three-player"]

SHARED = -1
"""In place of a seat: everyone takes turns to play this colour, and it scores for nobody."""


class Edition(NamedTuple):
    name: EditionName
    title: str
    """Its name in a .blksgf file."""
    size: int
    colours: tuple[str, ...]
    """In the order of play."""
    starts: tuple[Point, ...]
    """The square that each colour's first piece covers."""
    seats: tuple[int, ...]
    """Who plays each colour."""


_COLOURS = ("blue", "yellow", "red", "green")
_CORNERS = (Point(0, 19), Point(19, 19), Point(19, 0), Point(0, 0))

EDITIONS = (
    Edition("classic", "Blokus", 20, _COLOURS, _CORNERS, (0, 1, 2, 3)),
    Edition("duo", "Blokus Duo", 14, ("purple", "orange"), (Point(4, 9), Point(9, 4)), (0, 1)),
    Edition("two-player", "Blokus Two-Player", 20, _COLOURS, _CORNERS, (0, 1, 0, 1)),
    Edition("three-player", "Blokus Three-Player", 20, _COLOURS, _CORNERS, (0, 1, 2, SHARED)),
)


def edition_named(name: str) -> Edition:
    for edition in EDITIONS:
        if edition.name == name:
            return edition
    names = [edition.name for edition in EDITIONS]
    raise FeltworkError(
        f"Blokus has no edition {name!r}.{suggestion(name, names)} Its editions are: {', '.join(names)}."
    )
