"""The boards of the govariants site, and how it numbers their points."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any

from feltwork import FeltworkError, RecordError, Shape

_NUMBERED_OTHERWISE = ("rhombitrihexagonal", "sierpinski", "sunflower")
"""The site's points cannot be matched with ours from these patterns' sizes alone."""


def read_board(board: dict[str, Any], place: str) -> tuple[str, Shape]:
    """A board as the text of the option `shape`, and that shape."""
    text = json.dumps({"type": "grid", **board} if "width" in board else board)
    try:
        shape = Shape.parse(text, None, "letters")
    except FeltworkError as error:
        raise RecordError(f"{place}: {error}") from error
    return f"grid:{shape.columns}x{shape.rows}" if shape.pattern == "grid" else text, shape


def our_numbers(shape: Shape) -> Sequence[int]:
    """Our number for each of the site's points."""
    if shape.pattern in _NUMBERED_OTHERWISE:
        raise RecordError(
            f"the site numbers the points of a {shape.pattern} board in its own way. "
            'Give the board as {"type": "custom", "coordinates": ..., "adjacencyList": ...}.'
        )
    return _cube(shape) if shape.pattern == "cube" else range(len(shape.points))


def _cube(shape: Shape) -> list[int]:
    """The site goes face by face, each row by row. We go by depth, then row, then column."""
    last = len({place[0] for place in shape.coordinates}) - 1
    squares = [(across, down) for down in range(last + 1) for across in range(last + 1)]
    faces = (
        [(0, down, across) for across, down in squares],
        [(across, down, last) for across, down in squares],
        [(last, down, last - across) for across, down in squares],
        [(last - across, down, 0) for across, down in squares],
        [(last - down, 0, across) for across, down in squares],
        [(down, last, across) for across, down in squares],
    )
    theirs = dict.fromkeys(place for face in faces for place in face)
    ours = {place: number for number, place in enumerate(sorted(theirs))}
    return [ours[place] for place in theirs]
