"""Intervals and percentiles."""

import math

import pytest

from feltwork.playtest.statistics import percentile, wilson


@pytest.mark.parametrize("rate", [0.05, 0.3, 0.5])
def test_intervals_cover_the_true_rate_95_times_in_100(rate):
    trials, covered = 400, 0.0
    for wins in range(trials + 1):
        low, high = wilson(wins, trials)
        if low <= rate <= high:
            covered += math.comb(trials, wins) * rate**wins * (1 - rate) ** (trials - wins)
    assert covered == pytest.approx(0.95, abs=0.012)


def test_intervals_reach_the_ends_exactly():
    assert wilson(0, 10) == (0.0, pytest.approx(0.2775, abs=1e-4))
    assert wilson(10, 10) == (pytest.approx(0.7225, abs=1e-4), 1.0)
    assert wilson(0, 0) == (0.0, 1.0)


def test_percentiles_run_from_the_least_to_the_greatest():
    counts = {9: 1, 2: 1, 4: 98}
    assert [percentile(counts, percent) for percent in (0, 1, 2, 99, 100)] == [2, 2, 4, 4, 9]
