"""Reading boards as planes."""

from __future__ import annotations

import enum
from typing import Any

from feltwork.learning.features import BLANK, NO_LANE, Features
from feltwork.learning.fields import (
    has_own_look,
    has_steady_look,
)
from feltwork.model import Player
from feltwork.model.keys import PASS, text_key, value_key
from feltwork.model.reflection import by_class, inlined, known
from feltwork.model.table import current

_MOST_STATES = 16
"""A whole number on a board has a plane of its own up to this size, since it may be a piece's code."""


class BoardReader(Features):
    def _board(self, board: Any, node: int, depth: int) -> None:
        table, cells, shape = current(), board.cells, board.shape
        self.spread(node, len(cells), shape.columns if shape.columns * shape.rows == len(cells) else -1)
        if board.hidden and not table.over:
            first = (self.eyes & -self.eyes).bit_length() - 1
            sight = board.sight(table.players[first] if self.eyes else None)
            cells = sight.cells
            for point, mark in enumerate(sight.marks):
                if mark:
                    self._count(mark, self.field(node, "mark"), point)
        else:
            self._open(board, node, NO_LANE, depth)
        by_class(board, lambda exact: self._looks(exact, cells, node, depth))

    @inlined
    def _looks(self, board: Any, cells: Any, node: int, depth: int) -> None:
        for point, cell in enumerate(cells):
            if not known(has_own_look, type(board)):
                self._cell(cell, node, point, depth)
            elif known(has_steady_look, type(board)) and isinstance(cell, int):
                self._piece(self.look(board, cell, node), None, node, point)
            else:
                self._cell(board.look(cell), node, point, depth)

    @inlined
    def _cell(self, cell: Any, node: int, point: int, depth: int) -> None:
        if isinstance(cell, enum.Enum | Player):
            self._count(cell, node, point)
        elif isinstance(cell, bool):
            self.add(node, point, float(cell))
        elif isinstance(cell, str):
            self._piece(value_key(cell), cell, node, point)
        elif cell is not None:
            self.meet(cell, node, point, depth)
            if isinstance(cell, int) and 0 < abs(cell) <= _MOST_STATES:
                self._count(cell, node, point)

    def _piece(self, key: int, name: Any, node: int, point: int) -> None:
        """A piece that is named by a player's colour is that player's."""
        if key in (BLANK, PASS):
            return
        for player in current().players:
            if text_key(player.colour) == key:
                self._count(player, node, point)
                return
        self.add(self.kind(node, key, name), point, 1.0)
