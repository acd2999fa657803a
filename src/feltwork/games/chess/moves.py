"""Squares and moves. A square is its index in the board's `cells`: a1 is 0, b1 is 1 and h8 is 63."""

from typing import NamedTuple

WHITE, BLACK = 0, 1
"""A side is its place in the turn order."""

FILES = "abcdefgh"
NAMES = tuple(f"{file}{rank}" for rank in range(1, 9) for file in FILES)


def squares(names: str) -> tuple[int, ...]:
    """The squares with these names.

    >>> squares("a1 e4")
    (0, 28)
    """
    return tuple(NAMES.index(name) for name in names.split())


class Move(NamedTuple):
    """A piece goes from one square to another."""

    origin: int
    target: int
    promotion: str = ""
    """The letter of the piece that a pawn becomes, as a capital."""
    castles: bool = False
    """If so, the target is the square of the king's own rook."""

    def move_key(self) -> int:
        return (self.origin * 64 + self.target) * 128 + (
            ord(self.promotion) if self.promotion else self.castles
        )

    def __str__(self) -> str:
        return NAMES[self.origin] + NAMES[self.target] + self.promotion.lower()


NULL = Move(0, 0)
"""Leaves the board as it is, and passes the turn."""


def castled(move: Move) -> tuple[int, int]:
    """Where castling puts the king and the rook, wherever they start."""
    corner = move.origin // 8 * 8
    return (corner + 6, corner + 5) if move.target > move.origin else (corner + 2, corner + 3)


def span(one: int, other: int) -> range:
    """The squares of a rank from one to another, with both."""
    return range(min(one, other), max(one, other) + 1)
