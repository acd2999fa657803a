"""One colour's share of a board: its squares, its unplayed pieces and its score."""

from __future__ import annotations

from dataclasses import dataclass

from feltwork import Point
from feltwork.games.blokus.moves import Move
from feltwork.games.blokus.pieces import Piece

ALL_PIECES = (1 << len(Piece)) - 1
BONUS_FOR_ALL_PIECES = 15
BONUS_FOR_SINGLE_SQUARE_LAST = 5


@dataclass(frozen=True)
class Territory:
    name: str
    starts: tuple[Point, ...]
    """The first piece must cover one of these."""
    rows: tuple[int, ...]
    """From the bottom. Bit x is set where the colour covers column x."""
    unplayed: int = ALL_PIECES
    """A bit for each piece's value."""
    score: int = 0

    @property
    def has_started(self) -> bool:
        return self.unplayed != ALL_PIECES

    def holds(self, piece: Piece) -> bool:
        """Whether a piece is still to be played."""
        return bool(self.unplayed >> piece.value & 1)

    def row(self, y: int) -> int:
        """As `rows[y]`, but empty off the board."""
        return self.rows[y] if 0 <= y < len(self.rows) else 0

    def covers(self, x: int, y: int) -> bool:
        return x >= 0 and self.row(y) >> x & 1 == 1

    def after(self, move: Move) -> Territory:
        """The territory with one more piece. The move must be legal."""
        rows, score = list(self.rows), self.score
        for x, y in move.squares():
            rows[y] |= 1 << x
            score += 1
        unplayed = self.unplayed & ~(1 << move.piece.value)
        if not unplayed:
            score += BONUS_FOR_ALL_PIECES
            if move.piece is Piece.I1:
                score += BONUS_FOR_SINGLE_SQUARE_LAST
        return Territory(self.name, self.starts, tuple(rows), unplayed, score)
