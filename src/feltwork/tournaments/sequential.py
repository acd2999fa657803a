"""Wald's sequential test of whether the first of two bots is the better, on whole sets of games."""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import dataclass
from typing import Literal

from feltwork.errors import FeltworkError
from feltwork.tournaments.estimates import expected_score, log_likelihood
from feltwork.tournaments.scorebook import Scorebook

_MOST_ELO = 1000
_LOOKS = 100
"""After so many sets, the test looks only when they have grown by one part in so many."""


@dataclass(frozen=True)
class Sprt:
    """Where a test stands."""

    low: float
    high: float
    """The leads, in Elo, that it tells apart."""
    error: float
    """The chance of "better" if the lead is `low`, and of "not better" if it is `high`."""
    log_ratio: float
    bound: float
    """The test ends when `log_ratio` is so far from 0."""
    verdict: Literal["better", "not better", "undecided"]


class SequentialTest:
    """It looks at fixed counts of sets, so where it ends does not depend on how the games were shared out."""

    sets = 0
    """How many it has taken into account."""
    log_ratio = 0.0

    def __init__(self, bounds: tuple[float, float], error: float) -> None:
        is_pair = isinstance(bounds, tuple | list) and [isinstance(b, int | float) for b in bounds] == [1, 1]
        if not (is_pair and -_MOST_ELO <= bounds[0] < bounds[1] <= _MOST_ELO):
            raise FeltworkError(
                f"A sequential test takes two leads in Elo, the lower first and both within {_MOST_ELO} "
                f"of 0, such as 0 and 20. It was given {bounds!r}."
            )
        if not (isinstance(error, int | float) and 0 < error < 0.5):
            raise FeltworkError(f"A test's chance of error is above 0 and below 0.5, not {error!r}.")
        self._leads, self._error, self._bound = bounds, error, math.log1p(-error) - math.log(error)
        self._results = Counter[float]()

    @property
    def is_over(self) -> bool:
        return abs(self.log_ratio) >= self._bound

    @property
    def next_look(self) -> int:
        return self.sets + 1 + self.sets // _LOOKS

    def add(self, results: Counter[float]) -> None:
        self._results += results
        self.sets += results.total()
        low, high = (log_likelihood(self._results, expected_score(lead)) for lead in self._leads)
        self.log_ratio = high - low

    def follow(self, book: Scorebook, games: int) -> None:
        """Go on through the first so many games, or until it is decided."""
        size = book.schedule.set_size
        while not self.is_over and self.next_look * size <= games:
            results = Counter[float]()
            for played, count in book.sets(self.next_look * size, self.sets).items():
                results[sum(each.lead(0, 1) for each in played.contests) / len(played.contests)] += count
            self.add(results)

    def state(self) -> Sprt:
        figures = float(self._leads[0]), float(self._leads[1]), self._error, self.log_ratio, self._bound
        if not self.is_over:
            return Sprt(*figures, "undecided")
        return Sprt(*figures, "better" if self.log_ratio > 0 else "not better")
