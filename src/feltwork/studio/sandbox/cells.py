"""What a board's points can hold, and those values as data."""

from __future__ import annotations

import contextlib
import enum
from collections.abc import Mapping
from typing import Any

from feltwork.engine.scenarios.boards import _CODES, has_looks
from feltwork.engine.scenarios.shapes import argument_of, shape_of
from feltwork.model import Board, Entity, Grid, Player, Token

AnyBoard = Board[Any] | Grid[Any]

_PLAIN = (type(None), bool, int, float, str)
_MOST_OFFERED = 40


class Cells:
    """It is made for a board as it started, and serves that board in any later state."""

    def __init__(
        self, board: AnyBoard, hint: Any, labels: Mapping[int, str], players: tuple[Player, ...]
    ) -> None:
        self._board, self._labels = board, labels
        self.shape = shape_of(argument_of(type(board), hint, Board if isinstance(board, Board) else Grid))
        self.names = [str(point) for point in board.points]
        self.numbers = {name: number for number, name in enumerate(self.names)}
        self.kinds = {self.shape.kind} if self.shape.kind else {type(cell) for cell in board.cells}
        self.is_open = self.shape.kind is None and all(isinstance(each, Token | None) for each in board.cells)
        """Whether nothing tells what it holds, so that it takes anything."""
        self.is_named = isinstance(board, Board) and has_looks(board)
        self.offered: dict[str, Any] = {}
        """By name, the values that can be picked."""
        for value in self._candidates(players):
            if len(self.offered) < _MOST_OFFERED and (name := self.name_of(value)):
                self.offered.setdefault(name, value)

    @property
    def blank(self) -> Any:
        if list in self.kinds:
            return []
        if isinstance(self._board, Board):
            return self._board._blank
        if self.shape.optional or self.is_open or type(None) in self.kinds:
            return None
        return next((kind() for kind in (str, int, bool, float) if kind in self.kinds), self._board.cells[0])

    @property
    def typed(self) -> str:
        """What can be typed in besides: "text", "number" or nothing."""
        if self.shape.literals or self.is_named:
            return ""
        return "text" if self.is_open or str in self.kinds else "number" if int in self.kinds else ""

    def _candidates(self, players: tuple[Player, ...]) -> list[Any]:
        values = [self.blank, *self.shape.literals, *(_CODES if self.is_named else ())]
        for kind in self.kinds:
            values += list(kind) if isinstance(kind, enum.EnumType) else [True] if kind is bool else []
            values += players if issubclass(kind, Player) else ()
        return values + [
            cell for cell in self._board.cells if not isinstance(cell, Token | list | dict | set)
        ]

    def name_of(self, value: Any) -> str:
        if type(value) is type(self.blank) and value == self.blank:
            return "Nothing"
        if isinstance(self._board, Board) and self.is_named:
            with contextlib.suppress(LookupError, ValueError, AttributeError):
                return str(self._board._true_look(value) or "")
            return ""
        return value.name.lower().replace("_", " ") if isinstance(value, enum.Enum) else str(value)

    def takes(self, token: Entity) -> bool:
        held = shape_of(self.shape.argument(0)) if list in self.kinds else self.shape
        is_free = self.is_open or (list in self.kinds and held.kind is None)
        return is_free or (held.kind is not None and isinstance(token, held.kind))

    def as_data(self, value: Any) -> Any:
        if type(value) in _PLAIN:
            return value
        if isinstance(value, list):
            return [self.as_data(part) for part in value]
        if isinstance(value, Entity) and value._serial in self._labels:
            return {"label": self._labels[value._serial]}
        return {"name": self.name_of(value)}

    def from_data(self, data: Any, entities: Mapping[str, Entity]) -> Any:
        """Raises LookupError if the board cannot hold it."""
        if isinstance(data, list) and list in self.kinds:
            return [entities[str(part.get("label"))] if isinstance(part, dict) else part for part in data]
        if isinstance(data, dict) and "label" in data and self.takes(entities[str(data["label"])]):
            return entities[data["label"]]
        if self.typed and type(data) is (str if self.typed == "text" else int):
            return data
        for value in self.offered.values():
            if type(own := self.as_data(value)) is type(data) and own == data:
                return entities[own["label"]] if isinstance(value, Entity) else value
        raise LookupError(data)
