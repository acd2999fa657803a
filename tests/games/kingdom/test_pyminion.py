"""Two fixed buying strategies fare in Kingdom as they do in pyminion."""

import logging
import math
import random
import statistics

import pytest

from feltwork.playtest import playtest

WIDTH = 2.58
"""Standard errors in an interval that holds 99% of the time, as there are five comparisons."""


@pytest.fixture
def refereed():
    """Plays a series in pyminion, which draws on Python's own generator and logs every step."""
    examples = pytest.importorskip("pyminion.bots.examples")
    from pyminion.expansions.base import base_set, smithy
    from pyminion.game import Game

    twins = {"big-money": examples.BigMoney, "surveyor-money": examples.BigMoneySmithy}

    def play(bots):
        players = [twins[name](name) for name in bots]
        result = Game(list(players), [base_set], [smithy], random_order=False, log_stdout=False).play()
        won = [result.winners == [player] for player in players]
        turns = sum(summary.turns for summary in result.player_summaries)
        first = next(summary for summary in result.player_summaries if summary.player is players[0])
        return (*won, not any(won), turns, first.score)

    state = random.getstate()
    random.seed(1)
    logging.disable()
    yield lambda bots, games: [play(bots) for _ in range(games)]
    logging.disable(logging.NOTSET)
    random.setstate(state)


def test_wins_ties_lengths_and_scores_agree(refereed, sample):
    their_games, our_games = sample((400, 4000), (1000, 20_000))
    bots = ("surveyor-money", "big-money")
    report = playtest("kingdom", our_games, bots=bots, seed=1, jobs=1)
    assert (report.executor, report.note) == ("native", None)
    first, second = report.seats
    ours = (first.win_rate, second.win_rate, report.draw_rate, report.mean_turns, first.mean_score)
    for figure, theirs in zip(ours, zip(*refereed(bots, their_games), strict=True), strict=True):
        error = statistics.stdev(theirs) * math.sqrt(1 / their_games + 1 / our_games)
        assert figure == pytest.approx(statistics.mean(theirs), abs=WIDTH * error)
