"""Compiled games give the exact figures, to within four standard errors."""

import json
import math
from fractions import Fraction
from pathlib import Path

import pytest

from feltwork.bots.runner import Runner
from feltwork.engine.configuration import Configuration
from feltwork.engine.loading import find_rules

FIGURES = Path(__file__).resolve().parents[3] / "shared" / "reference" / "known_figures.json"


@pytest.fixture
def known():
    if not FIGURES.is_file():
        pytest.skip("../shared/reference/known_figures.json is absent")
    return json.loads(FIGURES.read_text())


def near(value, deviation, games):
    return pytest.approx(value, abs=4 * deviation / math.sqrt(games))


def test_random_tic_tac_toe(known, natively):
    games, exact = 1_000_000, known["tic_tac_toe"]
    figures = natively("tic-tac-toe", ["random"] * 2, games)
    assert figures.wins == near(
        [float(Fraction(share)) for share in exact["random_play_x_o_draw"][:2]], 0.5, games
    )
    assert figures.mean_moves == near(exact["random_mean_plies"], 1.3, games)


def test_pig_when_both_hold_at_twenty(known, natively):
    games = 15_000
    figures = natively("pig", ["hold:20"] * 2, games)
    assert figures.wins[0] == near(known["pig"]["first_player_both_hold_at_20"], 0.5, games)


def test_random_kuhn_poker(known, natively):
    games = 1_000_000
    figures = natively("kuhn-poker", ["random"] * 2, games)
    assert figures.scores[0] == near(known["kuhn_poker"]["uniform_random_value"], 1.5, games)


def counts(game, depths):
    runner = Runner(Configuration(find_rules(game)), executor="native", purpose="perft")
    return [(runner.worker().count(depth, 0), runner.note) for depth in depths]


def test_tic_tac_toes_move_sequences_add_up_to_its_games(known):
    nodes = [count for count, _ in counts("tic-tac-toe", range(11))]
    # A sequence that has not ended goes on in as many ways as there are free squares.
    ended = [nodes[ply] - nodes[ply + 1] // (9 - ply) for ply in range(9)] + [nodes[9]]
    assert sum(ended) == known["tic_tac_toe"]["games"]
    assert sum(ended[::2]) == known["tic_tac_toe"]["games_x_o_draw"][1]


def test_connect_fours_move_sequences_are_free_until_a_column_fills():
    assert counts("connect-four", [6, 7]) == [(7**6, None), (7**7 - 7, None)]
