"""Finding the large lists and dicts of plain values that a game's set-up has built.

They are most often tables to look things up in, and copying them for each game would be most of the
work. Compiled code treats them as constants until a rule first writes to one.
"""

from __future__ import annotations

import enum
from typing import Any

from feltwork.engine.configuration import Configuration
from feltwork.model.entity import Entity
from feltwork.native.objects import attributes

_LARGE = 1000
_DEEPEST = 4


def find_lookups(configuration: Configuration) -> dict[int, Any]:
    """By id: those in the fields of the game and of its entities, and the containers inside them."""
    lookups: dict[int, Any] = {}
    game = configuration.template.game
    holders = [game, *(part for part in vars(game).values() if isinstance(part, Entity))]
    for value in (part for holder in holders for part in attributes(holder).values()):
        inside: dict[int, Any] = {}
        if (
            _gather(value, configuration.clone.constants, inside, 0)
            and sum(map(len, inside.values())) >= _LARGE
        ):
            lookups.update(inside)
    return lookups


def _gather(value: Any, constants: dict[int, Any], containers: dict[int, Any], depth: int) -> bool:
    """Collect the containers in a value. Returns whether it holds nothing else that can change."""
    if (
        isinstance(value, int | float | str | enum.Enum | None)
        or id(value) in constants
        or id(value) in containers
    ):
        return True
    if type(value) not in (list, dict, set) or depth == _DEEPEST:
        return False
    containers[id(value)] = value
    parts = [*value, *value.values()] if isinstance(value, dict) else value
    return all(type(part) is int or _gather(part, constants, containers, depth + 1) for part in parts)
