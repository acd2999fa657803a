"""Dealing afresh the cards that a seat has not seen.

The result depends on where unseen cards lie and on the seat's memory, but never on which face
lies where.
"""

from __future__ import annotations

from typing import NamedTuple

from feltwork.engine.matching import Matching
from feltwork.engine.state import substitute
from feltwork.model.cards import Card
from feltwork.model.generators import Luck
from feltwork.model.memory import Memory, memory_of
from feltwork.model.reflection import empty_like
from feltwork.model.table import Table
from feltwork.model.zones import Zone


class Slot(NamedTuple):
    """A place that holds an unseen card. Slots sort the same whatever they hold."""

    lot: int
    zone: int
    """The zone's serial, or 0 for a card that is in none."""
    place: int
    occupant: int


class Lie(NamedTuple):
    """What a card takes over from the occupant of its slot."""

    seen: int
    taken: int
    turned: int
    lot: int
    """As the seat's memory numbers it."""


class Redealer:
    """Knows the unseen cards of one snapshot, by their numbers."""

    eyes: int = 0
    slots: list[Slot]
    lies: list[Lie]
    """One for each slot."""
    matching: Matching
    """Its places are the slots."""
    numbers: list[int]
    """For each of the matching's copies, a card with that face."""
    opening: list[int]
    """One matching that fits, from which each deal starts."""

    def __init__(self) -> None:
        self.slots, self.matching, self.numbers, self.opening = [], Matching(), [], []
        self.lies = []

    def survey(self, table: Table, eyes: int) -> None:
        """Find the cards that these players do not know, and where each face may lie."""
        self.eyes, memory, matching = eyes, memory_of(table, eyes), self.matching
        unseen = [card for card in table.cards if not card._seen & eyes]
        # Lots are numbered anew by where they lie, so that equal knowledge gives equal deals.
        bits: dict[int, int] = {}
        self.slots.clear()
        for _, zone, place, number in sorted([_slot(card) for card in unseen]):
            lot = bits.setdefault(memory.lot_of[number], 1 << len(bits))
            self.slots.append(Slot(lot, zone, place, number))
        self.slots.sort()
        self.lies[:] = [_lie(table.cards[slot.occupant], memory) for slot in self.slots]
        copies = [(face, sum(new for old, new in bits.items() if lots & old)) for face, lots in memory.copies]
        cards = [(card._face, card._number) for card in unseen]
        copies.sort()
        cards.sort()
        matching.clear()
        self.numbers.clear()
        by_reach = sorted([(reach, place) for place, (_, reach) in enumerate(copies)])
        for slot, (reach, place) in zip(self.slots, by_reach, strict=True):
            matching.add(cards[place][0], reach, slot.lot)
            self.numbers.append(cards[place][1])
        luck = Luck()
        if not all(matching.mend(place, luck) for place in range(len(unseen))):
            # Only a hint that was not about the card's face can have ruled out the truth.
            matching.reach[:] = [(1 << len(bits)) - 1] * len(unseen)
        matching.prune()
        self.opening[:] = matching.copy_at

    def draw(self, luck: Luck) -> Matching:
        """A random deal that fits what the seat knows."""
        copy_at = self.matching.copy_at
        for place, copy in enumerate(self.opening):
            copy_at[place] = copy
        self.matching.lift_conditions()
        self.matching.stir(luck)
        return self.matching

    def cards(self, table: Table) -> list[Card]:
        """The card that the matching now puts in each slot."""
        cards = empty_like(table.cards, len(self.slots))
        for copy in self.matching.copy_at:
            cards.append(table.cards[self.numbers[copy]])
        return cards

    def lay(self, table: Table, cards: list[Card]) -> None:
        """Put the cards into the slots. Fields that held a loose card get its replacement."""
        zones: list[Zone[Card] | None] = [None] * len(cards)
        for number, slot in enumerate(self.slots):
            occupant = table.cards[slot.occupant]
            zone = zones[number] = occupant._zone
            if zone is not None and zone.in_play:
                table.stack._dismiss(occupant)
        is_any_loose = False
        for number, card in enumerate(cards):
            zone, lie = zones[number], self.lies[number]
            card._zone, card._seen, card._taken, card._turned = zone, lie.seen, lie.taken, lie.turned
            if zone is None:
                is_any_loose = True
            else:
                zone._cards[self.slots[number].place] = card
                if zone.in_play:
                    table.stack._enlist(card)
        self._move_memory(table, cards)
        if is_any_loose:
            loose = [number for number, zone in enumerate(zones) if zone is None]
            occupants = [table.cards[self.slots[number].occupant] for number in loose]
            _replace_loose(table, occupants, [cards[number] for number in loose])

    def _move_memory(self, table: Table, cards: list[Card]) -> None:
        """The seat's memory is of places, so it holds in the new deal. Others' do not, and go."""
        memories = table.memories
        for place in range(len(memories) - 1, -1, -1):
            if memories[place].eyes != self.eyes:
                del memories[place]
        for memory in memories:
            for number, card in enumerate(cards):
                memory.lot_of[card._number] = self.lies[number].lot


def _replace_loose(table: Table, loose: list[Card], replacements: list[Card]) -> None:
    substitute(table.game, loose, replacements)
    holders = [card._holder for card in loose]
    for card in loose:
        card._holder = None
    for card, holder in zip(replacements, holders, strict=True):
        card._holder = holder


def _lie(card: Card, memory: Memory) -> Lie:
    return Lie(card._seen, card._taken, card._turned, memory.lot_of[card._number])


def _slot(card: Card) -> Slot:
    if card._zone is None:
        return Slot(0, 0, card._taken, card._number)
    return Slot(0, card._zone._serial, card._zone._cards.index(card), card._number)
