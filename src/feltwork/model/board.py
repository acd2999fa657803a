"""Boards of any shape, in plain sight or hidden."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from feltwork.model.entity import Entity
from feltwork.model.shapes.shape import NOWHERE, Node, Shape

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

    def sight(self, viewer: Player | None) -> Sight[T]:
        """What a player sees of a hidden board, or with None a spectator. It starts blank."""
        if not self._sights:
            raise ValueError(f"only a hidden board has sights, and only once set-up is over, unlike {self}")
        return self._sights[0 if viewer is None else viewer.index + 1]

    def neighbours(self, point: Node) -> list[Node]:
        return [self.points[other] for other in self.shape.links[point.number]]

    def chain(self, point: Node) -> list[Node]:
        """A point, and all that can be reached from it over equal values."""
        return self._flood(point, [False] * len(self.cells))

    def regions(self, value: T) -> list[list[Node]]:
        """Every chain of a value."""
        met = [False] * len(self.cells)
        return [
            self._flood(point, met)
            for point in self.points
            if not met[point.number] and self.cells[point.number] == value
        ]

    def _flood(self, start: Node, met: list[bool]) -> list[Node]:
        found, value = [start], self.cells[start.number]
        met[start.number] = True
        for point in found:
            for other in self.shape.links[point.number]:
                if not met[other] and self.cells[other] == value:
                    met[other] = True
                    found.append(self.points[other])
        return found

    def border(self, points: Iterable[Node]) -> list[Node]:
        """The points that are next to these, and not among them."""
        inside, met = list(points), [False] * len(self.cells)
        for point in inside:
            met[point.number] = True
        found = []
        for point in inside:
            for other in self.shape.links[point.number]:
                if not met[other]:
                    met[other] = True
                    found.append(self.points[other])
        return found

    def ray(self, point: Node, neighbour: Node) -> Iterator[Node]:
        """The points from a neighbour straight on, to the edge or until the line comes back round."""
        links, onward = self.shape.links, self.shape._onward
        here, way = point.number, links[point.number].index(neighbour.number)
        for _ in range(len(links) - 1):
            if way == NOWHERE or links[here][way] == point.number:
                break
            here, way = links[here][way], onward[here][way]
            yield self.points[here]
