"""Any board can be drawn so that a person can read a move off it."""

import io
import json
import re

import pytest
from rich.console import Console

import feltwork
from feltwork import Board, Game, Player, Shape, option
from feltwork.terminal.drawing import draw_table


class Still(Game):
    shape: str = option("grid:3x2")
    notation: str = option("letters")

    def setup(self):
        self.me, self.board = Player("Me"), Board(Shape.parse(self.shape, None, self.notation), "")

    def turn(self):
        self.confirm(self.me)


def drawn(cells=(), marks=(), width=24, colours=None, **options):
    view = feltwork.start(Still, **options).view(0)
    view["state"]["board"]["cells"][: len(cells)] = cells
    view["state"]["board"]["marks"].update(marks)
    console = Console(file=io.StringIO(), width=width, color_system=colours, no_color=False)
    console.print(draw_table(view, console))
    return [line.rstrip() for line in console.file.getvalue().splitlines()]


def test_a_grid_is_labelled_in_its_notation():
    stones = ["black", "white", "neutral"]
    assert drawn(stones)[:3] == ["a X O #", "b . . .", "  a b c"]
    assert drawn(stones, notation="chess")[:3] == ["2 X O #", "1 . . .", "  a b c"]
    assert drawn(stones, notation="numbers")[:2] == ["X0 O1 #2", ".3 .4 .5"]
    assert drawn(shape="holes:x.x/xxx")[:3] == ["a .   .", "b . . .", "  a b c"]


def test_marks_and_further_colours_have_a_key():
    lines = drawn(["blue+white", "black"], {"ba": "dark", "ca": "dark", "ab": "occupied"})
    assert lines[:6] == ["a Ob x  ░", "b !  .  .", "  a  b  c", "░ dark", "! occupied: ab", "B blue"]
    assert "Ob is one stone: white+blue" in drawn(["blue+white"], width=40)


def test_stones_lie_on_a_ground_of_their_own():
    assert "38;5;16;48;5;137m●" in drawn(["black"], colours="256")[0]


def test_boards_lie_side_by_side_if_there_is_room():
    assert drawn(shape="grid:2x1 + grid:2x1")[:2] == ["board 0    board 1", "a . .      a . ."]
    assert drawn(shape="grid:2x1 + grid:2x1", width=12)[4] == "board 1"
    assert "Name points as in 0:aa." in drawn(shape="grid:2x1 + grid:2x1")


@pytest.mark.parametrize(
    "shape", ["hexagonal", "polygonal", "circular", "trihexagonal", "sierpinski", "sunflower", "cube"]
)
def test_every_point_of_a_pattern_can_be_read_on_a_narrow_screen(shape):
    text = "\n".join(drawn(shape=shape, width=60))
    assert "next to" not in text
    assert set(re.findall(r"\.(\d+)", text)) == {point.name for point in Shape.parse(shape).points}


def test_an_unfolded_cube_puts_neighbours_together():
    links, lines = Shape.parse("cube:3").links, drawn(shape="cube:3", width=30)[:9]
    spots = {
        (y, at.start() // 4): int(at[0]) for y, row in enumerate(lines) for at in re.finditer(r"\d+", row)
    }
    pairs = [(spots[y, x], spots.get(near)) for y, x in spots for near in ((y + 1, x), (y, x + 1))]
    assert len(pairs) > 60
    assert all(second in (None, *links[first]) for first, second in pairs)


def test_points_that_coincide_are_listed():
    shape = json.dumps({"coordinates": [[0, 0], [0, 0]], "neighbours": [[1], [0]]})
    assert drawn(["black"], shape=shape)[:2] == ["X0 next to 1", ".1 next to 0"]


def test_a_view_has_its_own_copy_of_a_shape():
    match = feltwork.start(Still, shape="grid:1 + circular:1x3")
    grid, ring = match.view(0)["state"]["board"]["shape"]["parts"]
    assert grid == {"pattern": "grid", "names": ["aa"], "columns": 1, "rows": 1, "prefix": "0:"}
    ring["links"][0].clear()
    assert match.view(0)["state"]["board"]["shape"]["parts"][1]["links"] == [[1, 2], [0, 2], [0, 1]]
