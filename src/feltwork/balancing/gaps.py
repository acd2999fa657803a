"""The gap between the best seat's win rate and the worst's, when noise may hide which seats those are."""

from __future__ import annotations

import math
from itertools import permutations
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from feltwork.balancing.intervals import Contrast, Interval
from feltwork.playtest.statistics import Z95, Estimate

Pair = tuple[int, int]


class Wins:
    """How often each two seats won the same seed's game, over the old version's seats and then the new's."""

    def __init__(self, old_seats: int, new_seats: int) -> None:
        self.old, self.new = range(old_seats), range(old_seats, old_seats + new_seats)
        self.games = 0
        self.together = np.zeros((old_seats + new_seats,) * 2, np.int64)

    def add(self, won: NDArray[np.bool_]) -> None:
        """A row for each seat, and a column for each game."""
        self.games += won.shape[1]
        ones = won.astype(np.float64)
        self.together += np.einsum("ig,jg->ij", ones, ones).astype(np.int64)

    def gap(self) -> Contrast:
        if min(len(self.old), len(self.new)) < 2:
            before, after = (
                self._gap(seats)[0] if len(seats) > 1 else None for seats in (self.old, self.new)
            )
            return Contrast(before, after)
        (old, old_pairs), (new, new_pairs) = self._gap(self.old), self._gap(self.new)
        rises = [self._leads(pair, new_pairs, self.old, self.new) for pair in old_pairs]
        falls = [self._leads(pair, old_pairs, self.new, self.old) for pair in new_pairs]
        # The gap has grown only if it has whichever pair was the widest before, and likewise for shrinking.
        low, high = (min(max(each.low for each in leads) for leads in side) for side in (rises, falls))
        p = min(
            max(min(each.p if each.value > 0 else 1.0 for each in leads) for leads in side)
            for side in (rises, falls)
        )
        value = new.value - old.value
        differs = len(self.old) != len(self.new) or any(
            len({int(self.together[i, j]) for i in pair for j in pair}) > 1
            for pair in zip(self.old, self.new, strict=True)
        )
        change = Interval(value, max(-1.0, min(low, value)), min(1.0, max(-high, value)), differs)
        return Contrast(old, new, change, p)

    def _gap(self, seats: range) -> tuple[Interval, list[Pair]]:
        """Also the pairs that may be the widest, led by the one that looks it."""
        leads = {(one, other): self._sum((one, 1), (other, -1)) for one, other in permutations(seats, 2)}
        # The largest of many differences is too large by chance, so the interval holds for all pairs at once.
        z = NormalDist().inv_cdf(1 - 0.05 / len(leads))
        low = max(0.0, *(lead.value - z * lead.error for lead in leads.values()))
        highs = {pair: lead.value + z * lead.error for pair, lead in leads.items()}
        pairs = sorted((pair for pair in leads if highs[pair] >= low), key=lambda pair: -leads[pair].value)
        return Interval(leads[pairs[0]].value, low, min(1.0, max(highs.values()))), pairs

    def _leads(self, pair: Pair, rivals: list[Pair], own: range, other: range) -> list[Estimate]:
        """By how much the other version's widest pair, and its same seats, are further apart than a pair."""

        def lead(one: int, another: int) -> Estimate:
            return self._sum((one, 1), (another, -1), (pair[0], -1), (pair[1], 1))

        value, error = lead(*rivals[0])
        # The widest was picked from among its rivals for looking so.
        leads = [Estimate(value, error * NormalDist().inv_cdf(1 - 0.025 / len(rivals)) / Z95)]
        same = [seat - own.start + other.start for seat in pair]
        return [*leads, lead(*same)] if all(seat in other for seat in same) else leads

    def _sum(self, *terms: tuple[int, int]) -> Estimate:
        total = sum(sign * int(self.together[seat, seat]) for seat, sign in terms)
        squares = sum(a * b * int(self.together[one, other]) for one, a in terms for other, b in terms)
        # As if two more games had gone one each way: a short run in which all agree proves little.
        return Estimate(total / self.games, math.sqrt(squares + 2 - total * total / self.games) / self.games)
