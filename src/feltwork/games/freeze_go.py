"""Freeze Go."""

from feltwork import Look, Node
from feltwork.games.go import EMPTY, Go, Side


class FreezeGo(Go):
    """Go in which the reply to an atari may not capture."""

    frozen: bool = False

    def why_illegal(self, player: Side, point: Node) -> str:
        if reason := super().why_illegal(player, point):
            return reason
        if self.frozen and self.board.would_capture(point, self.stone_of(player)):
            return "the reply to an atari may not capture"
        return ""

    def after_move(self) -> None:
        board, last = self.board, self.board.last
        self.frozen = last is not None and any(
            board[other] not in (EMPTY, self.order.current.stone) and len(board.liberties(other)) == 1
            for other in board.neighbours(last)
        )
        super().after_move()

    def dress(self, look: Look) -> None:
        super().dress(look)
        if not self.frozen:
            look.hide("frozen")
