"""Type arguments, as they pass up and down a class hierarchy."""

from __future__ import annotations

import functools
import re
import typing
from typing import Any, TypeVar

from feltwork.native import hints
from feltwork.native.types import UNKNOWN, Basic, Object, Type

Bindings = dict[Any, Type]
"""What each type variable stands for."""


def parameters(cls: type) -> tuple[TypeVar, ...]:
    return tuple(vars(cls).get("__parameters__", ()))


def bindings_of(type_: Object) -> Bindings:
    return dict(zip(parameters(type_.cls), type_.arguments, strict=True))


def bound_of(variable: TypeVar, otherwise: Type) -> Type:
    """The most that is known of a type variable that nothing has fixed."""
    names = hints.namespace_of(variable.__module__)
    return (variable.__bound__ and hints.resolve(variable.__bound__, names, {})) or otherwise


def _written_arguments(cls: type, base: type) -> tuple[Any, ...]:
    """The arguments with which `cls` names one of its direct bases."""
    for written in vars(cls).get("__orig_bases__", ()):
        if typing.get_origin(written) is base:
            return typing.get_args(written)
    return (Any,) * len(parameters(base))


def ascend(type_: Object, ancestor: type) -> Object:
    """The same type seen as one of its ancestors: `Hand[Trick]` as a `Zone` is `Zone[Trick]`."""
    if type_.cls is not ancestor and not parameters(ancestor):
        return Object(ancestor)
    while type_.cls is not ancestor:
        base = next(base for base in type_.cls.__bases__ if issubclass(base, ancestor))
        names, bindings = hints.namespace_of(type_.cls.__module__), bindings_of(type_)
        arguments = [
            hints.resolve(written, names, bindings) or bound_of(variable, UNKNOWN)
            for variable, written in zip(parameters(base), _written_arguments(type_.cls, base), strict=True)
        ]
        type_ = Object(base, tuple(arguments))
    return type_


def descend(type_: Object, descendant: type) -> Object:
    """The type of an instance that turns out to be of a subclass."""
    if descendant is type_.cls:
        return type_
    known: Bindings = {}
    if parameters(descendant) and issubclass(descendant, type_.cls):
        base = next(base for base in descendant.__bases__ if issubclass(base, type_.cls))
        known = dict(zip(_written_arguments(descendant, base), descend(type_, base).arguments, strict=False))
    return Object(
        descendant, tuple(known.get(each) or bound_of(each, UNKNOWN) for each in parameters(descendant))
    )


@functools.cache
def stored_parameters(cls: type) -> tuple[int, ...]:
    """The indices of the type parameters that shape an instance's fields. The others are only labels."""
    stored = set()
    written = " ".join(map(str, hints.written_on(cls).values()))
    for variable in parameters(cls):
        if variable.__bound__ is None or re.search(rf"\b{variable.__name__}\b", written):
            stored.add(variable)
    for base in cls.__bases__:
        if parameters(base):
            for index in stored_parameters(base):
                argument = _written_arguments(cls, base)[index]
                stored.update(getattr(argument, "__parameters__", (argument,)))
    return tuple(index for index, variable in enumerate(parameters(cls)) if variable in stored)


@functools.cache
def stored_as(cls: type, ancestor: type) -> tuple[TypeVar | None, ...]:
    """For each of a class's stored type parameters, the variable by which an ancestor knows it."""
    markers = tuple(Basic(variable.__name__) for variable in parameters(cls))
    known = {
        marker: variable for variable, marker in bindings_of(ascend(Object(cls, markers), ancestor)).items()
    }
    return tuple(
        known.get(marker) if place in stored_parameters(cls) else None for place, marker in enumerate(markers)
    )
