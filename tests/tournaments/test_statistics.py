"""Intervals, ratings and the sequential test, against known answers and simulated games."""

import itertools
import math
import random
from collections import Counter

import pytest

from feltwork.playtest.statistics import wilson
from feltwork.tournaments.estimates import ELO, expected_score, interval
from feltwork.tournaments.ratings import ratings
from feltwork.tournaments.scorebook import Contest, Played
from feltwork.tournaments.sequential import SequentialTest


def wins(seating, side):
    contest = Contest(seating, tuple(float(each == side) for each in range(len(seating))))
    return Played((contest,), (contest,))


@pytest.mark.parametrize("won", [0, 1, 13, 20])
def test_single_games_give_wilsons_interval_and_half_a_game(won):
    low, high = wilson(won, 20)
    results = +Counter({1.0: won, 0.0: 20 - won})
    assert interval(results, 20) == pytest.approx((max(0, low - 0.025), min(1, high + 0.025)))


def test_level_pairs_narrow_the_interval_but_not_to_nothing():
    low, high = interval({0.5: 50}, 100)
    assert wilson(50, 100)[0] < low < 0.47
    assert high == pytest.approx(1 - low)


@pytest.mark.parametrize(
    "chances", [(0.25, 0.5, 0.25), (0.05, 0.0, 0.95), (0.0, 0.85, 0.15), (0.01, 0.1, 0.89)]
)
def test_intervals_of_eight_pairs_hold_the_truth(chances):
    truth, covered = chances[1] / 2 + chances[2], 0.0
    for counts in [(lost, level, 8 - lost - level) for lost in range(9) for level in range(9 - lost)]:
        low, high = interval(+Counter(dict(zip((0.0, 0.5, 1.0), counts, strict=True))), 16)
        terms = (chance**count / math.factorial(count) for chance, count in zip(chances, counts, strict=True))
        covered += math.factorial(8) * math.prod(terms) * (low <= truth <= high)
    assert covered >= 0.94


def test_ratings_find_the_strengths_behind_tables_of_three():
    found = ratings({wins((0, 1, 2), side): 1000 * 2**side for side in range(3)}, 3)
    assert [each.value for each in found] == pytest.approx([0, ELO * math.log(2), ELO * math.log(4)], abs=1)
    assert found[1].high - found[1].value == pytest.approx(1.96 * ELO * math.sqrt(1 / 1000 + 1 / 2000), abs=1)


def test_two_seats_are_expected_to_win_twice_as_often():
    assert ratings({wins((0, 1, 0), side): 500 for side in range(3)}, 2)[1].value == pytest.approx(0, abs=1)


def test_ratings_find_the_strengths_behind_teams_that_form_in_play():
    seating, lead, sets = (0, 1, 0, 1, 0), 300, {}
    for pair in itertools.combinations(range(5), 2):
        edge = lead * (sum(seating[side] for side in pair) * (1 / 2 + 1 / 3) - sum(seating) / 3)
        for won in (True, False):
            shares = tuple(((side in pair) == won) / (2 if won else 3) for side in range(5))
            contest = Contest(seating, shares, together=True)
            sets[Played((contest,), (contest,))] = round(10_000 * expected_score(edge if won else -edge))
    found = ratings(sets, 2)[1]
    assert found.value == pytest.approx(lead, abs=1)
    assert lead - 10 < found.low < lead < found.high < lead + 10


def test_a_bot_that_never_lost_has_no_upper_bound_and_one_that_never_played_no_rating():
    _, winner, absent = ratings({wins((0, 1), 1): 30}, 3)
    assert 0 < winner.low < winner.value
    assert winner.high is None
    assert absent == (None, None, None)


@pytest.mark.parametrize(("lead", "wrong"), [(0, "better"), (200, "not better")])
def test_the_sequential_test_errs_about_as_often_as_it_says(lead, wrong):
    chance, verdicts = random.Random(1), Counter()
    for _ in range(100):
        test = SequentialTest((0, 200), 0.05)
        while not test.is_over:
            test.add(Counter([sum(chance.random() < expected_score(lead) for _ in range(2)) / 2]))
        verdicts[test.state().verdict] += 1
    assert verdicts[wrong] <= 9
