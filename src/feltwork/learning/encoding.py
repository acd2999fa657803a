"""Observations as arrays: where each feature goes, and the reader that puts it there."""

from __future__ import annotations

from array import array
from collections import deque
from dataclasses import dataclass
from typing import Any

from feltwork.learning.reading import Reader
from feltwork.model.keys import text_key

UNFORESEEN = 0
"""The node of whatever has no other. Its features are only counted, in the last slot."""


@dataclass(frozen=True)
class Slots:
    """The lists have an entry for each node."""

    children: list[dict[int, int]]
    others: list[int]
    """The child that stands for a value which has none of its own."""
    starts: list[int]
    widths: list[int]
    looks: list[dict[int, int]]
    """For a board, the key of how each number that was met on it is shown."""
    size: int
    homes: list[int]


class InterpretedReader(Reader):
    """What only the interpreter can do: build text, and read a library's containers."""

    def __init__(self) -> None:
        self.shown: dict[tuple[int, int], int] = {}

    def read(self, seat: int, asked: int, prompt: int) -> None:
        self.shown.clear()
        super().read(seat, asked, prompt)

    def look(self, board: Any, cell: int, node: int) -> int:
        if (node, cell) not in self.shown:
            self.shown[node, cell] = self.key_of(board.look(cell))
        return self.shown[node, cell]

    def other(self, value: Any, node: int, lane: int, depth: int) -> None:
        if isinstance(value, deque | bytes | bytearray):
            self.meet(list(value), node, lane, depth)
        elif hasattr(value, "tolist"):
            self.meet(value.tolist(), node, lane, depth + 1)


class ArrayEncoder(InterpretedReader):
    """Fills one array. `raw.py` does the same in compiled code."""

    def __init__(self, slots: Slots) -> None:
        super().__init__()
        self.slots, self.homes = slots, slots.homes
        self.values = array("f", bytes(4 * slots.size))

    def field(self, node: int, name: str) -> int:
        return self.slots.children[node].get(text_key(name), UNFORESEEN)

    def kind(self, node: int, key: int, value: Any) -> int:
        return self.slots.children[node].get(key, self.slots.others[node])

    def add(self, node: int, lane: int, amount: float) -> None:
        if amount:
            if max(lane, 0) < self.slots.widths[node]:
                self.values[self.slots.starts[node] + max(lane, 0)] += amount
            else:
                self.values[-1] += 1
