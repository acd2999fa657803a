"""Labels: numbers for options, by which a priority list knows them.

A key will not do, since 1, yes and an enum's second member share one, and a card's depends on its zone.
"""

from __future__ import annotations

import enum
from typing import Any

from feltwork.model.bits import mix
from feltwork.model.cards import PRINT_BITS, Card
from feltwork.model.entity import Entity
from feltwork.model.keys import PASS, text_key, value_key
from feltwork.model.marks import listed
from feltwork.model.reflection import with_field

NAMELESS = 0
"""The label of a face-down card, and of whatever else no list can name."""
_TRUTH, _NUMBER, _ENTITY, SEQUENCE = range(1, 5)
ANY = 5
"""In a list, it stands for every move but passing."""


def card_label(card: Card) -> int:
    """Its face if set-up had the design, or else its name."""
    return card._face if card._face >> PRINT_BITS else text_key(card.name)


def label(option: Any, eyes: int, aliases: list[int]) -> int:
    """An option's label for a player with this bit. `aliases` gains those of its cards, tags and class."""
    if option is None:
        return PASS
    if isinstance(option, Card):
        if not option._seen & eyes:
            return NAMELESS
        _add_tags(option, aliases)
        return card_label(option)
    if isinstance(option, Entity):
        _add_tags(option, aliases)
        return mix(_ENTITY, option._serial)
    if isinstance(option, str):
        return value_key(option)
    if isinstance(option, enum.Enum):
        return text_key(option.name)
    if isinstance(option, bool):
        return mix(_TRUTH, option)
    if isinstance(option, int | float):
        return mix(_NUMBER, value_key(option))
    if isinstance(option, tuple | list):
        whole = SEQUENCE
        for part in option:
            whole = mix(whole, _part_label(part, eyes, aliases))
        return whole
    if hasattr(option, "__dataclass_fields__") and not hasattr(option, "move_key"):
        whole = text_key(type(option).__name__)
        aliases.append(whole)
        for field in option.__dataclass_fields__:
            whole = mix(whole, _part_label(getattr(option, field), eyes, aliases))
        return whole
    return NAMELESS


def _add_tags(entity: Entity, aliases: list[int]) -> None:
    def add(tags: Any) -> None:
        for tag in listed(tags):
            aliases.append(text_key(tag.name) if isinstance(tag, enum.Enum) else value_key(tag))

    with_field(entity, "tags", add)


def _part_label(part: Any, eyes: int, aliases: list[int]) -> int:
    found = label(part, eyes, aliases)
    if isinstance(part, Card):
        aliases.append(found)
    return found
