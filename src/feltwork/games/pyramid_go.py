"""Pyramid Go."""

from feltwork import FeltworkError, Look, Node, option
from feltwork.games.go import Go


class PyramidGo(Go):
    """Go in which a point is worth more the further it is from the edge."""

    weights: tuple[float, ...] = option((), help="What each point is worth, if not by its place.")

    _heights: tuple[float, ...]

    def setup(self) -> None:
        super().setup()
        shape = self.board.shape
        if self.weights and len(self.weights) != len(shape.points):
            raise FeltworkError(f"The board has {len(shape.points)} points, but {len(self.weights)} weights.")
        if self.weights:
            self._heights = tuple(map(float, self.weights))
        elif shape.pattern == "grid":
            self._heights = tuple(
                1.0
                + min(point.column, point.row, shape.columns - 1 - point.column, shape.rows - 1 - point.row)
                for point in shape.points
            )
        else:
            reaches = shape.eccentricities()
            diameter = max(reaches)
            self._heights = tuple(1.0 + diameter - reach for reach in reaches)

    def worth(self, point: Node) -> float:
        return super().worth(point) * self._heights[point.number]

    def dress(self, look: Look) -> None:
        super().dress(look)
        for height in sorted(set(self._heights)):
            level = [point for point in self.board.points if self._heights[point.number] == height]
            look.mark(self.board, level, "label", text=f"{height:g}", known=True)
