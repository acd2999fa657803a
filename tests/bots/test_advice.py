"""Bots move in matches."""

import itertools
import math

import pytest

import feltwork
from feltwork.bots import explorer
from feltwork.bots.advice import Adviser
from feltwork.bots.runner import Runner
from feltwork.bots.specs import parse_bot


def test_the_search_takes_a_win():
    match = feltwork.start("tic-tac-toe")
    for number, move in enumerate(["a1", "a2", "b1", "b2"]):
        match.play_move(number % 2, move)
    assert Adviser(match._configuration, "mcts:200").move(match.position, 0, seed=1) == "c1"


@pytest.mark.parametrize("bot", ["random", "mcts:20"])
def test_a_bot_in_the_second_of_two_seats_to_move_moves_alike_whatever_the_first_staged(bot):
    match = feltwork.start("goofspiel", seed=1, cards=4)
    adviser = Adviser(match._configuration, bot)
    positions = [match.position, *(match.position.after(0, bid) for bid in match.legal_moves(0))]
    (move,) = {adviser.move(position, 1, seed=3) for position in positions}
    assert move in match.legal_moves(1)


def test_a_games_own_strategy_plays_a_whole_game():
    match = feltwork.start("pig", seed=1, goal=30)
    adviser = Adviser(match._configuration, "hold:10")
    while seats := match.next_to_play():
        total, move = match.view(None)["state"]["turn_total"], adviser.move(match, seats[0], seed=0)
        assert total < 10 or move == "hold"
        match.play_move(seats[0], move)


def test_a_bot_plays_on_after_a_seat_has_left():
    match = feltwork.start("goofspiel", seed=1, cards=3, players=3)
    match.play_move(0, "resign")
    adviser = Adviser(match._configuration, "mcts:10")
    while seats := match.next_to_play():
        match.play_move(seats[-1], adviser.move(match, seats[-1], seed=1))
    assert 0 not in match.result.winners


def test_a_seat_with_no_move_and_a_match_of_another_game_are_refused():
    match = feltwork.start("pig")
    adviser = Adviser(match._configuration, "random")
    with pytest.raises(feltwork.FeltworkError, match="Seat 1 has no move"):
        adviser.move(match, 1)
    with pytest.raises(feltwork.FeltworkError, match="other options"):
        adviser.move(feltwork.start("pig", goal=5), 0)


def interpreted(match, bot):
    bots = [parse_bot(bot, match.rules)] * match.num_players
    return Runner(match._configuration, bots, "interpreter", "advice").worker()


@pytest.mark.parametrize("bot", ["mcts:1000000000", "mcts:1000s", "alphabeta:40", "greedy:50"])
def test_a_cap_in_seconds_ends_any_search(bot):
    match = feltwork.start("connect-four")
    assert interpreted(match, bot).advise(match, 0, 1, seconds=0.01) in match.legal_moves(0)


def test_a_cap_that_is_not_reached_changes_nothing():
    match = feltwork.start("tic-tac-toe")
    worker = interpreted(match, "mcts:15")
    assert all(worker.advise(match, 0, seed, 1000) == worker.advise(match, 0, seed) for seed in range(3))


def test_a_search_tells_each_seats_chances_even_at_a_forced_move():
    match = feltwork.start("tic-tac-toe")
    adviser = Adviser(match._configuration, "mcts:1000000000")
    assert sum(adviser.chances(match, 0, seed=1, seconds=0.01)) == pytest.approx(1)
    for number, move in enumerate(["a1", "b2", "c3", "b1", "b3", "a3", "c1", "c2"]):
        match.play_move(number % 2, move)
    assert adviser.chances(match, 0) == [0.5, 0.5]


def test_a_playout_that_the_deadline_cuts_short_counts_for_nothing(monkeypatch):
    match, glances = feltwork.start("connect-four"), itertools.count()
    monkeypatch.setattr(explorer, "now", lambda: math.inf if next(glances) >= 20 else 0)
    worker = interpreted(match, "mcts:1000000000")
    assert sum(worker.weigh(match.position, 0, 1, seconds=1000)) == pytest.approx(1)
    assert next(glances) == 21
