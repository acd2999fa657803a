"""Running sums for one figure of two versions that play the same seeds, and the intervals that follow."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from feltwork.playtest.statistics import Z95, Estimate, wilson

Floats = NDArray[np.float64]

_MOST_FOR_EXACT_TEST = 400
_FEWEST_FOR_SPREAD = 4


@dataclass(frozen=True)
class Interval:
    """A figure, and the ends of its 95% interval."""

    value: float
    low: float
    high: float
    _varies: bool = True
    """False if every game gave the same."""

    @classmethod
    def _of(cls, estimate: Estimate) -> Interval:
        return cls(estimate.value, estimate.low, estimate.high)

    @property
    def _reach(self) -> float:
        return (self.high - self.low) / 2

    def as_json(self) -> dict[str, float | None]:
        ends = {"value": self.value, "low": self.low, "high": self.high}
        return {key: number if math.isfinite(number) else None for key, number in ends.items()}


class Contrast(NamedTuple):
    """A figure in the old version and the new. A version may lack it, and then it has no change."""

    old: Interval | None
    new: Interval | None
    change: Interval | None = None
    p: float = 1.0
    """The chance of so large a change if the versions are alike."""
    spread: float = 0.5
    """The standard deviation from game to game."""


def share_contrast(games: int, old: int, new: int, both: int) -> Contrast:
    """From the games in which something happened. Only those where the versions disagree show a change."""
    lost, gained = old - both, new - both
    # Bonett and Price's adjustment, which holds for rare events and in short runs.
    down, up = (lost + 1) / (games + 2), (gained + 1) / (games + 2)
    reach = Z95 * math.sqrt((up + down - (up - down) ** 2) / (games + 2))
    low, high = max(-1.0, up - down - reach), min(1.0, up - down + reach)
    change = Interval((new - old) / games, low, high, lost + gained > 0)
    before, after = (Interval(each / games, *wilson(each, games), 0 < each < games) for each in (old, new))
    return Contrast(before, after, change, _sign_test(lost, gained))


def _sign_test(lost: int, gained: int) -> float:
    total = lost + gained
    if total > _MOST_FOR_EXACT_TEST:
        return Estimate(gained - lost, math.sqrt(total)).p
    return min(1.0, math.ldexp(sum(math.comb(total, few) for few in range(min(lost, gained) + 1)), 1 - total))


class Means:
    """A number that a game may lack in either version, as one that crashes lacks a length."""

    def __init__(self) -> None:
        self._origin: float | None = None
        self._products = np.zeros((4, 4))
        """Of: whether the old has it, its value there, whether the new has it, and new less old."""

    def add(self, old: Floats, new: Floats) -> None:
        """What is missing is not finite."""
        has_old, has_new = np.isfinite(old), np.isfinite(new)
        if self._origin is None:
            # Sums of squares about a typical value lose no digits to a large mean.
            known = np.concatenate([old[has_old], new[has_new]])
            if not len(known):
                return
            self._origin = float(known[0])
        with np.errstate(over="ignore", invalid="ignore"):
            before = np.where(has_old, old - self._origin, 0.0)
            terms = np.stack([has_old, before, has_new, np.where(has_new, new - self._origin, 0.0) - before])
            self._products += np.einsum("ig,jg->ij", terms, terms)

    def contrast(self) -> Contrast:
        products = self._products
        if not np.isfinite(products).all():
            return Contrast(None, None)
        olds, news = products[0, 0], products[2, 2]
        old_mean = products[0, 1] / max(1, olds)
        new_mean = (products[2, 1] + products[2, 3]) / max(1, news)
        # Each game's part in the error of a mean, as weights for its four terms.
        old_part = np.array([-old_mean, 1, 0, 0]) / max(1, olds)
        new_part = np.array([0, 1, -new_mean, 1]) / max(1, news)
        origin = self._origin or 0.0
        old, new = (
            self._estimate(origin + old_mean, old_part, olds),
            self._estimate(origin + new_mean, new_part, news),
        )
        if not (olds and news):
            return Contrast(_interval(old) if olds else None, _interval(new) if news else None)
        change = self._estimate(new_mean - old_mean, new_part - old_part, min(olds, news))
        spread = old.error * math.sqrt(olds) if math.isfinite(old.error) else 0.0
        return Contrast(_interval(old), _interval(new), _interval(change), change.p, spread)

    def _estimate(self, value: float, weights: Floats, games: float) -> Estimate:
        if games < _FEWEST_FOR_SPREAD:
            return Estimate(float(value), math.inf)
        variance = float(weights @ self._products @ weights)
        rounding = 1e-13 * float(abs(weights) @ abs(self._products) @ abs(weights))
        error = math.sqrt(variance * games / (games - 1)) if variance > rounding else 0.0
        return Estimate(float(value), error * _widening(float(games) - 1))


def _interval(estimate: Estimate) -> Interval:
    return Interval(estimate.value, estimate.low, estimate.high, estimate.error > 0)


def _widening(freedom: float) -> float:
    """How much wider Student's 95% interval is than the normal one.

    >>> round(Z95 * _widening(9), 2)
    2.26
    """
    square = Z95 * Z95
    return 1 + (square + 1) / (4 * freedom) + (5 * square * square + 16 * square + 3) / (96 * freedom**2)
