"""Boards are described in a few words or as JSON, and a bad description says what is wrong."""

import contextlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from feltwork import FeltworkError, Shape


def custom(neighbours, coordinates=None):
    places = coordinates or [[point, 0] for point in range(len(neighbours))]
    return json.dumps({"coordinates": places, "neighbours": neighbours})


@pytest.mark.parametrize(
    ("text", "size", "notation", "pattern", "first", "last"),
    [
        ("grid", None, "letters", "grid", "aa", "ss"),
        (" Grid : 9 x 13 ", 5, "chess", "grid", "a13", "i1"),
        ("grid:52x1", None, "letters", "grid", "aa", "Za"),
        ("torus", 4, "numbers", "torus", "0", "15"),
        ("holes:.xx/xx.", None, "chess", "holes", "b2", "b1"),
        ("polygonal", 2, "letters", "rhombitrihexagonal", "0", "17"),
        ("circular:2x5", None, "chess", "circular", "0", "9"),
        ("grid + cube", 2, "letters", "grid + cube", "0:aa", "1:7"),
        ('{"type": "grid", "width": 3, "height": 2}', 9, "letters", "grid", "aa", "cb"),
        (
            '{"coordinates": [[1e+2, 0]], "neighbours": [[]]} + grid',
            1,
            "chess",
            "custom + grid",
            "0:0",
            "1:a1",
        ),
    ],
)
def test_a_description_gives_its_board(text, size, notation, pattern, first, last):
    shape = Shape.parse(text, size, notation)
    assert (shape.pattern, shape.points[0].name, shape.points[-1].name) == (pattern, first, last)


REFUSED = [
    ("sierpinski:10", "at most 10,000 points, and this one would have 265,722"),
    ("sierpinski:10000", "would have far more"),
    (f"sierpinski:{10**9}", "at most 10,000 points"),
    ("cube:42", "would have 10,088"),
    ("grid:52+" * 4 + "grid", "would have 10,816"),
    ("grid:53", "1 to 52 points a side, not 53 by 53"),
    ("torus:2x5", "3 to 52 points a side"),
    ("circular:3x2", "at least 1 ring of 3 points"),
    ("cube:3x4", "one size, of 2 or more, not 3x4"),
    ("grid:nine", "'nine' is not a size"),
    ("hexagon", "Did you mean 'hexagonal'\\? The patterns are grid, torus"),
    ("grid +", "no board pattern ''"),
    ("holes:xx/x", "Row 2 of the board is 1 long"),
    ("holes:../..", "all holes"),
    ("holes:xo", "not with 'o'"),
    ('{"type": "gridWithHoles", "bitmap": [[1, 7]]}', "Row 1, column 2"),
    ('{"type": "cube", "size": 3}', "whole number for 'faceSize'"),
    ('{"type": "cube", "faceSize": -3}', "cannot be negative"),
    ('{"coordinates": ', "not valid JSON"),
    ("{} grid", "not a plus sign"),
    ("{}", "needs 'coordinates'"),
    ('{"a": ' + "[" * 10**5, "nested over 8 deep"),
    ("{" + " " * 8_000_000, "at most 8,000,000 characters"),
    (custom([[1], []]), "Point 0 lists 1 as a neighbour, but 1 does not list 0"),
    (custom([[], [1]]), "Point 1 lists itself"),
    (custom([[1, 1], [0]]), "Point 0 lists 1 as a neighbour twice"),
    (custom([[-1], [0]]), "Point 0 lists -1 .* numbered 0 to 1"),
    (custom([[True], [0]]), "Point 0 lists True"),
    (custom([[*range(1, 66)], *[[0]] * 65]), "Point 0 has 65 neighbours"),
    (custom([[], []], [[0, 0], [float("nan"), 0]]), "Point 1 needs two or three coordinates"),
    (custom([[], []], [[0, 0], [0, 0, 1]]), "Point 1 has 3 coordinates"),
    (custom([[]], [[0, 0], [1, 0]]), "coordinates for 2 points, but neighbours for 1"),
    (custom([[]] * 10_001), "would have 10,001"),
]


@pytest.mark.parametrize(("text", "message"), REFUSED, ids=range(len(REFUSED)))
def test_a_bad_description_is_refused_with_its_cause(text, message):
    with pytest.raises(FeltworkError, match=message):
        Shape.parse(text)


FIELDS = ["type", "size", "width", "height", "bitmap", "coordinates", "neighbours"]
ATOMS = st.none() | st.integers(-1, 3) | st.floats() | st.sampled_from(["grid", "holes", "sunflower"])


@given(st.dictionaries(st.sampled_from(FIELDS), st.recursive(ATOMS, st.lists, max_leaves=4)))
def test_any_json_is_a_board_or_is_refused(data):
    with contextlib.suppress(FeltworkError):
        assert Shape.parse(json.dumps(data)).points


def test_special_moves_are_never_points():
    shape = Shape.parse("grid", 19, "letters")
    assert shape.point_named(" PA ").column == 15
    for text in ("pass", "resign", "", "tt"):
        with pytest.raises(ValueError, match="from aa to ss"):
            shape.point_named(text)
    with pytest.raises(FeltworkError, match="'pass' would name a point and a move"):
        Shape.side_by_side([shape], ["pa"])
    with pytest.raises(FeltworkError, match="'aa' would name a point and another"):
        Shape.side_by_side([shape, shape], ["", ""])


def test_case_matters_on_a_board_that_has_capitals():
    shape = Shape.parse("grid:27x2", notation="letters")
    assert [shape.point_named(name).column for name in ("aa", "Aa")] == [0, 26]
    with pytest.raises(ValueError, match="no such point"):
        shape.point_named("Ba")
