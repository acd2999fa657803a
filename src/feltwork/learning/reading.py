"""Reading the table as one seat sees it, into numbered features. Either executor runs this code.

It shows what `engine/scenes.py` shows, or less. A feature lies at a *node*, which stands for a path such as
"the next player's hand", and in a *lane* of that node: a point of a board, a face, or a place in a list.
"""

from __future__ import annotations

import enum
from typing import Any

from feltwork.learning.fields import (
    Shown,
    appears_as_text,
    defaults_of,
    has_method,
    has_own_look,
    has_steady_look,
)
from feltwork.model import Board, Card, Die, Entity, Game, Grid, Player, Secret, Shape, TurnOrder, Zone
from feltwork.model.cards import PRINT_BITS, TAPPED
from feltwork.model.keys import PASS, text_key, value_key
from feltwork.model.memory import memory_of
from feltwork.model.reflection import by_class, fields_in, in_any_order, inlined, is_record, known, with_field
from feltwork.model.shapes.shape import Node
from feltwork.model.table import EVERYONE, current
from feltwork.model.zones import SeenBy

ROOT = 1
NO_LANE = -1
PLAYERS = -(2**62)
"""The kind of the viewer's own player. Each later player's is one more."""
BLANK = text_key("")
LARGEST = 2**31
NO_HOME = 2
"""In place of a home, for an entity to which no public field led after set-up."""

_DEEPEST = 7
_MOST_LANES = 1024
_MOST_PLACES = 16
"""Of a list that is inside another, or on a board."""
_MOST_ORDERED = 8
"""Of a list whose items are also counted by kind."""
_MOST_STATES = 16
"""A whole number on a board has a plane of its own up to this size, since it may be a piece's code."""


class Reader:
    """Walks the current table. A subclass says what nodes are, and what becomes of a feature."""

    eyes: int = 0
    viewer: int = 0
    """The index of the player from whom the others are counted."""
    plain: bool = True
    """Whether the way here was by plain fields alone, in which a card that lies in a zone is public."""
    homes: list[int]
    """By serial, for the entities of set-up: within how few others each lies. Deeper, it is only named."""
    nesting: int = 0

    def field(self, node: int, name: str) -> int:
        """The node for a named part."""
        raise NotImplementedError

    def kind(self, node: int, key: int, value: Any) -> int:
        """The node for one of the values that something may have."""
        raise NotImplementedError

    def add(self, node: int, lane: int, amount: float) -> None:
        raise NotImplementedError

    def spread(self, node: int, lanes: int, columns: int) -> None:
        """From here down there are so many lanes. A board gives its columns, or -1 if it has none."""

    def look(self, board: Any, cell: int, node: int) -> int:
        """The key of how a number on a board with a steady `look` is shown."""
        raise NotImplementedError

    def other(self, value: Any, node: int, lane: int, depth: int) -> None:
        """Read something that is outside the compiled language."""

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
            self.add(self.field(self._free(node, lane), "point"), value.number, 1.0)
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

    def key_of(self, value: Any) -> int:
        """A number for a value, as the viewer can tell it from others."""
        if value is None:
            return PASS
        if isinstance(value, Player):
            return self._player_key(value)
        if isinstance(value, Card):
            public = self.plain and value._zone is not None
            return value._face >> PRINT_BITS if public or value._seen & self.eyes else -1
        if isinstance(value, Entity):
            # A later one's serial might tell how many were made in secret.
            return value._serial if value._serial < len(self.homes) else 0
        if isinstance(value, Node):
            return value.number
        if isinstance(value, tuple):
            return value_key([self.key_of(part) for part in value])
        return value_key(value) if isinstance(value, enum.Enum | str | int | float) else 0

    def _player_key(self, player: Player) -> int:
        later = player.index - self.viewer
        return PLAYERS + (later + len(current().players) if later < 0 else later)

    def _sees(self, secret: Any) -> float:
        return float(secret._seen & self.eyes != 0)

    @inlined
    def _count(self, value: Any, node: int, lane: int) -> None:
        self.add(self.kind(node, self.key_of(value), value), lane, 1.0)

    def _mark(self, node: int, lane: int, lanes: int) -> None:
        self.spread(node, lanes, 0)
        self.add(node, lane, 1.0)

    def _free(self, node: int, lane: int) -> int:
        """A node for something that needs the lanes for itself."""
        return node if lane == NO_LANE else self.kind(node, lane, lane)

    def _sequence(self, items: Any, node: int, lane: int, depth: int) -> None:
        self.add(self.field(node, "length"), lane, float(len(items)))
        place = 0
        for item in items:
            most = _MOST_LANES if lane == NO_LANE else _MOST_PLACES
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

    # Boards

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

    # Cards

    def _zone(self, zone: Any, node: int, depth: int) -> None:
        table, eyes = current(), self.eyes
        self.spread(node, len(table.prints) + 1, 0)
        seen, unseen, lots = self.field(node, "faces"), 0, 0
        self.add(seen, 0, 0.0)
        is_recalled = len(table.memories) > 0 and zone._audience != EVERYONE
        memory = memory_of(table, eyes) if is_recalled else None
        for place, card in enumerate(zone._cards):
            if not card._seen & eyes:
                unseen += 1
                lots |= 0 if memory is None else memory.lot(card)
            else:
                self.add(seen, card._face >> PRINT_BITS, 1.0)
                if zone.in_play or card._turned & TAPPED or card.components:
                    self._state(card, node, depth)
            # Nobody may sort a hand that faces away from its owner, so its moves and hints go by place.
            if zone.seen_by is SeenBy.OTHERS and place < _MOST_PLACES:
                own = self.kind(node, place, place)
                self.add(own, 0, 0.0)
                if card._seen & eyes:
                    self.add(own, card._face >> PRINT_BITS, 1.0)
                elif memory is not None:
                    self._possible(memory.copies, memory.lot(card), own)
        self.add(self.field(node, "size"), NO_LANE, float(len(zone._cards)))
        self.add(self.field(node, "unseen"), NO_LANE, float(unseen))
        if memory is not None:
            self._possible(memory.copies, lots, self.field(node, "could hold"))
        if zone.seen_by is SeenBy.EVERYONE or zone.seen_by is SeenBy.NOBODY:
            shows = len(zone._cards) > 0 and zone._cards[-1]._seen & eyes != 0
            self.add(
                self.field(node, "top"), zone._cards[-1]._face >> PRINT_BITS if shows else 0, float(shows)
            )
        self._open(zone, node, NO_LANE, depth)

    def _possible(self, copies: list[tuple[int, int]], lots: int, node: int) -> None:
        """Count the copies that the viewer has lost sight of and that may lie in these lots."""
        self.add(node, 0, 0.0)
        for face, reach in copies:
            if reach & lots:
                self.add(node, face >> PRINT_BITS, 1.0)

    def _state(self, card: Card, node: int, depth: int) -> None:
        face, plain, self.plain = card._face >> PRINT_BITS, self.plain, False
        self.add(self.field(node, "tapped"), face, float(card._turned & TAPPED != 0))
        self._open(card, self.field(node, "cards"), face, depth)
        self.plain = plain


def _bounded(number: Any) -> float:
    return float(max(-LARGEST, min(LARGEST, number)))


def _name_of(cls: type) -> str:
    return cls.__name__
