"""Intervals and likelihoods for the mean of results that lie between 0 and 1.

Both rest on the likeliest distribution that has a given mean, which may put weight on a 0 or a 1 that was
never seen. So a run of equal results does not pass for certainty.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping

from feltwork.playtest.statistics import Z95

Results = Mapping[float, float]
"""How many sets had each result. One that lacks some games counts in part."""

ELO = 400 / math.log(10)
"""Points to a unit of log odds."""
_HALVINGS = 44


def mean(results: Results) -> float:
    return math.fsum(value * count for value, count in results.items()) / math.fsum(results.values())


def interval(results: Results, games: int) -> tuple[float, float]:
    """A 95% score interval, widened by half a game. If all results are 0 or 1, that is Wilson's.

    >>> [round(bound, 2) for bound in interval({0.5: 40, 1.0: 10}, games=100)]
    [0.55, 0.67]
    """
    if not games:
        return 0.0, 1.0
    seen, sets = mean(results), math.fsum(results.values())

    def is_plausible(true: float) -> bool:
        # The tilt is the gap between the means over the variance, so this is the square of a z-score.
        return sets * _tilt(results, true) * (seen - true) <= Z95**2

    low = _edge(is_plausible, seen, 0.0) if seen > 1e-12 else 0.0
    high = _edge(is_plausible, seen, 1.0) if seen < 1 - 1e-12 else 1.0
    return max(0.0, low - 0.5 / games), min(1.0, high + 0.5 / games)


def log_likelihood(results: Results, true: float) -> float:
    """Of this mean, less that of the mean which was seen."""
    tilt = _tilt(results, true)
    return -math.fsum(count * math.log1p(tilt * (value - true)) for value, count in sorted(results.items()))


def expected_score(elo: float) -> float:
    return 1 / (1 + math.exp(-elo / ELO))


def _tilt(results: Results, true: float) -> float:
    """The likeliest distribution with this mean divides each result's count by `1 + tilt * gap`."""
    gaps = [(value - true, count) for value, count in sorted(results.items())]

    def is_too_small(tilt: float) -> bool:
        return sum(count * gap / max(1 + tilt * gap, 1e-300) for gap, count in gaps) > 0

    return _edge(is_too_small, -1 / max(1 - true, 1e-12), 1 / max(true, 1e-12))


def _edge(holds: Callable[[float], bool], inside: float, outside: float) -> float:
    for _ in range(_HALVINGS):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if holds(middle) else (inside, middle)
    return (inside + outside) / 2
