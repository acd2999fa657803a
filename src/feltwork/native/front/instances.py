"""`isinstance`."""

from __future__ import annotations

import enum
import typing
from typing import Any, NamedTuple

from feltwork.native.front import builtin_members, convert, mixtures
from feltwork.native.front.builder import Builder
from feltwork.native.front.constants import python_value
from feltwork.native.front.statics import Generator, Known, Slice, Static
from feltwork.native.generics import descend
from feltwork.native.hints import is_named_tuple
from feltwork.native.ir import FALSE, TRUE, Constant, Value
from feltwork.native.problems import Unsupported
from feltwork.native.types import (
    FLOAT,
    INT,
    NEVER,
    NONE,
    STR,
    List,
    Mixed,
    Object,
    Optional,
    Tuple,
    Type,
    mixture,
)


class Outcome(NamedTuple):
    """Whether the test holds, and the value's type in each case, where that is narrower."""

    holds: Value
    if_so: Type | None = None
    if_not: Type | None = None


def test(builder: Builder, value: Value, classes: Value) -> Outcome:
    try:
        wanted = python_value(classes)
    except LookupError:
        raise Unsupported("isinstance() needs its classes written out") from None
    try:
        return _test(builder, value, wanted)
    except TypeError:
        raise Unsupported(
            f"isinstance() cannot test for {wanted} in compiled code", "name plain classes"
        ) from None


def _test(builder: Builder, value: Value, wanted: Any) -> Outcome:
    type_ = value.type
    if isinstance(type_, Optional):
        return _of_optional(builder, value, type_.inner, wanted)
    if isinstance(type_, Mixed):
        return _of_mixed(builder, value, type_, wanted)
    if isinstance(type_, Object):
        return _of_object(builder, value, type_, wanted)
    if isinstance(value, Static):
        return Outcome(TRUE if _of_static(builder, value, wanted) else FALSE)
    holds = issubclass(builtin_members.python_class(type_), wanted)
    if builder.frame.is_authors and not isinstance(value, Constant):
        for cls in (bool, int, *_each_class(wanted)):
            if may_have_been(type_, cls) and issubclass(cls, wanted) != holds:
                raise Unsupported(
                    f"compiled code cannot tell whether this {type_} began as {cls.__name__}",
                    "keep each variable, field and list to one type",
                )
    return Outcome(TRUE if holds else FALSE)


def may_have_been(type_: Type, cls: type) -> bool:
    """Whether a value of this class may be held as the type, having met such values in one variable."""
    if type_ in (INT, FLOAT):
        return issubclass(cls, int)
    if type_ is STR:
        return issubclass(cls, str) and issubclass(cls, enum.Enum)
    is_plain_tuple = (isinstance(type_, Tuple) and not type_.cls) or (
        isinstance(type_, List) and type_.frozen
    )
    return is_plain_tuple and is_named_tuple(cls)


def _each_class(wanted: Any) -> list[type]:
    if isinstance(wanted, type):
        return [wanted]
    parts = wanted if isinstance(wanted, tuple) else typing.get_args(wanted)
    return [cls for part in parts for cls in _each_class(part)]


def _of_static(builder: Builder, value: Static, wanted: Any) -> bool:
    if isinstance(value, Known):
        return isinstance(value.value, wanted)
    if isinstance(value, Slice):
        return issubclass(slice, wanted)
    if builder.frame.is_authors and not isinstance(value, Generator):
        raise TypeError
    return issubclass(builtin_members.python_class(value.type), wanted)


def _of_optional(builder: Builder, value: Value, inner: Type, wanted: Any) -> Outcome:
    if_present = Outcome(FALSE)

    def test_present() -> Value:
        nonlocal if_present
        if_present = _test(builder, convert.assume(builder, value, inner), wanted)
        return if_present.holds

    none_passes = isinstance(None, wanted)
    holds = builder.choose(
        convert.is_none(builder, value), lambda: TRUE if none_passes else FALSE, test_present
    )
    if none_passes:
        return Outcome(holds, None, inner)
    return Outcome(holds, if_present.if_so or inner, NONE if if_present.holds is TRUE else None)


def _of_mixed(builder: Builder, value: Value, type_: Mixed, wanted: Any) -> Outcome:
    outcomes: dict[Type, Outcome] = {}

    def test_kind(one: Value) -> Value:
        outcomes[one.type] = _test(builder, one, wanted)
        return outcomes[one.type].holds

    holds = mixtures.split(builder, [value], test_kind)
    tested = [(kind, outcomes[kind]) for kind in type_.kinds if kind in outcomes]
    if_so = mixture([outcome.if_so or kind for kind, outcome in tested if outcome.holds is not FALSE])
    if_not = mixture([kind for kind, outcome in tested if outcome.holds is not TRUE])
    return Outcome(holds, *(None if each is NEVER else each for each in (if_so, if_not)))


def _of_object(builder: Builder, value: Value, type_: Object, wanted: Any) -> Outcome:
    passing = [
        cls
        for cls in convert.classes_of(builder, value)
        if issubclass(cls, wanted) or issubclass(getattr(cls, "stands_for", cls), wanted)
    ]
    shared = (
        base
        for base in (passing[0].__mro__ if passing else ())
        if all(base in cls.__mro__ for cls in passing) and issubclass(base, type_.cls)
    )
    return Outcome(convert.has_class(builder, value, passing), descend(type_, next(shared, type_.cls)))
