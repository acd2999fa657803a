"""The cards, players and moves of Fireworks, and how the moves are written."""

import re
from dataclasses import dataclass
from enum import IntEnum, auto

from feltwork import Card, Player, SeenBy, Zone


class Colour(IntEnum):
    RED = auto()
    GOLD = auto()
    GREEN = auto()
    BLUE = auto()
    VIOLET = auto()

    def __str__(self) -> str:
        return self.name.lower()


class Rocket(Card):
    colour: Colour
    number: int


class Rack(Zone[Rocket]):
    """A hand that faces outwards, with the oldest rocket first."""

    seen_by = SeenBy.OTHERS


class Maker(Player):
    hand: Rack


# Moves are listed in the order of their keys. A maker who has left takes the first, so launching comes last.


@dataclass(frozen=True)
class Discard:
    place: int

    def move_key(self) -> int:
        return self.place

    def __str__(self) -> str:
        return f"discard {self.place + 1}"


@dataclass(frozen=True)
class ColourHint:
    to: Maker
    colour: Colour

    def move_key(self) -> int:
        return 100 * (self.to.index + 1) + self.colour

    def __str__(self) -> str:
        return f"tell {self.to} about {self.colour}"


@dataclass(frozen=True)
class NumberHint:
    to: Maker
    number: int

    def move_key(self) -> int:
        return 100 * (self.to.index + 1) + len(Colour) + self.number

    def __str__(self) -> str:
        return f"tell {self.to} about {self.number}s"


@dataclass(frozen=True)
class Launch:
    place: int

    def move_key(self) -> int:
        return 1000 + self.place

    def __str__(self) -> str:
        return f"launch {self.place + 1}"


Move = Discard | ColourHint | NumberHint | Launch


def spell_out(text: str) -> str:
    """`play 1` is `launch 1`, and `hint 2 red` or `tell 2 red` is `tell Maker 2 about red`."""
    if hint := re.fullmatch(r"(?:tell|hint) +(?:maker +)?(\d+) +(?:about +)?(\w+)", text, re.IGNORECASE):
        return f"tell Maker {hint[1]} about {hint[2]}{'s' if hint[2].isdigit() else ''}"
    return re.sub(r"^play\b", "launch", text, flags=re.IGNORECASE)
