"""Looking at values of any type, for code that searches, copies or compares whole graphs of objects."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from feltwork.native import context as at
from feltwork.native.library.primitives import (
    address,
    as_tuple,
    context,
    forges_raw,
    move_memory,
    peek,
    poke,
    stop,
)
from feltwork.native.problems import Limit

TRUSTED = True


def fields_in(purpose: Any, exact: Any, *others: Any) -> tuple[str, ...]:
    """A primitive: those fields of an object of known class that `purpose` selects, as constants."""
    raise NotImplementedError


def is_record(value: Any) -> bool:
    """A primitive: whether the value is an object."""
    raise NotImplementedError


def known(function: Callable[..., Any], *arguments: Any) -> Any:
    """A primitive: calls a Python function while compiling."""
    raise NotImplementedError


def with_field(value: Any, field: str, function: Callable[[Any], Any]) -> Any:
    """A primitive: `function(value.field)`, compiled apart for each declaration of the field."""
    raise NotImplementedError


def change_field(value: Any, field: str, function: Callable[[Any], Any]) -> None:
    """A primitive: as `with_field`, and stores the result."""
    raise NotImplementedError


def field_like(value: Any, field: str, default: Any) -> Any:
    """A primitive: `value.field`, or a stop where it is not of the type of `default`."""
    raise NotImplementedError


def as_called(receiver: Any) -> Any:
    """A primitive: an inlined method's receiver, before it was widened to the method's class."""
    raise NotImplementedError


def paired(exact: Any, other: Any) -> Any:
    """A primitive: `other`, which is of the same class as `exact`, with that class known."""
    raise NotImplementedError


def emptied(container: Any) -> Any:
    """A primitive: a new list, dict or set of the same type."""
    raise NotImplementedError


def over_tuples(function: Callable[..., Any], *tuples: Any) -> Any:
    """A primitive: `map` over tuples of one type, giving a tuple."""
    raise NotImplementedError


def over_one(function: Callable[..., Any], items: Any) -> Any:
    return as_tuple([function(item) for item in items])


def over_two(function: Callable[..., Any], items: Any, others: Any) -> Any:
    return as_tuple([function(items[place], others[place]) for place in range(len(items))])


def behind(pointer: int, like: Any) -> Any:
    """The list or object at an address. Nothing moves during a turn, so addresses last until its end."""
    forges_raw()
    cell = [like]
    poke(peek(address(cell) + at.ITEMS), pointer)
    return cell[0]


def same_class(one: Any, other: Any) -> bool:
    return peek(address(one)) >> 32 == peek(address(other)) >> 32


def require_same_shape(one: Any, other: Any) -> None:
    """Instances of a generic class are laid out by their type arguments."""
    if peek(address(one)) >> 8 & 0xFFFFFF != peek(address(other)) >> 8 & 0xFFFFFF:
        stop(Limit.UNSURE)


def shallow(value: Any) -> Any:
    """A new object with the same words. It touches no field, so it makes none take up room."""
    header, twin = peek(address(value)), peek(context() + at.TOP)
    size = peek(peek(context() + at.SHAPES) + (header >> 8 & 0xFFFFFF) * at.WORD) * at.WORD
    if size > peek(context() + at.LIMIT) - twin:
        stop(Limit.MEMORY)
    poke(context() + at.TOP, twin + size)
    move_memory(twin, address(value), size)
    poke(twin, header & ~at.CONSTANT_BIT)
    return behind(twin, value)


def unbuilt_text(value: Any, *details: Any) -> str:
    """Stands for a function whose text is only for people."""
    return repr(value)
