"""Tetris Go."""

from feltwork import Node
from feltwork.games.go import Go, Side


class TetrisGo(Go):
    """Go in which the stone just placed may not end up in a chain of exactly four."""

    def why_illegal(self, player: Side, point: Node) -> str:
        if reason := super().why_illegal(player, point):
            return reason
        return "that would make a chain of four" if self.board.size_after(point, player.stone) == 4 else ""
