"""Looking inside live Python objects."""

from __future__ import annotations

from collections.abc import Iterator
from types import CodeType
from typing import Any


def attributes(value: object) -> dict[str, Any]:
    """An object's own fields, whether it keeps them in a dict or in slots."""
    if hasattr(value, "__dict__"):
        return vars(value)
    slots = [slot for base in type(value).__mro__ for slot in getattr(base, "__slots__", ())]
    return {slot: getattr(value, slot) for slot in slots if hasattr(value, slot)}


def nested_code(code: CodeType) -> Iterator[CodeType]:
    """A function's code, and that of the functions and comprehensions inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested_code(constant)
