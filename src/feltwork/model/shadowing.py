"""Letting an author's field take a name that the model uses, such as `copy`, `tree` or `holder`."""

from __future__ import annotations

import dis
import inspect
from collections.abc import Iterable, Iterator
from itertools import pairwise
from types import FunctionType
from typing import Any, NoReturn


class _Unset:
    """Hides what a class would inherit under a name, so that only an instance's own value is found."""

    def __init__(self, field: str) -> None:
        self.field = field

    def __get__(self, instance: object, cls: type) -> NoReturn:
        raise AttributeError(f"{cls.__name__!r} object has no attribute {self.field!r}")


class YieldingProperty(property):
    """A property that gives way, on one entity, to a value that is assigned to it."""

    def __set_name__(self, cls: type, name: str) -> None:
        self._name = name

    def __init__(self, getter: Any) -> None:
        super().__init__(getter, self.__set__)

    def __get__(self, instance: Any, cls: type | None = None, /) -> Any:
        if instance is not None and self._name in vars(instance):
            return vars(instance)[self._name]
        return super().__get__(instance, cls)

    def __set__(self, instance: Any, value: Any, /) -> None:
        vars(instance)[self._name] = value


def hide(cls: type, field: str) -> None:
    """Make a field that has no default in `cls` start unset, whatever its bases have by that name."""
    if field not in vars(cls):
        setattr(cls, field, _Unset(field))


def make_way(cls: type, declared: Iterable[str]) -> None:
    """Hide the inherited methods and properties whose names `cls` declares, or assigns to, as fields."""
    for field in declared:
        if isinstance(inspect.getattr_static(cls, field, None), FunctionType | property):
            hide(cls, field)
    ours = {
        name
        for base in cls.__mro__[1:]
        if base.__module__.startswith("feltwork.model.")
        for name, member in vars(base).items()
        if isinstance(member, FunctionType | YieldingProperty) and getattr(cls, name, None) is member
    }
    for method in list(vars(cls).values()):
        if isinstance(method, FunctionType) and not ours.isdisjoint(method.__code__.co_names):
            for field in ours.intersection(assigned_to_self(method)):
                hide(cls, field)


def assigned_to_self(method: FunctionType) -> Iterator[str]:
    steps = (step for step in dis.get_instructions(method) if step.opname != "EXTENDED_ARG")
    for before, step in pairwise(steps):
        if step.opname == "STORE_ATTR" and "LOAD_" in before.opname and "ATTR" not in before.opname:
            # From Python 3.13, one instruction may load two variables.
            loaded = before.argval[-1] if isinstance(before.argval, tuple) else before.argval
            if (loaded,) == method.__code__.co_varnames[:1]:
                yield step.argval
