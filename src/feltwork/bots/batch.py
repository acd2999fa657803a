"""What a worker gives back for a stretch of a series."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from feltwork.bots.outside import Forfeit
from feltwork.engine.examining.census import Census
from feltwork.engine.faults import RuleFault
from feltwork.engine.scoresheet import COLUMNS, OUTCOME, Scoresheet


class Outcome(NamedTuple):
    """See `OUTCOME`."""

    winners: int
    """A mask of seats, who drew if `tied`."""
    tied: int
    stalled: int
    turns: int
    ending: int
    games: int
    moves: int
    first: int


@dataclass
class Batch:
    """The results of consecutive games, as on a `Scoresheet`. A fault or an interruption cuts it short."""

    name_reason: Callable[[int], str] = field(default=str, compare=False)
    """Reads the key of an ending."""
    measure_names: tuple[str, ...] = ()
    games: int = 0
    outcomes: list[Outcome] = field(default_factory=list, compare=False)
    scores: array[float] = field(default_factory=lambda: array("d"))
    measures: array[float] = field(default_factory=lambda: array("d"))
    rows: array[int] = field(default_factory=lambda: array("q"))
    endings: array[int] = field(default_factory=lambda: array("q"))
    fault: RuleFault | None = None
    """What went wrong in the game after the last one here."""
    fault_moves: int = 0
    """How many moves the game with the fault had made."""
    counts: Census = field(default_factory=Census)
    """What examining some of the games came to."""
    forfeits: list[tuple[int, int, Forfeit]] = field(default_factory=list)
    """Each with its game's place in this batch, and the seat."""

    def __len__(self) -> int:
        return self.games

    def add(self, sheet: Scoresheet) -> None:
        self.extend(sheet.outcomes, sheet.scores, sheet.measures, sheet.rows, sheet.endings)

    def extend(
        self,
        outcomes: Sequence[int],
        scores: Sequence[float],
        measures: Sequence[float],
        rows: Sequence[int],
        endings: Sequence[int],
    ) -> None:
        """Add the games of a scoresheet with these lists. One that stopped while it was noted is left out."""
        columns = [outcomes[place :: len(OUTCOME)] for place in range(len(OUTCOME))]
        games = sum(columns[OUTCOME.index("games")])
        columns[-1] = [self.games + first for first in columns[-1]]
        self.outcomes += map(Outcome, *columns)
        self.scores.extend(scores)
        self.measures.extend(measures[: games * len(self.measure_names)])
        self.rows.extend(rows[: games * len(COLUMNS)])
        self.endings.extend(endings[:games])
        self.games += games
