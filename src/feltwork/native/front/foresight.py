"""Guessing which classes play will construct. One that is found only while checking costs a second pass."""

from __future__ import annotations

import ast
import enum
import inspect
from collections.abc import Callable, Collection
from types import FunctionType
from typing import Any

from feltwork.native import hints, source
from feltwork.native.objects import nested_code
from feltwork.native.problems import Unsupported


def likely_constructed(
    live: Collection[type], is_authors: Callable[[str], bool], uncompiled: Collection[str]
) -> list[type]:
    """The further classes that authors' code calls by name, starting from the methods of the live ones."""
    methods = [vars(base).get(name) for cls in live for base in cls.__mro__ for name in uncompiled]
    # What those methods name is likely to be their helpers.
    skipped = {
        *uncompiled,
        *(name for each in methods if isinstance(each, FunctionType) for name in _names(each)),
    }
    found: list[type] = []
    waiting: list[object] = list(live)
    visited: set[object] = set()
    while waiting:
        each = waiting.pop()
        if isinstance(each, type) and each not in visited:
            visited.add(each)
            waiting += each.__bases__
            members = [member for name, member in vars(each).items() if name not in skipped]
            waiting += [member for member in members if isinstance(member, FunctionType)]
        elif isinstance(each, FunctionType) and each not in visited:
            visited.add(each)
            waiting.append(getattr(each, "__wrapped__", None))
            if is_authors(each.__code__.co_filename):
                callees = _callees(each, {*live, *found})
                found += [callee for callee in callees if isinstance(callee, type)]
                waiting += callees
    return found


def _callees(function: FunctionType, known: set[type]) -> list[Any]:
    """The module-level functions that it names, and the new classes that it calls."""
    values = {name: function.__globals__.get(name) for name in sorted(_names(function))}
    classes = {
        name: value
        for name, value in values.items()
        if isinstance(value, type) and value not in known and _makes_objects(value)
    }
    called = _called_names(function) if classes else ()
    return [
        *(value for value in values.values() if isinstance(value, FunctionType)),
        *(cls for name, cls in classes.items() if name in called),
    ]


def _names(function: FunctionType) -> set[str]:
    return {name for code in nested_code(function.__code__) for name in code.co_names}


def _makes_objects(cls: type) -> bool:
    return hints.is_plain_class(cls) and not issubclass(cls, enum.Enum) and not inspect.isabstract(cls)


def _called_names(function: FunctionType) -> set[str]:
    try:
        nodes = ast.walk(source.definition_of(function, verify=True))
    except Unsupported:
        return set()
    return {node.func.id for node in nodes if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)}
