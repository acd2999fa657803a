"""Looking at values of any type. These are the interpreter's versions; the compiler has its own of each."""

from __future__ import annotations

import copy
import dataclasses
import enum
import functools
import itertools
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, TypeVar, cast

from feltwork.model.fields import instance_fields

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])


class Purpose:
    """Says which of an object's fields a walk is concerned with."""

    holding: ClassVar[str] = "anything"
    """Or "objects", or "mutables". Compiled code leaves alone a field whose type can hold none of them."""

    @staticmethod
    def concerns(cls: Any, field: str) -> bool:
        raise NotImplementedError

    @staticmethod
    def overlooks(values: list[Any]) -> bool:
        """Whether to pass over a field of these values, which compiled code cannot read, or else to stop."""
        return False

    @classmethod
    @functools.lru_cache(maxsize=4096)
    def select(cls, kind: Any, fields: frozenset[str]) -> tuple[str, ...]:
        """Declared fields come first, in the order written, and the others by name."""
        ordered = dict.fromkeys([*instance_fields(kind), *sorted(fields)])
        return tuple(field for field in ordered if field in fields and cls.concerns(kind, field))


def fields_in(purpose: type[Purpose], value: Any, *others: Any) -> tuple[str, ...]:
    """The names of the fields that one of these objects may have, in a fixed order. Use inside `by_class`."""
    names = frozenset(name for each in (value, *others) for name in _own_fields(each))
    kind: Any = type(value)
    return purpose.select(kind, names)


def _own_fields(value: Any) -> Iterable[str]:
    if hasattr(value, "__dict__"):
        return list(vars(value))
    return [slot for base in type(value).__mro__ for slot in getattr(base, "__slots__", ())]


def is_record(value: object) -> bool:
    """Whether a value that is no container is an object made of fields, and not code or a library's."""
    if isinstance(value, type | enum.Enum | int | float | str):
        return False
    package = type(value).__module__.partition(".")[0]
    if package in sys.stdlib_module_names and not dataclasses.is_dataclass(value):
        return False
    return type(value).__new__ is object.__new__


def inlined(function: F) -> F:
    """Mark a function as compiled in place, where more is known of its arguments."""
    function.is_inlined = True  # type: ignore[attr-defined]
    return function


def cold(function: F) -> F:
    """Mark a function as rarely run, so that compiled code keeps it out of its callers' way."""
    function.is_cold = True  # type: ignore[attr-defined]
    return function


def apart(function: F) -> F:
    """Mark a function that is never to be inlined, so that its callers stay small enough to be."""
    function.is_apart = True  # type: ignore[attr-defined]
    return function


def unchecked(function: F) -> F:
    """Mark a function of ours in which no number can overflow, and every index is from 0 and in range."""
    function.is_unchecked = True  # type: ignore[attr-defined]
    return function


def by_class(value: Any, function: Callable[[Any], T]) -> T:
    """`function(value)`, compiled apart for each class that the value can be of."""
    return function(value)


def known(function: Callable[..., T], *arguments: Any) -> T:
    """`function(*arguments)`, worked out while compiling."""
    return function(*arguments)


def with_field(value: Any, field: str, function: Callable[[Any], T]) -> T:
    """`function(value.field)`, compiled apart for each type that subclasses give the field."""
    return function(getattr(value, field, None))


def change_field(value: Any, field: str, function: Callable[[Any], Any]) -> None:
    """As `with_field`, and the result is put in the field."""
    setattr(value, field, function(getattr(value, field, None)))


def field_like(value: Any, field: str, default: Any) -> Any:
    """`value.field`. Compiled code stops unless it is of the type of `default`."""
    return getattr(value, field)


def identity(value: object) -> int:
    """A number that no other list or object has, until the turn ends."""
    return id(value)


def handle(value: Any) -> Any:
    """Something of one type for all lists and objects, from which `behind` gives them back in this turn."""
    return value


def behind(held: Any, like: T) -> T:
    """What a handle stands for, which must be of the type of `like`."""
    found: T = held
    return found


def as_called(receiver: T) -> T:
    """An inlined method's `self`, with the type that its caller knew it by."""
    return receiver


def same_class(one: object, other: object) -> bool:
    return type(one) is type(other)


def paired(exact: T, other: Any) -> T:
    """`other`, which is of the same class as the value that `by_class` gave."""
    found: T = other
    return found


def shallow(value: T) -> T:
    """A new object with the same values in its fields."""
    return copy.copy(value)


def empty_like(items: list[T], room: int) -> list[T]:
    """A new list for such items. Compiled code gives it room for so many, so that it need not grow."""
    return []


def spelt_out(options: T) -> T:
    """Options that are all about to be read. A lazy `Sequence` may yield them quicker than it finds each."""
    if isinstance(options, (list, tuple, range)) or not isinstance(options, Sequence):
        return options
    return cast(T, list(itertools.islice(options, len(options))))


def emptied(container: Any) -> Any:
    """A new list, dict or set of the same type."""
    empty = copy.copy(container)
    empty.clear()
    return empty


def over_tuples(function: Callable[..., Any], *tuples: Any) -> Any:
    """`map` over tuples of one length, whose items may differ in type. The result is of the first's class."""
    return tuple.__new__(type(tuples[0]), map(function, *tuples))


def in_any_order(members: Iterable[T]) -> Iterable[T]:
    """A set's members, for a purpose to which their order makes no difference."""
    return members
