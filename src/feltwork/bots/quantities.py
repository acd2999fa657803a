"""The numbers that a priority list's conditions compare. Each is one that the deciding seat knows."""

from __future__ import annotations

import functools
from typing import Any, ClassVar, NamedTuple, cast

from feltwork.bots.labels import card_label
from feltwork.model.cards import Card
from feltwork.model.memory import memory_of
from feltwork.model.players import Player
from feltwork.model.table import current
from feltwork.model.zones import Zone

CONSTANT, TURN, FIELD, SIZE, COPIES_IN_ZONE, COPIES_OWNED = range(6)
DECIDER, RIVAL = -1, -2


class Place(NamedTuple):
    """Where a number or a zone is found."""

    own: bool = False
    """Whether it is a player's."""
    field: str = ""
    serials: tuple[int, ...] = ()
    """For a zone that is in no field of its own: those that it may be."""


class Term(NamedTuple):
    kind: int
    factor: float = 1.0
    place: Place = Place()
    faces: tuple[int, ...] = ()
    """The labels of the cards to count."""
    whose: int = DECIDER
    """The player that it is about: `DECIDER`, `RIVAL`, or an index."""


class Counter:
    """Works terms out. Compiled code needs fields' names fixed, so each game's subclass lists them."""

    game_numbers: ClassVar[tuple[str, ...]] = ()
    player_numbers: ClassVar[tuple[str, ...]] = ()
    game_zones: ClassVar[tuple[str, ...]] = ()
    player_zones: ClassVar[tuple[str, ...]] = ()
    remembers: ClassVar[bool] = False
    """Whether it counts cards in zones where the seat may not see them, and so needs the seat's memory."""
    leads: list[int]
    """By a zone's serial, the number of a card that last lay in it. A host may keep no reference."""

    def __init__(self) -> None:
        self.leads = []

    def value(self, term: Term, player: Player) -> float:
        if term.kind == CONSTANT:
            return term.factor
        if term.kind == TURN:
            return term.factor * current().turns
        subject = player if term.whose == DECIDER else _other(term.whose, player)
        if subject is None:
            return 0.0
        if term.kind == FIELD:
            return term.factor * self._number(term.place, subject)
        if term.kind == COPIES_OWNED:
            return term.factor * self._copies(term.faces, _zones_of(subject), player)
        zone = self._zone(term.place, subject)
        if zone is None:
            return 0.0
        return term.factor * (
            len(zone._cards) if term.kind == SIZE else self._copies(term.faces, [zone], player)
        )

    def _copies(self, faces: tuple[int, ...], zones: list[Zone[Card]], player: Player) -> int:
        """How many such cards the player's seat knows to lie in these zones."""
        eyes, count = current().eyes_of(player.seat), 0
        for zone in zones:
            count += sum(1 for card in zone._cards if card._seen & eyes and card_label(card) in faces)
        if self.remembers:
            count += sum(1 for face in memory_of(current(), eyes).surely_in(zones) if face in faces)
        return count

    def _number(self, place: Place, player: Player) -> float:
        if place.own:
            for field in self.player_numbers:
                if field == place.field:
                    return _as_number(getattr(player, field, None))
        for field in self.game_numbers:
            if field == place.field:
                return _as_number(getattr(current().game, field, None))
        return 0.0

    def _zone(self, place: Place, player: Player) -> Zone[Card] | None:
        if place.serials:
            return self._trace(place, player)
        if place.own:
            for field in self.player_zones:
                if field == place.field:
                    return _as_zone(getattr(player, field, None))
        for field in self.game_zones:
            if field == place.field:
                return _as_zone(getattr(current().game, field, None))
        return None

    def _trace(self, place: Place, player: Player) -> Zone[Card] | None:
        """Reach a zone through one of its cards. An empty one is not found, and counts for nothing."""
        cards, serial = current().cards, place.serials[0]
        while len(self.leads) <= serial:
            self.leads.append(0)
        number = self.leads[serial]
        for _ in range(len(cards)):
            number = number if number < len(cards) else 0
            zone = cards[number]._zone
            if zone is not None and zone._serial in place.serials and (not place.own or zone.owner is player):
                self.leads[serial] = number
                return zone
            number += 1
        return None


@functools.cache
def counter_class(remembers: bool, **fields: tuple[str, ...]) -> type[Counter]:
    """The counter for a game that has these fields."""
    return type("Counter", (Counter,), {"__module__": __name__, "remembers": remembers, **fields})


def _other(whose: int, player: Player) -> Player | None:
    """A player's rival is the next by number who is still in the game, and on another side."""
    players = current().players
    if whose != RIVAL:
        return players[whose]
    team = player._open_team()
    for step in range(1, len(players)):
        other = players[(player.index + step) % len(players)]
        is_ally = other.seat == player.seat or (team is not None and other._open_team() == team)
        if not is_ally and not other.eliminated:
            return other
    return None


def _as_number(value: Any) -> float:
    return float(value) if isinstance(value, int | float) else 0.0


def _as_zone(value: Any) -> Zone[Card] | None:
    return cast("Zone[Card]", value) if isinstance(value, Zone) else None


def _zones_of(player: Player) -> list[Zone[Card]]:
    zones: list[Zone[Card]] = []
    for card in current().cards:
        zone = card._zone
        if zone is not None and zone.owner is player and zone._cards[0] is card:
            zones.append(zone)
    return zones
