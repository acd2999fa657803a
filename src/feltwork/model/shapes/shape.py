"""A board's shape: a graph of named points with coordinates. It never changes, so games share it."""

from __future__ import annotations

import dataclasses
import itertools
import math
import operator
import weakref
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from feltwork.errors import FeltworkError
from feltwork.model.shapes.distances import distances, eccentricities

MOST_POINTS = 10_000
MOST_NEIGHBOURS = 64
LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
NOWHERE = -1
CELL, CORNER, EDGE = -1, -2, -3
"""The column and row of a point that has none. They tell the points of `layers` apart."""

Notation = Literal["chess", "letters", "numbers"]
"""How a grid's points are written: c3, from the bottom left; cc, from the top left; or by number."""
Vector = tuple[float, ...]

_MOVES = ("pass", "resign", "timeout")
_BEND = math.radians(3)
"""People round their coordinates, so a line may bend a little."""


class ShapeError(FeltworkError):
    """A board cannot be built as it was described."""


class Node(NamedTuple):
    """A point of a board. As an option it is written by its name."""

    number: int
    """Its index in `points`."""
    column: int
    row: int
    """From 0 at the top left. On a board without columns and rows, both are negative."""
    name: str

    def move_key(self) -> int:
        # One decision may offer cells, corners and edges, which are each numbered from 0.
        return self.number if self.column >= CELL else self.number + (CELL - self.column) * MOST_POINTS

    def __str__(self) -> str:
        return self.name


@dataclasses.dataclass(frozen=True, repr=False)
class Shape:
    """The points of a board, and which are next to which.

    >>> [str(point) for point in Shape.parse("grid", 2).points]
    ['a2', 'b2', 'a1', 'b1']
    """

    pattern: str
    points: tuple[Node, ...]
    links: tuple[tuple[int, ...], ...]
    """For each point, the numbers of its neighbours."""
    coordinates: tuple[Vector, ...]
    """Where each point is drawn: x to the right, y down, and perhaps z. Neighbours are about 1 apart."""
    columns: int
    rows: int
    """0 unless the points fill one rectangle, row by row."""
    parts: tuple[int, ...]
    """For each point, which of several boards side by side it is on, from 0."""
    _onward: tuple[tuple[int, ...], ...]
    """For each link, the place among its far end's links of the one that goes straight on."""
    _boards: tuple[Shape, ...] = ()
    """The single boards that lie side by side in it, if it is not one itself."""
    _touching: tuple[tuple[tuple[int, ...], ...], ...] = ()
    """In one of `layers`: for each cell, corner and edge, the numbers of the points that touch it."""
    _cells: Shape | None = None
    """What corners and edges lie over."""

    @staticmethod
    def parse(text: str, size: int | None = None, notation: Notation = "chess") -> Shape:
        """A shape by its description, such as "torus" or "grid:9x13". `size` serves if that gives none."""
        from feltwork.model.shapes.parsing import parse

        return parse(text, size, notation)

    @staticmethod
    def side_by_side(shapes: Sequence[Shape], prefixes: Sequence[str] | None = None) -> Shape:
        """Several boards as one, with no links between them. By default, names start 0:, 1: and so on."""
        if not shapes or (prefixes is not None and len(prefixes) != len(shapes)):
            raise ShapeError(
                "To lie side by side, give at least one shape, and a prefix for each or for none."
            )
        check_size(sum(len(shape.points) for shape in shapes))
        prefixes = [f"{part}:" for part in range(len(shapes))] if prefixes is None else prefixes
        points: list[Node] = []
        links: list[tuple[int, ...]] = []
        coordinates: list[Vector] = []
        left = 0.0
        for shape, prefix in zip(shapes, prefixes, strict=True):
            first, across = len(points), [place[0] for place in shape.coordinates]
            points += [
                each._replace(number=first + each.number, name=prefix + each.name) for each in shape.points
            ]
            links += [tuple(first + other for other in around) for around in shape.links]
            shift = left - min(across)
            coordinates += [(x + shift, *rest) for x, *rest in shape.coordinates]
            left = max(across) + shift + 2
        parts = tuple(part for part, shape in enumerate(shapes) for _ in shape.points)
        onward = tuple(each for shape in shapes for each in shape._onward)
        pattern = " + ".join(shape.pattern for shape in shapes)
        boards = tuple(board for shape in shapes for board in shape._boards or (shape,))
        _check_names(points)
        return Shape(pattern, tuple(points), tuple(links), tuple(coordinates), 0, 0, parts, onward, boards)

    def layers(self) -> tuple[Shape, Shape, Shape]:
        """The cells, corners and edges of a map of squares or hexagons. Boards of these are drawn as one.

        >>> [len(layer.points) for layer in Shape.parse("hexagonal:3").layers()]
        [19, 54, 72]
        """
        from feltwork.model.shapes.layers import layers

        return layers(self)

    def at(self, column: int, row: int) -> Node | None:
        """The point in a column and a row of a grid, or None if that is off the board."""
        if 0 <= column < self.columns and 0 <= row < self.rows:
            return self.points[row * self.columns + column]
        return None

    def point_named(self, text: str) -> Node:
        """The point with this name. Raises ValueError if there is none, as `read_move` should."""
        points, has_capitals = _index(self)
        # Capitals are the columns and rows past z, so only a board that has none can overlook case.
        found = points.get(text.strip() if has_capitals else text.strip().lower())
        if found is None:
            first, last = self.points[0], self.points[-1]
            raise ValueError(f"there is no such point: they run from {first} to {last}")
        return found

    def distances(self, point: Node) -> list[int | None]:
        """For each point, the fewest steps to it from this one, or None if there is no way."""
        found = distances(self.links, point.number)
        return [found.get(number) for number in range(len(self.points))]

    def eccentricities(self) -> list[int]:
        """For each point, the steps to the farthest that it can reach. Ask during set-up."""
        return eccentricities(self.links)

    def __repr__(self) -> str:
        return f"<Shape {self.pattern} of {len(self.points)} points>"


