"""Tags and loose properties, and the hash by which marked entities differ as moves."""

from __future__ import annotations

import enum
import functools
from types import NoneType
from typing import TYPE_CHECKING, Any, ClassVar

from feltwork import model
from feltwork.model.bits import mix, scramble, wrapping_add
from feltwork.model.keys import extend, text_key, value_key
from feltwork.model.reflection import by_class, change_field, in_any_order, inlined, known, with_field

if TYPE_CHECKING:
    from feltwork.model.entity import Entity

_DEEPEST_HASHED = 4


class Property:
    """A name and a value, neither of which changes. Its class says what type of value it holds."""

    name: str
    key: int
    value: Any
    kin: ClassVar[int] = 0
    """Shared by numbers, and by strings, since compiled code may hold one of them as another."""

    def __init__(self, name: str, value: Any) -> None:
        self.name, self.key, self.value = name, _key(value, 0), value

    def __reduce__(self) -> tuple[Any, ...]:
        """Its class has no name to be found by, and its value may lead back to it."""
        return _empty_property, (type(self).__annotations__["value"],), vars(self)


def _empty_property(kind: type) -> Property:
    return object.__new__(_property_class(kind))


@functools.cache
def _property_class(kind: type) -> type[Property]:
    kin = 1 if issubclass(kind, int | float) else 2 if issubclass(kind, str) else 0
    members = {"__annotations__": {"value": kind}, "__module__": __name__, "kin": kin}
    return type(f"Property[{kind.__qualname__}]", (Property,), members)


def _new_property(name: str, value: Any) -> Property:
    if value is None:
        return known(_property_class, NoneType)(name, None)
    if isinstance(value, model.Entity):
        return known(_property_class, model.Entity)(name, value)
    return by_class(value, lambda exact: known(_property_class, type(exact))(name, exact))


def _key(value: Any, depth: int) -> int:
    if value is None:
        return value_key(None)
    if isinstance(value, int | float | str | enum.Enum):
        return value_key(value)
    if isinstance(value, model.Entity):
        # Which copy of a card it is must not show in a move's key.
        return value._print() if isinstance(value, model.Card) else value._serial
    key = 1
    if depth < _DEEPEST_HASHED and isinstance(value, tuple | list):
        for part in value:
            key = extend(key, _key(part, depth + 1))
    elif depth < _DEEPEST_HASHED and hasattr(value, "__dataclass_fields__"):
        for field in value.__dataclass_fields__:
            key = extend(key, _key(getattr(value, field, None), depth + 1))
    return key


def property_of(entity: Entity, name: str) -> Property | None:
    for held in entity._properties:
        if held.name == name:
            return held
    return None


def set_property(entity: Entity, name: str, value: Any) -> None:
    if not isinstance(name, str):
        raise TypeError(f"a property's name is a string, not {name!r}")
    new, old = _new_property(name, value), property_of(entity, name)
    if old is None:
        entity._properties = (*entity._properties, new)
    else:
        entity._properties = tuple(new if held is old else held for held in entity._properties)
    _mark(entity)


def remove_property(entity: Entity, name: str) -> None:
    if property_of(entity, name) is not None:
        entity._properties = tuple(held for held in entity._properties if held.name != name)
        _mark(entity)


def as_tags(given: Any) -> tuple[str, ...]:
    """A string as one tag, and any other iterable without its repeats."""
    if isinstance(given, str):
        return (given,) if given else ()
    if isinstance(given, set | frozenset):
        return as_tags(sorted(given))
    tags: list[str] = []
    for tag in given:
        if not isinstance(tag, str):
            raise TypeError(f"a tag is a string, not {tag!r}")
        if tag not in tags:
            tags.append(tag)
    return tuple(tags)


# A class may declare its own `tags`: a list or a set, of strings or of an enum's members, or one string.


def listed(held: Any) -> Any:
    """The tags in such a field, in no fixed order."""
    if held is None:
        return ()
    if isinstance(held, str):
        return as_tags(held)
    return list(in_any_order(held))


def has_tag(entity: Entity, tag: Any) -> bool:
    return with_field(entity, "tags", lambda held: _holds(held, tag))


def _holds(held: Any, tag: Any) -> bool:
    if held is None:
        return False
    return bool(held == tag) if isinstance(held, str) else tag in held


@inlined
def give_tags(entity: Any, given: Any) -> None:
    """What a constructor does with `tags=`."""
    if not entity._declares_tags:
        entity.tags = as_tags(given)
    elif isinstance(given, str) and isinstance(getattr(entity, "tags", None), list):
        entity.tags = list(as_tags(given))
    else:
        entity.tags = given
    _mark(entity)


def add_tag(entity: Entity, tag: Any) -> None:
    if not isinstance(tag, str | enum.Enum):
        raise TypeError(f"a tag is a string, not {tag!r}")
    if not has_tag(entity, tag):
        change_field(entity, "tags", lambda held: _with(held, tag))
        _mark(entity)


def _with(held: Any, tag: Any) -> Any:
    if isinstance(held, list):
        return [*held, tag]
    if isinstance(held, set | frozenset):
        return held.union([tag])
    if isinstance(held, tuple):
        return (*held, tag)
    raise TypeError(f"tags cannot be added to {held!r}: declare `tags: list[str]`")


def remove_tag(entity: Entity, tag: Any) -> None:
    if has_tag(entity, tag):
        change_field(entity, "tags", lambda held: _without(held, tag))
        _mark(entity)


def _without(held: Any, tag: Any) -> Any:
    if isinstance(held, list):
        return [other for other in held if other != tag]
    if isinstance(held, set | frozenset):
        return held.difference([tag])
    if isinstance(held, tuple):
        return tuple(other for other in held if other != tag)
    raise TypeError(f"tags cannot be removed from {held!r}: declare `tags: list[str]`")


def marks_of(tags: Any, properties: tuple[Property, ...]) -> int:
    """0 for neither tags nor properties. A sum, so that their order does not count."""
    total, count = 0, len(properties)
    for tag in listed(tags):
        total, count = wrapping_add(total, scramble(_key(tag, 0) ^ 1)), count + 1
    for held in properties:
        total = wrapping_add(total, mix(text_key(held.name), held.key))
    return total | 1 if count else 0


def _mark(entity: Entity) -> None:
    entity._marks = with_field(entity, "tags", lambda held: marks_of(held, entity._properties))


def refresh(entity: Entity) -> None:
    """Hash the marks afresh, once set-up has numbered the entities that properties refer to."""
    if entity._properties:
        entity._properties = tuple(type(held)(held.name, held.value) for held in entity._properties)
    if entity._properties or "tags" in vars(entity):
        _mark(entity)
