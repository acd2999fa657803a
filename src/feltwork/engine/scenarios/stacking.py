"""Working out how to stack `begin()`'s shuffles, so that it deals the named cards itself.

Then all that it derives from the deal, such as who peeks at what and who starts, is true of them.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from feltwork.engine.arranging import Change, Dealer, Plant
from feltwork.engine.scenarios.dealing import UNNAMED, Layout, Wanted
from feltwork.engine.scenarios.pools import home_of
from feltwork.model.cards import Card
from feltwork.model.table import Table


class Trace(Change):
    """Changes nothing, and keeps the dealer of a trial game."""

    dealer: Dealer

    def apply(self, table: Table, dealer: Dealer) -> None:
        self.dealer = dealer


def plants_for(layouts: Sequence[Layout], trial: Table, dealer: Dealer) -> tuple[Plant, ...]:
    """It supposes that each game deals from the same places as the trial. `Deal` mends any that does not."""
    copies: dict[int, list[Card]] = {}
    for card in trial.cards:
        copies.setdefault(card._face, []).append(card)
    plants = []
    for layout in layouts:
        for wanted, slots in _slots(layout, layout.finder.zone(trial)._cards):
            if wanted.face == UNNAMED:
                continue
            card = copies[wanted.face][wanted.copy]
            shuffle, home = dealer.origin_of(card)[0], home_of(card, dealer.homes)
            # A card that begin() has no slot for stays in its deck, where nobody has seen it.
            for rank, lying in enumerate((slots, [] if home is None else home._cards)):
                places = tuple(place for each, place in map(dealer.origin_of, lying) if each == shuffle)
                if shuffle and places:
                    plants.append((rank, len(places), Plant(shuffle, card._number, places)))
                    break
    return tuple(plant for _, _, plant in sorted(plants))


def _slots(layout: Layout, dealt: list[Card]) -> Iterator[tuple[Wanted, list[Card]]]:
    """Each listed card, with those of the trial in whose stead it may be dealt."""
    for place, wanted in enumerate(layout.bottom):
        yield wanted, dealt[place : place + 1]
    rest = dealt[len(layout.bottom) :][::-1]
    for place, wanted in enumerate(reversed(layout.top)):
        yield wanted, rest[place : place + 1]
    for wanted in layout.among:
        yield wanted, rest[len(layout.top) :]
