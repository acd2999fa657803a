"""Intervals for rates, and summaries of histograms."""

from __future__ import annotations

import math
from collections.abc import Mapping
from itertools import accumulate
from statistics import NormalDist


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
