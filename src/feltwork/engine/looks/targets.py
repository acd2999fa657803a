"""Targets: where the things of a table are drawn in one view, as dotted paths."""

from __future__ import annotations

import dataclasses
import functools
import itertools
import weakref
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from feltwork.engine.scenes import Scene
from feltwork.errors import FeltworkError, suggestion
from feltwork.model import Board, Card, Entity, Grid, Player
from feltwork.model.fields import own_annotations
from feltwork.model.moves import move_key

_BOARDS = (Board, Grid)
_NESTING = frozenset((dict, list))


class LookError(FeltworkError):
    """A game's look names something that the view does not show."""


class Shown(NamedTuple):
    """A board or grid in the view."""

    path: str
    board: Board[Any] | Grid[Any]
    is_hidden: bool
    names: Mapping[Any, str]
    """Of its points."""

    def names_of(self, points: Iterable[Any]) -> list[str | None]:
        """None stands for what is no point of this board."""
        try:
            return list(map(self.names.get, points))
        except TypeError:
            return [None]


@dataclasses.dataclass(frozen=True)
class _Place:
    """A board's points at a path. It holds their names, so their id stands for them."""

    path: str
    identity: int
    names: Mapping[Any, str] = dataclasses.field(compare=False)


_names: dict[Hashable, dict[Any, str]] = {}
"""By a grid's size, or by the id of a live shape."""


def _holds_things(card: dict[str, Any]) -> bool:
    return "fields" in card and not _NESTING.isdisjoint(map(type, card["fields"].values()))


def _names_on(board: Board[Any] | Grid[Any]) -> dict[Any, str]:
    key = (board.columns, board.rows) if isinstance(board, Grid) else id(board.shape)
    if key not in _names:
        _names[key] = {point: str(point) for point in board.points}
        if isinstance(board, Board):
            weakref.finalize(board.shape, _names.pop, key, None)
    return _names[key]


@functools.lru_cache(maxsize=64)
def _of_points(boards: tuple[_Place, ...]) -> Mapping[Any, Sequence[str]]:
    found: dict[Any, list[str]] = {}
    for board in boards:
        for point, name in board.names.items():
            found.setdefault(point, []).append(f"{board.path}@{name}")
    return found


