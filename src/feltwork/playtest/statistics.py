"""Intervals for rates, and summaries of histograms."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from itertools import accumulate
from statistics import NormalDist
from typing import NamedTuple

Z95 = NormalDist().inv_cdf(0.975)
_MANY = 99
"""From so many degrees of freedom, Student's interval is within about 1% of the normal one."""


def wilson(successes: int, trials: int, confidence: float = 0.95) -> tuple[float, float]:
    """Wilson's score interval for a rate. Unlike the normal one, it holds near 0 and 1 and in short runs.

    >>> [round(bound, 3) for bound in wilson(8, 10)]
    [0.49, 0.943]
    """
    if not trials:
        return 0.0, 1.0
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    centre = (successes + z * z / 2) / (trials + z * z)
    reach = z * math.sqrt(successes * (trials - successes) / trials + z * z / 4) / (trials + z * z)
    return (centre - reach if successes else 0.0), (centre + reach if successes < trials else 1.0)


def percentile(counts: Mapping[int, int], percent: int) -> int:
    """The least value that `percent` of a histogram does not exceed; 0 for an empty one.

    >>> percentile({3: 1, 5: 8, 40: 1}, 50)
    5
    """
    values, wanted = sorted(counts), percent * sum(counts.values())
    running = accumulate(counts[value] for value in values)
    return next((value for value, seen in zip(values, running, strict=True) if 100 * seen >= wanted), 0)


class Estimate(NamedTuple):
    """A mean, or a difference of means, with its standard error."""

    value: float
    error: float

    @property
    def low(self) -> float:
        return self.value - Z95 * self.error

    @property
    def high(self) -> float:
        return self.value + Z95 * self.error

    @property
    def p(self) -> float:
        """The chance of one so far from 0, either way, if its true value is 0."""
        if not self.error:
            return float(not self.value)
        return math.erfc(abs(self.value) / self.error / math.sqrt(2))

    def minus(self, other: Estimate) -> Estimate:
        """The difference from an independent one."""
        return Estimate(self.value - other.value, math.hypot(self.error, other.error))


def mean_of(count: float, total: float, squares: float) -> Estimate:
    """A mean from the sums of the powers 0, 1 and 2.

    >>> mean_of(4, 8, 20)
    Estimate(value=2.0, error=0.5773502691896257)
    """
    if count < 2:
        return Estimate(total, math.inf)
    return Estimate(total / count, math.sqrt(max(0.0, squares - total * total / count) / (count - 1) / count))


def mean_of_histogram(counts: Mapping[int, int]) -> Estimate:
    return mean_of(*(sum(count * value**power for value, count in counts.items()) for power in range(3)))


def for_few(mean: Estimate, count: int) -> Estimate:
    """With its error widened so that its interval is Student's, which matters for few values.

    >>> round(for_few(Estimate(0.0, 1.0), 4).high, 2)
    3.18
    """
    freedom, z = count - 1, Z95
    if not 0 < freedom < _MANY:
        return mean
    # Fisher's expansion, which is good to a thousandth from three degrees of freedom on.
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    expanded = z + sum(term / freedom**power for power, term in enumerate(terms, start=1))
    return Estimate(mean.value, mean.error * {1: 12.706, 2: 4.303}.get(freedom, expanded) / z)


def discoveries(chances: Sequence[float], rate: float = 0.05) -> list[bool]:
    """Which p-values to believe, so that at most this share of those are false (Benjamini and Hochberg).

    >>> discoveries([0.001, 0.02, 0.5, 0.04])
    [True, True, False, False]
    """
    ranked = enumerate(sorted(chances), start=1)
    limit = max((chance for rank, chance in ranked if chance <= rate * rank / len(chances)), default=-1.0)
    return [chance <= limit for chance in chances]
