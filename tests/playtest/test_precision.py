"""Playing until the intervals are narrow enough."""

import dataclasses

import numpy as np
import pytest

from feltwork.playtest.precision import first_look, games_needed
from feltwork.playtest.statistics import wilson
from feltwork.playtest.tally import Tally


@pytest.mark.parametrize("rate", [0.02, 0.2, 0.5])
def test_stopping_keeps_the_precision_and_the_coverage(rate):
    chance, runs, covered = np.random.default_rng(1), 4000, 0
    for _ in range(runs):
        games, wins, needed = 0, 0, first_look(0.02)
        while needed > games:
            games, wins = needed, wins + int(chance.binomial(needed - games, rate))
            needed = games_needed(dataclasses.replace(Tally.empty(1), games=games, wins=(wins,)), 0.02)
        low, high = wilson(wins, games)
        assert high - low <= 0.04
        covered += low <= rate <= high
    assert covered / runs == pytest.approx(0.95, abs=0.025)
