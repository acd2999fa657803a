"""What the seats know of cards that were arranged out of their sight. Either executor runs this."""

from __future__ import annotations

from feltwork.model.cards import Card
from feltwork.model.memory import Memory
from feltwork.model.table import EVERYONE, Table
from feltwork.model.zones import Zone


def home_of(card: Card, homes: list[Zone[Card] | None]) -> Zone[Card] | None:
    return homes[card._number] if card._number < len(homes) else None


class Pools:
    """Groups of zones that share hidden cards, as a deck does with the hands that it was dealt to.

    A seat knows which faces it has not seen in each pool, and nothing of where in the pool they lie.
    """

    homes: list[Zone[Card] | None]
    """By card number, the zone that it was dealt from."""
    links: dict[int, int]
    """By serial, a zone of the same pool with a lower one."""

    def __init__(self, table: Table, homes: list[Zone[Card] | None]) -> None:
        self.homes, self.links = homes, {}
        self._link(table)

    def remember_afresh(self, table: Table) -> None:
        """Start again each memory that the table keeps, now that its cards have been moved."""
        self._link(table)
        for place, memory in enumerate(table.memories):
            table.memories[place] = self._memory(table, memory.eyes)

    def _memory(self, table: Table, eyes: int) -> Memory:
        pools: dict[int, list[Card]] = {}
        choosy: dict[int, Zone[Card]] = {}
        for card in table.cards:
            zone = home_of(card, self.homes) if card._zone is None else card._zone
            if not card._seen & eyes:
                pools.setdefault(0 if zone is None else self._pool_of(zone), []).append(card)
                if zone is not None and zone._foreign:
                    choosy[zone._serial] = zone
        memory = Memory(eyes)
        for pool in sorted(pools):
            memory.mingle(pools[pool])
        for serial in sorted(choosy):
            for card in choosy[serial]._cards:
                if not card._seen & eyes:
                    memory.exclude(card, list(choosy[serial]._foreign))
        return memory

    def _link(self, table: Table) -> None:
        if table.memories:
            for card in table.cards:
                home = home_of(card, self.homes)
                if card._seen != EVERYONE and card._zone is not None and home is not None:
                    one, other = self._pool_of(card._zone), self._pool_of(home)
                    if one != other:
                        self.links[max(one, other)] = min(one, other)

    def _pool_of(self, zone: Zone[Card]) -> int:
        serial = zone._serial
        while serial in self.links:
            serial = self.links[serial]
        return serial
