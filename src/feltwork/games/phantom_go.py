"""Phantom Go."""

from feltwork import Node
from feltwork.games.go import EMPTY, Side
from feltwork.games.go.hidden import ILLEGAL, OCCUPIED, HiddenGo

FOUND = "was occupied"


class PhantomGo(HiddenGo):
    """Go in which you see only your own stones. A try that fails tells you why, and you try again."""

    def look_around(self) -> None:
        for side in self.order:
            sight = self.board.sight(side)
            for number, cell in enumerate(self.board.cells):
                sight.cells[number] = cell if cell & side.stone else EMPTY
                if mark := sight.marks[number]:
                    sight.marks[number] = "" if mark == ILLEGAL or cell & side.stone else FOUND

    def capture(self, player: Side, points: list[Node]) -> None:
        super().capture(player, points)
        # Only the count is told, so any of the stones that the player had found may be gone.
        self.board.sight(player).marks[:] = [""] * len(self.board.points)

    def reckon(self, player: Side, side: Side) -> int:
        return self.board.count(side.stone)  # Passes and prisoners are public, so anyone can work it out.

    def suspects(self, player: Side) -> list[Node]:
        marks = self.board.sight(player).marks
        return [
            point for mark in (OCCUPIED, FOUND) for point in self.board.points if marks[point.number] == mark
        ]
