"""The board: an immutable position that knows what may be placed on it."""

from __future__ import annotations

import copy
import functools
from dataclasses import dataclass

from feltwork import FeltworkError, Grid
from feltwork.games.blokus.candidates import DIAGONALS, Candidates
from feltwork.games.blokus.editions import edition_named
from feltwork.games.blokus.moves import MalformedMove, Move
from feltwork.games.blokus.pieces import Piece
from feltwork.games.blokus.territory import Territory

EDGES = ((0, 1), (1, 0), (0, -1), (-1, 0))


class IllegalPlacement(FeltworkError, ValueError):
    """A move breaks a rule on this board."""


class UnknownColour(FeltworkError, ValueError):
    """This is not the number of one of the board's colours."""


@functools.cache
def _blank_grid(size: int) -> Grid[str | None]:
    """Working out a grid's lines would take most of the time that a view does."""
    return Grid(size, size, None)


@dataclass(frozen=True)
class Board:
    """The pieces that have been placed. Colours are numbered from 0, in the order of play.

    >>> board = Board.empty("classic")
    >>> len(board.legal_moves(0))
    58
    >>> board.place(0, Move.parse("a20,b20,b19")).score(0)
    3
    """

    size: int
    _territories: tuple[Territory, ...]
    """One for each colour."""

    @staticmethod
    def empty(edition: str = "classic", *, any_corner: bool = False) -> Board:
        """The board before the first move. With `any_corner`, a colour may use any free starting square."""
        rules = edition_named(edition)
        territories = tuple(
            Territory(name, rules.starts if any_corner else (start,), (0,) * rules.size)
            for name, start in zip(rules.colours, rules.starts, strict=True)
        )
        return Board(rules.size, territories)

    def why_illegal(self, colour: int, move: Move) -> str:
        """The rule that a move breaks, or "" if it is legal."""
        if not isinstance(move, Move):
            raise MalformedMove(f'a move is a Move, not {move!r}. To read text, write Move.parse("a20,b20")')
        own, squares = self._territory(colour), move.squares()
        if not own.holds(move.piece):
            return "that piece has been played already"
        if not all(0 <= x < self.size and 0 <= y < self.size for x, y in squares):
            return "the piece must lie wholly on the board"
        if any(territory.covers(x, y) for x, y in squares for territory in self._territories):
            return "the piece must not overlap another"
        if not own.has_started:
            if not any(square in own.starts for square in squares):
                return "a colour's first piece must cover its starting square"
        elif any(own.covers(x + dx, y + dy) for x, y in squares for dx, dy in EDGES):
            return "the piece must not share an edge with its own colour"
        elif not any(own.covers(x + dx, y + dy) for x, y in squares for dx, dy in DIAGONALS):
            return "the piece must touch its own colour at a corner"
        return ""

    def _candidates(self, colour: int) -> Candidates:
        """A lazy sequence in which the ones that fit are the legal moves, each once."""
        return Candidates(self._territory(colour), self._territories)

    def legal_moves(self, colour: int) -> list[Move]:
        """Every legal move, each once. A colour that has none is blocked for good."""
        return self._candidates(colour).legal_moves()

    def place(self, colour: int, move: Move) -> Board:
        """The board after a move. It does not mind whose turn it is."""
        if reason := self.why_illegal(colour, move):
            raise IllegalPlacement(f"{self._territories[colour].name} cannot play {move}: {reason}")
        territories = list(self._territories)
        territories[colour] = territories[colour].after(move)
        return Board(self.size, tuple(territories))

    def score(self, colour: int) -> int:
        """A point a square, 15 more for placing every piece, and 5 more if the single square came last."""
        return self._territory(colour).score

    def unplayed(self, colour: int) -> list[Piece]:
        """The pieces that a colour has left, smallest first."""
        return [piece for piece in Piece if self._territory(colour).holds(piece)]

    def colour_at(self, point: tuple[int, int]) -> int | None:
        """The colour that covers a square, if any does."""
        x, y = point
        for colour, territory in enumerate(self._territories):
            if territory.covers(x, y):
                return colour
        return None

    def appearance(self) -> Grid[str | None]:
        """The name of the colour on each square. A free starting square has its colour's initial, or +."""
        grid = copy.copy(_blank_grid(self.size))
        grid.cells = grid.cells.copy()
        for territory in self._territories:
            for start in () if territory.has_started else territory.starts:
                grid[start] = territory.name[0] if len(territory.starts) == 1 else "+"
        for territory in self._territories:
            for y, row in enumerate(territory.rows):
                while row:
                    x = row.bit_length() - 1
                    grid.cells[y * self.size + x], row = territory.name, row ^ 1 << x
        return grid

    def _territory(self, colour: int) -> Territory:
        if colour not in range(len(self._territories)):
            raise UnknownColour(f"there is no colour {colour!r}. Give its number: {self._numbering()}")
        return self._territories[colour]

    def _numbering(self) -> str:
        return ", ".join(f"{number} for {each.name}" for number, each in enumerate(self._territories))

    def _name_at(self, point: tuple[int, int]) -> str | None:
        colour = self.colour_at(point)
        return None if colour is None else self._territories[colour].name

    def __str__(self) -> str:
        rows = ([self._name_at((x, y)) or "." for x in range(self.size)] for y in reversed(range(self.size)))
        return "\n".join(" ".join(name[0].upper() for name in row) for row in rows)
