"""Chains, regions and lines agree with brute force, and are the same on both executors."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from feltwork import Board, Game, Grid, Node, Player, Shape, TurnOrder
from feltwork.bots.runner import Runner
from feltwork.bots.specs import parse_bot
from feltwork.engine.configuration import Configuration

FLAT = [
    Shape.parse(text) for text in ("grid:4x3", "holes:4", "hexagonal:3", "sierpinski:1", "trihexagonal:7")
]
ROUND = [Shape.parse(text) for text in ("torus:3x4", "cube:3", "circular:3x4", "grid:2 + torus:3")]
CELLS = st.lists(st.booleans(), min_size=26, max_size=26)


def filled(board, cells):
    board.cells[:] = cells[: len(board.cells)]
    return board


def named(points):
    return " ".join(map(str, points))


@settings(max_examples=40)
@given(st.sampled_from([*FLAT, *ROUND, None]), CELLS)
def test_chains_regions_and_borders_match_brute_force(shape, cells):
    board = filled(Board(shape, False) if shape else Grid(5, 4, False), cells)
    chains = set()
    for point in board.points:
        chain = {point}
        while more := {b for a in chain for b in board.neighbours(a) if board[b] == board[point]} - chain:
            chain |= more
        border = {other for member in chain for other in board.neighbours(member)} - chain
        assert sorted(board.chain(point)) == sorted(chain)
        assert sorted(board.border(chain)) == sorted(border)
        chains |= {tuple(sorted(chain))} if board[point] else set()
    assert sorted(tuple(sorted(region)) for region in board.regions(True)) == sorted(chains)


@pytest.mark.parametrize("shape", FLAT, ids=repr)
def test_flat_lines_are_the_paths_whose_ends_are_farthest_apart(shape):
    board, places = Board(shape, 0), shape.coordinates
    paths = [(point,) for point in board.points]
    for length in range(2, 6):
        paths = [
            (*path, other)
            for path in paths
            for other in board.neighbours(path[-1])
            if math.dist(places[path[0].number], places[other.number]) > length - 1.01
        ]
        assert sorted(board.lines(length)) == sorted(path for path in paths if path[0] < path[-1])


@settings(max_examples=25)
@given(st.sampled_from([*FLAT, *ROUND, None]), CELLS)
def test_the_longest_line_is_the_longest_of_all_lines(shape, cells):
    board = filled(Board(shape, False) if shape else Grid(5, 4, False), cells)
    alike = [
        line for size in range(2, 9) for line in board.lines(size) if len({board[at] for at in line}) == 1
    ]
    for point in board.points:
        assert board.longest_line(point) == max((len(line) for line in alike if point in line), default=1)


def test_lines_go_round_a_torus_once():
    board = Board(Shape.parse("torus:4x3"), 0)
    assert list(map(named, board.rays(board.point_named("a3")))) == ["a1 a2", "a2 a1", "d3 c3 b3", "b3 c3 d3"]
    assert [len(board.lines(length)) for length in (2, 3, 4, 5)] == [24, 16, 3, 0]
    assert board.longest_line(board.points[0]) == 4


def test_lines_cross_a_cubes_edges_and_stop_at_its_corners():
    board = Board(Shape.parse("cube:4"), 0)
    for point, place in zip(board.points, board.shape.coordinates, strict=True):
        lengths = sorted(map(len, board.rays(point)))
        assert lengths == {1: [11] * 4, 2: [1, 2, 11, 11], 3: [3] * 3}[sum(part in (0, 3) for part in place)]
    assert len(board.lines(12)) == 6


def test_a_grid_has_diagonals_if_asked():
    grid = Grid(3, 3, 0)
    assert list(map(named, grid.rays((0, 0), diagonals=True))) == ["a2 a3", "b1 c1", "b2 c3"]
    assert (len(grid.rays((1, 1))), len(grid.lines(3)), len(grid.lines(3, diagonals=False))) == (4, 8, 6)
    with pytest.raises(ValueError, match="is not next to"):
        list(grid.ray((0, 0), (0, 0)))


def test_a_tree_shows_rows_or_the_points_that_are_not_blank():
    grid, ring = Board(Shape.parse("grid:2"), ""), Board(Shape.parse("circular:1x3"), "")
    grid[grid.points[1]] = ring[ring.points[1]] = "X"
    assert grid.tree().splitlines() == ["Board, grid of 4 points", "↳ a2: . X", "↳ a1: . ."]
    assert ring.tree().splitlines() == ["Board, circular of 3 points", "↳ 1: 'X'"]


class Surveying(Game):
    board: Board[int]
    grid: Grid[bool]
    last: Node | None = None

    def setup(self):
        self.order = TurnOrder([Player(), Player()])
        self.board, self.grid = Board(Shape.parse("torus:3 + cube:3"), 0), Grid(4, 3, False)

    def turn(self):
        board, grid, player = self.board, self.grid, self.order.current
        self.last = point = self.choose(player, board.points, legal=lambda at: not board[at])
        square = grid.points[point.number % 12]
        board[point], grid[square] = 1 + player.index, not grid[square]
        figures = [
            board.longest_line(point),
            len(board.regions(0)) + len(grid.regions(True)),
            sum(at.number for at in board.border(board.chain(point))),
            sum(at.x for at in grid.border(grid.chain(square))),
            sum(ray[-1].number for ray in board.rays(point)),
            sum(ray[-1].y for ray in grid.rays(square, diagonals=True)),
            sum(board[line[0]] for line in board.lines(3)),
            sum(grid[line[-1]] for line in grid.lines(3)),
        ]
        for figure in figures:
            player.score = (player.score * 31 + figure) % 1_000_003
        if board.cells.count(0) < 10:
            self.end_by_score()
        self.order.advance()


def test_it_all_compiles_with_a_scenario_and_a_priority_list(tmp_path):
    (tmp_path / "list.txt").write_text("priorities 1\n1:25\n0:B2\nany\n")
    scenario = {"state": {"board": {"0:a1": 2}, "last": "0:a1"}}
    configuration = Configuration(Surveying, scenario=scenario)
    bots = [parse_bot(name, Surveying) for name in (str(tmp_path / "list.txt"), "random")]
    native, interpreted = (Runner(configuration, bots, executor) for executor in ("native", "interpreter"))
    games = native.worker().play(1, 0, 3)
    assert (native.note, games.fault) == (None, None)
    assert games == interpreted.worker().play(1, 0, 3)
