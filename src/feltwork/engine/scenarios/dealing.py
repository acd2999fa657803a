"""Laying named cards where a scenario wants them, and evening out the rest. Either executor runs this.

A card's home is the zone that it was dealt from. A card that is pushed out goes home, and a gap
is filled from the home of the card that left it. Unnamed cards are only ever picked at random,
so they are as likely to lie anywhere as they were.
"""

from __future__ import annotations

from typing import NamedTuple

from feltwork.engine.arranging import Change, Dealer, ScenarioError
from feltwork.engine.scenarios.changes import ZoneFinder, let_know
from feltwork.engine.scenarios.pools import home_of
from feltwork.engine.state import substitute
from feltwork.model.cards import TAPPED, Card
from feltwork.model.generators import Luck
from feltwork.model.table import EVERYONE, Table
from feltwork.model.zones import Zone

UNNAMED = 0
AS_DEALT = -1


class Wanted(NamedTuple):
    face: int = UNNAMED
    copy: int = 0
    """Which of the table's cards with that face."""
    known_to: int = 0
    """The players who have seen it, besides those who see its zone."""
    face_up: bool | None = None
    """None for the way that the card in its place was dealt."""
    tapped: bool = False


class Layout(NamedTuple):
    """What a scenario says of one zone. Cards are listed from the bottom up."""

    source: str
    """The file and the key, for errors."""
    finder: ZoneFinder
    rest: ZoneFinder | None
    """What serves as home for the cards that this zone gives up or lacks."""
    bottom: tuple[Wanted, ...]
    among: tuple[Wanted, ...]
    top: tuple[Wanted, ...]
    size: int


class _Heap:
    """A zone's cards while they are being sorted out."""

    zone: Zone[Card]
    free: list[Card]
    """Those that the scenario does not name."""
    gaps: list[tuple[int, _Heap]]
    """Where a card is missing from `free`, and where its replacement comes from."""
    layout: Layout | None = None
    rest: _Heap | None = None
    least: int = 0
    """How many free cards it must have."""
    is_home: bool = False
    dealt: list[int]
    """How the card in each place was turned when `begin()` left it."""

    def __init__(self, zone: Zone[Card]) -> None:
        self.zone, self.free, self.gaps = zone, list(zone._cards), []
        self.dealt = [card._turned for card in zone._cards]

    def is_closed(self) -> bool:
        return self.layout is not None and self.layout.size != AS_DEALT


class Deal(Change):
    layouts: tuple[Layout, ...]

    def __init__(self, layouts: tuple[Layout, ...]) -> None:
        self.layouts = layouts

    def apply(self, table: Table, dealer: Dealer) -> None:
        _Sorting(table, dealer).run(self.layouts)


