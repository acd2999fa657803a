"""Hints: telling players something about cards that they cannot see."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from feltwork.model.cards import Card
from feltwork.model.host import Hint
from feltwork.model.keys import value_key
from feltwork.model.table import EVERYONE, current

C = TypeVar("C", bound=Card)

_LEVELS = 2**12


def hint_cards(audience: int, cards: Iterable[C], feature: Callable[[C], Any]) -> None:
    """These players learn what a function gives for each card."""
    host = current().host
    if host.listening and not host.deaf_to_hints:
        hint = Hint(audience, False, _outcomes(lambda card: value_key(feature(card))))
        for card in cards:
            host.hinted(hint, card, value_key(feature(card)))


def hint_ceiling(cards: Iterable[C], level_of: Callable[[C], int], ceiling: int) -> None:
    """Everyone learns that none of these cards has a higher level."""
    if current().host.deaf_to_hints:
        return
    hint = Hint(EVERYONE, True, _outcomes(level_of))
    for card in cards:
        current().host.hinted(hint, card, ceiling)


def rule_out(card: Card, faces: Sequence[int]) -> None:
    """Everyone learns that a card has none of these faces."""
    if card._seen != EVERYONE and card._face not in faces:
        current().host.hinted(Hint(EVERYONE, False, [(face, 1) for face in faces]), card, 0)


def level(priority: Any) -> int:
    """A priority as one number that compares as it does."""
    if isinstance(priority, tuple):
        total = 0
        for part in priority:
            if not 0 <= part < _LEVELS:
                raise ValueError(f"the parts of a priority lie from 0 to {_LEVELS - 1}, and one is {part}")
            total = total * _LEVELS + level(part)
        return total
    if not isinstance(priority, int):
        raise TypeError(f"a priority is a bool, an int or a tuple of those, not {type(priority).__name__}")
    return int(priority)


def _outcomes(outcome_of: Callable[[Any], int]) -> list[tuple[int, int]]:
    """What a function gives for each card that someone has not seen, and that it can be asked about."""
    outcomes: list[tuple[int, int]] = []
    if not current().host.infers:
        return outcomes
    for card in current().cards:
        if card._seen != EVERYONE:
            try:
                outcomes.append((card._face, outcome_of(card)))
            except Exception:
                continue
    return outcomes
