"""What the lines in this folder may use."""

import dataclasses
import enum
import itertools  # noqa: F401
import math  # noqa: F401
import operator  # noqa: F401
from typing import NamedTuple

WORDS = ("pear", "", "Apple", "fig")
PRICES = {"pear": 3, "fig": 5}
STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 4, 8), (2, 4, 6))
RAGGED = ((), (1,), (1, 2), (1, 2, 3, 4, 5, 6))
ODD = frozenset({1, 3, 5})
SPAN = range(1, 9, 2)


class Suit(enum.Enum):
    CLUBS = "c"
    HEARTS = "h"
    SPADES = "s"

    @property
    def is_red(self):
        return self is Suit.HEARTS

    def following(self):
        members = list(Suit)
        return members[(members.index(self) + 1) % len(Suit)]

    @classmethod
    def first(cls):
        return cls.CLUBS


class Rank(enum.IntEnum):
    LOW = 1
    MIDDLE = 2
    HIGH = 3


class Good(enum.StrEnum):
    PEAR = enum.auto()
    FIG = enum.auto()


class Way(enum.Enum):
    UP = (0, 1)
    LEFT = (-1, 0)

    def __init__(self, across, down):
        self.across, self.down = across, down


class Spot(NamedTuple):
    column: int
    row: int = 0

    def moved(self, by):
        return Spot(self.column + by, self.row)

    def __neg__(self):
        return Spot(-self.column, -self.row)

    @property
    def area(self):
        return self.column * self.row

    @classmethod
    def diagonal(cls, size):
        return cls(size, size)


@dataclasses.dataclass(frozen=True, order=True)
class Cost:
    gold: int
    wood: int = 0
    tags: tuple[str, ...] = ()

    def __add__(self, other):
        return Cost(self.gold + other.gold, self.wood + other.wood)

    def __mul__(self, times):
        return Cost(self.gold * times, self.wood * times)

    __rmul__ = __mul__


VALUES = {Suit.CLUBS: 1, Suit.HEARTS: 2.5}
COSTS = {Rank.LOW: Cost(1), Rank.HIGH: Cost(3, 1, ("rare",))}
NEIGHBOURS = {0: [1, 2], 1: [], 2: [0]}
