"""Settling where each card of a saved position lies, when its zones' lists may have been edited."""

from __future__ import annotations

import itertools
import math
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from feltwork.engine.scenarios.catalogue import Catalogue
from feltwork.engine.scenarios.document import Key
from feltwork.engine.scenarios.repeating import layout_of
from feltwork.model import Card, Zone

_MOST_READINGS = 256


class Claim(NamedTuple):
    """One entry of a zone's list."""

    copies: list[Card]
    """The card, or all its copies if the entry does not say which."""
    zone: Zone[Any] | None
    known_to: int = 0
    key: Key | None = None
    """None in a zone that the file leaves as it was set up."""


class Settler:
    """A card that an edit adds to a list leaves the zone in which it was saved."""

    def __init__(self, catalogue: Catalogue, claims: list[Claim], seen_is_saved: Collection[str]) -> None:
        self._catalogue, self._claims, self._seen_is_saved = catalogue, claims, seen_is_saved
        self._chosen: dict[Card, Claim] = {}

    def settle(self, zones: Iterable[Zone[Any]], layout: str, key: Key) -> None:
        rivals: dict[Card, list[Claim]] = {}
        for claim in self._claims:
            if len(claim.copies) == 1:
                rivals.setdefault(claim.copies[0], []).append(claim)
        for card, claims in rivals.items():
            rivals[card] = [claim for claim in claims if claim.key is not None] or claims
            self._lay(card, rivals[card][0])
        self._follow_edits({card: claims for card, claims in rivals.items() if len(claims) > 1}, layout, key)
        moved = {card for card, claims in rivals.items() if len(claims) > 1}
        for claim in self._claims:
            if len(claim.copies) > 1:
                card = self._spare_copy(claim, moved, key)
                moved.add(card)
                self._lay(card, claim)
        for label, card in self._catalogue.things.items():
            if isinstance(card, Card) and card not in self._chosen:
                if card._zone is not None:
                    raise key.error(f"the card {label!r} is lost. List it in a zone, or in saved.aside.")
                card._zone = None
        self._fill(zones)

    def _fill(self, zones: Iterable[Zone[Any]]) -> None:
        cards = {id(claim): card for card, claim in self._chosen.items()}
        for zone in zones:
            zone._cards, zone._glimpsed = [], False
        for claim in self._claims:
            if claim.zone is not None and (card := cards.get(id(claim))) is not None:
                claim.zone._cards.append(card)
                claim.zone._glimpsed |= card._seen & ~claim.zone._audience != 0

    def _has_own_seen(self, card: Card) -> bool:
        return self._catalogue.labels[id(card)] in self._seen_is_saved

    def _lay(self, card: Card, claim: Claim) -> None:
        self._chosen[card], card._zone = claim, claim.zone
        if claim.zone is not None and claim.key is not None and not self._has_own_seen(card):
            card._seen = claim.zone._audience | claim.known_to

    def _follow_edits(self, doubled: dict[Card, list[Claim]], layout: str, key: Key) -> None:
        """Of a card's two entries, the one that fits the file's checksum is the old one."""
        if not doubled:
            return
        labels = self._catalogue.labels
        are_pairs = all(len(pair) == 2 and pair[0].zone is not pair[1].zone for pair in doubled.values())
        if are_pairs and math.prod(map(len, doubled.values())) <= _MOST_READINGS:
            for reading in itertools.product((0, 1), repeat=len(doubled)):
                for (card, pair), old in zip(doubled.items(), reading, strict=True):
                    self._lay(card, pair[old])
                if layout_of(self._catalogue.table) == layout:
                    for (card, pair), old in zip(doubled.items(), reading, strict=True):
                        self._move(card, pair[1 - old])
                    return
        card, (first, second, *_) = next(iter(doubled.items()))
        other = "saved.aside" if first.zone is None else labels[id(first.zone)]
        raise (second.key or key).error(
            f"{labels[id(card)]!r} lies in {other} already. Delete one of the two entries."
        )

    def _move(self, card: Card, claim: Claim) -> None:
        self._lay(card, claim)
        card._turned = 0
        if claim.zone is not None:
            card._seen = claim.zone._audience | claim.known_to

    def _spare_copy(self, claim: Claim, taken: set[Card], key: Key) -> Card:
        """One that no list has, or else one from a deck, the same player's for choice."""

        def distance(card: Card) -> tuple[bool, bool, bool]:
            zone = self._chosen[card].zone if card in self._chosen else None
            if zone is None or claim.zone is None:
                return card in self._chosen, True, True
            return True, zone.owner not in (None, claim.zone.owner), zone._audience != 0

        free = [card for card in claim.copies if card not in taken]
        free = [card for card in free if card not in self._chosen or card._zone is not claim.zone]
        if not free:
            raise (claim.key or key).error(f"the game has only {len(claim.copies)} copies of this card.")
        card = min(free, key=distance)
        if card in self._chosen:
            self._move(card, claim)
        return card
