"""The board that keeps its chains up answers as the one that looks for them."""

from hypothesis import given, settings
from hypothesis import strategies as st

from feltwork import Shape
from feltwork.games.go.chains import ChainedStones
from feltwork.games.go.stones import EMPTY, Stones

COLOURS = ("black", "white", "red")
SHAPES = [Shape.parse(text) for text in ("grid:4", "grid:7x1", "torus:3", "hexagonal:2", "cube:2")]
STEPS = st.tuples(st.integers(0, 99), st.sampled_from([1, 1, 1, 2, 2, 2, 4, EMPTY]))


@settings(max_examples=60)
@given(st.sampled_from(SHAPES), st.lists(STEPS, min_size=30, max_size=70))
def test_both_boards_foresee_and_do_the_same(shape, steps):
    quick, plain = ChainedStones(shape, COLOURS), Stones(shape, COLOURS)
    for number, stone in steps:
        point = shape.points[number % len(shape.points)]
        if stone == EMPTY or plain[point]:
            quick[point] = plain[point] = EMPTY
            continue
        for question in ("would_capture", "is_suicide", "size_after", "_key_after"):
            assert getattr(quick, question)(point, stone) == getattr(plain, question)(point, stone), question
        foreseen = quick._key_after(point, stone)
        assert sorted(quick.play(point, stone)) == sorted(plain.play(point, stone))
        assert sorted(quick.smother([point])) == sorted(plain.smother([point]))
        assert quick.cells == plain.cells
        assert quick._key == plain._key == foreseen == plain.key_of(shape.points)


def test_liberties_that_average_out_to_a_point_are_not_that_point():
    shape = Shape.parse("grid:3", notation="letters")
    board = ChainedStones(shape, COLOURS)
    # White's liberties are points 3, 4 and 5.
    for name in ("aa", "ba", "ca"):
        board.play(shape.point_named(name), 2)
    assert not board.would_capture(shape.point_named("bb"), 1)


def test_a_stone_of_two_colours_dies_with_either_chain():
    shape = Shape.parse("grid:4x1", notation="letters")
    board = Stones(shape, COLOURS)
    first, second, third, _ = shape.points
    board[first], board[second] = 1 | 4, 1
    assert board.smother([first]) == [first]
    assert (board[second], board[third]) == (1, EMPTY)
