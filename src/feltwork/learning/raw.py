"""Writing observations straight into the caller's memory. It runs only as compiled code."""

from __future__ import annotations

from typing import Any

from feltwork.learning.encoding import UNFORESEEN, Slots
from feltwork.learning.reading import Reader
from feltwork.model.bits import wrapping_multiply
from feltwork.model.keys import text_key
from feltwork.native.library.primitives import add_single

TRUSTED = True
SINGLE = 4
"""The bytes of a 32-bit float."""

_SPREAD = -0x61C8864680B583EB
_SPARSENESS = 4
"""With so many buckets to an entry, a search seldom goes past the first, and so its branch is predicted."""


class RawEncoder(Reader):
    """Finding a node's child is most of the work, so all of them are in one table, with open addressing."""

    address: int = 0
    buckets: list[tuple[int, int, int]]
    """A node, a key and the child. An empty one's child is `UNFORESEEN`."""
    mask: int
    others: list[int]
    columns: list[tuple[int, int]]
    """For each node, its first slot and how many it has."""
    looks: list[dict[int, int]]
    size: int

    def __init__(self, slots: Slots) -> None:
        self.others, self.looks = slots.others, slots.looks
        self.size, self.homes = slots.size, slots.homes
        self.columns = list(zip(slots.starts, slots.widths, strict=True))
        self.mask = (1 << (_SPARSENESS * len(slots.children)).bit_length()) - 1
        self.buckets = [(-1, 0, UNFORESEEN)] * (self.mask + 1)
        for node, children in enumerate(slots.children):
            for key, child in children.items():
                self.buckets[self._bucket(node, key)] = node, key, child

    def _bucket(self, node: int, key: int) -> int:
        bucket = wrapping_multiply(key ^ node << 12, _SPREAD) >> 36 & self.mask
        while True:
            parent, held, child = self.buckets[bucket]
            if (parent == node and held == key) or child == UNFORESEEN:
                return bucket
            bucket = bucket + 1 & self.mask

    def field(self, node: int, name: str) -> int:
        return self.buckets[self._bucket(node, text_key(name))][2]

    def kind(self, node: int, key: int, value: Any) -> int:
        return self.buckets[self._bucket(node, key)][2] or self.others[node]

    def add(self, node: int, lane: int, amount: float) -> None:
        start, width = self.columns[node]
        if max(lane, 0) < width:
            add_single(self.address + SINGLE * (start + max(lane, 0)), amount)
        elif amount:
            add_single(self.address + SINGLE * (self.size - 1), 1.0)

    def look(self, board: Any, cell: int, node: int) -> int:
        """A number that was never met raises, which hands the game to the interpreter."""
        return self.looks[node][cell]
