"""Parallel Go."""

from typing import Literal

from feltwork import Shape, option
from feltwork.games.go import EMPTY, NEUTRAL, Side, SimultaneousGo, Stones

COLOURS = (
    "black",
    "white",
    "red",
    "green",
    "blue",
    "yellow",
    "purple",
    "orange",
    "cyan",
    "pink",
    "brown",
    "grey",
)


class ParallelGo(SimultaneousGo):
    """Go for any number of players, who all move at once."""

    players: int = option(2, minimum=2, maximum=60)
    collision: Literal["merge", "pass", "ko"] = option(
        "merge", help="What several stones on one point become: one of all their colours, none, or a block."
    )

    def make_sides(self) -> list[Side]:
        colours = [*COLOURS, *(f"#{number * 0x9E3779 % 2**24:06x}" for number in range(self.players))]
        return [
            Side(colour.title() if index < len(COLOURS) else "", colour=colour)
            for index, colour in enumerate(colours[: self.players])
        ]

    def make_board(self, shape: Shape) -> Stones:
        return Stones(shape, [side.colour for side in self.order])

    def collide(self, one: int, other: int) -> int:
        return one | other if self.collision == "merge" else EMPTY if self.collision == "pass" else NEUTRAL
