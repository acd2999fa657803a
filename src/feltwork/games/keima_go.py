"""Keima Go."""

from feltwork import Look, Node
from feltwork.games.go import Go, Side
from feltwork.games.go.grids import leaps

KNIGHT = ((1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2))


class KeimaGo(Go):
    """Go in which a turn is a pass, or two stones a knight's move apart."""

    following_up: bool = False
    _leaps: tuple[tuple[Node, ...], ...]

    def setup(self) -> None:
        super().setup()
        self._leaps = leaps(self.board.shape, KNIGHT, "Keima Go")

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
