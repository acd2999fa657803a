"""What a worker gives back for a stretch of a series."""

from __future__ import annotations

from array import array
from collections.abc import Callable
from dataclasses import dataclass, field

from feltwork.bots.outside import Forfeit
from feltwork.engine.examining.census import Census
from feltwork.engine.faults import RuleFault
from feltwork.engine.playouts import COLUMNS


@dataclass
class Batch:
    """The results of consecutive games. A fault or an interruption leaves fewer than were asked for."""

    rows: array[int]
    """For each game, a number for each of `COLUMNS`. `winners` is a mask of seats, who drew if `tied`."""
    scores: array[float]
    """For each game, a number for each seat."""
    fault: RuleFault | None = None
    """What went wrong in the game after the last one here."""
    counts: Census = field(default_factory=Census)
    """What examining some of the games came to."""
    fault_moves: int = 0
    """How many moves the game with the fault had made."""
    endings: array[int] = field(default_factory=lambda: array("q"))
    """For each game, a key for `name_reason`."""
    name_reason: Callable[[int], str] = field(default=str, compare=False)
    measures: array[float] = field(default_factory=lambda: array("d"))
    """For each game, a number for each of `measure_names`."""
    measure_names: tuple[str, ...] = ()
    forfeits: list[tuple[int, int, Forfeit]] = field(default_factory=list)
    """Each with its game's place in this batch, and the seat."""

    def __len__(self) -> int:
        return len(self.rows) // len(COLUMNS)
