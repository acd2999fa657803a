"""The types of card, and the places where a player's cards lie."""

from __future__ import annotations

from typing import TYPE_CHECKING

from feltwork import Card, Deck, Hand, Pile, Player

if TYPE_CHECKING:
    from feltwork.games.kingdom.rules import Kingdom


class Holding(Card):
    """Any card. Playing it gives its `cards`, `actions`, `buys` and `coins`, and then its effect."""

    cost: int
    cards: int = 0
    actions: int = 0
    buys: int = 0
    coins: int = 0
    points: int = 0

    def effect(self, game: Kingdom, ruler: Ruler) -> None:
        """What its text says."""

    def worth(self, cards_owned: int) -> int:
        return self.points


class Treasure(Holding):
    """Played to pay for purchases."""


class Land(Holding):
    """Worth points, and no use in a hand."""


class Burden(Holding):
    """Loses points, and is no land."""


class Action(Holding):
    """Played before buying."""


class Attack(Action):
    """An action that goes on to strike each rival."""

    def strike(self, game: Kingdom, victim: Ruler) -> None:
        raise NotImplementedError


class Defence(Action):
    """An action that may also be shown from a hand, to escape an attack."""


class Ruler(Player):
    deck: Deck[Holding]
    hand: Hand[Holding]
    played: Pile[Holding]
    discards: Hand[Holding]
    """Rivals are shown only the top card."""
    aside: Hand[Holding]
    """Cards that an effect is dealing with, and that a reshuffle must leave out."""
    turns_taken: int = 0

    def count_points(self) -> None:
        zones = (self.deck, self.hand, self.played, self.discards, self.aside)
        owned = sum(len(zone) for zone in zones)
        self.score = sum(card.worth(owned) for zone in zones for card in zone)


def is_action(card: Holding) -> bool:
    return isinstance(card, Action)


def is_defence(card: Holding) -> bool:
    return isinstance(card, Defence)


def is_treasure(card: Holding) -> bool:
    return isinstance(card, Treasure)
