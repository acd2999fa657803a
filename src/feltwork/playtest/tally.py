"""What is kept of a stretch of games. Its size does not depend on how many there were."""

from __future__ import annotations

import math
import re
from array import array
from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from feltwork.bots.batch import Batch
from feltwork.engine.examining.census import Census
from feltwork.engine.faults import RuleFault
from feltwork.engine.reasons import UNFINISHED
from feltwork.engine.scoresheet import COLUMNS
from feltwork.playtest.sums import MOST_FAULTS, Ending, Fault, Forfeited, Measured, added, exact_sum
from feltwork.playtest.traces import Trace

if TYPE_CHECKING:
    from numpy.typing import NDArray

FAILED = {"crash": "(crash)", "loop": "(endless loop)"}
"""The reasons in the rows of games that met a fault."""


@dataclass(frozen=True)
class Tally:
    """Exact totals for consecutive games, so that a series comes to the same however it is cut up."""

    first: int
    """The number of the first game in its series."""
    wins: tuple[int, ...]
    scores: tuple[Fraction | None, ...]
    """For each seat, the sum of its scores; None once one was infinite or not a number."""
    games: int = 0
    """Those that met a fault count here, and have no scores, moves, turns, endings or measures."""
    decided: int = 0
    """The games that one seat or one team won."""
    stalls: int = 0
    """The games that reached `max_turns`."""
    shortest_stall: tuple[int, int] | None = None
    """Its moves, and its number."""
    moves: int = 0
    turns: Counter[int] = field(default_factory=Counter)
    """How many games had each length."""
    faults: dict[str, Fault] = field(default_factory=dict)
    """By `Fault.place`."""
    endings: dict[str, Ending] = field(default_factory=dict)
    """By reason."""
    measures: dict[str, Measured] = field(default_factory=dict)
    census: Census = field(default_factory=Census)
    rows: array[int] = field(default_factory=lambda: array("q"))
    """If the plan keeps rows: for each game, a number for each of `COLUMNS`. See `columns`."""
    row_numbers: array[float] = field(default_factory=lambda: array("d"))
    """For each game, its scores and then its measures."""
    row_reasons: tuple[str, ...] = ()
    forfeits: dict[str, Forfeited] = field(default_factory=dict)
    """By seat and cause."""
    traces: tuple[Trace, ...] = ()

    @property
    def end(self) -> int:
        """The number of the next game."""
        return self.first + self.games

    @property
    def failures(self) -> int:
        """The games that crashed or looped."""
        return sum(fault.count for fault in self.faults.values())

    @property
    def played(self) -> int:
        """The games that have scores and a length."""
        return self.games - self.failures

    @property
    def fault(self) -> RuleFault | None:
        """The first crash or endless loop that was met, if any was."""
        return next((fault.error() for fault in self.faults.values()), None)

    @property
    def has_failed_enough(self) -> bool:
        """Whether nothing may follow these games."""
        return sum(fault.weight for fault in self.faults.values()) >= MOST_FAULTS

    @classmethod
    def empty(cls, seats: int) -> Tally:
        return cls(0, (0,) * seats, (Fraction(),) * seats)

    @classmethod
    def of(cls, batch: Batch, seats: int, first: int, keeping_rows: bool = False) -> Tally:
        """The tally of a batch that starts at game `first`. It ends with the game that met any fault."""
        victories, turns, names = Counter[int](), Counter[int](), batch.measure_names
        by_key: dict[int, list[int]] = {}
        for winners, tied, _, length, key, games, _, row in batch.outcomes:
            victories[0 if tied else winners] += games
            turns[length] += games
            by_key.setdefault(key, [0, first + row])[0] += games
        del victories[0]
        stalls = [(outcome.moves, first + outcome.first) for outcome in batch.outcomes if outcome.stalled]
        endings: dict[str, Ending] = {}
        for key, (games, number) in by_key.items():
            endings = added(endings, {_ending_name(batch, key): Ending(games, number)})
        endings.pop(UNFINISHED, None)
        forfeits: dict[str, Forfeited] = {}
        for row, seat, forfeit in batch.forfeits:
            one = Forfeited(seat, forfeit.cause, 1, first + row, forfeit.message)
            forfeits = added(forfeits, {f"{seat} {forfeit.cause}": one})
        tally = cls(
            first=first,
            wins=tuple(
                sum(games for mask, games in victories.items() if mask >> seat & 1) for seat in range(seats)
            ),
            scores=tuple(exact_sum(batch.scores[seat::seats]) for seat in range(seats)),
            games=len(batch),
            decided=victories.total(),
            stalls=len(stalls),
            shortest_stall=min(stalls, default=None),
            moves=sum(outcome.moves for outcome in batch.outcomes),
            turns=turns,
            endings=endings,
            measures={
                name: Measured.of(Counter(batch.measures[place :: len(names)]))
                for place, name in enumerate(names)
            },
            census=batch.counts,
            forfeits=forfeits,
            **(_rows_of(batch, seats) if keeping_rows else {}),
        )
        if batch.fault is None:
            return tally
        fault = Fault.of(batch.fault, tally.end, batch.fault_moves)
        kept: dict[str, Any] = {
            "rows": array("q", [fault.moves if name == "moves" else 0 for name in COLUMNS]),
            "row_numbers": array("d", [math.nan] * (seats + len(batch.measure_names))),
            "row_reasons": (FAILED[fault.kind],),
        }
        nothing, faults = cls.empty(seats), {fault.place: fault}
        return tally.then(
            cls(tally.end, nothing.wins, nothing.scores, 1, faults=faults, **(kept if keeping_rows else {}))
        )

    def leads_to(self, later: Tally) -> bool:
        """Whether the two may be joined.

        A series must be able to stop at any fault. So only the stretch that starts it goes on past one.
        """
        return self.end == later.first and not (self.faults and (self.first or self.has_failed_enough))

    def then(self, later: Tally) -> Tally:
        """This stretch and the one that follows it, as one."""
        assert self.end == later.first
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
            shortest_stall=min(filter(None, (self.shortest_stall, later.shortest_stall)), default=None),
            moves=self.moves + later.moves,
            turns=self.turns + later.turns,
            faults=added(self.faults, later.faults),
            endings=added(self.endings, later.endings),
            measures=added(self.measures, later.measures),
            census=self.census + later.census,
            rows=self.rows + later.rows,
            row_numbers=self.row_numbers + later.row_numbers,
            row_reasons=self.row_reasons + later.row_reasons,
            forfeits=added(self.forfeits, later.forfeits),
            traces=self.traces + later.traces,
        )

    def columns(self) -> dict[str, NDArray[Any]]:
        """The rows that were kept, as a column for each name.

        They are `game`, each of `COLUMNS`, `failed`, `reason`, `score_0` onwards, and the game's measures.
        A game that met a fault has `failed`, its moves until then, and NaN for its scores and measures.
        """
        import numpy as np

        reasons = np.array(self.row_reasons, dtype=object)
        floats = [*(f"score_{seat}" for seat in range(len(self.wins))), *self.measures]
        return {
            "game": np.arange(self.first, self.first + len(reasons)),
            **dict(zip(COLUMNS, np.array(self.rows).reshape(-1, len(COLUMNS)).T, strict=True)),
            "failed": (reasons == FAILED["crash"]) | (reasons == FAILED["loop"]),
            "reason": reasons,
            **dict(zip(floats, np.array(self.row_numbers).reshape(-1, len(floats)).T, strict=True)),
        }


def _rows_of(batch: Batch, seats: int) -> dict[str, Any]:
    measures = len(batch.measure_names)
    numbers = array("d", bytes(8 * len(batch) * (seats + measures)))
    for seat in range(seats if batch else 0):
        numbers[seat :: seats + measures] = batch.scores[seat::seats]
    for place in range(measures if batch else 0):
        numbers[seats + place :: seats + measures] = batch.measures[place::measures]
    names = {key: _ending_name(batch, key) for key in set(batch.endings)}
    reasons = tuple(map(names.__getitem__, batch.endings))
    return {"rows": batch.rows, "row_numbers": numbers, "row_reasons": reasons}


def _ending_name(batch: Batch, key: int) -> str:
    """Less a last clause that is all gaps, as the margin is in "by the count, …+…"."""
    return re.sub(r"(?<=\w), (?=…)[^\w,]+$", "", batch.name_reason(key))
