"""Unions of classes that share no base, such as `Bid | Fold`. Each is a stand-in for the missing base."""

from __future__ import annotations

import functools


class Union(type):
    alternatives: frozenset[type]

    def __subclasscheck__(cls, other: type) -> bool:
        return all(issubclass(each, tuple(cls.alternatives)) for each in _alternatives(other))


def _alternatives(cls: type) -> frozenset[type]:
    return cls.alternatives if isinstance(cls, Union) else frozenset([cls])


def union(one: type, other: type) -> type:
    return _union(_alternatives(one) | _alternatives(other))


@functools.lru_cache(maxsize=1024)
def _union(classes: frozenset[type]) -> type:
    return Union(" | ".join(sorted(cls.__name__ for cls in classes)), (), {"alternatives": classes})


def descends(cls: type, base: type) -> bool:
    """`issubclass`, but by inheritance alone, whatever has been registered with an abstract base."""
    return issubclass(cls, base) if isinstance(base, Union) else base in cls.__mro__
