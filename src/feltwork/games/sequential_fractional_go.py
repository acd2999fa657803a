"""Sequential fractional Go."""

from feltwork import FeltworkError, Node, Shape, option
from feltwork.games.go import Go, Side, Stones


class SequentialFractionalGo(Go):
    """Go in which each pair of moves carries a second colour too. A stone dies with either of its chains."""

    secondary: tuple[str, ...] = option(
        ("blue", "red"), help="The second colours, in the order of their use."
    )
    komi, suicide = 7.5, True
    # With so many stones dying, players who move at random would seldom both pass.
    move_limit = 2000
    table_options = {}  # noqa: RUF012

    def make_board(self, shape: Shape) -> Stones:
        palette = [*self.colours, *self.secondary]
        if not 1 <= len(self.secondary) <= 50 or len(set(palette)) < len(palette):
            raise FeltworkError(
                "The option secondary lists 1 to 50 colours, unlike each other and the players'."
            )
        return Stones(shape, palette)

    def stone_of(self, player: Side) -> int:
        pair = self.moves // len(self.order) % len(self.secondary)
        return super().stone_of(player) | 1 << len(self.order) + pair

    def situation(self, player: Side, point: Node) -> int:
        pair = self.moves // len(self.order) % len(self.secondary)
        return super().situation(player, point) ^ (pair << 8 if self.ko == "situational" else 0)
