"""A game's own measures: numbers that a playtest reads when each game ends."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from inspect import isfunction
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])
Measures = tuple[tuple[Callable[..., Any], bool], ...]

_COLUMNS = re.compile(r"game|seed|winners|tied|stalled|failed|turns|moves|reason|score_\d+")


def measure(method: F) -> F:
    """Have playtests report what a method of a game gives once each game is over.

    It returns a number or a bool, or `math.nan` to leave that game out. If it takes a player, each
    player is measured.
    """
    if not isfunction(method) or method.__code__.co_argcount not in (1, 2):
        raise TypeError("@measure goes directly above a method that takes self and, at most, a player")
    if _COLUMNS.fullmatch(method.__name__ + "_0" * (method.__code__.co_argcount - 1)):
        raise TypeError(f"a playtest measures {method.__name__} already: give this measure another name")
    method.is_measure = True  # type: ignore[attr-defined]
    return method


def collect_measures(members: Iterable[object]) -> Measures:
    """Each measure among a class's members, and whether it takes a player."""
    methods = [member for member in members if isfunction(member) and hasattr(member, "is_measure")]
    return tuple((method, method.__code__.co_argcount > 1) for method in methods)


def measure_names(measures: Measures, players: int) -> tuple[str, ...]:
    """A name for each number that is read. One for a player ends in their index, as in `coins_0`."""
    return tuple(
        f"{method.__name__}_{index}" if takes_player else method.__name__
        for method, takes_player in measures
        for index in range(players if takes_player else 1)
    )
