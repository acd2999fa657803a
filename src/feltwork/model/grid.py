"""Rectangular boards."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from feltwork.model.entity import Entity
from feltwork.model.shapes import floods

T = TypeVar("T")

_LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
_AXES = ((1, 0), (0, 1), (1, 1), (1, -1))
_STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))
_DIAGONALS = ((1, 1), (1, -1), (-1, -1), (-1, 1))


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


class _Ray(NamedTuple):
    """The way from a square to the edge: how many steps, and the indices of the first two, if it has them."""

    room: int
    near: int
    far: int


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
    _lines: tuple[tuple[tuple[_Ray, _Ray], ...], ...]
    """For each square, both ways along each axis."""
    _links: tuple[tuple[int, ...], ...]
    """For each square, the indices of its neighbours."""
    _constant: ClassVar[tuple[str, ...]] = ("points", "_lines", "_links")

    def __init__(self, columns: int, rows: int, fill: T, name: str = "", **fields: Any) -> None:
        super().__init__(name, **fields)
        if not (0 < columns <= len(_LETTERS) and 0 < rows <= len(_LETTERS)):
            raise ValueError(f"a grid has 1 to {len(_LETTERS)} squares a side, not {columns} by {rows}")
        self.columns, self.rows = columns, rows
        self.points = tuple(Point(x, y) for y in range(rows) for x in range(columns))
        self.cells = [fill.copy() if isinstance(fill, list | dict | set) else fill for _ in self.points]  # type: ignore[misc]
        self._lines = tuple(
            tuple((self._ray(x, y, dx, dy), self._ray(x, y, -dx, -dy)) for dx, dy in _AXES)
            for x, y in self.points
        )
        self._links = tuple(
            tuple(ray.near for ray in (up, right, down, left) if ray.room)
            for (right, left), (up, down), _, _ in self._lines
        )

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

    def rays(self, point: tuple[int, int], diagonals: bool = False) -> list[list[Point]]:
        """The `ray` through each neighbour."""
        x, y = point
        return [
            list(self.ray(point, (x + dx, y + dy)))
            for dx, dy in _STEPS + _DIAGONALS
            if (diagonals or dx * dy == 0) and (x + dx, y + dy) in self
        ]

    def lines(self, length: int, diagonals: bool = True) -> list[tuple[Point, ...]]:
        """Every straight line of so many squares, each once. They never change, so ask during set-up."""
        if length < 2:
            raise ValueError(f"a line has at least 2 squares, not {length}")
        return [
            tuple(Point(x + dx * step, y + dy * step) for step in range(length))
            for x, y in self.points
            for dx, dy in _AXES
            if (diagonals or dx * dy == 0) and (x + dx * (length - 1), y + dy * (length - 1)) in self
        ]

    def longest_line(self, point: tuple[int, int]) -> int:
        """The length of the longest straight line of equal values through a square, diagonals included."""
        start, longest = self._index(point), 0
        value = self.cells[start]
        for forward, backward in self._lines[start]:
            longest = max(longest, 1 + self._run(value, forward) + self._run(value, backward))
        return longest

    def _run(self, value: T, ray: _Ray) -> int:
        # Most runs are short and their ends cannot be predicted, so two steps are taken without a branch.
        near, far = self.cells[ray.near] == value, self.cells[ray.far] == value
        length = min(ray.room, near + (near & far))
        if min(length, ray.room - 1) == 2:
            while length < ray.room and self.cells[ray.near + length * (ray.far - ray.near)] == value:
                length += 1
        return length

    def _ray(self, x: int, y: int, dx: int, dy: int) -> _Ray:
        across = self.columns - 1 - x if dx > 0 else x if dx else self.rows
        room = min(across, self.rows - 1 - y if dy > 0 else y if dy else self.columns)
        start, stride = y * self.columns + x, dy * self.columns + dx
        return _Ray(room, start + stride * min(room, 1), start + stride * min(room, 2))

    def _index(self, point: tuple[int, int]) -> int:
        if point not in self:
            raise IndexError(f"({point[0]}, {point[1]}) is off this {self.columns} by {self.rows} grid")
        return point[1] * self.columns + point[0]
