"""Finding the features that a game has, and laying them out in one array."""

from __future__ import annotations

import enum
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from feltwork.errors import FeltworkError
from feltwork.learning.encoding import UNFORESEEN, InterpretedReader, Slots
from feltwork.learning.features import NO_HOME, NO_LANE, PLAYERS, ROOT
from feltwork.model import Card, Entity, Player
from feltwork.model.cards import PRINT_BITS
from feltwork.model.keys import PASS, member_key, text_key
from feltwork.model.reflection import is_record
from feltwork.model.table import Table, current
from feltwork.native.objects import attributes

if TYPE_CHECKING:
    from numpy.typing import NDArray

MOST_SLOTS = 1_000_000
_MOST_NODES = 100_000
_OTHER = 2**63
"""The key of the node for other values. No value has it."""


class Planes(NamedTuple):
    start: int
    shape: tuple[int, ...]


@dataclass(frozen=True)
class Layout:
    """What the numbers of an observation are. Boards come first, each as consecutive planes."""

    size: int
    features: dict[str, slice]
    """By name, such as "board.player+0" or "player+1.hand.unseen". `player+0` is the viewer."""
    _boards: dict[str, Planes]

    def boards(self, observation: NDArray[Any]) -> dict[str, NDArray[Any]]:
        """Each board of one observation or many, as planes of rows and columns, or else of points."""
        found = {}
        for name, (start, shape) in self._boards.items():
            count = shape[0] * shape[1] * (shape[2] if len(shape) > 2 else 1)
            found[name] = observation[..., start : start + count].reshape(*observation.shape[:-1], *shape)
        return found


@dataclass
class _Node:
    name: str
    children: dict[int, int] = field(default_factory=dict)
    is_kind: bool = False
    is_open: bool = False
    """Whether it may take a value that nobody has listed."""
    kinds: dict[int, str] = field(default_factory=dict)
    """Values that it could take, going by the types of those that it did."""
    needs: int = 0
    """One more than the highest lane that was written, with `NO_LANE` as lane 0."""
    is_laned: bool = False
    lanes: int = 0
    varies: bool = False
    columns: int = 0
    looks: dict[int, int] = field(default_factory=dict)