class Targets:
    """It knows only what the scene drew, so it cannot point at anything that the viewer does not see."""

    def __init__(self, scene: Scene, view: dict[str, Any], hide: Sequence[str]) -> None:
        self.scene = scene
        self.hidden = [path for field in dict.fromkeys(hide) for path in self._paths_of(field, view)]
        self._view = view
        self._boards = {
            id(node): Shown(self._paths[id(node)], thing, scene.is_hidden(thing), _names_on(thing))
            for thing, node in scene.drawn.values()
            if isinstance(thing, _BOARDS) and id(node) in self._paths
        }
        self.boards = list({shown.path: shown for shown in self._boards.values()}.values())
        self._copies: dict[tuple[int, int], dict[int, list[str]]] = {}
        self._keys: dict[tuple[int, int], int] = {}

    @functools.cached_property
    def _paths(self) -> dict[int, str]:
        """By the id of each node. With no board and no move to make, a viewer needs none."""
        paths: dict[int, str] = {}
        self._walk(self._view["state"].items(), "state", paths)
        for index, player in enumerate(self._view["players"]):
            self._walk(player["fields"].items(), f"players.{index}.fields", paths)
        self._walk(enumerate(self._view["rules"]), "rules", paths)
        return paths

    def _paths_of(self, field: str, view: dict[str, Any]) -> list[str]:
        table, (first, *deeper) = self.scene.source, field.split(".")
        tail = ".fields.".join([first, *deeper])
        paths = [f"state.{tail}"] if first in view["state"] else []
        paths += [f"players.{player.index}.score" for player in table.players if field == "score"]
        paths += [
            f"players.{index}.fields.{tail}"
            for index, player in enumerate(view["players"])
            if first in player["fields"]
        ]
        owners = [table.game, *table.players]
        if not paths and not any(hasattr(owner, first) for owner in owners):
            names = {
                name for owner in owners for base in type(owner).__mro__ for name in own_annotations(base)
            }
            if first not in names:
                hint = suggestion(first, sorted(names))
                raise LookError(f"dress() hides {field!r}, which is no field of the game or a player.{hint}")
        return paths

    def _walk(self, members: Iterable[tuple[Any, Any]], within: str, paths: dict[int, str]) -> None:
        for key, node in members:
            if type(node) not in _NESTING or not node or (path := f"{within}.{key}") in self.hidden:
                continue
            if type(node) is list:
                self._walk(enumerate(node), path, paths)
                continue
            paths[id(node)] = path
            # Among an object's fields, "kind" is only a field's name.
            sort = None if key == "fields" else node.get("kind")
            if sort in ("board", "grid"):
                self._walk([("fields", node["fields"])], path, paths)
            elif sort == "zone":
                # A card in a zone is found by its place, so only what it holds needs a path.
                if f"{path}.cards" not in self.hidden:
                    cards = [pair for pair in enumerate(node["cards"]) if _holds_things(pair[1])]
                    self._walk(cards, f"{path}.cards", paths)
                self._walk([("fields", node["fields"])], path, paths)
            elif sort not in ("back", "card") or _holds_things(node):
                self._walk(node.items(), path, paths)

    def board_of(self, board: Any) -> Shown:
        """Where a board is, given the board or a value that has it as its `appearance()`."""
        shown = self.find_board(board)
        if shown is None:
            raise LookError(f"dress() names a {type(board).__name__} that is no board or grid on the table.")
        return shown

    def find_board(self, board: Any) -> Shown | None:
        _, node = self.scene.drawn.get(id(board), (None, None))
        return self._boards.get(id(node))

    def counterpart(self, board: Entity) -> Shown | None:
        """Where a board of an earlier position is now."""
        return next((shown for shown in self.boards if shown.board._serial == board._serial), None)

    def of_point(self, point: Any, boards: Sequence[Shown]) -> list[str]:
        return [f"{shown.path}@{name}" for shown in boards if (name := shown.names.get(point)) is not None]

    def of_points(self) -> Mapping[Any, Sequence[str]]:
        """`of_point` on all the boards, for every point. It is shared, and must not be changed."""
        return _of_points(tuple(_Place(shown.path, id(shown.names), shown.names) for shown in self.boards))

    def of_thing(self, thing: Any, eyes: int) -> list[str]:
        """Where an entity is drawn. For a card, that is every copy that makes the same move."""
        if isinstance(thing, Player):
            return [f"players.{thing.index}"]
        if isinstance(thing, Card):
            return list(self._of_card(thing, eyes))
        _, node = self.scene.drawn.get(id(thing), (None, None))
        return self._of_node(node)

    def _of_node(self, node: Any) -> list[str]:
        if id(node) in self._paths:
            return [self._paths[id(node)]]
        return [self._on_points[id(node)]] if id(node) in self._on_points else []

    @functools.cached_property
    def _on_points(self) -> dict[int, str]:
        """A thing that stands on a board is picked by its point."""
        found = {}
        for shown in self.boards:
            _, node = self.scene.drawn[id(shown.board)]
            cells = node["cells"] if "cells" in node else itertools.chain.from_iterable(node["rows"])
            for point, cell in zip(shown.board.points, cells, strict=True):
                for thing in cell if isinstance(cell, list) else [cell]:
                    if isinstance(thing, dict):
                        found[id(thing)] = f"{shown.path}@{point}"
        return found

    def _of_card(self, card: Card, eyes: int) -> list[str]:
        zone = card._zone
        if zone is None:
            key = move_key(card, eyes)
            drawn = (
                node
                for other, node in self.scene.loose
                if other._seen & eyes and move_key(other, eyes) == key
            )
            return sorted(target for node in drawn for target in self._of_node(node))
        if (id(zone), eyes) not in self._copies:
            copies = self._copies[id(zone), eyes] = {}
            for path in self.of_thing(zone, eyes):
                for place, other in enumerate(zone._cards):
                    target = path if "@" in path else f"{path}.cards.{place}"
                    copies.setdefault(self._key(other, eyes), []).append(target)
        return self._copies[id(zone), eyes].get(self._key(card, eyes), [])

    def _key(self, card: Card, eyes: int) -> int:
        """A card may be a part of hundreds of moves, and its key is dear."""
        if (id(card), eyes) not in self._keys:
            self._keys[id(card), eyes] = move_key(card, eyes)
        return self._keys[id(card), eyes]
