"""Tables that start from a scenario. Either executor runs this code.

Each is a subclass of `Table`, so that a game without a scenario has no such object, and the
compiler drops every test for one.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from feltwork.engine.scenarios.pools import Pools
from feltwork.errors import FeltworkError
from feltwork.model.bits import mix
from feltwork.model.cards import Card
from feltwork.model.generators import Luck
from feltwork.model.host import Hint, Host
from feltwork.model.table import EVERYONE, Table
from feltwork.model.zones import Zone


class ScenarioError(FeltworkError):
    """A scenario cannot be read, does not fit its game, or cannot be written."""


class Plant(NamedTuple):
    """A card that one of `begin()`'s shuffles leaves in one of certain places."""

    shuffle: int
    """Counted from 1."""
    card: int
    places: tuple[int, ...]


class Dealer(Host):
    """Hosts `begin()` unheard, stacks its shuffles, and notes where each card belongs."""

    listening = True
    homes: list[Zone[Card] | None]
    """By card number: the zone in which it was last shuffled, or else the one where set-up put it."""
    shown: dict[int, int]
    """By card number: the players who have been shown it in a zone that they cannot see."""
    plants: tuple[Plant, ...]
    shuffles: int = 0
    origins: list[tuple[int, int]]
    """By card number: its last shuffle, and its place after that."""
    hints: list[tuple[Hint, Card, int]]
    """Those about cards that nobody has lost track of since."""

    def __init__(self, table: Table, plants: tuple[Plant, ...]) -> None:
        super().__init__()
        self.luck.seed(mix(table.key_low, table.key_high))
        self.homes, self.shown = [card._zone for card in table.cards], {}
        self.plants, self.origins, self.hints = plants, [(0, 0)] * len(table.cards), []

    def origin_of(self, card: Card) -> tuple[int, int]:
        return self.origins[card._number] if card._number < len(self.origins) else (0, 0)

    def saw(self, audience: int, card: Card) -> None:
        if card._zone is None or audience & ~card._zone._audience:
            self.shown[card._number] = self.shown.get(card._number, 0) | audience

    def shuffled(self, zone: Zone[Any]) -> None:
        self.shuffles += 1
        self._stack(zone._cards)
        self.mingled(zone)
        for place, card in enumerate(zone._cards):
            if self.shown:
                self.shown.pop(card._number, 0)
            while len(self.homes) <= card._number:
                self.homes.append(None)
                self.origins.append((0, 0))
            self.homes[card._number], self.origins[card._number] = card._zone, (self.shuffles, place)

    def _stack(self, cards: list[Card]) -> None:
        """A swap leaves every order of the other cards as likely as any other."""
        taken: list[int] = []
        for plant in self.plants:
            if plant.shuffle == self.shuffles:
                places = [place for place in plant.places if place < len(cards) and place not in taken]
                for old, card in enumerate(cards):
                    if card._number == plant.card and places:
                        taken.append(places[self.luck.below(len(places))])
                        cards[old], cards[taken[-1]] = cards[taken[-1]], card
                        break

    def mingled(self, zone: Zone[Any]) -> None:
        if self.hints:
            self.hints = [entry for entry in self.hints if entry[1] not in zone]

    def hinted(self, hint: Hint, card: Card, told: int) -> None:
        self.hints.append((hint, card, told))

    def take_back(self, table: Table) -> None:
        """Undo `begin()`'s peeks and hints, which may have followed from what is being overruled."""
        self.hints.clear()
        for card in table.cards:
            if card._zone is not None and card._seen != EVERYONE:
                card._seen = card._seen & card._zone._audience | card._in_sight_of()
        for secret in table.secrets:
            if secret._seen != EVERYONE:
                secret._seen &= 0 if secret.owner is None else 1 << secret.owner.index
                secret._ruled_out = ()

    def repeat_hints(self, table: Table) -> None:
        for memory in table.memories:
            for hint, card, told in self.hints:
                if memory.eyes & hint.audience and not card._seen & memory.eyes:
                    memory.exclude(card, hint.excludes(told))


class Change:
    """Something that a scenario does to each game, once it has begun."""

    def apply(self, table: Table, dealer: Dealer) -> None:
        raise NotImplementedError


class TakeBack(Change):
    def apply(self, table: Table, dealer: Dealer) -> None:
        dealer.take_back(table)


class ArrangedTable(Table):
    """Its `begin()` runs out of sight, with any decisions made at random, and is then overruled in part."""

    changes: tuple[Change, ...] = ()
    plants: tuple[Plant, ...] = ()

    def arrange(self) -> None:
        host, low, high = self.host, self.key_low, self.key_high
        # The deal has a key of its own, so that play is the same from a saved copy of its outcome.
        self.rekey(mix(low, high), ~high)
        dealer = Dealer(self, self.plants)
        self.host = dealer
        self.game.begin()
        pools = Pools(self, dealer.homes)
        for change in self.changes:
            change.apply(self, dealer)
        self.game.on_arranged()
        self.host, self.changes, self.plants = host, (), ()
        self.rounds = self.moves = 0
        if self.teams is not None:
            self.up = self.teams.first_up()
        pools.remember_afresh(self)
        dealer.repeat_hints(self)
        self.rekey(low, high)


class NewKey(NamedTuple):
    """The key that chance follows once a round is open."""

    round: int
    low: int
    high: int


class ResumedTable(Table):
    """A saved position. Each game first repeats the moves of its turn, with the chance that they met."""

    script: tuple[int, ...] = ()
    open_round: int = 0
    repeats_chance: bool = False
    new_keys: tuple[NewKey, ...] = ()
    unordered: tuple[tuple[int, ...], ...] = ()
    """Groups of unseen cards in one zone, by number, that lie in a new order in each game."""

    def rekey(self, low: int, high: int) -> None:
        """An imagined world takes a key of its own, and so never comes to the true one."""
        super().rekey(low, high)
        self.new_keys = ()

    def start(self, low: int, high: int) -> None:
        luck = Luck()
        luck.seed(mix(~low, high))
        for group in self.unordered:
            for last in range(len(group) - 1, 0, -1):
                _swap(self.cards[group[last]], self.cards[group[luck.below(last + 1)]])
        self.unordered = ()
        if self.repeats_chance:
            self.new_keys = (*self.new_keys, NewKey(self.open_round, low, high))
        else:
            self.rekey(low, high)

    def change_key_if_due(self) -> None:
        while self.new_keys and self.new_keys[0].round <= self.rounds:
            key, later = self.new_keys[0], self.new_keys[1:]
            self.rekey(key.low, key.high)
            self.new_keys = later


def _swap(one: Card, other: Card) -> None:
    if one._zone is not None:
        cards = one._zone._cards
        first, second = cards.index(one), cards.index(other)
        cards[first], cards[second] = other, one


def seed_table(table: Table, low: int, high: int) -> None:
    """Give a table that is about to start its game's key."""
    if isinstance(table, ResumedTable):
        table.start(low, high)
    else:
        table.rekey(low, high)
