"""What annotations say of the live containers that they reach. Another field may hold one of those too."""

from __future__ import annotations

import contextlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from feltwork.native.generics import descend, parameters
from feltwork.native.hints import CONTAINERS
from feltwork.native.objects import attributes
from feltwork.native.problems import Unsupported
from feltwork.native.types import List, Object, Tuple, Type, present

Annotated = Callable[[Object, str], Type | None]
"""Gives the declared type of a field, in an instance of exactly this type."""


def declared_types(instances: Iterable[object], annotated: Annotated) -> dict[int, list[Type]]:
    """By the id of each container. An instance of a generic class gets its arguments from its holder."""
    found: dict[int, list[Type]] = defaultdict(list)
    plain = [each for each in instances if not parameters(type(each))]
    waiting = [pair for each in plain for pair in _fields(each, Object(type(each)), annotated)]
    while waiting:
        value, type_ = waiting.pop()
        type_ = present(type_)
        if isinstance(type_, List | Object | Tuple) and type_ not in found[id(value)]:
            found[id(value)].append(type_)
            waiting += _parts(value, type_, annotated)
    return found


def _parts(value: Any, type_: Type, annotated: Annotated) -> Iterable[tuple[Any, Type]]:
    match type_:
        case List(item) if isinstance(value, list | tuple):
            return [(each, item) for each in value]
        case Tuple(items) if isinstance(value, tuple):
            return zip(value, items, strict=False)
        case Object(_, (_, entry)) if isinstance(value, dict):
            return [(each, entry) for each in value.values()]
        case Object(cls, arguments) if arguments and isinstance(value, cls) and type(value) not in CONTAINERS:
            return _fields(value, descend(type_, type(value)), annotated)
    return ()


def _fields(instance: object, type_: Object, annotated: Annotated) -> Iterator[tuple[Any, Type]]:
    for name, value in attributes(instance).items():
        # Code may never touch a field whose annotation does not compile.
        with contextlib.suppress(Unsupported):
            if not isinstance(value, int | float | str | None) and (declared := annotated(type_, name)):
                yield value, declared
