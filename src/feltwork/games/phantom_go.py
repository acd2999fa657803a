"""Phantom Go."""

from feltwork import Node
from feltwork.games.go import EMPTY, HiddenGo, Side

FOUND = "was occupied"
"""What the mark "occupied", which a failed try leaves, becomes once the turn is over."""


class PhantomGo(HiddenGo):
    """Go in which you see only your own stones. A try that fails tells you why, and you try again."""

    stones_on_board: list[int]
    """For each player. Passes and prisoners are public, so anyone could work it out."""

    def look_around(self) -> None:
        counts = [self.board.count(side.stone) for side in self.order]
        losers = [
            side
            for side, before in zip(self.order, self.stones_on_board, strict=False)
            if counts[side.index] < before
        ]
        self.stones_on_board = counts
        for side in self.order:
            # Only the number of captures is told, so any of the stones that were found may be gone.
            sight, is_stale = self.board.sight(side), any(loser is not side for loser in losers)
            for number, cell in enumerate(self.board.cells):
                sight.cells[number] = cell if cell & side.stone else EMPTY
                stays = sight.marks[number] in ("occupied", FOUND) and not is_stale and not cell & side.stone
                sight.marks[number] = FOUND if stays else ""

    def reckon(self, player: Side, side: Side) -> int:
        return self.stones_on_board[side.index]

    def suspects(self, player: Side) -> list[Node]:
        marks, points = self.board.sight(player).marks, self.board.points
        return [point for mark in ("occupied", FOUND) for point in points if marks[point.number] == mark]
