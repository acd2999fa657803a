"""Reading zones as counts by face."""

from __future__ import annotations

from typing import Any

from feltwork.learning.features import MOST_PLACES, NO_LANE, Features
from feltwork.model import Card
from feltwork.model.cards import PRINT_BITS, TAPPED
from feltwork.model.memory import memory_of
from feltwork.model.table import EVERYONE, current
from feltwork.model.zones import SeenBy


class ZoneReader(Features):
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
            if zone.seen_by is SeenBy.OTHERS and place < MOST_PLACES:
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