class Outliner(InterpretedReader):
    """Reads sample positions, and keeps only what features they have."""

    def __init__(self, template: Table, prompts: dict[int, str]) -> None:
        super().__init__()
        self.homes, self.prompts, self.work = _homes_in(template), prompts, 0
        self.nodes = [_Node("unforeseen"), _Node("")]
        self._faces = {card._face >> PRINT_BITS: str(card) for card in template.cards}
        self._words: dict[int, str] = {}

    def _child(self, node: int, key: int, name: str) -> int:
        if len(self.nodes) > _MOST_NODES:
            raise _too_large()
        self.nodes[node].children[key] = len(self.nodes)
        self.nodes.append(_Node(name))
        return len(self.nodes) - 1

    def field(self, node: int, name: str) -> int:
        key = text_key(name)
        return self.nodes[node].children.get(key) or self._child(node, key, name)

    def kind(self, node: int, key: int, value: Any) -> int:
        parent = self.nodes[node]
        if key in parent.children:
            return parent.children[key]
        if isinstance(value, Player):
            parent.kinds |= {PLAYERS + later: f"player+{later}" for later in range(len(current().players))}
        elif isinstance(value, enum.Enum):
            parent.kinds |= {member_key(member): member.name.lower() for member in type(value)}
        elif isinstance(value, Card):
            parent.kinds |= {-1: "unseen", 0: "another card", **self._faces}
        elif key != PASS:
            parent.is_open = True
        if parent.name == "prompt" and self.nodes[ROOT].children.get(text_key("prompt")) == node:
            parent.kinds |= self.prompts
        # An entity's own words may be long, or change.
        words = value.name or f"#{key}" if isinstance(value, Entity) else str(value)
        name = parent.kinds.get(key) or (self._words.get(key, "none") if value is None else words)
        child = self._child(node, key, name)
        self.nodes[child].is_kind = True
        return child

    def add(self, node: int, lane: int, amount: float) -> None:
        self.work += 1
        own = self.nodes[node]
        own.needs, own.is_laned = max(own.needs, lane + 1, 1), own.is_laned or lane != NO_LANE

    def spread(self, node: int, lanes: int, columns: int) -> None:
        own = self.nodes[node]
        own.varies |= own.lanes not in (0, lanes)
        own.lanes, own.columns = max(own.lanes, lanes), columns
        self.work += lanes if columns else 0

    def look(self, board: Any, cell: int, node: int) -> int:
        if (node, cell) not in self.shown:
            shown = board.look(cell)
            self._words[self.key_of(shown)] = str(shown)
            if not current().over and isinstance(shown, int | str | enum.Enum | None):
                self.nodes[node].looks[cell] = self.key_of(shown)
        return super().look(board, cell, node)

    def grids(self) -> list[tuple[int, int]]:
        """The columns and rows of each board that has them."""
        return [(node.columns, node.lanes // node.columns) for node in self.nodes if node.columns > 0]

    def laid_out(self) -> tuple[Slots, Layout]:
        for number in range(len(self.nodes)):
            self._complete(number)
        columns = list(self._columns(ROOT, "", "", ROOT))
        boards = list(dict.fromkeys(board for _, _, board, _ in columns if board))
        columns.sort(key=lambda column: boards.index(column[2]) if column[2] else len(boards))
        starts, widths = [0] * len(self.nodes), [0] * len(self.nodes)
        features: dict[str, slice] = {}
        planes: dict[str, Planes] = {}
        size = 0
        for number, name, board, origin in columns:
            starts[number], widths[number] = size, self._width(self.nodes[number], self.nodes[origin])
            while name in features:
                name += "'"
            features[name] = slice(size, size + widths[number])
            if board:
                across = self.nodes[origin].columns
                plane = (widths[number] // across, across) if across > 0 else (widths[number],)
                start, (count, *_) = planes.get(board, Planes(size, (0,)))
                planes[board] = Planes(start, (count + 1, *plane))
            size += widths[number]
        if size >= MOST_SLOTS:
            raise _too_large()
        features["unforeseen"] = slice(size, size + 1)
        children = [
            {key: child for key, child in node.children.items() if key != _OTHER} for node in self.nodes
        ]
        others = [node.children.get(_OTHER, UNFORESEEN) for node in self.nodes]
        looks = [node.looks for node in self.nodes]
        slots = Slots(children, others, starts, widths, looks, size + 1, self.homes)
        return slots, Layout(size + 1, features, planes)

    def _complete(self, number: int) -> None:
        """Give the values that were never met a slot like those of the ones that were."""
        node = self.nodes[number]
        written = [self.nodes[child] for child in node.children.values()]
        if like := next((child for child in written if child.is_kind and child.needs), None):
            for key, name in {**node.kinds, **({_OTHER: "other"} if node.is_open else {})}.items():
                if key not in node.children:
                    new = self.nodes[self._child(number, key, name)]
                    new.is_kind, new.needs, new.is_laned = True, like.needs, like.is_laned

    def _columns(
        self, number: int, path: str, board: str, origin: int
    ) -> Iterator[tuple[int, str, str, int]]:
        """Each node that has slots, with its name, its board's if it is a plane, and whose lanes it has."""
        node = self.nodes[number]
        path = f"{path}.{node.name}".removeprefix(".")
        if node.lanes:
            origin, board = number, path if node.columns else ""
        if node.name == "point" and not node.is_kind and node.is_laned:
            origin = max(range(len(self.nodes)), key=lambda each: self._points(self.nodes[each]))
            board = board if self.nodes[origin].lanes == self.nodes[number].lanes else ""
        if node.needs:
            yield number, path, board if node.is_laned else "", origin
        children = node.children.items()
        named = [child for _, child in children if not self.nodes[child].is_kind]
        for child in [child for _, child in sorted(children) if child not in named] + named:
            yield from self._columns(child, path, board, origin)

    @staticmethod
    def _points(node: _Node) -> int:
        return node.lanes if node.columns else 0

    @staticmethod
    def _width(node: _Node, origin: _Node) -> int:
        if not node.is_laned:
            return 1
        if origin.columns:
            return origin.lanes
        # A list that was seen to grow may grow further.
        return max(node.needs, origin.lanes + origin.lanes // 2 * origin.varies)


def _homes_in(template: Table) -> list[int]:
    """See `Features.homes`. The game and its players do not count as holders."""
    homes, nesting = [NO_HOME] * (template.entities + 1), 0
    holders: list[Any] = [template.game, *template.players]
    met = set(map(id, holders))
    while holders:
        waiting, holders = holders, []
        for value in waiting:
            parts = list(
                value.values()
                if isinstance(value, dict)
                else value
                if isinstance(value, tuple | list)
                else ()
            )
            parts += [part for name, part in attributes(value).items() if not name.startswith("_")]
            for part in parts:
                if id(part) not in met and (isinstance(part, tuple | list | dict) or is_record(part)):
                    met.add(id(part))
                    (holders if isinstance(part, Entity) else waiting).append(part)
        for entity in holders:
            homes[entity._serial] = nesting
        nesting += 1
    return homes


def _too_large() -> FeltworkError:
    return FeltworkError(
        "This game's table has too many features for an array. "
        "Give the game an observation(self, player) method that returns what matters."
    )
