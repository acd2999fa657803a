"""Dealing afresh the cards that a seat has not seen.

The result depends on where unseen cards lie and on which faces share a back, which the seat
knows, but never on which face lies where.
"""

from __future__ import annotations

from typing import NamedTuple

from feltwork.engine.state import substitute
from feltwork.model.cards import Card
from feltwork.model.generators import Luck
from feltwork.model.table import Table


class Slot(NamedTuple):
    """A place that holds an unseen card. Slots sort the same whatever they hold."""

    back: int
    zone: int
    """The zone's serial, or 0 for a card that is in none."""
    place: int
    occupant: int


ANY_FACE = 0


class Pin(NamedTuple):
    """A face that must lie in a certain place."""

    arrangement: int
    """0 for the redeal at the start of the turn, then one for each shuffle in it; -1 pins nothing."""
    place: int
    face: int


def bring(pin: Pin, cards: list[Card], fixed: list[int], luck: Luck) -> bool:
    """Swap a card with the pin's face into its place, leaving the `fixed` places alone, if there is one."""
    there = cards[pin.place]
    if there._face == pin.face:
        return True
    place, found = 0, 0
    for other, card in enumerate(cards):
        if (pin.face in (card._face, ANY_FACE)) and card._back == there._back and other not in fixed:
            found += 1
            if luck.below(found) == 0:
                place = other
    if found:
        cards[pin.place], cards[place] = cards[place], there
    return found > 0


class Redealer:
    """Knows the unseen cards of one snapshot, by their numbers."""

    slots: list[Slot]
    pool: list[tuple[int, int, int]]
    """The back, face and number of each card, sorted, so that it lines up with `slots` back by back."""

    def __init__(self) -> None:
        self.slots = []
        self.pool = []

    def survey(self, table: Table, eyes: int) -> None:
        """Find the cards that these players do not know."""
        self.slots.clear()
        self.pool.clear()
        for card in table.cards:
            if not card._seen & eyes:
                zone = card._zone
                if zone is None:
                    self.slots.append(Slot(card._back, 0, card._taken, card._number))
                else:
                    self.slots.append(Slot(card._back, zone._serial, zone._cards.index(card), card._number))
                self.pool.append((card._back, card._face, card._number))
        self.slots.sort()
        self.pool.sort()

    def draw(self, table: Table, luck: Luck) -> list[Card]:
        """A card for each slot, at random among those with its back."""
        cards = [table.cards[number] for _, _, number in self.pool]
        first = 0
        for place in range(1, len(cards)):
            if self.slots[place].back != self.slots[first].back:
                first = place
            other = first + luck.below(place - first + 1)
            cards[place], cards[other] = cards[other], cards[place]
        return cards

    def lay(self, table: Table, cards: list[Card]) -> None:
        """Put the cards into the slots. Fields that held a loose card get its replacement."""
        occupants = [table.cards[slot.occupant] for slot in self.slots]
        places = [(card._zone, card._seen, card._taken) for card in occupants]
        loose: list[Card] = []
        replacements: list[Card] = []
        for number, card in enumerate(cards):
            zone, card._seen, card._taken = places[number]
            card._zone = zone
            if zone is None:
                loose.append(occupants[number])
                replacements.append(card)
            else:
                zone._cards[self.slots[number].place] = card
        if loose:
            substitute(table.game, loose, replacements)
