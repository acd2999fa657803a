"""What Python generates for dataclasses and enums."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")


def is_generated(method: object) -> bool:
    """Whether `dataclass` wrote this method, so that it has no source."""
    return getattr(getattr(method, "__code__", None), "co_filename", "") == "<string>"


def hashed_fields(cls: Any) -> tuple[str, ...] | None:
    """Fields that equal instances are sure to agree on. None if instances have no hash."""
    if cls.__hash__ is None:
        return None
    if not is_generated(cls.__eq__) or not is_generated(cls.__hash__):
        return ()
    return tuple(field.name for field in dataclasses.fields(cls) if field.compare and field.hash is not False)


def by_class(value: Any, function: Callable[[Any], T]) -> T:
    """`function(value)`, compiled apart for each class that the value can be of."""
    return function(value)


def compare_fields(symbol: str, one: Any, other: Any) -> bool:
    """A primitive. Each use is in a function of its own, so that records may contain their own kind."""
    raise NotImplementedError


def _equal(one: Any, other: Any) -> bool:
    return compare_fields("==", one, other)


def _less(one: Any, other: Any) -> bool:
    return compare_fields("<", one, other)


def _at_most(one: Any, other: Any) -> bool:
    return compare_fields("<=", one, other)


def _greater(one: Any, other: Any) -> bool:
    return compare_fields(">", one, other)


def _at_least(one: Any, other: Any) -> bool:
    return compare_fields(">=", one, other)


COMPARISONS = {"==": _equal, "<": _less, "<=": _at_most, ">": _greater, ">=": _at_least}


def member_with_name(named: Any, name: str) -> Any:
    for known, member in named:
        if known == name:
            return member
    raise KeyError


def member_with_value(members: Any, value: Any) -> Any:
    for member in members:
        if member.value == value or member == value:
            return member
    raise ValueError
