"""The Blokus players, and what they see in a position."""

import random

import pytest

from feltwork.bots.runner import Runner
from feltwork.bots.specs import parse_bot
from feltwork.engine.configuration import Configuration
from feltwork.engine.turns import split_seed
from feltwork.games.blokus import Blokus, Board
from feltwork.games.blokus.bits import STRIDE, of_numbers
from feltwork.games.blokus.board import EDGES
from feltwork.games.blokus.editions import EDITIONS
from feltwork.games.blokus.forecast import MEASURES, measures
from feltwork.games.blokus.instinct import PHASES
from feltwork.games.blokus.survey import CORNERS, ONE_MOVE, Survey
from feltwork.games.blokus.terms import TERMS
from feltwork.model.bot_hints import hints_for


def hints_in(edition):
    return hints_for(Configuration(Blokus, {"edition": edition}).bare.game)


def board_after(edition, rounds):
    board, chance = Board.empty(edition), random.Random(rounds)
    for colour in [*range(len(board._territories))] * rounds:
        if moves := board.legal_moves(colour):
            board = board.place(colour, chance.choice(moves))
    return board


def test_a_flood_crosses_words_and_does_not_wrap_round():
    whole = hints_in("classic").surveyor.whole
    for x, y in [(0, 0), (19, 2), (0, 3), (19, 19), (7, 17)]:
        expected = {(x, y), *((x + dx, y + dy) for dx, dy in EDGES)} & set(whole.squares())
        assert set(of_numbers([y * STRIDE + x]).flooded(whole, 1).squares()) == expected


@pytest.mark.parametrize(("edition", "rounds"), [("duo", 0), ("duo", 4), ("duo", 10), ("classic", 12)])
def test_a_survey_agrees_with_the_legal_moves(edition, rounds):
    board = board_after(edition, rounds)
    for colour, reach in enumerate(Survey(hints_in(edition).surveyor, board).reaches):
        moves = board.legal_moves(colour)
        assert reach.playable == sum({1 << move.piece.value for move in moves})
        assert {square for move in moves for square in move.squares()} <= set(reach.zones[ONE_MOVE].squares())
        assert set(reach.zones[CORNERS].squares()) == {(x, y) for x, y, _ in reach.openings}
        for x, y, count in reach.openings:
            assert count == sum((x, y) in move.squares() for move in moves)


@pytest.mark.parametrize("edition", [edition.name for edition in EDITIONS])
def test_the_weights_fit_the_code_and_a_blocked_colour_gains_nothing(edition):
    hints = hints_in(edition)
    opening, end = (Survey(hints.surveyor, board_after(edition, rounds)) for rounds in (0, 21))
    assert len(measures(opening, 0)[0]) == MEASURES == len(hints.forecaster.inputs[0])
    assert [len(phase) for phase in hints.instincts] == [TERMS] * PHASES
    assert all(50 < gain < 109 for gain in hints.forecaster.gains(opening, 0))
    assert not any(hints.forecaster.gains(end, 0))


@pytest.fixture(scope="module")
def runner_for():
    """Every edition and bot runs on one compiled program."""
    runners = []

    def runner(edition, names, executor="native"):
        bots = [parse_bot(name, Blokus) for name in names]
        runners.append(Runner(Configuration(Blokus, {"edition": edition}), bots, executor, like=runners))
        return runners[-1]

    runner("classic", ["mcts:2", "largest", "corners", "random"])
    return runner


@pytest.mark.parametrize(("weaker", "stronger", "games"), [(1, 2, 4), (2, 3, 20), (4, 5, 4)])
def test_a_higher_level_outscores_a_lower_one_that_starts(runner_for, weaker, stronger, games):
    scores = runner_for("duo", [f"level:{weaker}", f"level:{stronger}"]).worker().play(1, 0, games).scores
    assert sum(scores[1::2]) > sum(scores[::2])


@pytest.mark.parametrize(("edition", "seats"), [("two-player", 2), ("three-player", 3), ("classic", 4)])
def test_a_short_search_beats_the_largest_pieces_in_every_edition(runner_for, edition, seats):
    runner = runner_for(edition, ["largest"] * (seats - 1) + ["mcts:20"])
    scores = list(runner.worker().play(1, 0, 1).scores)
    assert (scores.index(max(scores)), runner.note) == (seats - 1, None)


def test_searches_with_other_seeds_play_other_games(runner_for):
    worker, games = runner_for("duo", ["mcts:20"] * 2).worker(), set()
    for number in range(5):
        worker.play(1, number, 1)
        games.add(tuple(worker.moves))
    assert len(games) == 5


def test_the_executors_agree_on_the_simple_players(runner_for):
    """Those that survey every move are slow on the interpreter, so it takes over near the end."""
    native, interpreter = (
        runner_for("duo", ["corners", "territory"], executor) for executor in ("native", "interpreter")
    )
    worker, machine = native.worker(), interpreter.interpreter()
    worker.play(1, 0, 1)
    machine.call("forego", worker.moves[:-8])
    machine.call("play", *split_seed(1), 0, 1)
    assert list(machine.call("get_moves")) == worker.moves