class _Sorting:
    table: Table
    dealer: Dealer
    homes: list[Zone[Card] | None]
    luck: Luck
    heaps: list[_Heap]
    spare: list[tuple[Card, _Heap]]
    """Cards that have been pushed out, and from where."""
    loose: list[Card]
    """Named cards that lay in no zone, and the cards that replace them in their fields."""
    stand_ins: list[Card]

    def __init__(self, table: Table, dealer: Dealer) -> None:
        self.table, self.dealer, self.homes, self.luck = table, dealer, dealer.homes, dealer.luck
        self.heaps, self.spare, self.loose, self.stand_ins = [], [], [], []

    def run(self, layouts: tuple[Layout, ...]) -> None:
        described = [self._heap(layout.finder.zone(self.table)) for layout in layouts]
        for heap, layout in zip(described, layouts, strict=True):
            heap.layout = layout
            heap.rest = None if layout.rest is None else self._heap(layout.rest.zone(self.table))
            heap.is_home = any(home_of(card, self.homes) is heap.zone for card in heap.free)
            for wanted in (*layout.bottom, *layout.among, *layout.top):
                if wanted.face != UNNAMED:
                    self._lift(self._card(wanted, layout))
        for heap, layout in zip(described, layouts, strict=True):
            self._resize(heap, layout)
        for heap in list(self.heaps):
            self._fill(heap)
        for card in list(self.loose):
            stand_in = self._draw(self._home(card, described[0]))
            if stand_in is None:
                raise ScenarioError(f"{layouts[0].source}: no card is left to set aside in place of {card}.")
            self.stand_ins.append(stand_in)
        for card, heap in self.spare:
            self._send_home(card, heap)
        self._lay()

    def _heap(self, zone: Zone[Card]) -> _Heap:
        for heap in self.heaps:
            if heap.zone is zone:
                return heap
        self.heaps.append(_Heap(zone))
        return self.heaps[-1]

    def _home(self, card: Card, otherwise: _Heap) -> _Heap:
        zone = home_of(card, self.homes)
        return otherwise if zone is None else self._heap(zone)

    def _card(self, wanted: Wanted, layout: Layout) -> Card:
        copies = 0
        for card in self.table.cards:
            if card._face == wanted.face:
                if copies == wanted.copy:
                    return card
                copies += 1
        raise ScenarioError(f"{layout.source}: it names a card that begin() makes only in some games.")

    def _lift(self, card: Card) -> None:
        if card._zone is None:
            if home_of(card, self.homes) is not None:
                self.loose.append(card)
            return
        heap = self._heap(card._zone)
        place, home = heap.free.index(card), self._home(card, heap)
        del heap.free[place]
        if home is not heap:
            heap.gaps.append((place, home))

    def _resize(self, heap: _Heap, layout: Layout) -> None:
        listed = (*layout.bottom, *layout.among, *layout.top)
        named = sum(wanted.face != UNNAMED for wanted in listed)
        heap.least = max(layout.size, len(listed)) - named
        target = heap.least
        if layout.size == AS_DEALT:
            target = max(target, len(heap.free) if heap.is_home else len(heap.zone._cards) - named)
        while len(heap.free) > target:
            self.spare.append((heap.free.pop(self.luck.below(len(heap.free))), heap))
        del heap.gaps[target - len(heap.free) :]
        while len(heap.free) + len(heap.gaps) < target:
            heap.gaps.insert(0, (len(heap.free) + len(heap.gaps), self._source(heap)))

    def _source(self, heap: _Heap) -> _Heap:
        """Where more cards for a zone come from: the home of its own, or else the largest deck at hand."""
        if heap.rest is not None:
            return heap.rest
        if heap.zone._cards:
            return self._home(heap.zone._cards[0], heap)
        best, merit = heap.zone, (False, False, 0)
        for zone in self.homes:
            if zone is not None and zone is not heap.zone:
                at_hand = zone.owner is heap.zone.owner or zone.owner is None
                if (at_hand, zone._audience == 0, len(zone._cards)) > merit:
                    best, merit = zone, (at_hand, zone._audience == 0, len(zone._cards))
        return self._heap(best)

    def _fill(self, heap: _Heap) -> None:
        for place, home in reversed(heap.gaps):
            card = self._draw(home)
            if card is not None:
                heap.free.insert(place, card)
        if heap.layout is not None and len(heap.free) < heap.least:
            raise ScenarioError(
                f"{heap.layout.source}: there are too few cards left to fill it. "
                'Name them, or say which zone they come from with rest = "ZONE".'
            )

    def _draw(self, home: _Heap) -> Card | None:
        fitting = [place for place, (card, heap) in enumerate(self.spare) if self._home(card, heap) is home]
        if fitting:
            return self.spare.pop(fitting[self.luck.below(len(fitting))])[0]
        if len(home.free) > home.least:
            return home.free.pop(self.luck.below(len(home.free)))
        return None

    def _send_home(self, card: Card, heap: _Heap) -> None:
        home = self._home(card, heap) if heap.rest is None else heap.rest
        if home.is_closed() and home.rest is not None:
            home = home.rest
        if home.is_closed() and heap.layout is not None:
            raise ScenarioError(
                f"{heap.layout.source}: the cards that are left over have nowhere to go. "
                'Name a zone for them, as in { cards = [...], rest = "ZONE" }.'
            )
        in_sight = home.zone._audience == EVERYONE
        home.free.insert(len(home.free) if in_sight else self.luck.below(len(home.free) + 1), card)

    def _lay(self) -> None:
        named: list[tuple[Card, Wanted]] = []
        for heap in self.heaps:
            if heap.layout is not None:
                self._interleave(heap, heap.layout, named)
        moved = [card for heap in self.heaps for card in heap.free if card._zone is not heap.zone]
        if any(card._seen != 0 for card in moved + self.stand_ins):
            self.dealer.take_back(self.table)
        hints = [entry for entry in self.dealer.hints if entry[1] not in moved]
        before = [(card._zone, card._seen) for card in self.table.cards]
        peeks = [card._seen if self._lies_as_dealt(card) else 0 for card, _ in named]
        for card in self.stand_ins:
            if card._zone is not None:
                card._zone.remove(card)
        for heap in self.heaps:
            for card in heap.free:
                if card._zone is not heap.zone:
                    heap.zone.add(card)
        for heap in self.heaps:
            heap.zone._cards[:] = heap.free
            # Nobody watches this, so nobody learns or forgets anything by it.
            for place, card in enumerate(heap.free):
                zone, seen = before[card._number]
                if heap.dealt and not (zone is heap.zone and heap.layout is None):
                    card._turned = heap.dealt[min(place, len(heap.dealt) - 1)] & ~TAPPED
                let_know(card, seen if zone is heap.zone else 0)
        self.dealer.hints = hints
        for (card, wanted), seen in zip(named, peeks, strict=True):
            if wanted.face_up is not None:
                card._turn(wanted.face_up)
            card._turned = card._turned & ~TAPPED | TAPPED * wanted.tapped
            let_know(card, wanted.known_to | (seen if wanted.face_up is None else 0))
        for card, stand_in in zip(self.loose, self.stand_ins, strict=True):
            stand_in._seen = before[card._number][1]
        if self.loose:
            substitute(self.table.game, self.loose, self.stand_ins)

    def _lies_as_dealt(self, card: Card) -> bool:
        """Whether a card is to stay in its zone, and in its place too unless that is a hand."""
        for heap in self.heaps:
            if heap.zone is card._zone and card in heap.free:
                is_hand = heap.zone._audience not in (0, EVERYONE)
                return is_hand or heap.free.index(card) == heap.zone._cards.index(card)
        return False

    def _interleave(self, heap: _Heap, layout: Layout, named: list[tuple[Card, Wanted]]) -> None:
        bottom = [self._take(wanted, heap, layout, 0, named) for wanted in layout.bottom]
        top = [self._take(wanted, heap, layout, -1, named) for wanted in reversed(layout.top)]
        among = [self._take(wanted, heap, layout, -1, named) for wanted in layout.among]
        # One that was dealt here keeps its place, so that what begin() showed of the zone still holds.
        for place, card in enumerate(heap.zone._cards if among else among):
            if card in among:
                heap.free.insert(max(0, place - len(bottom)), card)
        for card in among:
            if card._zone is not heap.zone:
                heap.free.insert(self.luck.below(len(heap.free) + 1), card)
        heap.free[:] = bottom + heap.free + top[::-1]

    def _take(
        self, wanted: Wanted, heap: _Heap, layout: Layout, end: int, named: list[tuple[Card, Wanted]]
    ) -> Card:
        card = heap.free.pop(end) if wanted.face == UNNAMED else self._card(wanted, layout)
        named.append((card, wanted))
        return card
