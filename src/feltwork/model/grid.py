"""Rectangular boards."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from feltwork.model.entity import Entity
from feltwork.model.reflection import cold, unchecked
from feltwork.model.shapes import floods

T = TypeVar("T")

_LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
_AXES = ((1, 0), (0, 1), (1, 1), (1, -1))
_STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))
_DIAGONALS = ((1, 1), (1, -1), (-1, -1), (-1, 1))
_RINGS = 3
"""Twice this fits an octal digit."""


class Point(NamedTuple):
    """A square, counted from 0 at the bottom left. `Point(2, 0)` is written c1."""

    x: int
    y: int

    def __add__(self, step: tuple[int, int]) -> Point:  # type: ignore[override]
        return Point(self.x + step[0], self.y + step[1])

    def __sub__(self, step: tuple[int, int]) -> Point:
        return Point(self.x - step[0], self.y - step[1])

    def __str__(self) -> str:
        if 0 <= self.x < len(_LETTERS) and self.y >= 0:
            return f"{_LETTERS[self.x]}{self.y + 1}"
        return f"({self.x},{self.y})"


class _Ring(NamedTuple):
    """The squares at one distance from a square, in the eight directions."""

    places: tuple[int, int, int, int, int, int, int, int]
    """Their indices. Where there is none, the square's own."""
    present: int
    """An octal digit for each, the first on the left: 1 if it is on the grid."""


