"""What the parts of a reader share: the viewer, and how a value becomes a numbered feature.

A feature lies at a *node*, which stands for a path such as "the next player's hand", and in a *lane* of that
node: a point of a board, a face, or a place in a list.
"""

from __future__ import annotations

import enum
from typing import Any

from feltwork.model import Card, Entity, Player
from feltwork.model.cards import PRINT_BITS
from feltwork.model.keys import PASS, text_key, value_key
from feltwork.model.reflection import inlined
from feltwork.model.shapes.shape import Node
from feltwork.model.table import current

ROOT = 1
NO_LANE = -1
PLAYERS = -(2**62)
"""The kind of the viewer's own player. Each later player's is one more."""
BLANK = text_key("")
LARGEST = 2**31
NO_HOME = 2
"""In place of a home, for an entity to which no public field led after set-up."""

MOST_PLACES = 16
"""Of a list that is inside another, or on a board."""


class Features:
    """A subclass says what nodes are, and what becomes of a feature."""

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

    def meet(self, value: Any, node: int, lane: int, depth: int) -> None:
        """Read any value."""
        raise NotImplementedError

    def _open(self, entity: Any, node: int, lane: int, depth: int) -> None:
        """Read an entity's own fields, tags, properties and components."""
        raise NotImplementedError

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
            return value.move_key()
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
