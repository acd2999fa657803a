"""Pieces, and how moves are written."""

from collections import Counter

import pytest

from feltwork import Point
from feltwork.games.blokus import MalformedMove, Move, Piece

SHAPES = [(piece, number) for piece in Piece for number in range(len(piece.orientations))]


def test_there_are_21_pieces_in_91_orientations():
    assert Counter(piece.size for piece in Piece) == {1: 1, 2: 1, 3: 2, 4: 5, 5: 12}
    assert all(piece.name.endswith(str(piece.size)) for piece in Piece)
    assert len(SHAPES) == 91


def test_the_orientations_are_all_the_ways_to_join_up_to_five_squares():
    grown, found = {frozenset({(0, 0)})}, set()
    for _ in range(5):
        found |= {(move.piece, move.orientation) for move in map(Move.covering, grown)}
        grown = {
            squares | {(x + dx, y + dy)}
            for squares in grown
            for x, y in squares
            for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0))
        }
    assert found == set(SHAPES)


def test_orientations_turn_clockwise_and_then_mirror():
    texts = [str(Move(Piece.L4, number, Point(0, 2))) for number in (0, 1, 4)]
    assert texts == ["a3,a2,a1,b1", "a3,b3,c3,a2", "b3,b2,a1,b1"]


def test_every_move_reads_back_from_both_spellings():
    for piece, number in SHAPES:
        move = Move(piece, number, Point(8, 4))
        assert Move.parse(str(move)) == Move.parse(f"{piece} {number} i5") == move


@pytest.mark.parametrize("text", ["B19,A20,b20", " b20 , b19 a20 ", "v3,2,A20"])
def test_order_case_and_spacing_do_not_matter(text):
    assert str(Move.parse(text)) == "a20,b20,b19"


def test_the_top_left_point_need_not_be_covered():
    assert str(Move.parse("X5 0 a20")) == "b20,a19,b19,c19,b18"


def test_a_square_that_is_spelt_like_a_piece_is_a_square():
    assert Move.parse("I1,I2,I3") == Move(Piece.I3, 1, Point(8, 2))


def test_moves_on_the_board_have_distinct_small_keys():
    keys = {Move(*shape, Point(x, y)).move_key() for shape in SHAPES for x in range(20) for y in range(20)}
    assert len(keys) == 91 * 400
    assert 0 <= min(keys) < max(keys) < 2**17


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "1 to 5 different squares"),
        ("a1,a1", "different squares"),
        ("a1,b2", "joined by their edges"),
        ("a1,a2,a3,a4,a5,a6", "1 to 5"),
        ("a0", "'a0' is not a square"),
        ("pass", "'pass' is not a square"),
        ("LL5 0 a20", "Did you mean 'L5'"),
        ("X5 1 a20", "X5 has no orientation 1"),
        ("L5 -1 a20", "L5 has no orientation -1"),
        ("a1," * 50, "at most 100 characters"),
    ],
)
def test_malformed_moves_are_explained(text, reason):
    with pytest.raises(MalformedMove, match=reason):
        Move.parse(text)


@pytest.mark.parametrize(
    ("piece", "orientation", "expected"),
    [
        (Piece.V3, 4, "no orientation 4: its last is 3"),
        (Piece.X5, -1, "no orientation -1"),
        ("V3", 0, "Piece.V3"),
    ],
)
def test_an_impossible_move_cannot_be_made(piece, orientation, expected):
    with pytest.raises(MalformedMove, match=expected):
        Move(piece, orientation, Point(0, 19))
