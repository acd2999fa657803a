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
from feltwork.model.reflection import empty_like, unchecked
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

    holder: int
    """Its zone's index among the redealer's `landmarks`."""
    place: int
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
    landmarks: list[int]
    """For each zone that has slots, and for no zone, one of the occupants."""
    is_any_loose: bool = False
    is_any_in_play: bool = False
    matching: Matching
    """Its places are the slots."""
    numbers: list[int]
    """For each of the matching's copies, a card with that face."""
    opening: list[int]
    """One matching that fits, from which each deal starts."""

    def __init__(self) -> None:
        self.slots, self.matching, self.numbers, self.opening = [], Matching(), [], []
        self.lies, self.landmarks = [], []

    def survey(self, table: Table, eyes: int) -> None:
        """Find the cards that these players do not know, and where each face may lie."""
        self.eyes, memory, matching = eyes, memory_of(table, eyes), self.matching
        unseen = [card for card in table.cards if not card._seen & eyes]
        # Lots are numbered anew by where they lie, so that equal knowledge gives equal deals.
        bits: dict[int, int] = {}
        self.slots.clear()
        for _, zone, place, number in sorted(_slots(unseen, len(table.cards))):
            lot = bits.setdefault(memory.lot_of[number], 1 << len(bits))
            self.slots.append(Slot(lot, zone, place, number))
        self.slots.sort()
        self._note_lies(table, memory)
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
        if not matching.mend_all():
            # Only a hint that was not about the card's face can have ruled out the truth.
            matching.reach[:] = [(1 << len(bits)) - 1] * len(unseen)
        matching.prune()
        self.opening[:] = matching.copy_at

    def _note_lies(self, table: Table, memory: Memory) -> None:
        self.lies.clear()
        self.landmarks.clear()
        self.is_any_loose = self.is_any_in_play = False
        holders: dict[int, int] = {}
        for _, zone, place, number in self.slots:
            card = table.cards[number]
            if zone not in holders:
                holders[zone] = len(holders)
                self.landmarks.append(number)
                self.is_any_loose |= card._zone is None
                self.is_any_in_play |= card._zone is not None and card._zone.in_play
            self.lies.append(
                Lie(holders[zone], place, card._seen, card._taken, card._turned, memory.lot_of[number])
            )

    def draw(self, luck: Luck) -> Matching:
        """A random deal that fits what the seat knows."""
        self.matching.copy_at[:] = self.opening
        self.matching.lift_conditions()
        self.matching.stir(luck)
        return self.matching

    def cards(self, table: Table) -> list[Card]:
        """The card that the matching now puts in each slot."""
        cards, numbers, chosen = table.cards, self.numbers, empty_like(table.cards, len(self.slots))
        for copy in self.matching.copy_at:
            chosen.append(cards[numbers[copy]])
        return chosen

    def lay(self, table: Table, cards: list[Card]) -> None:
        """Put the cards into the slots. Fields that held a loose card get its replacement."""
        zones = [table.cards[number]._zone for number in self.landmarks]
        for number in range(len(cards) if self.is_any_in_play else 0):
            occupant = table.cards[self.slots[number].occupant]
            if occupant._zone is not None and occupant._zone.in_play:
                table.stack._dismiss(occupant)
        _lay(cards, self.lies, zones, self._own_memory(table))
        for number in range(len(cards) if self.is_any_in_play else 0):
            card = cards[number]
            if card._zone is not None and card._zone.in_play:
                table.stack._enlist(card)
        if self.is_any_loose:
            loose = [number for number, slot in enumerate(self.slots) if cards[number]._zone is None]
            occupants = [table.cards[self.slots[number].occupant] for number in loose]
            _replace_loose(table, occupants, [cards[number] for number in loose])

    def _own_memory(self, table: Table) -> Memory | None:
        """The seat's memory is of places, so it holds in the new deal. Others' do not, and go."""
        own = None
        while table.memories:
            memory = table.memories.pop()
            own = memory if memory.eyes == self.eyes else own
        if own is not None:
            table.memories.append(own)
        return own


@unchecked
def _lay(cards: list[Card], lies: list[Lie], zones: list[Zone[Card] | None], memory: Memory | None) -> None:
    for number, (holder, place, seen, taken, turned, lot) in enumerate(lies):
        card, zone = cards[number], zones[holder]
        card._zone, card._seen, card._taken, card._turned = zone, seen, taken, turned
        if zone is not None:
            zone._cards[place] = card
        if memory is not None:
            memory.lot_of[card._number] = lot


def _replace_loose(table: Table, loose: list[Card], replacements: list[Card]) -> None:
    substitute(table.game, loose, replacements)
    holders = [card._holder for card in loose]
    for card in loose:
        card._holder = None
    for card, holder in zip(replacements, holders, strict=True):
        card._holder = holder


def _slots(unseen: list[Card], count: int) -> list[Slot]:
    """Theirs, among so many cards, with no lots yet."""
    places = [-1] * count
    for card in unseen:
        if card._zone is None:
            places[card._number] = card._taken
        elif places[card._number] < 0:
            for place, neighbour in enumerate(card._zone._cards):
                places[neighbour._number] = place
    return [
        Slot(0, 0 if card._zone is None else card._zone._serial, places[card._number], card._number)
        for card in unseen
    ]
