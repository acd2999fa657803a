"""One-colour Go."""

from feltwork import Shape
from feltwork.games.go import ChainedStones, Go, Stones


class LookAlikes(ChainedStones):
    def look(self, value: int) -> str:
        return "white" if value and not self.game.has_ended() else super().look(value)


class OneColorGo(Go):
    """Go in which every stone looks white until the end, so players must remember whose is whose."""

    def make_board(self, shape: Shape) -> Stones:
        return LookAlikes(shape, self.colours)
