"""Printed faces as the images that a table on a screen shows.

An image's name is a digest of what a view tells anyway: a seen card's print, or an unseen card's `back`.
So it gives nothing away, and no card has to carry it.
"""

from __future__ import annotations

import hashlib
from contextlib import suppress

from feltwork.engine.configuration import Configuration
from feltwork.engine.scenes import PICTURES
from feltwork.errors import FeltworkError
from feltwork.model import Card
from feltwork.printing.cards import as_text
from feltwork.printing.gathering import designs_of
from feltwork.printing.kit import Side


class Pictures:
    """Those of the cards that have a face in the game's table file."""

    def __init__(self, configuration: Configuration) -> None:
        found: dict[str, list[Side | None]] = {}
        # A damaged face must not stop a game. The Cards room and `feltwork print` tell of it.
        with suppress(FeltworkError):
            for card, design in designs_of(configuration):
                front, back = design.front, design.back
                found.setdefault(_name(card, True), []).append(front if front.key else None)
                # A back that reads its card's columns would tell which card it is.
                is_blind = front.key and not back.card.name
                found.setdefault(_name(card, False), []).append(back if is_blind else None)
        # Cards that a view does not tell apart must look alike, so they get a picture only if they share it.
        self.sides = {
            name: first
            for name, (first, *others) in found.items()
            if first and all(other and _are_alike(first, other) for other in others)
        }

    def name_of(self, card: Card, is_seen: bool) -> str:
        """Empty if it has no picture, as when play has changed its numbers."""
        name = _name(card, is_seen)
        return name if name in self.sides else ""


def _name(card: Card, is_seen: bool) -> str:
    told: list[object] = [str(card.back)]
    if is_seen:
        fields = [as_text(getattr(card, name, None)) for name in card._printed if not name.startswith("_")]
        told = [type(card).__name__, str(card), str(card.front), fields, sorted(card.extras.items())]
    return f"{PICTURES}{hashlib.sha256(ascii(told).encode()).hexdigest()[:24]}.svg"


def _are_alike(one: Side, other: Side) -> bool:
    return one is other or (one.face, one.card.columns) == (other.face, other.card.columns)
