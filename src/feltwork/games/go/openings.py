"""Stones that nobody plays: a handicap, and those that a record sets by hand."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from feltwork import FeltworkError, Shape

_SMALLEST_WITH_STARS = 7
_SMALLEST_WITH_FOURTH_LINE = 12


class Edit(NamedTuple):
    """A change by hand once so many moves have been made. Points are named as moves are.

    It captures nothing, and one that follows two passes keeps the game going.
    """

    move: int = 0
    black: tuple[str, ...] = ()
    white: tuple[str, ...] = ()
    empty: tuple[str, ...] = ()
    to_play: int | None = None
    """The index of the player who moves next, if not the one whose turn it is."""


class Change(NamedTuple):
    """An edit, with each point as a number and what it is to hold."""

    move: int
    cells: tuple[tuple[int, int], ...]
    to_play: int
    """Or -1."""


def changes(edits: Sequence[Edit], shape: Shape, players: int) -> tuple[Change, ...]:
    """Edits, checked and in the order of their moves."""
    numbers = {point.name: point.number for point in shape.points}
    found = []
    for edit in sorted((Edit(*edit) for edit in edits), key=lambda edit: edit.move):
        named = [
            (name, stone)
            for stone, names in enumerate((edit.empty, edit.black, edit.white))
            for name in names
        ]
        for name, _ in named:
            if name not in numbers:
                raise FeltworkError(
                    f"The edit at move {edit.move} names {name!r}, which is not on the board."
                )
        if edit.move < 0 or edit.to_play not in (None, *range(players)):
            raise FeltworkError(f"An edit needs a move from 0 up, and a player from 0 to {players - 1}.")
        cells = tuple((numbers[name], stone) for name, stone in named)
        found.append(Change(edit.move, cells, -1 if edit.to_play is None else edit.to_play))
    return tuple(found)


def handicap_points(shape: Shape, stones: int) -> tuple[str, ...]:
    """The names of the customary points for a handicap. None are given if the board has too few."""
    side = shape.columns
    has_middle = side % 2 == 1 and side > _SMALLEST_WITH_STARS
    is_square = shape.pattern == "grid" and side == shape.rows >= _SMALLEST_WITH_STARS
    if not is_square or not 2 <= stones <= (9 if has_middle else 4):
        return ()
    near = 3 if side >= _SMALLEST_WITH_FOURTH_LINE else 2
    far, middle = side - 1 - near, side // 2
    corners = [(near, far), (far, near), (near, near), (far, far)]
    sides = [(near, middle), (far, middle), (middle, far), (middle, near)]
    centre = [(middle, middle)] if stones > 4 and stones % 2 else []
    places = [*corners, *sides][: stones - len(centre)] + centre
    return tuple(shape.points[row * side + column].name for column, row in places)
