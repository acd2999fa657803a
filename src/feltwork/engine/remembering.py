"""The host of a true game, which keeps up what each seat knows."""

from __future__ import annotations

from typing import Any

from feltwork.engine.turns import Scripted
from feltwork.model.cards import Card
from feltwork.model.host import Hint
from feltwork.model.table import current
from feltwork.model.zones import Zone


class Remembering(Scripted):
    """Tells the table's memories what their seats observe."""

    listening = True

    def saw(self, audience: int, card: Card) -> None:
        for memory in current().memories:
            if memory.eyes & audience:
                memory.see(card)

    def shuffled(self, zone: Zone[Any]) -> None:
        self.mingled(zone)

    def mingled(self, zone: Zone[Any]) -> None:
        for memory in current().memories:
            memory.mingle(zone._cards)

    def parting(self, zone: Zone[Any], card: Card, audience: int) -> None:
        for memory in current().memories:
            if memory.eyes & audience and not memory.eyes & zone._audience:
                memory.pick_out(zone._cards, card._face)
            elif not memory.eyes & zone._audience:
                memory.mingle(zone._cards)

    def hinted(self, hint: Hint, card: Card, told: int) -> None:
        for memory in current().memories:
            if memory.eyes & hint.audience and not card._seen & memory.eyes:
                memory.exclude(card, hint.excludes(told))
