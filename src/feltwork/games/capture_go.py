"""Capture Go."""

from feltwork import Node
from feltwork.games.go import Go, Side


class CaptureGo(Go):
    """Go in which the first capture wins."""

    def capture(self, player: Side, points: list[Node]) -> None:
        super().capture(player, points)
        self.win(player, "first capture")
