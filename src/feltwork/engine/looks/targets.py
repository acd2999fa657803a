"""Targets: where the things of a table are drawn in one view, as dotted paths."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from feltwork.engine.scenes import Scene
from feltwork.errors import FeltworkError, suggestion
from feltwork.model import Board, Card, Entity, Grid, Node, Player, Point
from feltwork.model.fields import own_annotations
from feltwork.model.moves import move_key

_NOT_THINGS = frozenset(("shape", "cells", "rows", "marks"))
"""The keys of a board's node that hold its points."""


class LookError(FeltworkError):
    """A game's look names something that the view does not show."""


class Shown(NamedTuple):
    """A board or grid in the view."""

    path: str
    board: Board[Any] | Grid[Any]
    is_hidden: bool

    def name_of(self, point: Any) -> str | None:
        """A point's name, if it is on this board."""
        board = self.board
        if isinstance(board, Grid):
            return _square_name(point, board.columns, board.rows)
        is_here = isinstance(point, Node) and 0 <= point.number < len(board.points)
        return point.name if is_here and board.points[point.number] == point else None


@functools.lru_cache(maxsize=8192)
def _square_name(point: Any, columns: int, rows: int) -> str | None:
    is_here = (
        isinstance(point, tuple)
        and len(point) == 2
        and point[0] in range(columns)
        and point[1] in range(rows)
    )
    return str(Point(*point)) if is_here else None


class Targets:
    """It knows only what the scene drew, so it cannot point at anything that the viewer does not see."""

    def __init__(self, scene: Scene, view: dict[str, Any], hide: Sequence[str]) -> None:
        self.scene = scene
        self.hidden = [path for field in dict.fromkeys(hide) for path in self._paths_of(field, view)]
        self._paths: dict[int, str] = {}
        self._walk(view["state"].items(), "state")
        for index, player in enumerate(view["players"]):
            self._walk(player["fields"].items(), f"players.{index}.fields")
        self._walk(enumerate(view["rules"]), "rules")
        self._boards = {
            id(node): Shown(self._paths[id(node)], thing, scene.is_hidden(thing))
            for thing, node in scene.drawn.values()
            if isinstance(thing, Board | Grid) and id(node) in self._paths
        }
        self.boards = list({shown.path: shown for shown in self._boards.values()}.values())
        self._copies: dict[tuple[int, int], dict[int, list[str]]] = {}

    def _paths_of(self, field: str, view: dict[str, Any]) -> list[str]:
        table, (first, *deeper) = self.scene.source, field.split(".")
        tail = ".fields.".join([first, *deeper])
        paths = [f"state.{tail}"] if first in view["state"] else []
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

    def _walk(self, members: Iterable[tuple[Any, Any]], within: str) -> None:
        for key, node in members:
            kind = type(node)
            if (kind is not dict and kind is not list) or (path := f"{within}.{key}") in self.hidden:
                continue
            if kind is list:
                self._walk(enumerate(node), path)
                continue
            self._paths[id(node)] = path
            is_board = node.get("kind") in ("board", "grid")
            self._walk((pair for pair in node.items() if not is_board or pair[0] not in _NOT_THINGS), path)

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
        return [f"{shown.path}@{name}" for shown in boards if (name := shown.name_of(point)) is not None]

    def of_thing(self, thing: Any, eyes: int) -> list[str]:
        """Where an entity is drawn. For a card, that is every copy that makes the same move."""
        if isinstance(thing, Player):
            return [f"players.{thing.index}"]
        if isinstance(thing, Card):
            return list(self._of_card(thing, eyes))
        _, node = self.scene.drawn.get(id(thing), (None, None))
        return [self._paths[id(node)]] if id(node) in self._paths else []

    def _of_card(self, card: Card, eyes: int) -> list[str]:
        zone = card._zone
        if zone is None:
            key = move_key(card, eyes)
            drawn = (
                node
                for other, node in self.scene.loose
                if other._seen & eyes and move_key(other, eyes) == key
            )
            return sorted(self._paths[id(node)] for node in drawn if id(node) in self._paths)
        if (id(zone), eyes) not in self._copies:
            copies = self._copies[id(zone), eyes] = {}
            for path in self.of_thing(zone, eyes):
                for place, other in enumerate(zone._cards):
                    copies.setdefault(move_key(other, eyes), []).append(f"{path}.cards.{place}")
        return self._copies[id(zone), eyes].get(move_key(card, eyes), [])
