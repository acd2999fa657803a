"""The parts of a tally that are kept by name or by place: faults, endings, forfeits and measures."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal, TypeVar

from feltwork.engine.faults import Endless, Insatiable, RuleFault
from feltwork.playtest.statistics import Estimate

MOST_FAULTS = 100
"""A series stops at the game that brings the weight of its faults to this."""
_LOOP_WEIGHT = 10
"""Each takes far longer to find than a crash."""


@dataclass(frozen=True)
class Fault:
    """The games that failed at one place, and the shortest of them."""

    kind: Literal["crash", "loop"]
    file: str
    line: int
    count: int
    weight: int
    moves: int
    game: int
    """The number of the one with the fewest moves; the first, if several have as few."""
    problem: str
    story: str

    @classmethod
    def of(cls, fault: RuleFault, game: int, moves: int) -> Fault:
        loops = isinstance(fault, Endless)
        weight = MOST_FAULTS if isinstance(fault, Insatiable) else _LOOP_WEIGHT if loops else 1
        place = fault.file, fault.line
        return cls("loop" if loops else "crash", *place, 1, weight, moves, game, fault.problem, fault.story)

    @property
    def place(self) -> str:
        return f"{self.kind} at {self.file}:{self.line}"

    def error(self, seed: int | None = None) -> RuleFault:
        return RuleFault(self.problem, self.file, self.line, seed, self.story)

    def __add__(self, other: Fault) -> Fault:
        shortest = min(self, other, key=lambda fault: (fault.moves, fault.game))
        return replace(shortest, count=self.count + other.count, weight=self.weight + other.weight)


@dataclass(frozen=True)
class Ending:
    """The games that ended for one reason."""

    count: int
    game: int
    """The number of the first."""

    def __add__(self, other: Ending) -> Ending:
        return Ending(self.count + other.count, min(self.game, other.game))


@dataclass(frozen=True)
class Forfeited:
    """The games that one seat's outside player forfeited for one cause, and the first of them."""

    seat: int
    cause: str
    count: int
    game: int
    message: str

    def __add__(self, other: Forfeited) -> Forfeited:
        return replace(min(self, other, key=lambda each: each.game), count=self.count + other.count)


@dataclass(frozen=True)
class Measured:
    """One of a game's own measures, over the games in which it was a finite number."""

    total: Fraction = Fraction()
    squares: Fraction = Fraction()
    values: Counter[float] = field(default_factory=Counter)
    """How often each came up, to three figures so that there cannot be very many."""

    @classmethod
    def of(cls, counts: Mapping[float, int]) -> Measured:
        # Whole numbers over a few denominators add up far faster than fractions.
        totals, squares, values = Counter[int](), Counter[int](), Counter[float]()
        for value, count in counts.items():
            if math.isfinite(value):
                above, below = value.as_integer_ratio()
                totals[below] += count * above
                squares[below * below] += count * above * above
                values[float(f"{max(-1e308, min(value, 1e308)):z.3g}")] += count
        return cls(_sum_of(totals), _sum_of(squares), values)

    @property
    def count(self) -> int:
        return self.values.total()

    @property
    def mean(self) -> Estimate:
        """There must be a value. Of only one, the error is infinite."""
        count = self.count
        spread = (self.squares - self.total**2 / count) / count / max(1, count - 1)
        return Estimate(
            float(self.total / count), math.sqrt(spread) if count > 1 and spread < 1e308 else math.inf
        )

    def __add__(self, other: Measured) -> Measured:
        return Measured(self.total + other.total, self.squares + other.squares, self.values + other.values)


def _sum_of(by_denominator: Mapping[int, int]) -> Fraction:
    return sum((Fraction(above, below) for below, above in by_denominator.items()), Fraction())


S = TypeVar("S", Fault, Ending, Forfeited, Measured)


def added(one: Mapping[str, S], other: Mapping[str, S]) -> dict[str, S]:
    return {**one, **{name: one[name] + each if name in one else each for name, each in other.items()}}


def exact_sum(numbers: Sequence[float]) -> Fraction | None:
    """Their sum with no rounding, or None if one is not finite."""
    total, left = Fraction(), list(numbers)
    try:
        # Each pass rounds correctly, and leaves what it rounded off for the next.
        while part := math.fsum(left):
            total += Fraction(part)
            left.append(-part)
    except (OverflowError, ValueError):
        return sum(map(Fraction, numbers), Fraction()) if all(map(math.isfinite, numbers)) else None
    return total
