"""What one seat can work out about the cards that it has not seen.

The unseen cards fall into *lots*: groups within which the seat cannot tell one card from another.
For each copy of a face that it has lost sight of, it knows the lots in which that copy may lie. A
deal fits its knowledge if every copy lies in one of its lots. That covers "a King is in that hand",
"my deck holds these ten" and "she has no clubs" alike.

Copies are not tied to cards, and everything here follows from what the seat has observed. Where it
cannot keep all that could be inferred, it forgets: the true deal always fits.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from feltwork.model.cards import Card
    from feltwork.model.table import Table
    from feltwork.model.zones import Zone

SEEN = 0
_ALL_LOTS = (1 << 62) - 1


class Memory:
    eyes: int
    """A mask of the seat's players."""
    lot_of: list[int]
    """By card number: the bit of the card's lot, or `SEEN`."""
    copies: list[tuple[int, int]]
    """For each unseen card, a face and a mask of lots, in the order of the faces."""
    lots: int = 0
    """A mask of the lots in use."""

    def __init__(self, eyes: int) -> None:
        self.eyes, self.lot_of, self.copies = eyes, [], []

    def lot(self, card: Card) -> int:
        return self.lot_of[card._number] if 0 <= card._number < len(self.lot_of) else SEEN

    def see(self, card: Card) -> None:
        """The seat learns a card's face."""
        lot, copies = self.lot(card), self.copies
        if lot == SEEN:
            return
        # It cannot tell which copy this is. It strikes out the one with the fewest lots,
        # and lets each other that it might have been stand in for that one.
        struck, fewest, alike = -1, 0, range(self._first_of(card._face), self._first_of(card._face + 1))
        for index in alike:
            lots = copies[index][1]
            if lots & lot and (struck < 0 or _narrower(lots, fewest)):
                struck, fewest = index, lots
                if lots == lot:
                    break
        if struck < 0:
            # Only a hint that was not about the card's face can have ruled out the truth.
            copies[:] = [(face, self.lots) for face, _ in copies]
            struck, fewest = copies.index((card._face, self.lots)), self.lots
        if fewest != lot:
            for index in alike:
                face, lots = copies[index]
                if lots & lot:
                    copies[index] = (face, lots | fewest)
        del copies[struck]
        self.lot_of[card._number] = SEEN
        self._drop_if_empty(lot)

    def mingle(self, cards: list[Card]) -> None:
        """The seat loses track of which is which, among those that it does not see and that look alike."""
        if self._are_one_lot(cards):
            return
        hidden = [card for card in cards if not card._seen & self.eyes]
        while hidden:
            back = hidden[0].back
            self._pool([card for card in hidden if card.back == back])
            hidden = [card for card in hidden if card.back != back]

    def pick_out(self, hand: list[Card], face: int) -> None:
        """A card with this face is leaving a hand. Only the places from which it could come are mixed up."""
        if self._are_one_lot(hand):
            return
        for card in hand:
            if not card._seen & self.eyes and self.lot(card) == SEEN:
                self._pool([card])
        holding = 0
        for copy, lots in self.copies:
            holding |= lots if copy == face else 0
        places = [place for place, card in enumerate(hand) if self.lot(card) & holding]
        self.mingle(hand[places[0] : places[-1] + 1] if places else hand)

    def exclude(self, card: Card, faces: list[int]) -> None:
        """The seat learns that a card has none of these faces."""
        lot, barred = self.lot(card), set(faces)
        if not any(lots & lot and face in barred for face, lots in self.copies):
            return
        fresh, lot = self._fresh_lot(), self.lot(card)
        for index, (face, lots) in enumerate(self.copies):
            if lots & lot and face not in barred:
                self.copies[index] = (face, lots | fresh)
        self.lot_of[card._number] = fresh
        self._drop_if_empty(lot)
        self._join_its_like(fresh)

    def surely_in(self, zones: Iterable[Zone[Any]]) -> list[int]:
        """The faces that are known to lie, unseen, somewhere in these zones."""
        inside = [self.lot(card) for zone in zones for card in zone._cards]
        whole, tried = 0, 0
        for lot in inside:
            if lot & ~tried:
                tried |= lot
                whole |= lot if inside.count(lot) == self.lot_of.count(lot) else 0
        return [face for face, lots in self.copies if not lots & ~whole]

    def _first_of(self, face: int) -> int:
        """Where the copies of a face start, or would."""
        low, high = 0, len(self.copies)
        while low < high:
            middle = low + high >> 1
            low, high = (middle + 1, high) if self.copies[middle][0] < face else (low, middle)
        return low

    def _are_one_lot(self, cards: list[Card]) -> bool:
        first = self.lot(cards[0]) if cards else SEEN
        return first != SEEN and all(self.lot(card) == first for card in cards)

    def _pool(self, cards: list[Card]) -> None:
        if self._are_one_lot(cards):
            return
        fresh, former = self._fresh_lot(), 0
        for card in cards:
            former |= self.lot(card)
        for index, (face, lots) in enumerate(self.copies):
            if lots & former:
                self.copies[index] = (face, lots | fresh)
        known = len(self.copies)
        for card in cards:
            if self.lot(card) == SEEN:
                self.copies.append((card._face, fresh))
                self.lot_of += [SEEN] * (card._number + 1 - len(self.lot_of))
            self.lot_of[card._number] = fresh
        if len(self.copies) > known:
            self.copies.sort()
        while former:
            self._drop_if_empty(former & -former)
            former &= former - 1
        self._join_its_like(fresh)

    def _fresh_lot(self) -> int:
        if self.lots == _ALL_LOTS:
            self._join(1, 2)
        fresh = ~self.lots & self.lots + 1
        self.lots |= fresh
        return fresh

    def _drop_if_empty(self, lot: int) -> None:
        if lot not in self.lot_of:
            self._join(0, lot)

    def _join_its_like(self, lot: int) -> None:
        """Two lots that may hold just the same copies are one."""
        alike = self.lots & ~lot
        for _, lots in self.copies:
            alike &= lots if lots & lot else ~lots
        if alike:
            self._join(alike & -alike, lot)

    def _join(self, kept: int, gone: int) -> None:
        self.lots &= ~gone
        for index, (face, lots) in enumerate(self.copies):
            if lots & gone:
                self.copies[index] = (face, lots & ~gone | kept)
        for number, lot in enumerate(self.lot_of if kept else self.lot_of[:0]):
            if lot == gone:
                self.lot_of[number] = kept


def _narrower(lots: int, others: int) -> bool:
    return (lots.bit_count(), lots) < (others.bit_count(), others)


def remember(table: Table, viewers: Iterable[int]) -> None:
    """Start a memory for each mask of players. It knows only which faces they have not seen."""
    table.memories = [Memory(eyes) for eyes in viewers]
    for memory in table.memories:
        memory.mingle(table.cards)


def memory_of(table: Table, eyes: int) -> Memory:
    """The memory of these players. If none has been kept, one that knows as little as can be."""
    for memory in table.memories:
        if memory.eyes == eyes:
            return memory
    blank = Memory(eyes)
    blank.mingle(table.cards)
    return blank
