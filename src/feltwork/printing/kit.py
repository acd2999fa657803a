"""What there is to print, whatever it was gathered from."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from feltwork.errors import FeltworkError
from feltwork.formats.faces import CardText, Drawing, Face, Problem, lay_out


class PrintError(FeltworkError):
    """Nothing can be printed as asked."""


@dataclass(frozen=True, eq=False)
class Side:
    """One side of one design. Cards that share a back share its `Side`, so that it is drawn once."""

    face: Face
    card: CardText
    folder: Path | None
    key: str = ""

    def drawn(self, bleed: float = 0) -> Drawing:
        return lay_out(self.face, self.card, self.folder, key=self.key, bleed=bleed)


class Design(NamedTuple):
    deck: str
    front: Side
    back: Side
    copies: int


class Piece(NamedTuple):
    """Something flat to cut out, with its cutting line drawn."""

    drawing: Drawing
    copies: int = 1


@dataclass
class Kit:
    title: str
    _designs: list[Design] = field(default_factory=list)
    _pieces: list[Piece] = field(default_factory=list)
    _boards: list[Drawing] = field(default_factory=list)
    _ordinary_dice: Counter[int] = field(default_factory=Counter)
    """By their number of sides, the dice that anyone has, and that are not printed."""
    problems: list[Problem] = field(default_factory=list)
