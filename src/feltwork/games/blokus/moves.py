"""Moves, and the two ways of writing them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from feltwork import FeltworkError, Point
from feltwork.games._spelling import suggestion
from feltwork.games.blokus.pieces import SHAPES, Piece, shape_of

_LONGEST_TEXT = 100
_MOST_ORIENTATIONS = 8
_WIDEST_BOARD = 20
_BY_SHAPE = {shape: (piece, number) for piece in Piece for number, shape in enumerate(piece.orientations)}


class MalformedMove(FeltworkError, ValueError):
    """This is no move on any board."""


@dataclass(frozen=True)
class Move:
    """A piece, turned one way and laid in one place.

    >>> move = Move(Piece.V3, 2, Point(0, 19))
    >>> str(move)
    'a20,b20,b19'
    >>> move == Move.parse("B19,a20,b20") == Move.parse("V3 2 a20")
    True
    """

    piece: Piece
    orientation: int
    """An index into `piece.orientations`."""
    top_left: Point
    """The top left point of the bounding box, which the piece need not cover."""

    def __post_init__(self) -> None:
        if not isinstance(self.piece, Piece):
            raise MalformedMove(f"a piece is a Piece, such as Piece.V3, not {self.piece!r}")
        shapes = SHAPES[self.piece.value]
        if self.orientation not in range(len(shapes)):
            raise MalformedMove(
                f"{self.piece} has no orientation {self.orientation!r}: its last is {len(shapes) - 1}"
            )

    def squares(self) -> list[Point]:
        """The squares that it covers, in reading order: the top row first, from the left."""
        x, y = self.top_left
        return [Point(x + cell.right, y - cell.down) for cell in self.piece.orientations[self.orientation]]

    def move_key(self) -> int:
        """A small number that is different for each move on the board."""
        x, y = self.top_left
        return key_of(self.piece.value, self.orientation, x, y)

    def __str__(self) -> str:
        return ",".join(str(square) for square in self.squares())

    @staticmethod
    def covering(squares: Iterable[tuple[int, int]]) -> Move:
        """The move that covers just these squares."""
        points = [Point(x, y) for x, y in squares]
        found = _BY_SHAPE.get(shape_of((-y, x) for x, y in points)) if points else None
        if found is None:
            raise MalformedMove("a piece is 1 to 5 different squares, joined by their edges")
        return Move(*found, Point(min(x for x, _ in points), max(y for _, y in points)))

    @staticmethod
    def parse(text: str) -> Move:
        """Read squares in any order (`a20,b20,b19`), or piece, orientation and top left (`V3 2 a20`)."""
        if len(text) > _LONGEST_TEXT:
            raise MalformedMove(f"a move has at most {_LONGEST_TEXT} characters")
        words = text.replace(",", " ").split()
        # I5 is both a piece and a square, so it is the bare number that tells the forms apart.
        if len(words) == 3 and re.fullmatch(r"-?[0-9]+", words[1]):
            return Move.covering(Move(_piece(words[0]), int(words[1]), _point(words[2])).squares())
        return Move.covering(_point(word) for word in words)


def key_of(piece: int, orientation: int, x: int, y: int) -> int:
    return ((piece * _MOST_ORIENTATIONS + orientation) * _WIDEST_BOARD + y) * _WIDEST_BOARD + x


def _piece(word: str) -> Piece:
    if word.upper() not in Piece.__members__:
        raise MalformedMove(f"there is no piece {word!r}.{suggestion(word, Piece.__members__)}")
    return Piece[word.upper()]


def _point(word: str) -> Point:
    if not re.fullmatch(r"[a-zA-Z][1-9][0-9]?", word):
        raise MalformedMove(
            f"{word!r} is not a square. Write a move as its squares (a20,b20,b19), "
            "or as piece, orientation and top left point (V3 2 a20)"
        )
    return Point(ord(word[0].lower()) - ord("a"), int(word[1:]) - 1)
