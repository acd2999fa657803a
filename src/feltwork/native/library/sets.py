"""`set` and `frozenset`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, ClassVar, Self, TypeVar

from feltwork.native.library.hashing import Table
from feltwork.native.library.primitives import refuse

TRUSTED = True
K = TypeVar("K")


def in_any_order(items: Any) -> Iterator[Any]:
    """Iterate for a purpose to which the order makes no difference, so that a set will do."""
    if isinstance(items, Table):
        yield from items.unordered()
    else:
        yield from items


class AnySet(Table[K]):
    def __init__(self, items: Any = ()) -> None:
        super().__init__()
        for item in in_any_order(items):
            self._include(item)

    def _include(self, item: K) -> None:
        if item not in self:
            self._add(item)

    def __iter__(self) -> Iterator[K]:
        refuse("a set has no fixed order to loop in", "loop over sorted(...) of it, or use a list or a dict")
        yield from ()

    def copy(self) -> Self:
        twin: Self = type(self)(self)
        return twin

    def union(self, *others: Any) -> Self:
        result = self.copy()
        for other in others:
            for item in in_any_order(other):
                result._include(item)
        return result

    def symmetric_difference(self, other: Any) -> Self:
        return self ^ Set(other)

    def intersection(self, other: Any) -> Self:
        result: Self = type(self)(item for item in in_any_order(other) if item in self)
        return result

    def difference(self, other: Any) -> Self:
        result = self.copy()
        for item in in_any_order(other):
            entry = result._find(item)
            if entry >= 0:
                result._discard(entry)
        return result

    def isdisjoint(self, other: Any) -> bool:
        return not any(item in self for item in in_any_order(other))

    def issuperset(self, other: Any) -> bool:
        return all(item in self for item in in_any_order(other))

    def issubset(self, other: Any) -> bool:
        return len(self.intersection(other)) == len(self)

    def __or__(self, other: AnySet[Any]) -> Self:
        return self.union(_a_set(other))

    def __and__(self, other: AnySet[Any]) -> Self:
        return self.intersection(_a_set(other))

    def __sub__(self, other: AnySet[Any]) -> Self:
        return self.difference(_a_set(other))

    def __xor__(self, other: AnySet[Any]) -> Self:
        return (self | other) - (self & other)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, AnySet) and len(self) == len(other) and self.issuperset(other)

    def __le__(self, other: AnySet[Any]) -> bool:
        return _a_set(other).issuperset(self)

    def __lt__(self, other: AnySet[Any]) -> bool:
        return self <= other and len(self) < len(other)


def _a_set(other: Any) -> AnySet[Any]:
    if not isinstance(other, AnySet):
        refuse("a set's operators need another set", "wrap the other side in set(...)")
    return other


class FrozenSet(AnySet[K]):
    stands_for: ClassVar[type] = frozenset


class Set(AnySet[K]):
    stands_for: ClassVar[type] = set

    def add(self, item: K) -> None:
        self._include(item)

    def discard(self, item: object) -> None:
        entry = self._find(item)
        if entry >= 0:
            self._discard(entry)

    def remove(self, item: object) -> None:
        if item not in self:
            raise KeyError
        self.discard(item)

    def update(self, other: Any) -> None:
        for item in in_any_order(other):
            self.add(item)

    def difference_update(self, other: Any) -> None:
        for item in list(in_any_order(other)):
            self.discard(item)

    def intersection_update(self, other: Any) -> None:
        self.difference_update(self.difference(other))

    def __ior__(self, other: AnySet[Any]) -> Self:
        self.update(_a_set(other))
        return self

    def __isub__(self, other: AnySet[Any]) -> Self:
        self.difference_update(_a_set(other))
        return self

    def __iand__(self, other: AnySet[Any]) -> Self:
        self.difference_update(self - other)
        return self

    def __ixor__(self, other: AnySet[Any]) -> Self:
        common = self & other
        self.update(other)
        self.difference_update(common)
        return self
