"""The cards, players and moves of Fireworks, and how the moves are written."""

import re
from dataclasses import dataclass

from feltwork import Card, Player, SeenBy, Zone


class Rocket(Card):
    colour: str
    number: int


class Rack(Zone[Rocket]):
    """A hand that faces outwards, with the oldest rocket first."""

    seen_by = SeenBy.OTHERS


class Maker(Player):
    hand: Rack


@dataclass(frozen=True)
class Launch:
    place: int

    def __str__(self) -> str:
        return f"launch {self.place + 1}"


@dataclass(frozen=True)
class Discard:
    place: int

    def __str__(self) -> str:
        return f"discard {self.place + 1}"


@dataclass(frozen=True)
class ColourHint:
    to: Maker
    colour: str

    def __str__(self) -> str:
        return f"tell {self.to} about {self.colour}"


@dataclass(frozen=True)
class NumberHint:
    to: Maker
    number: int

    def __str__(self) -> str:
        return f"tell {self.to} about {self.number}s"


Move = Launch | Discard | ColourHint | NumberHint


def spell_out(text: str) -> str:
    """`play 1` is `launch 1`, and `hint 2 red` or `tell 2 red` is `tell Maker 2 about red`."""
    if hint := re.fullmatch(r"(?:tell|hint) +(?:maker +)?(\d+) +(?:about +)?(\w+)", text, re.IGNORECASE):
        return f"tell Maker {hint[1]} about {hint[2]}{'s' if hint[2].isdigit() else ''}"
    return re.sub(r"^play\b", "launch", text, flags=re.IGNORECASE)