_indices: dict[int, tuple[dict[str, Node], bool]] = {}
"""By the id of a live shape. Were a shape to hold a dict itself, it would be copied with every state."""


def _index(shape: Shape) -> tuple[dict[str, Node], bool]:
    """The points by name, and whether any name has a capital."""
    if id(shape) not in _indices:
        points = {point.name: point for point in shape.points}
        _indices[id(shape)] = points, any(name != name.lower() for name in points)
        weakref.finalize(shape, _indices.pop, id(shape), None)
    return _indices[id(shape)]


def _check_names(points: Sequence[Node]) -> None:
    names: set[str] = set()
    for point in points:
        if point.name in names or point.name.lower() in _MOVES:
            other = "another point" if point.name in names else "a move"
            raise ShapeError(f"With these prefixes, {point.name!r} would name a point and {other} too.")
        names.add(point.name)


def check_size(points: int) -> None:
    """Call it before building."""
    if points > MOST_POINTS:
        many = f"{points:,}" if points < 10**12 else "far more"
        raise ShapeError(f"A board has at most {MOST_POINTS:,} points, and this one would have {many}.")


def build(
    pattern: str,
    coordinates: Sequence[Sequence[float]],
    links: Sequence[Sequence[int]],
    *,
    columns: int = 0,
    notation: Notation = "numbers",
    heading: Callable[[int, int], Vector] | None = None,
) -> Shape:
    """A shape from a sound graph. With `columns`, its points fill a rectangle.

    `heading` gives the direction of a link, where the coordinates do not, as across a torus's edge.
    A line goes straight through a point by two links whose headings from there are opposite.
    """
    places = tuple(tuple(float(part) for part in place) for place in coordinates)
    rows = len(places) // columns if columns else 0
    points = tuple(
        square(number, number % columns, number // columns, rows, notation)
        if columns
        else Node(number, NOWHERE, NOWHERE, str(number))
        for number in range(len(places))
    )
    heading = heading or (lambda start, end: tuple(map(operator.sub, places[end], places[start])))
    opposites = [_opposites([heading(start, end) for end in around]) for start, around in enumerate(links)]
    onward = tuple(
        tuple(opposites[end][links[end].index(start)] for end in around) for start, around in enumerate(links)
    )
    return Shape(pattern, points, tuple(map(tuple, links)), places, columns, rows, (0,) * len(points), onward)


def square(number: int, column: int, row: int, rows: int, notation: Notation) -> Node:
    """A point of a grid that has this many rows."""
    names = {"chess": f"{LETTERS[column]}{rows - row}", "letters": LETTERS[column] + LETTERS[row]}
    return Node(number, column, row, names.get(notation, str(number)))


def _opposites(headings: list[Vector]) -> list[int]:
    """For each heading, the place of its opposite. They pair off, so that a line is the same both ways."""
    found = [NOWHERE] * len(headings)
    free = {
        place: tuple(part / length for part in heading)
        for place, heading in enumerate(headings)
        if (length := math.hypot(*heading))
    }
    while len(free) > 1:
        place, unit = free.popitem()
        back = itertools.repeat(tuple(map(operator.neg, unit)))
        bend, other = min(zip(map(math.dist, free.values(), back), free, strict=True))
        if bend <= _BEND:
            found[place], found[other] = other, place
            del free[other]
    return found
