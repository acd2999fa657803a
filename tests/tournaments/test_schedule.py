"""Seatings are fair for any number of bots and sides."""

from collections import Counter

import pytest

from feltwork.engine.configuration import Configuration
from feltwork.engine.loading import find_rules
from feltwork.tournaments.schedule import Schedule, sides_of


@pytest.mark.parametrize(("bots", "sides"), [(2, 2), (7, 2), (2, 3), (3, 4), (4, 4), (6, 3), (3, 1), (3, 9)])
def test_each_bot_holds_each_side_equally_often(bots, sides):
    schedule = Schedule(bots, sides)
    held = Counter(pair for seating in schedule.seatings for pair in enumerate(seating))
    assert len(held) == bots * sides
    assert len(set(held.values())) == 1
    assert len(set(schedule.seatings)) == len(schedule.seatings)


def test_a_field_too_large_for_every_table_gets_a_level_sample():
    games = Counter(bot for seating in Schedule(20, 4).seatings for bot in seating)
    assert len(games) == 20
    assert max(games.values()) - min(games.values()) <= 8


def test_everybody_plays_before_anybody_plays_again():
    assert sorted(bot for seating in Schedule(8, 2).seatings[:8:2] for bot in seating) == list(range(8))


def test_a_gauntlet_has_the_first_bot_and_one_other_at_each_table():
    assert {frozenset(each) for each in Schedule(3, 4, gauntlet=True).seatings} == {
        frozenset({0, 1}),
        frozenset({0, 2}),
    }


def test_only_the_games_of_a_set_share_a_deal():
    schedule = Schedule(3, 2)
    seeds = [schedule.seed(5, seating, deal) for deal in range(3) for seating in range(6)]
    assert seeds[::2] == seeds[1::2]
    assert len(set(seeds)) == 9


def test_the_members_of_a_rengo_team_are_one_side():
    configuration = Configuration(find_rules("rengo"), {"game": "tic-tac-toe", "teams": (1, 2)})
    assert sides_of(configuration.template) == [0, 1, 1]
