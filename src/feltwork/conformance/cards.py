"""Counting the cards after each turn, and noticing decks that nobody shuffles."""

from __future__ import annotations

import enum
import sys
from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from types import FrameType
from typing import Any

from feltwork.conformance.report import Finding
from feltwork.conformance.sites import Site, calls
from feltwork.conformance.walking import Turn
from feltwork.engine.prompts import running
from feltwork.engine.remembering import Remembering
from feltwork.model.cards import Card
from feltwork.model.host import Host
from feltwork.model.table import EVERYONE, Table
from feltwork.model.zones import SeenBy, Zone
from feltwork.native.objects import attributes

_PLAIN = {int, bool, float, str, type(None)}
_BACKWARDS = {"_zone", "_holder", "_listeners"}
"""The engine's own ways to a card or a zone, which do not put it within the rules' reach."""
_ON_PURPOSE = (
    "To take a card out of the game on purpose, add it to a zone that is kept for that, "
    "such as a field `box: Deck[Card]`."
)


def audit(turn: Turn) -> Finding | None:
    """The first thing that is wrong with where the cards lie after a turn."""
    table = turn.table
    within = _reach(table, turn.walk.configuration.clone.constants)
    places: dict[int, Zone[Any]] = {}
    for zone in (value for value in within.values() if isinstance(value, Zone)):
        for card in zone._cards:
            is_known = 0 <= card._number < len(table.cards) and table.cards[card._number] is card
            if id(card) in places or not is_known or card._zone is not zone:
                other = places.get(id(card), card._zone)
                where = f"in {zone}" + ("" if other in (zone, None) else f" and in {other}")
                text = (
                    f"{card} is doubled: it lies {where}, but was not moved there.\n"
                    "Move cards with add() or take_all(), and make another with card.copy()."
                )
                return turn.finding("doubled", text, None)
            places[id(card)] = zone
    # An ending stops the turn at once, whatever it has in hand.
    for card in () if table.over else table.cards:
        if card._zone is not None and id(card) not in places:
            text = f"{card} is lost: it lies in a {type(card._zone).__name__} that no field leads to."
            site = _site_of(turn, card, Zone._receive)
            return turn.finding("stranded", f"{text}\n{_ON_PURPOSE}", site)
        # A token that play made may cease to be, if it does so in sight of all.
        is_token = card._number >= len(turn.walk.configuration.bare.cards) and card._seen == EVERYONE
        if card._taken and id(card) not in within and not is_token:
            text = f"{card} is lost: it was taken out of a zone, and ends the turn in no zone and no field."
            return turn.finding("lost", f"{text}\n{_ON_PURPOSE}", _site_of(turn, card, Zone._take))
    return None


def _reach(table: Table, constants: Mapping[int, Any]) -> dict[int, Any]:
    """All that the rules can get to, by id."""
    found: dict[int, Any] = {}
    waiting: list[Any] = [table.game, table.stack, *table.players]
    while waiting:
        value = waiting.pop()
        if id(value) in found or id(value) in constants or isinstance(value, enum.Enum | Host | Table | type):
            continue
        found[id(value)] = value
        waiting += [part for part in _parts(value) if type(part) not in _PLAIN]
    return found


def _parts(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return [*value, *value.values()]
    if isinstance(value, list | tuple | set | frozenset | deque):
        return list(value)
    if hasattr(value, "__spec__"):
        return []
    return [part for field, part in attributes(value).items() if field not in _BACKWARDS]


def are_told_apart(turn: Turn, one: Card, other: Card) -> bool:
    """Whether the rules can tell two copies apart: by a field, or since something names only one of them."""
    within = _reach(turn.table, turn.walk.configuration.clone.constants)
    held = ({id(part) for part in _parts(value)} for value in within.values())
    return any((id(one) in parts) != (id(other) in parts) for parts in held) or not one.is_like(other)


def _site_of(turn: Turn, card: Card, method: Callable[..., Any]) -> Site | None:
    """The last line in a turn that led to this method of a zone for this card."""
    sites: list[Site] = []

    def notice(frame: FrameType, event: str, _: object) -> None:
        if frame.f_code is method.__code__ and frame.f_locals["card"]._number == card._number:
            sites.extend(calls(frame)[:1])

    host, former = Remembering(), sys.getprofile()
    host.script[:] = turn.script
    with running(turn.walk.configuration.clone(turn.snapshot), turn.walk.seed):
        sys.setprofile(notice)
        try:
            host.run()
        finally:
            sys.setprofile(former)
    return sites[-1] if sites else None


def unshuffled_decks(turns: Sequence[Turn]) -> Iterator[Finding]:
    """A warning for each face-down deck that gives its cards in an order which no game changed."""
    walks = {id(turn.walk): turn.walk for turn in turns}.values()
    settled = {serial for walk in walks for serial in walk.shuffled_zones}
    for turn in turns:
        for card, later in zip(turn.snapshot.cards, turn.table.cards, strict=False):
            zone = card._zone
            if zone is None or zone.seen_by is not SeenBy.NOBODY or zone._serial in settled:
                continue
            has_left = later._zone is None or later._zone._serial != zone._serial
            if not has_left or card._number in turn.walk.shuffled_cards:
                continue
            settled.add(zone._serial)
            if len(Counter(other._face for other in zone._cards)) > 1:
                text = (
                    f"Cards are drawn from {zone}, which is face down but never shuffled, "
                    "so every seat and bot knows their order.\nCall its shuffle() in begin()."
                )
                site = _site_of(turn, card, Zone._take)
                yield turn.finding(f"unshuffled: {zone._field}", text, site, is_fault=False)
