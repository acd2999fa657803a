"""The readings behind Go's hints, against plain searches, and what the search makes of them."""

import random

import pytest

from feltwork import Shape
from feltwork.bots.advice import Adviser
from feltwork.games.go.chains import ChainedStones
from feltwork.games.go.patterns import is_urgent, squares_round, urgent_shapes
from feltwork.games.go.tactics import NONE, is_eye, liberties_after, vital_point
from feltwork.model.bot_hints import hints_for


def board_of(rows):
    rows = rows.split()
    board = ChainedStones(Shape.parse(f"grid:{len(rows[0])}x{len(rows)}", notation="letters"), "XO")
    for point, mark in zip(board.points, "".join(rows), strict=True):
        board[point] = ".XO".index(mark)
    return board


@pytest.mark.parametrize("shape", ["grid:5", "hexagonal:3"])
def test_liberties_are_counted_as_a_search_counts_them(shape):
    board, luck = ChainedStones(Shape.parse(shape), "XO"), random.Random(1)
    for _ in range(300):
        point, stone = luck.choice(board.points), luck.choice((1, 2))
        if board[point]:
            liberties = [each.number for each in board.liberties(point)]
            assert board._only_liberty(point.number) == (liberties[0] if len(liberties) == 1 else NONE)
            continue
        foreseen = liberties_after(board, point.number, stone, 3)
        if not board.play(point, stone):
            assert foreseen == min(3, len(board.liberties(point)))
        board.smother([point])


@pytest.mark.parametrize(("rows", "expected"), [("X.X XXX", True), ("X.X OXX", False), ("X.O XXX", False)])
def test_an_eye_on_the_edge_needs_both_its_corners(rows, expected):
    board = board_of(rows)
    assert is_eye(board, 1, 1, squares_round(board.shape)[1]) == expected


@pytest.mark.parametrize(("rows", "vital"), [("...X XXXX", 1), ("..XX X.XX", 1), ("....X XXXXX", NONE)])
def test_a_space_of_three_has_a_vital_point(rows, vital):
    assert vital_point(board_of(rows), 0) == vital


@pytest.mark.parametrize(
    ("rows", "expected"), [("XOX ... ...", True), ("O.. X.. O..", True), ("X.. ... ...", False)]
)
def test_a_hane_is_urgent_either_way_round_and_in_either_colour(rows, expected):
    board = board_of(rows)
    assert is_urgent(urgent_shapes(), board.cells, squares_round(board.shape)[4]) == expected


def test_a_playout_keeps_rizomas_prisoners(play):
    def chosen(game):
        options = game._choices
        return str(options[hints_for(game).playout(game, game.order[0], options, lambda place: True)])

    assert play("rizoma", "0:ba 0:aa 0:ab", size=3).position.inspect(chosen) == "keep_prisoners"


def test_a_small_search_takes_the_point_that_decides_a_groups_life(play):
    rows = "O...OX. OOOOOX. XXXXXX. ....... ......."
    match = play("go", rows=rows, komi=20.5)
    assert Adviser(match._configuration, "mcts:600").move(match, 0, seed=1) == "ca"
