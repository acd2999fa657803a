"""What comes in Fenland's box: goods, land, buildings, and what each player holds."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from feltwork import Card, Hand, Player


class Good(StrEnum):
    REED = "reed"
    CLAY = "clay"
    EEL = "eel"
    BARLEY = "barley"
    PEAT = "peat"


REED, CLAY, EEL, BARLEY, PEAT = Good
COLOURS = {REED: "#55864a", CLAY: "#b06a48", EEL: "#3f8597", BARLEY: "#a8862c", PEAT: "#63524a"}

LAND = [REED] * 4 + [EEL] * 4 + [BARLEY] * 4 + [CLAY] * 3 + [PEAT] * 3 + [None]
NUMBERS = [2, 3, 3, 4, 4, 5, 5, 6, 6, 8, 8, 9, 9, 10, 10, 11, 11, 12]
COSTS = {
    "causeway": Counter([REED, CLAY]),
    "hut": Counter([REED, CLAY, EEL, BARLEY]),
    "hall": Counter({BARLEY: 2, PEAT: 3}),
    "favour": Counter([EEL, BARLEY, PEAT]),
}


class Ware(Card):
    good: Good
    colour: str


class Favour(Card):
    text: str


class Fenner(Player):
    hand: Hand[Ware]
    favours: Hand[Favour]
    lanterns: int = 0
    causeway: int = 0

    @property
    def goods(self) -> Counter[Good]:
        return Counter(ware.good for ware in self.hand)


class Field(NamedTuple):
    good: Good
    number: int


@dataclass(frozen=True)
class Hut:
    owner: Fenner
    size = 1


@dataclass(frozen=True)
class Hall(Hut):
    size = 2


class Offer(NamedTuple):
    give: list[Good]
    get: list[Good]

    def __str__(self) -> str:
        return f"{' and '.join(self.give)} for {' and '.join(self.get)}"
