"""The table as certain eyes see it, turned into JSON-ready data.

Nothing here has an id, and a card is drawn anew wherever it appears, so no card can be followed
into a hidden zone or through a shuffle.
"""

from __future__ import annotations

import enum
import math
from collections import deque
from collections.abc import Callable, Collection, Mapping
from types import NoneType
from typing import Any, NamedTuple

from feltwork.engine.cloning import is_frozen
from feltwork.engine.deductions import Deductions
from feltwork.engine.nodes import (
    Node,
    is_used_up,
    is_worded,
    lie_of,
    name_of,
    public_fields,
    reference_to,
    shape_node,
    side_node,
    sorting_key,
    stack_layers,
)
from feltwork.model import Board, Card, Die, Entity, Grid, Player, Point, Rule, Secret, Shape, TurnOrder, Zone
from feltwork.model.host import Host
from feltwork.model.table import Table
from feltwork.native.objects import attributes

DEEPEST = 40
"""Values that are nested deeper are shown by name only."""

PICTURES = ".faces/"
"""The name of a printed face's image starts so. No file is served from a hidden folder, so none clashes."""

_PLAIN = frozenset((NoneType, bool, int, str))
_SEQUENCES = frozenset((list, tuple))
_COLLECTIONS = (list, tuple, set, frozenset, deque, range, bytes, bytearray, Mapping)


class _Place(NamedTuple):
    """How a value was reached."""

    depth: int = 0
    plain: bool = True
    """Whether by plain fields alone, which are public, and not through a card or an `appearance()`."""
    cards: tuple[Card, ...] = ()

    def deeper(self) -> _Place:
        # It is `_Place(...)`, at a third of the cost.
        return tuple.__new__(_Place, (self.depth + 1, self.plain, self.cards))


_TOP = _Place()
_UNSET = object()


