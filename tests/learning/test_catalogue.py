"""Action spaces are complete where moves can be enumerated, and bear the moves that nobody foresaw."""

import os
import subprocess
import sys

import pytest

from feltwork import Game, Player, TurnOrder
from feltwork.errors import FeltworkError
from feltwork.games.blokus.pieces import Piece
from feltwork.learning import TurnEnv, survey
from feltwork.learning.numbering import LEFT_OUT, Numbering


@pytest.fixture
def brief(monkeypatch):
    monkeypatch.setattr(survey, "MOST_STEPS", 12)
    monkeypatch.setattr(survey, "_found", {})


def opening_moves(game, options=None):
    environment = TurnEnv(game, options=options)
    environment.reset(seed=0)
    return environment.moves("player_0")


def test_a_points_action_is_its_place_in_a_plane_and_passing_is_last():
    assert list(opening_moves("tic-tac-toe").items())[:4] == [(0, "a1"), (1, "b1"), (2, "c1"), (3, "a2")]
    moves = opening_moves("go", {"size": 3})
    assert (moves[0], moves[1], moves[9]) == ("aa", "ba", "pass")
    assert TurnEnv("connect-four").action_space("player_0").n == 7


def test_a_card_is_one_action_for_every_seat_and_position(brief):
    environment, meanings = TurnEnv("hearts"), {}
    environment.reset(seed=1)
    for agent in environment.agent_iter(30):
        moves = environment.moves(agent)
        assert all(meanings.setdefault(action, text) == text for action, text in moves.items())
        environment.step(min(moves))
    assert sorted(meanings) == list(range(52))


def test_blokus_declares_every_placement_that_lies_on_its_board(brief):
    known = TurnEnv("blokus", options={"edition": "duo"})._course.spaces.known
    boxes = [
        (1 + max(down for down, _ in cells), 1 + max(right for _, right in cells))
        for piece in Piece
        for cells in piece.orientations
    ]
    assert len(known) == sum((15 - height) * (15 - width) for height, width in boxes) == 13_729


def test_one_opening_is_enough_for_every_chess_move(brief):
    # 1,792 moves of queens and knights, 176 promotions, and 4 ways to castle.
    assert len(TurnEnv("chess")._course.spaces.known) == 1792 + 176 + 4


def test_spaces_are_the_same_in_another_process():
    code = (
        "from feltwork.learning import BatchEnv;"
        "spaces = BatchEnv('courtiers', 1, executor='interpreter')._course.spaces;"
        "print(sorted(spaces.known.items()), spaces.layout)"
    )
    environment = {**os.environ, "PYTHONHASHSEED": "7"}
    printed = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True)
    spaces = TurnEnv("courtiers")._course.spaces
    assert printed.stdout == f"{sorted(spaces.known.items())} {spaces.layout}\n"


def test_unforeseen_keys_take_spare_numbers_and_then_idle_ones():
    numbering, actions = Numbering({10: 0, 20: 1, 30: 2}, 5, 2), []
    numbering.number([20, 77], actions)
    spare = actions[1]
    assert (actions[0], spare >= 3) == (1, True)
    numbering.number([10, 77], actions)
    assert actions == [0, spare]
    numbering.number([30, 77, 78, 79, 80, 81], actions)
    assert (actions[0], sorted(actions[1:3]), actions[3:]) == (2, [3, 4], [1, 0, LEFT_OUT])


class Password(Game):
    """Random play never gets to the vault."""

    streak: int = 0

    def setup(self):
        self.order = TurnOrder([Player()])

    def turn(self):
        if self.streak == 6:
            self.win(self.order.current, self.choose(self.order.current, [f"box {n}" for n in range(12)]))
        if self.choose(self.order.current, range(10)) != self.streak:
            self.lose()
        self.streak += 1


class Listed(Password):
    def possible_moves(self):
        return [*range(10), *(f"box {n}" for n in range(12))]


def at_the_vault(game):
    environment = TurnEnv(game)
    environment.reset(seed=0)
    for digit in range(6):
        environment.step(digit)
    return environment


def test_a_decision_that_was_never_sampled_can_be_played():
    environment = at_the_vault(Password)
    with pytest.warns(UserWarning, match="possible_moves"):
        moves = environment.moves("player_0")
    environment.step(3)
    assert (len(moves), environment.match.result.reason) == (10, moves[3])


def test_a_game_may_list_its_moves():
    assert at_the_vault(Listed).moves("player_0") == {10 + n: f"box {n}" for n in range(12)}


def test_a_game_without_decisions_is_refused():
    class Idle(Password):
        def turn(self):
            self.lose()

    with pytest.raises(FeltworkError, match="no decision"):
        TurnEnv(Idle)