class Grid(Entity, Generic[T]):
    """A board that holds one value on each square, all in plain sight.

    >>> board = Grid(3, 3, ".")
    >>> board[1, 2] = "X"
    >>> [str(point) for point in board.points if board[point] == "X"]
    ['b3']
    """

    columns: int
    rows: int
    points: tuple[Point, ...]
    """Every square, row by row from the bottom."""
    cells: list[T]
    """What is on each of `points`."""
    _rings: tuple[tuple[_Ring, ...], ...]
    """For each square, the nearest few."""
    _links: tuple[tuple[int, ...], ...]
    """For each square, the indices of its neighbours."""
    _constant: ClassVar[tuple[str, ...]] = ("points", "_rings", "_links")

    def __init__(self, columns: int, rows: int, fill: T, name: str = "", **fields: Any) -> None:
        super().__init__(name, **fields)
        if not (0 < columns <= len(_LETTERS) and 0 < rows <= len(_LETTERS)):
            raise ValueError(f"a grid has 1 to {len(_LETTERS)} squares a side, not {columns} by {rows}")
        self.columns, self.rows = columns, rows
        self.points = tuple(Point(x, y) for y in range(rows) for x in range(columns))
        self.cells = [fill.copy() if isinstance(fill, list | dict | set) else fill for _ in self.points]  # type: ignore[misc]
        self._rings, self._links = _geometry(columns, rows)

    def __contains__(self, point: tuple[int, int]) -> bool:
        x, y = point
        return 0 <= x < self.columns and 0 <= y < self.rows

    def __getitem__(self, point: tuple[int, int]) -> T:
        return self.cells[self._index(point)]

    def __setitem__(self, point: tuple[int, int], value: T) -> None:
        self.cells[self._index(point)] = value

    def neighbours(self, point: tuple[int, int]) -> list[Point]:
        """The squares that share an edge with this one."""
        x, y = point
        return [Point(x + dx, y + dy) for dx, dy in _STEPS if (x + dx, y + dy) in self]

    def chain(self, point: tuple[int, int]) -> list[Point]:
        """A square, and all that can be reached from it over equal values, by shared edges."""
        return floods.chain(self.points, self._links, self.cells, self._index(point))

    def regions(self, value: T) -> list[list[Point]]:
        """Every chain of a value."""
        return floods.regions(self.points, self._links, self.cells, value)

    def border(self, points: Iterable[tuple[int, int]]) -> list[Point]:
        """The squares that share an edge with these, and are not among them."""
        return floods.border(self.points, self._links, [self._index(point) for point in points])

    def ray(self, point: tuple[int, int], neighbour: tuple[int, int]) -> Iterator[Point]:
        """The squares from a neighbour, which may be a diagonal one, straight on to the edge."""
        x, y = neighbour
        dx, dy = x - point[0], y - point[1]
        if max(abs(dx), abs(dy)) != 1:
            raise ValueError(f"({x}, {y}) is not next to ({point[0]}, {point[1]})")
        while (x, y) in self:
            yield Point(x, y)
            x, y = x + dx, y + dy

    def rays(self, point: tuple[int, int], *, diagonals: bool = False) -> list[list[Point]]:
        """The `ray` through each neighbour."""
        x, y = point
        return [
            list(self.ray(point, (x + dx, y + dy)))
            for dx, dy in _STEPS + _DIAGONALS
            if (diagonals or dx * dy == 0) and (x + dx, y + dy) in self
        ]

    def lines(self, length: int, *, diagonals: bool = True) -> list[tuple[Point, ...]]:
        """Every straight line of so many squares, each once. They never change, so ask during set-up."""
        if length < 2:
            raise ValueError(f"a line has at least 2 squares, not {length}")
        return [
            tuple(Point(x + dx * step, y + dy * step) for step in range(length))
            for x, y in self.points
            for dx, dy in _AXES
            if (diagonals or dx * dy == 0) and (x + dx * (length - 1), y + dy * (length - 1)) in self
        ]

    @unchecked
    def longest_line(self, point: tuple[int, int]) -> int:
        """The length of the longest straight line of equal values through a square, diagonals included."""
        start, cells = self._index(point), self.cells
        if not start < len(cells) == len(self._rings):
            raise ValueError(f"a grid of {len(self._rings)} squares has been given {len(cells)} cells")
        # The ends of lines cannot be foreseen, so all go on together, without a branch.
        value, going, lengths = cells[start], -1, 0
        for ring in self._rings[start]:
            alike = 0
            for place in ring.places:
                alike = alike * 8 + (cells[place] == value)
            going &= alike & ring.present
            lengths += going
        if max(self.columns, self.rows) > _RINGS + 1 and going:
            return self._walk_lines(point)
        lengths = (lengths >> 12) + (lengths & 0o7777)
        return 1 + max(lengths >> 9, lengths >> 6 & 7, lengths >> 3 & 7, lengths & 7)

    @cold
    def _walk_lines(self, point: tuple[int, int]) -> int:
        value, longest = self[point], 0
        for across, up in _AXES:
            length = 1
            for dx, dy in ((across, up), (-across, -up)):
                x, y = point[0] + dx, point[1] + dy
                while (x, y) in self and self[x, y] == value:
                    x, y, length = x + dx, y + dy, length + 1
            longest = max(longest, length)
        return longest

    def _index(self, point: tuple[int, int]) -> int:
        if point not in self:
            raise IndexError(f"({point[0]}, {point[1]}) is off this {self.columns} by {self.rows} grid")
        return point[1] * self.columns + point[0]


def _geometry(columns: int, rows: int) -> tuple[tuple[tuple[_Ring, ...], ...], tuple[tuple[int, ...], ...]]:
    """A grid's rings and links."""
    indices = {(x, y): y * columns + x for y in range(rows) for x in range(columns)}

    def ring(x: int, y: int, distance: int) -> _Ring:
        around = [(x + dx * way, y + dy * way) for way in (distance, -distance) for dx, dy in _AXES]
        places: Any = tuple(indices.get(each, indices[x, y]) for each in around)
        return _Ring(places, sum((each in indices) << 3 * digit for digit, each in enumerate(around[::-1])))

    distances = range(1, min(_RINGS + 1, max(columns, rows)))
    return tuple(tuple(ring(x, y, each) for each in distances) for x, y in indices), tuple(
        tuple(indices[x + dx, y + dy] for dx, dy in _STEPS if (x + dx, y + dy) in indices) for x, y in indices
    )
