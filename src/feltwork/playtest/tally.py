"""What is kept of a stretch of games. Its size does not depend on how many there were."""

from __future__ import annotations

from array import array
from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction

from feltwork.bots.runner import Batch
from feltwork.engine.examining.census import Census
from feltwork.engine.faults import RuleFault
from feltwork.playtest.columns import columns_of


@dataclass(frozen=True)
class Tally:
    """Exact totals for consecutive games, so that a series comes to the same however it is cut up."""

    first: int
    """The number of the first game in its series."""
    wins: tuple[int, ...]
    scores: tuple[Fraction | None, ...]
    """For each seat, the sum of its scores; None once one was infinite or not a number."""
    games: int = 0
    decided: int = 0
    """The games that one seat or one team won."""
    stalls: int = 0
    first_stall: int | None = None
    moves: int = 0
    turns: Counter[int] = field(default_factory=Counter)
    """How many games had each length."""
    fault: RuleFault | None = None
    """What went wrong in game `end`. Nothing can follow it."""
    census: Census = field(default_factory=Census)
    rows: array[int] = field(default_factory=lambda: array("q"))
    """The batches' own, if the plan keeps them."""

    @property
    def end(self) -> int:
        """The number of the next game."""
        return self.first + self.games

    @classmethod
    def empty(cls, seats: int) -> Tally:
        return cls(0, (0,) * seats, (Fraction(),) * seats)

    @classmethod
    def of(cls, batch: Batch, seats: int, first: int, keeping_rows: bool = False) -> Tally:
        """The tally of a batch that starts at game `first`."""
        columns = columns_of(batch, seats, first)
        victories = [(mask, count) for mask, count in columns.victories().items() if mask]
        stalls = columns.total("stalled")
        return cls(
            first=first,
            wins=tuple(sum(count for mask, count in victories if mask >> seat & 1) for seat in range(seats)),
            scores=tuple(columns.score(seat) for seat in range(seats)),
            games=len(batch),
            decided=sum(count for _, count in victories),
            stalls=stalls,
            first_stall=first + columns.first("stalled") if stalls else None,
            moves=columns.total("moves"),
            turns=columns.counts("turns"),
            fault=batch.fault,
            census=batch.counts,
            rows=batch.rows if keeping_rows else array("q"),
        )

    def leads_to(self, later: Tally) -> bool:
        return self.end == later.first and self.fault is None

    def then(self, later: Tally) -> Tally:
        """This stretch and the one that it leads to, as one."""
        assert self.leads_to(later)
        return Tally(
            first=self.first,
            wins=tuple(one + other for one, other in zip(self.wins, later.wins, strict=True)),
            scores=tuple(
                None if one is None or other is None else one + other
                for one, other in zip(self.scores, later.scores, strict=True)
            ),
            games=self.games + later.games,
            decided=self.decided + later.decided,
            stalls=self.stalls + later.stalls,
            first_stall=later.first_stall if self.first_stall is None else self.first_stall,
            moves=self.moves + later.moves,
            turns=self.turns + later.turns,
            fault=later.fault,
            census=self.census + later.census,
            rows=self.rows + later.rows,
        )
