"""Fractional Go."""

from feltwork import FeltworkError, Shape, option
from feltwork.games.go import Side, SimultaneousGo, Stones

SIX = tuple(
    f"{primary}+{secondary}" for primary in ("black", "white") for secondary in ("red", "green", "blue")
)


class Blend(Side):
    _primary: int = 0
    _both: int = 0

    @property
    def stone(self) -> int:
        return self._primary


class FractionalGo(SimultaneousGo):
    """Simultaneous Go with stones of two colours, which die with either chain. Primary colours are teams."""

    stones: tuple[str, ...] = option(SIX, help="Each player's primary colour, and perhaps + a secondary one.")
    move_limit = 400

    def palette(self) -> list[str]:
        pairs = [stone.split("+") for stone in self.stones]
        colours = list(dict.fromkeys([pair[0] for pair in pairs] + [pair[-1] for pair in pairs]))
        if not all(len(pair) <= 2 and all(pair) for pair in pairs) or not 2 <= len(pairs) <= 30:
            raise FeltworkError("The option stones lists 2 to 30 players, each as in 'black' or 'black+red'.")
        return colours

    def make_sides(self) -> list[Side]:
        bits = {colour: 1 << place for place, colour in enumerate(self.palette())}
        pairs = [(stone, stone.split("+")[0], stone.split("+")[-1]) for stone in self.stones]
        return [
            Blend(
                name.title(), colour=first, team=first, _primary=bits[first], _both=bits[first] | bits[second]
            )
            for name, first, second in pairs
        ]

    def make_board(self, shape: Shape) -> Stones:
        return Stones(shape, self.palette())

    def stone_of(self, player: Side) -> int:
        return player._both if isinstance(player, Blend) else player.stone