class Scene:
    """Shows each object once, at the shortest path to it, and by name wherever else it turns up."""

    shows_all_cards = False
    """For a designer at the studio, who may see what no seat does."""
    picture_of: Callable[[Card, bool], str] | None = None
    """Given a card and whether it is seen, the name of an image of that side as printed, or nothing."""

    def __init__(self, table: Table, eyes: int) -> None:
        self.source, self.eyes = table, eyes
        self.deductions = Deductions(table, eyes)
        # Holding the objects keeps their ids from being used again.
        self._shown: dict[int, Any] = {id(table.game): table.game}
        self._unfilled: deque[tuple[Node, Any, _Place]] = deque()
        self.drawn: dict[int, tuple[Any, Any]] = {}
        """By id: each object that has a node of its own, and that node."""
        self.loose: list[tuple[Card, Node]] = []
        """The cards in no zone that were drawn face up."""

    def table(self, leave_out: Collection[str]) -> tuple[list[Node], Node]:
        """The players, and the game's fields."""
        players = [
            {
                "name": str(player),
                "seat": self.source.member_for(player),
                "colour": self._node(player.colour, _TOP),
                "score": self._node(player.score, _TOP),
                "team": self._node(player._true_team() if self.source.over else player._open_team(), _TOP),
                "eliminated": bool(player.eliminated),
                "fields": self._fields(player, _TOP),
            }
            for player in self.source.players
        ]
        state = self._fields(self.source.game, _TOP, leave_out)
        self._fill()
        stack_layers(self.source.game, state)
        for player, node in zip(self.source.players, players, strict=True):
            stack_layers(player, node["fields"])
        return players, state

    def value(self, value: Any) -> Any:
        node = self._node(value, _TOP)
        self._fill()
        return node

    def _fill(self) -> None:
        while self._unfilled:
            node, value, place = self._unfilled.popleft()
            fields = {} if self.is_hidden(value) else self._fields(value, place)
            node.update(self._particulars(value, place), fields=fields)

    def is_hidden(self, value: Any) -> bool:
        return isinstance(value, Board) and value.hidden and not self.source.over

    def _board(self, board: Board[Any], place: _Place) -> Node:
        cells, marks = board.cells, []
        if self.is_hidden(board):
            sight = board.sight(
                next((each for each in self.source.players if self.eyes >> each.index & 1), None)
            )
            cells, marks = sight.cells, sight.marks
        return {
            "kind": "board",
            "shape": shape_node(board.shape),
            "cells": self._cells(board, cells, place),
            "marks": {point.name: mark for point, mark in zip(board.points, marks, strict=False) if mark},
        }

    def _cells(self, board: Board[Any], cells: list[Any], place: _Place) -> list[Any]:
        # A large board holds few different values, so each is named once. True and 1 must stay apart.
        if len(kinds := set(map(type, cells)) - {NoneType}) <= 1 and kinds <= _PLAIN:
            looks = {cell: board.look(cell) for cell in set(cells)}
            if _PLAIN.issuperset(map(type, looks.values())):
                return list(map(looks.__getitem__, cells))
        return [self._node(board.look(cell), place) for cell in cells]

    def _node(self, value: Any, place: _Place) -> Any:
        kind = type(value)
        if kind in _PLAIN:
            return value
        if kind in _SEQUENCES and place.depth <= DEEPEST and _PLAIN.issuperset(map(type, value)):
            return list(value)
        node: Any
        if isinstance(value, Card):
            # Redealing swaps a loose card in whichever field holds it, so that field is no more public.
            public = place.plain and value._zone is not None
            node = self._card(value, place, public)
            self.loose += [(value, node)] if value._zone is None and node["kind"] == "card" else []
            return node
        if isinstance(value, Player):
            return {"kind": "player", "index": value.index, "name": str(value)}
        if place.depth > DEEPEST or id(value) in self._shown:
            return reference_to(value)
        if callable(getattr(value, "appearance", None)) and not isinstance(value, type):
            node = self._node(value.appearance(), _Place(place.depth + 1, False, place.cards))
            self.drawn[id(value)] = value, node
            return node
        if isinstance(value, enum.Enum):
            return str(value._name_).lower().replace("_", " ")
        place = place.deeper()
        if isinstance(value, float):
            return float(value) if math.isfinite(value) else str(value)
        if isinstance(value, (Point, str)) or is_worded(value):
            return str(value)
        if isinstance(value, Shape):
            return {"kind": "object", "type": "Shape", "fields": {"pattern": value.pattern}}
        if isinstance(value, Entity) or hasattr(value, "_fields") or not isinstance(value, Collection):
            return self._object(value, place)
        return self._collection(value, place)

    def _collection(self, value: Any, place: _Place) -> Any:
        if hasattr(value, "tolist"):
            return self._node(value.tolist(), place)
        if not isinstance(value, _COLLECTIONS):
            return self._object(value, place)
        # It counts as shown only while it is being drawn, in case it holds itself.
        self._shown[id(value)] = value
        node: Any
        if isinstance(value, Mapping):
            entries = [[self._node(key, place), self._node(entry, place)] for key, entry in value.items()]
            node = {"kind": "map", "entries": entries}
        elif isinstance(value, (set, frozenset)):
            # A set's own order follows addresses in memory, which could tell one hidden card from another.
            members = sorted(value, key=lambda member: getattr(member, "_serial", 0))
            node = sorted((self._node(member, place) for member in members), key=sorting_key)
        else:
            node = [self._node(part, place) for part in value]
        del self._shown[id(value)]
        return node

    def _object(self, value: Any, place: _Place) -> Any:
        if hasattr(value, "tolist"):
            return self._node(value.tolist(), place)
        if isinstance(value, (Table, Host)) or callable(value) or hasattr(value, "__spec__"):
            return reference_to(value)
        node = {"kind": "object", "type": type(value).__name__}
        if is_frozen(value):
            return node | {"fields": self._fields(value, place)}
        self._shown[id(value)], self.drawn[id(value)] = value, (value, node)
        if isinstance(value, Entity):
            node["name"] = name_of(value)
        self._unfilled.append((node, value, place))
        return node

    def _particulars(self, value: Any, place: _Place) -> Node:
        if isinstance(value, Zone):
            return {
                "kind": "zone",
                "seen_by": value.seen_by.name.lower(),
                "owner": None if value.owner is None else value.owner.index,
                "count": len(value._cards),
                "cards": [self._card(card, place, False) for card in value._cards],
            } | self.deductions.of_zone(value)
        if isinstance(value, Secret):
            possible = [self._node(value.domain[index], place) for index in value._possible(self.eyes)]
            node = {"kind": "secret", "owner": None if value.owner is None else value.owner.index}
            if value._seen & self.eyes:
                return node | {"value": possible[0]}
            return node | ({"could_be": possible} if len(possible) < len(value.domain) else {})
        if isinstance(value, Rule):
            target = value._target.name or (value._target.entity and self._node(value._target.entity, place))
            return {
                "kind": "rule",
                "lasting": value.lasting or not is_used_up(value),
                "suspended": self.source.stack._is_suspended(value.name, value),
            } | {key: aim for key, aim in [(value._moment, target), ("until", value._until)] if key and aim}
        if isinstance(value, Board):
            return self._board(value, place)
        if isinstance(value, Grid):
            cells = list(value.cells)
            if not _PLAIN.issuperset(map(type, cells)):
                cells = [cell if type(cell) in _PLAIN else self._node(cell, place) for cell in cells]
            rows = [cells[row * value.columns : (row + 1) * value.columns] for row in range(value.rows)]
            return {"kind": "grid", "rows": rows}
        if isinstance(value, Die):
            return {"kind": "die", "sides": len(value.sides), "value": self._node(value.value, place)}
        if isinstance(value, TurnOrder):
            members = [member.index for member in value.members]
            return {"kind": "order", "members": members, "current": value.current.index} | {
                "reversed": value.direction < 0,
                "skips": [value.members[place].index for place in value.skips],
            }
        return {}

    def _card(self, card: Card, place: _Place, public: bool) -> Node:
        seen = card._seen & self.eyes or self.shows_all_cards
        lie = lie_of(card) if not public and (card.back or card._turned) else {}
        if self.picture_of and (picture := self.picture_of(card, bool(seen or public))):
            lie["picture"] = picture
        if not seen and not public:
            return {"kind": "back", **lie, **self.deductions.of_card(card)}
        within = _Place(place.depth + 1, False, (*place.cards, card))
        is_nested = card in place.cards or place.depth > DEEPEST
        if callable(getattr(card, "appearance", None)) and not is_nested and (card.face_up or not public):
            fields = self._appearance(card, within, public)
        elif public or is_nested:
            # Only the print: what else it carries would tell which of the copies in sight it is.
            fields = {name: self._node(getattr(card, name, None), within) for name in card._printed}
            fields = {name: node for name, node in fields.items() if not name.startswith("_")}
        else:
            fields = self._fields(card, within)
        node = {"kind": "card", "type": type(card).__name__, "name": str(card), "fields": fields, **lie}
        if not public and self.source.stack._is_suspended("", card):
            node["suspended"] = True
        if card.front:
            node["front"] = side_node(str(card.front))
        if card.extras:
            node["extras"] = dict(card.extras)
        return node

    def _appearance(self, card: Any, place: _Place, public: bool) -> Node:
        """What a card says that its face lists, in place of its fields."""
        listed = card.appearance()
        if not isinstance(listed, Mapping):
            raise TypeError(f"{type(card).__name__}.appearance() must give a dict of what its face lists")
        fields = {str(name): self._node(value, place) for name, value in listed.items()}
        return fields if public else self._with_carried(fields, card, place)

    def _fields(self, value: Any, place: _Place, leave_out: Collection[str] = ()) -> Node:
        kind: type = type(value)
        fields = {}
        for name in public_fields(kind, tuple(attributes(value))):
            if name not in leave_out and (held := getattr(value, name, _UNSET)) is not _UNSET:
                fields[name] = held if type(held) in _PLAIN else self._node(held, place)
        return self._with_carried(fields, value, place) if isinstance(value, Entity) else fields

    def _with_carried(self, fields: Node, value: Entity, place: _Place) -> Node:
        if tags := getattr(value, "tags", None):
            fields["tags"] = self._node(tags, place)
        if value._properties:
            fields["properties"] = {held.name: self._node(held.value, place) for held in value._properties}
        if value.components:
            fields["components"] = self._node(value.components, place)
        return fields
