"""The 21 pieces, and the 91 ways in which they can lie."""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple


class Cell(NamedTuple):
    """One square of a piece, counted from the top left of its bounding box."""

    down: int
    right: int


Shape = tuple[Cell, ...]
"""One orientation of a piece: its cells in reading order."""


class Piece(Enum):
    """A piece, named for the letter that it resembles and its number of squares.

    >>> Piece.L5.size, len(Piece.L5.orientations)
    (5, 8)
    """

    I1 = 0
    I2 = 1
    I3 = 2
    V3 = 3
    I4 = 4
    L4 = 5
    O4 = 6
    T4 = 7
    Z4 = 8
    F5 = 9
    I5 = 10
    L5 = 11
    N5 = 12
    P5 = 13
    T5 = 14
    U5 = 15
    V5 = 16
    W5 = 17
    X5 = 18
    Y5 = 19
    Z5 = 20

    @property
    def size(self) -> int:
        """How many squares it covers."""
        return len(SHAPES[self.value][0])

    @property
    def orientations(self) -> tuple[Shape, ...]:
        """Its distinct shapes: quarter turns clockwise, then those of its left-right mirror image."""
        return SHAPES[self.value]

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"Piece.{self.name}"


_DRAWINGS = {
    Piece.I1: "#",
    Piece.I2: "##",
    Piece.I3: "###",
    Piece.V3: "#. ##",
    Piece.I4: "####",
    Piece.L4: "#. #. ##",
    Piece.O4: "## ##",
    Piece.T4: "### .#.",
    Piece.Z4: "##. .##",
    Piece.F5: ".## ##. .#.",
    Piece.I5: "#####",
    Piece.L5: "#. #. #. ##",
    Piece.N5: ".# .# ## #.",
    Piece.P5: "## ## #.",
    Piece.T5: "### .#. .#.",
    Piece.U5: "#.# ###",
    Piece.V5: "#.. #.. ###",
    Piece.W5: "#.. ##. .##",
    Piece.X5: ".#. ### .#.",
    Piece.Y5: ".# ## .# .#",
    Piece.Z5: "##. .#. .##",
}
"""Orientation 0 of each piece, row by row from the top."""


def shape_of(cells: Iterable[tuple[int, int]]) -> Shape:
    """These (down, right) pairs, moved into the top left corner and put in reading order."""
    ordered = sorted(cells)
    top, left = ordered[0][0], min(right for _, right in ordered)
    return tuple(Cell(down - top, right - left) for down, right in ordered)


def _orientations(drawing: str) -> tuple[Shape, ...]:
    rows = drawing.split()
    drawn = [(down, right) for down, row in enumerate(rows) for right, mark in enumerate(row) if mark == "#"]
    shapes = []
    for cells in (drawn, [(down, -right) for down, right in drawn]):
        for _ in range(4):
            shapes.append(shape_of(cells))
            cells = [(right, -down) for down, right in cells]
    return tuple(dict.fromkeys(shapes))


SHAPES: tuple[tuple[Shape, ...], ...] = tuple(_orientations(_DRAWINGS[piece]) for piece in Piece)
"""By a piece's value, then by orientation."""
OUTLINES = tuple(tuple((right, -down) for down, right in shapes[0]) for shapes in SHAPES)
"""By a piece's value: its squares as (x, y), the way that it lies in the tray."""
