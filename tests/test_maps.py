"""Boards of cells, corners and edges are one map wherever they are shown."""

import io
from typing import NamedTuple

from rich.console import Console

import feltwork
from feltwork import Board, Card, Deck, Game, Player, Shape, option
from feltwork.engine.looks import look_of
from feltwork.printing.gathering import kit_of
from feltwork.terminal.drawing import draw_table


class Plot(NamedTuple):
    crop: str
    number: int


class Inn(NamedTuple):
    owner: Player


class Seed(Card):
    crop: str


class Deed(Card):
    price: int


class Parish(Game):
    shape: str = option("hexagonal:1")

    def setup(self):
        self.me = Player("Red", colour="red")
        self.land, self.inns, self.lanes = (Board(layer, None) for layer in Shape.parse(self.shape).layers())
        self.land.cells[0], self.inns.cells[0], self.lanes.cells[0] = Plot("rye", 8), Inn(self.me), self.me
        self.deck = Deck([Seed("Seed", crop="rye"), Deed("Deed", price=2)])

    def turn(self):
        self.choose(self.me, [*self.inns.points, *self.lanes.points])

    def dress(self, look):
        look.piece(Plot("rye", 8), "tile", "yellow")
        look.piece(Plot("oats", 8), "tile", "brown")


def drawn(shape):
    console = Console(file=io.StringIO(), width=40, color_system=None)
    console.print(draw_table(feltwork.start(Parish, shape=shape).view(0), console))
    return [line.split() for line in console.file.getvalue().partition("An edge")[0].strip().splitlines()]


def test_the_terminal_draws_a_hexagon_with_all_that_lies_on_it():
    rows = [" ".join(words) for words in drawn("hexagonal:1") if words]
    assert rows == ["v0 R Inn", "R \\", "v1 v2", "0", "| rye 8 |", "v3 v4", "\\ /", "v5"]


def test_the_terminal_draws_a_square():
    assert [" ".join(words) for words in drawn("grid:1") if words] == [
        "v0 R Inn R v1",
        "a1",
        "| rye 8 |",
        "v2 - v3",
    ]


def test_the_look_lays_corners_and_edges_on_tiles_and_tells_records_apart():
    look = look_of(feltwork.start(Parish).position, 0)
    land, inns, lanes = (look["boards"][f"state.{name}"] for name in ("land", "inns", "lanes"))
    assert (land["style"], len(land["outline"]), lanes["shape"]) == ("tiles", 6, "bar")
    assert inns["on"] == lanes["on"] == "state.land"
    assert [piece["colour"] for piece in look["pieces"].values()] == ["yellow", "brown"]


def test_a_map_is_printed_as_one_board():
    assert len(kit_of(Parish)._boards) == 1


def test_cards_of_two_classes_are_printed_with_blanks_for_each_others_columns():
    texts = [design.front.card for design in kit_of(Parish)._designs]
    assert [(text.get("crop"), text.get("price")) for text in texts] == [("rye", ""), ("", "2")]
