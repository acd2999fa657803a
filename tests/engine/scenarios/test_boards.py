"""Boards of any shape are written as rows or by their points' names."""

import pytest

import feltwork
from feltwork import Board, FeltworkError, Game, Node, Player, Shape, TurnOrder


def go(board, game="go", **options):
    return feltwork.start(game, scenario={"state": {"board": board}}, **{"size": 3, **options})


def stones(match, seat=None):
    board = match.view(seat)["state"]["board"]
    return {name: cell for name, cell in zip(board["shape"]["names"], board["cells"], strict=True) if cell}


@pytest.mark.parametrize(
    "board",
    [
        ["O X .", ". . .", ". . ?"],
        "wb.\n...\n...",
        [["white", "Black", ""], [0, 0, 0], "? ? ?"],
        {"aa": "O", "ba": "black"},
        {"cells": {"aa": 2, "ba": "x"}, "last": "ba"},
    ],
)
def test_stones_that_are_written_down_can_be_captured(board):
    match = go(board)
    assert stones(match) == {"aa": "white", "ba": "black"}
    match.play_move(0, "ab")
    assert stones(match) == {"ab": "black", "ba": "black"}


def test_stones_are_written_as_they_are_and_not_as_they_are_disguised():
    match = go(["O X .", "...", "..."], "one-color-go")
    match.play_move(0, "resign")
    assert stones(match) == {"aa": "white", "ba": "black"}


def test_the_point_called_is_is_no_tag():
    assert stones(go({"is": "X"}, size=19)) == {"is": "black"}


def test_a_stone_may_have_several_colours(reload):
    match = go(["X+r w+blue .", "...", "..."], "fractional-go")
    assert stones(match) == {"aa": "black+red", "ba": "blue+white"}
    assert stones(reload(match)) == stones(match)


@pytest.mark.parametrize(
    ("board", "options", "message"),
    [
        (["...", ".Z.", "..."], {}, r"board\[1\]: it should be a dot or one of black \(X\), white \(O\)"),
        ({"aa": 64}, {}, "board.aa: it should be a dot"),
        ({"zz": "X"}, {}, "board.zz: there is no such point: they run from aa to cc"),
        ({"lats": "aa"}, {}, "Did you mean 'last'"),
        ({"last": "zz"}, {}, "no board has a point called 'zz'"),
        (["..."], {}, "a list of 3 rows"),
        (["..."], {"shape": "cube"}, "not one grid, so name its points"),
    ],
)
def test_a_slip_is_named(board, options, message):
    with pytest.raises(FeltworkError, match=message):
        go(board, **options)


def test_a_saved_board_is_a_diagram_without_caches_and_can_be_edited(reload):
    match = feltwork.start("go", size=3)
    match.play_move(0, "aa")
    reload(match)
    text = reload.path.read_text()
    assert '"X . ."' in text
    assert '"aa"' in text
    assert "_heads" not in text
    reload.path.write_text(text.replace('"X . ."', '"X O ."'))
    edited = feltwork.start("go", scenario=reload.path)
    edited.play_move(1, "ab")
    assert stones(edited) == {"ab": "white", "ba": "white"}


@pytest.mark.parametrize(("game", "shape"), [("phantom-go", "hexagonal:2"), ("lighthouse-go", "grid:4")])
def test_what_each_seat_sees_of_a_hidden_board_is_saved(game, shape, reload, play_on):
    match = play_on(feltwork.start(game, seed=1, shape=shape), 5)
    assert stones(reload(match), 0) == stones(match, 0) != stones(match, 1)


class Claims(Game):
    owners: Board[Player | None]
    heaps: Board[list[int]]
    visits: dict[Node, int]

    def setup(self):
        self.order = TurnOrder([Player("Ann"), Player("Bob")])
        self.owners, self.heaps = Board(Shape.parse("torus:3"), None), Board(Shape.parse("holes:3"), [])
        self.words = Board(Shape.parse("grid:2x1", notation="letters"), "")

    def turn(self):
        point = self.choose(self.order.current, self.owners.points)
        self.owners[point], self.visits[point], self.loose = self.order.current, 1, point
        self.heaps[self.heaps.points[0]].append(point.number)
        self.words[self.words.points[0]] = "."
        self.spare = Board(self.words.shape, 7)
        self.order.advance()


def test_any_values_and_points_are_saved(reload, play_on):
    match = feltwork.start(Claims, scenario={"state": {"owners": ["A . .", ". B .", "..."]}})
    reload(play_on(match, 6))
    assert "Bob" in reload.path.read_text()
