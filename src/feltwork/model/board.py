"""Boards of any shape, in plain sight or hidden."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from feltwork.model.entity import Entity
from feltwork.model.shapes import floods
from feltwork.model.shapes.shape import CELL, NOWHERE, Node, Shape

if TYPE_CHECKING:
    from feltwork.model.players import Player

T = TypeVar("T")


class Sight(Generic[T]):
    """A hidden board as one player, or the spectators, see it. The rules say what that is."""

    cells: list[T]
    marks: list[str]
    """For each point, a word for the viewer, such as "dark", or none."""

    def __init__(self, cells: list[T]) -> None:
        self.cells, self.marks = cells, [""] * len(cells)

    def __getitem__(self, point: Node) -> T:
        return self.cells[point.number]

    def __setitem__(self, point: Node, value: T) -> None:
        self.cells[point.number] = value


class Board(Entity, Generic[T]):
    """A board of any shape, with one value on each point.

    >>> board = Board(Shape.parse("grid", 3), ".")
    >>> board[board.point_named("b2")] = "X"
    >>> [len(region) for region in board.regions(".")]
    [8]
    """

    shape: Shape
    points: tuple[Node, ...]
    cells: list[T]
    """What is on each of `points`."""
    hidden: bool = False
    """Whether, until the game is over, each viewer sees only their `sight`. Say so during set-up."""
    caches: ClassVar[tuple[str, ...]] = ()
    """A subclass's fields that its `__setitem__` keeps up. They are neither compared nor saved."""
    _blank: T
    _sights: list[Sight[T]]
    """The spectators', then each player's."""
    _constant: ClassVar[tuple[str, ...]] = ("shape", "points", "_blank")

    def __init__(self, shape: Shape, fill: T, name: str = "", **fields: Any) -> None:
        super().__init__(name, **fields)
        self.shape, self.points, self._blank = shape, shape.points, fill
        self.cells = self._blanks()

    def _blanks(self) -> list[T]:
        fill = self._blank
        return [fill.copy() if isinstance(fill, list | dict | set) else fill for _ in self.points]  # type: ignore[misc]

    def _hide_from(self, players: int) -> None:
        self._sights = [Sight(self._blanks()) for _ in range(players + 1)]

    def __getitem__(self, point: Node) -> T:
        return self.cells[point.number]

    def __setitem__(self, point: Node, value: T) -> None:
        self.cells[point.number] = value

    def point_named(self, text: str) -> Node:
        """The point with this name. Raises ValueError if there is none, as `read_move` should."""
        return self.shape.point_named(text)

    def look(self, value: T) -> Any:
        """How a value is shown. A subclass may give, say, a colour's name for a number."""
        return value

    def _true_look(self, value: T) -> Any:
        """The look that first named the values. One that overrides it may disguise them from the players."""
        looks = [vars(base)["look"] for base in type(self).__mro__ if "look" in vars(base)]
        return looks[-min(2, len(looks))](self, value)

    def sight(self, viewer: Player | None) -> Sight[T]:
        """What a player sees of a hidden board, or with None a spectator. It starts blank."""
        if not self._sights:
            raise ValueError(f"only a hidden board has sights, and only once set-up is over, unlike {self}")
        return self._sights[0 if viewer is None else viewer.index + 1]

    def neighbours(self, point: Node) -> list[Node]:
        return [self.points[other] for other in self.shape.links[point.number]]

    def touching(self, point: Node) -> list[Node]:
        """This board's points that touch a cell, a corner or an edge of the same `Shape.layers`."""
        if not self.shape._touching:
            raise ValueError("only boards of the shapes that Shape.layers() gives can touch one another")
        near = self.shape._touching[max(0, CELL - point.column)][point.number]
        return [self.points[other] for other in near]

    def chain(self, point: Node) -> list[Node]:
        """A point, and all that can be reached from it over equal values."""
        return floods.chain(self.points, self.shape.links, self.cells, point.number)

    def regions(self, value: T) -> list[list[Node]]:
        """Every chain of a value."""
        return floods.regions(self.points, self.shape.links, self.cells, value)

    def border(self, points: Iterable[Node]) -> list[Node]:
        """The points that are next to these, and not among them."""
        return floods.border(self.points, self.shape.links, [point.number for point in points])

    def ray(self, point: Node, neighbour: Node) -> Iterator[Node]:
        """The points from a neighbour straight on, to the edge or until the line comes back round."""
        links, onward = self.shape.links, self.shape._onward
        here, way = point.number, links[point.number].index(neighbour.number)
        for _ in range(len(links) - 1):
            if way == NOWHERE or links[here][way] == point.number:
                break
            here, way = links[here][way], onward[here][way]
            yield self.points[here]

    def rays(self, point: Node) -> list[list[Node]]:
        """The `ray` through each neighbour."""
        return [list(self.ray(point, neighbour)) for neighbour in self.neighbours(point)]

    def longest_line(self, point: Node) -> int:
        """The length of the longest straight line of equal values through a point."""
        links, start, longest = self.shape.links, point.number, 1
        for way, other in enumerate(links[start]):
            opposite = self.shape._onward[other][links[other].index(start)]
            if opposite < way:
                ahead, last = self._run(point, other)
                if opposite != NOWHERE and last != links[start][opposite]:
                    ahead += self._run(point, links[start][opposite])[0]
                longest = max(longest, 1 + ahead)
        return longest

    def _run(self, point: Node, neighbour: int) -> tuple[int, int]:
        """How far a ray holds a point's value, and the number of the last point that does."""
        length, last = 0, point.number
        for other in self.ray(point, self.points[neighbour]):
            if self.cells[other.number] != self.cells[point.number]:
                break
            length, last = length + 1, other.number
        return length, last

    def lines(self, length: int) -> list[tuple[Node, ...]]:
        """Every straight line of so many points, each once. They never change, so ask during set-up."""
        if length < 2:
            raise ValueError(f"a line has at least 2 points, not {length}")
        found = []
        for point in self.points:
            for neighbour in self.neighbours(point):
                line = [point, *itertools.islice(self.ray(point, neighbour), length - 1)]
                if len(line) == length and self._is_first_reading(line):
                    found.append(tuple(line))
        return found

    def _is_first_reading(self, line: list[Node]) -> bool:
        """A line can be read from either end, and a whole ring from any of its points."""
        first, last, links = line[0].number, line[-1].number, self.shape.links
        way = self.shape._onward[line[-2].number][links[line[-2].number].index(last)]
        if way != NOWHERE and links[last][way] == first:
            return line[1].number < last and all(first <= point.number for point in line)
        return first < last
