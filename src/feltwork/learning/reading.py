"""Reading the table as one seat sees it, into numbered features. Either executor runs this code.

It shows what `engine/scenes.py` shows, or less.
"""

from __future__ import annotations

import enum
from typing import Any

from feltwork.learning.boards import BoardReader
from feltwork.learning.features import LARGEST, MOST_PLACES, NO_HOME, NO_LANE, ROOT
from feltwork.learning.fields import (
    Shown,
    appears_as_text,
    defaults_of,
    has_method,
)
from feltwork.learning.zones import ZoneReader
from feltwork.model import Board, Card, Die, Entity, Game, Grid, Player, Secret, Shape, TurnOrder, Zone
from feltwork.model.reflection import by_class, fields_in, in_any_order, inlined, is_record, known, with_field
from feltwork.model.shapes.shape import CORNER, EDGE, Node
from feltwork.model.table import current

_DEEPEST = 7
_MOST_LANES = 1024
_MOST_ORDERED = 8
"""Of a list whose items are also counted by kind."""


class Reader(BoardReader, ZoneReader):
    def read(self, seat: int, asked: int, prompt: int) -> None:
        """`asked` is the index of the seat's player who has a decision open, or -1."""
        table = current()
        players, own = table.players, table.seat_of(seat)
        self.eyes, self.viewer, self.plain, self.nesting = table.eyes_of(own), asked, True, 0
        if asked < 0:
            self.viewer = max(0, (self.eyes & -self.eyes).bit_length() - 1)
        else:
            self.add(self.kind(self.field(ROOT, "prompt"), prompt, prompt), NO_LANE, 1.0)
        self._mark(self.field(ROOT, "player"), self.viewer, len(players))
        by_class(table.game, lambda game: self._game(game))

    @inlined
    def _game(self, game: Any) -> None:
        table = current()
        players = table.players
        if known(has_method, type(game), "observation"):
            self.plain = False
            self.meet(game.observation(players[self.viewer]), self.field(ROOT, "observation"), NO_LANE, 0)
            return
        self.add(self.field(ROOT, "round"), NO_LANE, float(table.public_rounds))
        self._fields(game, ROOT, NO_LANE, 0)
        self._marks(game, ROOT, NO_LANE, 0)
        for player in players:
            node = self.kind(ROOT, self._player_key(player), player)
            self.add(self.field(node, "score"), NO_LANE, _bounded(player.score))
            self.add(self.field(node, "eliminated"), NO_LANE, float(player.eliminated))
            if table.seats < len(players):
                self.add(self.field(node, "mine"), NO_LANE, float(self.eyes >> player.index & 1))
            self._contents(player, node, NO_LANE, 1)
        for entry in table.stack.entries:
            self._part(entry, self.field(ROOT, "rules"), NO_LANE, 1)

    def meet(self, value: Any, node: int, lane: int, depth: int) -> None:
        if value is None:
            if lane == NO_LANE:
                self._count(value, node, lane)
        elif isinstance(value, enum.Enum | str | Player | Card):
            self._count(value, node, lane)
        elif isinstance(value, int | float):
            self.add(node, lane, _bounded(value))
        elif isinstance(value, Node):
            # Cells, corners and edges are each numbered from 0.
            layer = "corner" if value.column == CORNER else "edge" if value.column == EDGE else "point"
            self.add(self.field(self._free(node, lane), layer), value.number, 1.0)
        elif isinstance(value, Shape | Game | range) or depth > _DEEPEST:
            return
        elif isinstance(value, tuple | list):
            self._sequence(value, node, lane, depth + 1)
        elif isinstance(value, set | frozenset):
            for member in in_any_order(value):
                if isinstance(member, Node):
                    self.meet(member, node, lane, depth)
                else:
                    self._count(member, node, lane)
        elif isinstance(value, dict):
            for key, entry in value.items():
                self.meet(entry, self.kind(node, self.key_of(key), key), lane, depth + 1)
        elif isinstance(value, Zone):
            self._zone(value, self._free(node, lane), depth + 1)
        elif isinstance(value, Grid):
            self.spread(plane := self._free(node, lane), len(value.cells), value.columns)
            for point, cell in enumerate(value.cells):
                self._cell(cell, plane, point, depth + 1)
            self._open(value, plane, NO_LANE, depth + 1)
        elif isinstance(value, Board):
            self._board(value, self._free(node, lane), depth + 1)
        elif isinstance(value, Die):
            side = self._free(node, lane)
            self._mark(self.field(side, "side"), value.sides.index(value.value), len(value.sides))
            self.meet(value.value, side, NO_LANE, depth + 1)
        elif isinstance(value, Secret):
            self.spread(domain := self._free(node, lane), value._size, 0)
            self.add(
                self.field(domain, "is"), value._index * (value._seen & self.eyes != 0), self._sees(value)
            )
            for place in value._possible(self.eyes):
                self.add(self.field(domain, "could be"), place, 1.0)
        elif isinstance(value, TurnOrder):
            self._count(value.current, self.field(node, "current"), lane)
            self.add(self.field(node, "reversed"), lane, float(value.direction < 0))
            for place in value.skips:
                self._count(value.members[place], self.field(node, "skips"), lane)
        elif is_record(value):
            by_class(value, lambda exact: self._record(exact, node, lane, depth + 1))
        else:
            self.other(value, node, lane, depth)

    def _sequence(self, items: Any, node: int, lane: int, depth: int) -> None:
        self.add(self.field(node, "length"), lane, float(len(items)))
        place = 0
        for item in items:
            most = _MOST_LANES if lane == NO_LANE else MOST_PLACES
            if isinstance(item, enum.Enum | str | Card):
                self._count(item, self.field(node, "count"), lane)
                most = _MOST_ORDERED
            if isinstance(item, Node):
                self.meet(item, node, lane, depth)
            elif place < most:
                if lane == NO_LANE:
                    self.spread(node, min(len(items), most), 0)
                    self.meet(item, node, place, depth)
                else:
                    self.meet(item, self.kind(node, place, place), lane, depth)
            place += 1  # noqa: SIM113

    @inlined
    def _record(self, exact: Any, node: int, lane: int, depth: int) -> None:
        if not known(has_method, type(exact), "appearance"):
            if isinstance(exact, Entity):
                self._count(exact, node, lane)
                self._open(exact, node, lane, depth)
            else:
                self._fields(exact, self._sort(exact, node, lane), lane, depth)
        elif not known(appears_as_text, type(exact)):
            plain, self.plain = self.plain, False
            self.meet(exact.appearance(), node, lane, depth)
            self.plain = plain

    @inlined
    def _sort(self, exact: Any, node: int, lane: int) -> int:
        """Count an object under its class."""
        sort = self.field(node, known(_name_of, type(exact)))
        self.add(sort, lane, 1.0)
        return sort

    def _open(self, entity: Any, node: int, lane: int, depth: int) -> None:
        if self.nesting <= (self.homes[entity._serial] if entity._serial < len(self.homes) else NO_HOME):
            self.nesting += 1
            self._contents(entity, node, lane, depth)
            self.nesting -= 1

    def _contents(self, entity: Any, node: int, lane: int, depth: int) -> None:
        by_class(entity, lambda exact: self._fields(exact, node, lane, depth))
        self._marks(entity, node, lane, depth)

    def _marks(self, entity: Entity, node: int, lane: int, depth: int) -> None:
        if entity._marks and not entity._declares_tags:
            by_class(entity, lambda exact: self._tags(exact, self.field(node, "tags"), lane))
        for held in entity._properties:
            own = self.field(node, held.name)
            with_field(held, "value", lambda value: self.meet(value, own, lane, depth + 1))  # noqa: B023
        for component in entity.components:
            self._part(component, self.field(node, "components"), lane, depth + 1)

    @inlined
    def _tags(self, exact: Any, node: int, lane: int) -> None:
        if not exact._declares_tags:
            for tag in exact.tags:
                self._count(tag, node, lane)

    def _part(self, part: Entity, node: int, lane: int, depth: int) -> None:
        """A component or a pushed rule."""
        if isinstance(part, Card):
            self._count(part, node, lane)
        elif depth <= _DEEPEST:
            by_class(part, lambda exact: self._exact_part(exact, node, lane, depth))

    @inlined
    def _exact_part(self, exact: Any, node: int, lane: int, depth: int) -> None:
        sort = self._sort(exact, node, lane)
        # What such a class shows, or whom it shows it to, is not a matter of its plain fields.
        if not known(has_method, type(exact), "appearance") and not isinstance(exact, Card | Board | Player):
            self._fields(exact, sort, lane, depth)

    @inlined
    def _fields(self, exact: Any, node: int, lane: int, depth: int) -> None:
        for name in fields_in(Shown, exact):
            if hasattr(exact, name):
                self.meet(getattr(exact, name), self.field(node, name), lane, depth)
        for name in known(defaults_of, type(exact)):
            self.meet(getattr(exact, name), self.field(node, name), lane, depth)


def _bounded(number: Any) -> float:
    return float(max(-LARGEST, min(LARGEST, number)))


def _name_of(cls: type) -> str:
    return cls.__name__
