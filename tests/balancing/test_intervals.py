"""Paired intervals, against simulated games whose true figures are known."""

import numpy as np
import pytest

from feltwork.balancing.gaps import Wins
from feltwork.balancing.intervals import Means, share_contrast


def test_a_change_of_means_is_students_however_it_is_cut_up():
    chance = np.random.default_rng(1)
    old = 1e9 + chance.normal(0, 10, 60)
    new = old + chance.normal(1, 1, 60)
    means = Means()
    for part in (slice(0, 7), slice(7, None)):
        means.add(old[part], new[part])
    change = means.contrast().change
    reach = 2.001 * np.std(new - old, ddof=1) / 60**0.5  # Student's, for 59 degrees of freedom.
    assert (change.value, change._reach) == pytest.approx((np.mean(new - old), reach), 1e-4)


def test_a_rare_change_of_shares_gets_the_exact_test():
    assert share_contrast(10_000, 1, 9, 0).p == pytest.approx(2 * (1 + 10) / 2**10)


@pytest.mark.parametrize(
    ("old", "new"),
    [([0.25] * 4, [0.4, 0.2, 0.2, 0.2]), ([0.5, 0.5], [0.55, 0.45]), ([0.4, 0.3, 0.3], [0.3, 0.35, 0.35])],
)
def test_the_gap_and_its_change_are_covered_even_when_seats_are_level(old, new):
    chance, covered = np.random.default_rng(1), np.zeros(2)
    for _ in range(400):
        wins = Wins(len(old), len(new))
        wins.add(np.concatenate([chance.multinomial(1, rates, 500).T for rates in (old, new)]) == 1)
        gap = wins.gap()
        covered += [
            gap.old.low <= np.ptp(old) <= gap.old.high,
            gap.change.low <= np.ptp(new) - np.ptp(old) <= gap.change.high,
        ]
    assert min(covered) >= 368
