"""The corners and edges of squares and hexagons, checked against plain distances."""

import json
import math

import pytest

import feltwork
from feltwork import Board, FeltworkError, Game, Player, Shape

# Hexagons with flat tops, 10 apart, as a person would round them.
FLAT = json.dumps({"coordinates": [[0, 0], [0, 10], [8.7, 5]], "neighbours": [[1, 2], [0, 2], [0, 1]]})


@pytest.mark.parametrize(
    ("text", "counts", "step"),
    [
        ("hexagonal:1", [1, 6, 6], 1),
        ("hexagonal:3", [19, 54, 72], 1),
        ("grid:3x2", [6, 12, 17], 1),
        ("holes:xxx/x.x/xxx", [8, 16, 24], 1),
        (FLAT, [3, 13, 15], 10),
    ],
)
def test_what_touches_a_point_is_what_lies_nearest_to_it(text, counts, step):
    boards = [Board(layer, None) for layer in Shape.parse(text).layers()]
    assert [len(board.points) for board in boards] == counts
    side = step if text[:4] in ("grid", "hole") else step / math.sqrt(3)
    to_corner = math.hypot(step, side) / 2
    reaches = {(0, 0): step, (0, 1): to_corner, (0, 2): step / 2, (1, 1): side, (1, 2): side / 2}
    for (one, other), reach in reaches.items():
        for source, target in ((boards[one], boards[other]), (boards[other], boards[one])):
            for point, here in zip(source.points, source.shape.coordinates, strict=True):
                places = zip(target.points, target.shape.coordinates, strict=True)
                near = [each for each, there in places if 0 < math.dist(here, there) < 1.05 * reach]
                assert sorted(target.touching(point)) == near
    edges = boards[2]
    for edge in edges.points:
        ends = set(edge.name.split("-"))
        assert ends == {corner.name for corner in boards[1].touching(edge)}
        joined = [other for other in edges.points if len(ends & set(other.name.split("-"))) == 1]
        assert edges.touching(edge) == edges.neighbours(edge) == joined


@pytest.mark.parametrize("text", ["torus:4", "cube:3", "sunflower:1", "circular:3", "grid:2 + grid:2"])
def test_a_board_that_is_no_flat_map_has_no_layers(text):
    with pytest.raises(FeltworkError, match="no corners or edges"):
        Shape.parse(text).layers()


def test_too_many_edges_are_refused():
    with pytest.raises(FeltworkError, match="at most 10,000"):
        Shape.parse("hexagonal:35").layers()


def test_only_layers_touch():
    board = Board(Shape.parse("grid:2"), None)
    with pytest.raises(ValueError, match="layers"):
        board.touching(board.points[0])


def test_cells_corners_and_edges_are_different_moves_even_where_a_column_is_called_v():
    class Anywhere(Game):
        def setup(self):
            self.me = Player()
            self.points = [point for layer in Shape.parse("grid:22x1").layers() for point in layer.points]

        def turn(self):
            self.choose(self.me, self.points)

    assert len(set(feltwork.start(Anywhere).legal_moves(0))) == 22 + 46 + 67
