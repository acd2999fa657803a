"""Hashes, and the ordered hash table behind dicts and sets.

This module also runs on the interpreter, to build the tables of dicts and sets that are frozen.
"""

from __future__ import annotations

import enum
import zlib
from collections.abc import Iterator
from typing import Any, Generic, TypeVar

from feltwork.native.library.primitives import check_writable, same, stop, wrapping_multiply
from feltwork.native.library.records import by_class, hashed_fields
from feltwork.native.problems import Limit

TRUSTED = True
K = TypeVar("K")

_SPREAD = -0x61C8864680B583EB
_EMPTY = -1
_SCANNED = 8
_GROWN, _SPARE = 32, 256
"""A table of so many keys gets so many more buckets, since each clash costs the processor a wrong guess."""
"""Up to this many entries, looking at each is quicker than hashing, and there is no index."""


def text_hash(text: str) -> int:
    """Tabulated: compiled code finds the answer stored with the string."""
    return zlib.crc32(text.encode(errors="surrogatepass"))


def member_hash(member: enum.Enum) -> int:
    """Tabulated. A member that is also an int or a string is equal to that, so it hashes as that."""
    if isinstance(member, int):
        return int(member)
    return text_hash(member.value if isinstance(member, str) else member.name)


def hash_of(key: Any) -> int:
    """Equal keys hash alike. Objects move, so all hash alike: a dict of objects is searched one by one."""
    if key is None:
        return 0
    if isinstance(key, enum.Enum):
        return member_hash(key)
    if isinstance(key, int):
        return int(key)
    if isinstance(key, float):
        return int(key) if -9e18 < key < 9e18 else 0
    if isinstance(key, str):
        return text_hash(key)
    if isinstance(key, list | dict | set):
        raise TypeError
    if isinstance(key, range | frozenset):
        return len(key)
    if not isinstance(key, tuple):
        return by_class(key, lambda exact: _hash_of_object(exact, type(exact)))
    total = 0
    for part in key:
        total = wrapping_multiply(total, _SPREAD) ^ hash_of(part)
    return total


def _hash_of_object(key: Any, cls: type) -> int:
    names = hashed_fields(cls)
    if names is None:
        raise TypeError
    total = 0
    for name in names:
        total = wrapping_multiply(total, _SPREAD) ^ hash_of(getattr(key, name))
    return total


class Table(Generic[K]):
    """Keys in the order of their arrival. A removed key leaves a gap until the index is next rebuilt."""

    members: list[K]
    present: list[bool]
    buckets: list[int]
    """Open addressing: the index of an entry, or `_EMPTY`."""
    size: int = 0
    changes: int = 0

    def __init__(self) -> None:
        self.members, self.present, self.buckets = [], [], []

    def __len__(self) -> int:
        return self.size

    def __contains__(self, key: object) -> bool:
        return self._find(key) >= 0

    def _first_bucket(self, key: object) -> int:
        return wrapping_multiply(hash_of(key), _SPREAD) >> 32 & len(self.buckets) - 1

    def _find(self, key: object) -> int:
        """The index of a key's entry, or -1."""
        if not self.buckets:
            hash_of(key)
            for entry in range(len(self.members)):
                if self.present[entry] and same(self.members[entry], key):
                    return entry
            return -1
        bucket = self._first_bucket(key)
        while (entry := self.buckets[bucket]) != _EMPTY:
            if self.present[entry] and same(self.members[entry], key):
                return entry
            bucket = bucket + 1 & len(self.buckets) - 1
        return -1

    def _add(self, key: K) -> None:
        """Add a key that is not there."""
        check_writable(self.members)
        if len(self.members) >= max(_SCANNED, len(self.buckets) >> 1):
            self._rebuild()
        self.members.append(key)
        self.present.append(True)
        self.size += 1
        self.changes += 1
        if self.buckets:
            self._link(len(self.members) - 1)

    def _link(self, entry: int) -> None:
        bucket = self._first_bucket(self.members[entry])
        while self.buckets[bucket] != _EMPTY:
            bucket = bucket + 1 & len(self.buckets) - 1
        self.buckets[bucket] = entry

    def _discard(self, entry: int) -> None:
        check_writable(self.members)
        self.present[entry] = False
        self.size -= 1
        self.changes += 1

    def _forget_last(self) -> None:
        """Drop the last entry, which is a gap. It was linked last, so no other key lies beyond its bucket."""
        entry = len(self.members) - 1
        if self.buckets:
            bucket = self._first_bucket(self.members[entry])
            while self.buckets[bucket] != entry:
                bucket = bucket + 1 & len(self.buckets) - 1
            self.buckets[bucket] = _EMPTY
        self._drop_last()

    def _rebuild(self) -> None:
        """Close the gaps and index afresh, in the same lists, which may lie in a driver's own memory."""
        if self.size < len(self.members):
            kept = 0
            for entry in range(len(self.members)):
                if self.present[entry]:
                    self._move(entry, kept)
                    kept += 1
            while len(self.members) > kept:
                self._drop_last()
        self.buckets.clear()
        self.buckets.append(_EMPTY)
        while len(self.buckets) < 3 * self.size + (_SPARE if self.size >= _GROWN else 2 * _SCANNED):
            self.buckets.extend(self.buckets)
        for entry in range(self.size):
            self._link(entry)

    def _move(self, entry: int, to: int) -> None:
        self.members[to], self.present[to] = self.members[entry], True

    def _drop_last(self) -> None:
        self.members.pop()
        self.present.pop()

    def clear(self) -> None:
        self.members.clear()
        self.present.clear()
        self.buckets.clear()
        self.size = 0
        self.changes += 1

    def _entries(self) -> Iterator[int]:
        size, changes = self.size, self.changes
        for entry in range(len(self.members)):
            if self.present[entry]:
                yield entry
                if self.size != size:
                    raise RuntimeError
                if self.changes != changes:
                    stop(Limit.UNSURE)

    def unordered(self) -> Iterator[K]:
        for entry in self._entries():
            yield self.members[entry]
