"""Super tic-tac-go."""

from feltwork import FeltworkError, Look, Node
from feltwork.games.go import EMPTY, Go, Side


class SuperTicTacGo(Go):
    """Go on nine blocks of nine points. A stone's place in its block names the block for the reply."""

    size, komi, ko, suicide = 9, 0.0, "none", True

    def setup(self) -> None:
        super().setup()
        if (self.board.shape.columns, self.board.shape.rows) != (9, 9):
            raise FeltworkError("Super tic-tac-go is played on nine columns and nine rows.")

    def is_outside(self, point: Node) -> bool:
        """Whether the last stone names another block than this point's, and one that has room."""
        last = self.board.last
        if last is None:
            return False
        left, top = last.column % 3 * 3, last.row % 3 * 3
        is_inside = 0 <= point.column - left < 3 and 0 <= point.row - top < 3
        block = (self.board.cells[(top + row) * 9 + left + column] for row in range(3) for column in range(3))
        return not is_inside and any(cell == EMPTY for cell in block)

    def why_illegal(self, player: Side, point: Node) -> str:
        if self.is_outside(point):
            return "the reply must be in the block that the last stone names"
        return super().why_illegal(player, point)

    def dress(self, look: Look) -> None:
        super().dress(look)
        look.board(self.board, blocks=3)
        if not self.has_ended() and self.passes < len(self.order):
            look.mark(self.board, filter(self.is_outside, self.board.points), "barred")
