"""Pig's turns, and its strategy."""

import pytest

import feltwork
from feltwork.bots.runner import Runner
from feltwork.bots.specs import parse_bot
from feltwork.engine.configuration import Configuration
from feltwork.games.pig import Pig


def test_you_may_hold_before_rolling():
    match = feltwork.start("pig", seed=1, players=3)
    for seat in (0, 1, 2, 0):
        assert match.legal_moves(seat) == ["hold", "roll"]
        match.play_move(seat, "hold")


@pytest.mark.parametrize("seed", range(5))
def test_a_one_loses_the_total_and_reaching_the_goal_forces_a_hold(seed):
    match, seat, total = feltwork.start("pig", seed=seed, goal=25, sides=8), 0, 0
    while total < 25:
        match.play_move(seat, "roll")
        rolled = match.view(None)["state"]["die"]["value"]
        seat, total = (1 - seat, 0) if rolled == 1 else (seat, total + rolled)
    assert match.legal_moves(seat) == ["hold"]
    match.play_move(seat, "hold")
    assert match.result.winners == [seat]
    assert sorted(match.result.scores) == [0, total]


@pytest.mark.parametrize(("bot", "scores"), [("hold:20", {0, 20, 30}), ("hold:7", {0, 8, 16, 24, 30})])
def test_hold_banks_at_its_number_or_at_the_goal(bot, scores):
    """Every good roll is a 2, so the strategy decides which scores can occur."""

    class LoadedPig(Pig):
        def setup(self):
            super().setup()
            self.die = feltwork.Die([1, 2, 2, 2, 2, 2, 2, 2])

    runner = Runner(Configuration(LoadedPig, {"goal": 30}), [parse_bot(bot, Pig)] * 2, "interpreter")
    batch = runner.worker().play(1, 0, 25)
    assert batch.fault is None
    assert set(batch.scores) == scores


def test_a_player_who_has_left_rolls_no_more():
    match = feltwork.start("pig", seed=1, players=3)
    match.play_move(0, "resign")
    assert [line["text"] for line in match.view(None)["log"][1:]] == ["Player 1: hold"]
