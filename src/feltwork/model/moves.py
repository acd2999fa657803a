"""Options as moves: their keys, their texts, and who sees them made.

A move is an option as its player sees it. Two copies of a card in one hand are one move,
and a face-down card is only a place in its zone.
"""

from __future__ import annotations

import enum
import functools
from typing import Any

from feltwork.model.bits import mix
from feltwork.model.cards import PRINT_MASK, Card
from feltwork.model.entity import Entity
from feltwork.model.keys import extend, text_key, value_key
from feltwork.model.shapes.shape import Node
from feltwork.model.table import EVERYONE

_FACE_DOWN = 2**62
_ENTITIES, _MEMBERS, _KIND_OF_MEMBER = 2**45, 2**46, 2**45 - 2**16
"""No tuple of small numbers has a key among these."""
_PLAIN = frozenset({int, bool, float, str})


def move_key(option: Any, eyes: int) -> int:
    """The key of an option, for a player with this bit. A class may define its own `move_key()`."""
    return _band(option) + _key(option, eyes)


def _band(option: Any) -> int:
    """Players, enums' members and numbers are all counted from 0, and one decision may offer them all."""
    if option is None or isinstance(option, Card | int | str) or hasattr(option, "move_key"):
        return 0
    if isinstance(option, enum.Enum):
        return _MEMBERS | text_key(type(option).__name__) & _KIND_OF_MEMBER
    return _ENTITIES if isinstance(option, Entity) else 0


def _key(option: Any, eyes: int) -> int:
    if option is None:
        return value_key(None)
    if isinstance(option, Node):
        return option.move_key()
    if hasattr(option, "move_key"):
        return int(option.move_key())
    if isinstance(option, Card):
        return _card_key(option, eyes)
    if isinstance(option, Entity):
        return option._serial
    if isinstance(option, tuple | list):
        key = 1
        for part in option:
            key = extend(key, _key(part, eyes))
        return key
    if isinstance(option, frozenset):
        return value_key(sorted(option))
    if hasattr(option, "__dataclass_fields__"):
        key = value_key(type(option).__name__)
        for field in option.__dataclass_fields__:
            key = extend(key, _key(getattr(option, field), eyes))
        return key
    return value_key(option)


def same_move(one: Any, other: Any, eyes: int) -> bool:
    """Whether two options have the same key. Quicker than asking for both keys."""
    return not differ_in_face(one, other) and move_key(one, eyes) == move_key(other, eyes)


def differ_in_face(one: object, other: object) -> bool:
    """Whether both are cards, and of different faces."""
    return isinstance(one, Card) and isinstance(other, Card) and one._face != other._face


def _card_key(card: Card, eyes: int) -> int:
    if not card._face:
        card._register()
    zone = card._zone
    if zone is not None and not card._seen & eyes:
        return _FACE_DOWN | zone._serial << 20 | zone._cards.index(card)
    # Copies are different moves if they lie in different zones or play has changed one of them. In play,
    # each is its own, since it may be what another card or rule is aimed at.
    place = card._turned
    if zone is not None:
        is_single = zone.in_play or len(card.components) > 0
        place |= zone._serial << 3 | (zone._cards.index(card) + 1 << 40 if is_single else 0)
    return card._face & ~PRINT_MASK | mix(card._print() ^ card._marks, place) & PRINT_MASK


def card_in(option: Any) -> Card | None:
    """The card that an option is or holds; of several, the one whose face is most at stake."""
    if option is None or isinstance(option, Node):
        return None
    if isinstance(option, Card):
        return option
    found: Card | None = None
    if isinstance(option, tuple | list):
        for part in option:
            if not isinstance(part, int | str):
                found = _more_secret(found, card_in(part))
    elif hasattr(option, "__dataclass_fields__") and not hasattr(option, "move_key"):
        for field in option.__dataclass_fields__:
            found = _more_secret(found, card_in(getattr(option, field)))
    return found


def is_hidden(option: Any) -> bool:
    """Whether an option is or holds a card that not everyone can see."""
    card = card_in(option)
    return card is not None and card._in_sight_of() != EVERYONE


def _more_secret(first: Card | None, second: Card | None) -> Card | None:
    return second if first is None or (second is not None and _secrecy(second) > _secrecy(first)) else first


def _secrecy(card: Card) -> int:
    """Highest for a card that a chooser may have to be shown, then for one that only some can see."""
    if card._seen == EVERYONE:
        return 0
    return 3 if card._zone is None else 2 if card._seen else 1


def audience_of(option: Any, eyes: int) -> int:
    """Who learns which move it was, when the player with this bit takes an option.

    A move is only as public as the most secret face that it names. A face-down card names none.
    """
    if option is None:
        return EVERYONE
    if isinstance(option, Card):
        if option._zone is None:
            return eyes | option._seen
        return eyes | option._in_sight_of() if option._seen & eyes else EVERYONE
    audience = EVERYONE
    if isinstance(option, tuple | list):
        for part in option:
            audience &= audience_of(part, eyes)
    elif hasattr(option, "__dataclass_fields__") and not hasattr(option, "move_key"):
        for field in option.__dataclass_fields__:
            audience &= audience_of(getattr(option, field), eyes)
    return audience


def move_text(option: Any, eyes: int) -> str:
    """An option in words, for a player with this bit. It may clash with another's."""
    if type(option) is Node:
        return option.name
    if option is None:
        return "pass"
    if isinstance(option, bool):
        return "yes" if option else "no"
    if isinstance(option, Card) and option._zone is not None and not option._seen & eyes:
        return f"{option._zone} #{option._zone._cards.index(option) + 1}"
    if isinstance(option, enum.Enum) and type(option).__str__ in (enum.Enum.__str__, int.__repr__):
        return str(option.name).lower().replace("_", " ")
    kind: type = type(option)
    if _has_words(kind) and not _holds_face_down(option, eyes):
        return str(option)
    if hasattr(option, "__dataclass_fields__"):
        parts = [move_text(getattr(option, field), eyes) for field in option.__dataclass_fields__]
        return f"{type(option).__name__.lower()} {','.join(parts)}".strip()
    if isinstance(option, tuple | list):
        return ",".join(move_text(part, eyes) for part in option)
    return str(option)


@functools.lru_cache(maxsize=1024)
def _has_words(kind: type) -> bool:
    return any("__str__" in vars(base) for base in kind.__mro__[:-1])


def _holds_face_down(option: Any, eyes: int) -> bool:
    """Whether an option's own words might name a card that the player cannot see."""
    if isinstance(option, Card):
        return option._zone is not None and not option._seen & eyes
    if hasattr(option, "__dataclass_fields__") and not hasattr(option, "move_key"):
        option = [getattr(option, field) for field in option.__dataclass_fields__]
    if not isinstance(option, tuple | list) or _PLAIN.issuperset(map(type, option)):
        return False
    return any(_holds_face_down(part, eyes) for part in option)
