"""Drift Go."""

from feltwork import FeltworkError, Look, option
from feltwork.games.go import EMPTY, Go


class DriftGo(Go):
    """Go in which all stones shift after every move, leaving by one edge and coming back by the other."""

    right: int = option(0, help="Columns by which the stones shift.")
    down: int = option(1, help="Rows by which the stones shift.")

    def setup(self) -> None:
        super().setup()
        shape = self.board.shape
        if not shape.columns:
            raise FeltworkError(f"Drift Go is played on one grid or a torus, not on {shape.pattern!r}.")

    def after_move(self) -> None:
        board, shape, before = self.board, self.board.shape, self.board.cells.copy()
        board.clear()
        for point, stone in zip(board.points, before, strict=True):
            if stone != EMPTY:
                column, row = (
                    (point.column + self.right) % shape.columns,
                    (point.row + self.down) % shape.rows,
                )
                board[board.points[row * shape.columns + column]] = stone
        board.smother(board.points)
        super().after_move()

    def dress(self, look: Look) -> None:
        super().dress(look)
        board, last = self.board, self.board.last
        if last is not None:
            column, row = (
                (last.column + self.right) % board.shape.columns,
                (last.row + self.down) % board.shape.rows,
            )
            look.mark(board, [board.points[row * board.shape.columns + column]], "last")
