"""Keima Go."""

from feltwork import FeltworkError, Look, Node, Shape
from feltwork.games.go import Go, Side

KNIGHT = ((1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2))


def knights_moves(shape: Shape) -> tuple[tuple[Node, ...], ...]:
    """For each point, those that are a knight's move away on its own board. On a torus they wrap round."""
    if not shape.columns and any(point.column < 0 for point in shape.points):
        raise FeltworkError(f"Keima Go is played on one grid or a torus, not on {shape.pattern!r}.")
    wraps = shape.pattern == "torus"
    places = {
        (part, point.column, point.row): point for part, point in zip(shape.parts, shape.points, strict=True)
    }

    def reached(point: Node, right: int, down: int) -> Node | None:
        column, row = point.column + right, point.row + down
        if wraps:
            column, row = column % shape.columns, row % shape.rows
        return places.get((shape.parts[point.number], column, row))

    return tuple(
        tuple({other: None for step in KNIGHT if (other := reached(point, *step)) and other != point})
        for point in shape.points
    )


class KeimaGo(Go):
    """Go in which a turn is a pass, or two stones a knight's move apart."""

    following_up: bool = False
    _leaps: tuple[tuple[Node, ...], ...]

    def setup(self) -> None:
        super().setup()
        self._leaps = knights_moves(self.board.shape)

    def may_pass(self, player: Side) -> bool:
        return not self.following_up and super().may_pass(player)

    def why_illegal(self, player: Side, point: Node) -> str:
        first = self.board.last
        if self.following_up and first is not None and point not in self._leaps[first.number]:
            return "the second stone must be a knight's move from the first"
        if reason := super().why_illegal(player, point):
            return reason
        return (
            "" if self.following_up or self.has_follow_up(player, point) else "no second stone could follow"
        )

    def has_follow_up(self, player: Side, first: Node) -> bool:
        stone, seconds = self.stone_of(player), self._leaps[first.number]
        return any(self.board.could_follow(first, second, stone) for second in seconds)

    def hand_on(self, player: Side, point: Node | None) -> None:
        self.following_up = point is not None and not self.following_up
        if not self.following_up:
            super().hand_on(player, point)

    def dress(self, look: Look) -> None:
        super().dress(look)
        look.hide("following_up")
