"""`dict`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, ClassVar, Generic, TypeVar

from feltwork.native.library.hashing import Table
from feltwork.native.library.primitives import check_writable, inlined, same, view

TRUSTED = True
K = TypeVar("K")
V = TypeVar("V")


class Dict(Table[K], Generic[K, V]):
    stands_for: ClassVar[type] = dict
    entries: list[V]

    def __init__(self, items: Any = None, /, **named: Any) -> None:
        super().__init__()
        self.entries = []
        if items is not None:
            self.update(items)
        self.update(named.items())

    def __getitem__(self, key: object) -> V:
        entry = self._find(key)
        if entry < 0:
            raise KeyError
        return self.entries[entry]

    def __setitem__(self, key: K, value: V) -> None:
        check_writable(self.entries)
        entry = self._find(key)
        if entry < 0:
            self._add(key)
            self.entries.append(value)
        else:
            self.entries[entry] = value

    def __delitem__(self, key: object) -> None:
        self.pop(key)

    def __iter__(self) -> Iterator[K]:
        yield from self.unordered()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, dict) or len(self) != len(other):
            return False
        return all(key in other and same(other[key], value) for key, value in self.items())

    @inlined
    def __or__(self, other: Any) -> Any:
        merged = self.copy()
        merged.update(other)
        return merged

    def __ior__(self, other: Any) -> Dict[K, V]:
        self.update(other)
        return self

    def get(self, key: object, default: Any = None) -> Any:
        entry = self._find(key)
        return default if entry < 0 else self.entries[entry]

    def setdefault(self, key: K, default: V) -> V:
        if key not in self:
            self[key] = default
        return self[key]

    def pop(self, key: object, *default: Any) -> Any:
        entry = self._find(key)
        if entry >= 0:
            self._discard(entry)
            return self.entries[entry]
        if len(default):
            return default[0]
        raise KeyError

    def update(self, items: Any) -> None:
        if isinstance(items, dict):
            for key, value in items.items():
                self[key] = value
        else:
            for key, value in items:
                self[key] = value

    def popitem(self) -> tuple[K, V]:
        if not self.size:
            raise KeyError
        check_writable(self.members)
        while not self.present[len(self.members) - 1]:
            self._forget_last()
        entry = len(self.members) - 1
        self._discard(entry)
        return self.members[entry], self.entries[entry]

    @inlined
    def copy(self) -> Any:
        return Dict(self)

    def clear(self) -> None:
        super().clear()
        self.entries.clear()

    @view
    def keys(self) -> Iterator[K]:
        yield from self.unordered()

    @view
    def values(self) -> Iterator[V]:
        for entry in self._entries():
            yield self.entries[entry]

    @view
    def items(self) -> Iterator[tuple[K, V]]:
        for entry in self._entries():
            yield self.members[entry], self.entries[entry]

    def _move(self, entry: int, to: int) -> None:
        super()._move(entry, to)
        self.entries[to] = self.entries[entry]

    def _drop_last(self) -> None:
        super()._drop_last()
        self.entries.pop()


@inlined
def from_keys(keys: Any, value: Any = None) -> Any:
    return {key: value for key in keys}  # noqa: C420
