"""A Go board for stones of one colour each. It keeps its chains up, so that no move needs a search."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import ClassVar

from feltwork import Node, Shape
from feltwork.games.go.stones import EMPTY, Stones

_COUNT_BITS = 20
_COUNT = (1 << _COUNT_BITS) - 1


def _weight(number: int) -> int:
    return number << _COUNT_BITS | 1


class ChainedStones(Stones):
    """Each chain is a ring of stones with one as its head, where its figures are kept."""

    caches: ClassVar[tuple[str, ...]] = ("_key", "_heads", "_nexts", "_sizes", "_tallies")
    _heads: list[int]
    _nexts: list[int]
    _sizes: list[int]
    _tallies: list[int]
    """The sum of the `_weight` of a chain's liberties, each counted once for every stone that it touches."""
    _most_links: int = 0

    def __init__(self, shape: Shape, colours: Sequence[str]) -> None:
        super().__init__(shape, colours)
        self._most_links = max(map(len, shape.links))
        self._heads, self._nexts, self._sizes, self._tallies = ([0] * len(shape.points) for _ in range(4))

    def __setitem__(self, point: Node, value: int) -> None:
        former = self.cells[point.number]
        if former != EMPTY:
            # The chain may fall apart, so the rest of it is laid anew.
            lifted: list[Node] = []
            self._lift(point.number, lifted)
            for other in lifted:
                if other.number != point.number:
                    self._put(other.number, former)
        if value != EMPTY:
            self._put(point.number, value)

    def _salt(self, number: int, stone: int) -> int:
        return self._salts[stone.bit_length() - 1][number] if stone else 0

    def _put(self, number: int, stone: int) -> None:
        cells, heads, tallies, around = self.cells, self._heads, self._tallies, self.shape.links[number]
        self._key ^= self._salt(number, stone)
        tally = 0
        for other in around:
            # No processor can foresee which neighbours are empty, so multiplying beats asking.
            is_empty = cells[other] == EMPTY
            tally += _weight(other) * is_empty
            tallies[heads[other]] -= _weight(number) * (not is_empty)
        cells[number], tallies[number], self._used[number] = stone, tally, True
        heads[number], self._nexts[number], self._sizes[number] = number, number, 1
        for other in around:
            if cells[other] == stone and heads[other] != heads[number]:
                self._join(heads[other], heads[number])

    def _join(self, head: int, other: int) -> None:
        sizes, nexts = self._sizes, self._nexts
        if sizes[head] < sizes[other]:
            head, other = other, head
        for number in self._ring(other):
            self._heads[number] = head
        nexts[head], nexts[other] = nexts[other], nexts[head]
        sizes[head] += sizes[other]
        self._tallies[head] += self._tallies[other]

    def _ring(self, start: int) -> Iterator[int]:
        """The numbers of the points in a stone's chain."""
        number = start
        while True:
            yield number
            number = self._nexts[number]
            if number == start:
                break

    def _lift(self, start: int, lifted: list[Node]) -> None:
        """Take a chain off, and add its points to a list."""
        cells, heads, tallies = self.cells, self._heads, self._tallies
        for number in self._ring(start):
            self._key ^= self._salt(number, cells[number])
            cells[number] = EMPTY
            lifted.append(self.points[number])
            for other in self.shape.links[number]:
                tallies[heads[other]] += _weight(number) * (cells[other] != EMPTY)

    def play(self, point: Node, stone: int) -> list[Node]:
        self._put(point.number, stone)
        cells, around = self.cells, self.shape.links[point.number]
        for other in around:
            if (self._tallies[self._heads[other]] == 0) & (cells[other] != EMPTY) & (cells[other] != stone):
                return self.smother([self.points[each] for each in around if cells[each] != stone])
        return []

    def count(self, stone: int) -> int:
        return self.cells.count(stone) if stone.bit_count() == 1 else super().count(stone)

    def smother(self, points: Sequence[Node]) -> list[Node]:
        doomed = [point for point in points if self[point] and not self._tallies[self._heads[point.number]]]
        lifted: list[Node] = []
        for point in doomed:
            if self[point] != EMPTY:
                self._lift(point.number, lifted)
        return lifted

    def _chain_size(self, stone_at: int) -> int:
        return self._sizes[self._heads[stone_at]]

    def _only_liberty(self, stone_at: int) -> int:
        """The number of the last liberty of a stone's chain, or -1 if it has more."""
        tally = self._tallies[self._heads[stone_at]]
        count = tally & _COUNT
        if not 0 < count <= self._most_links:
            return -1
        mean = (tally >> _COUNT_BITS) // count
        return mean if self.cells[mean] == EMPTY and self._ends_at(stone_at, mean) else -1

    def _ends_at(self, stone_at: int, liberty: int) -> bool:
        """Whether the chain of the stone at one point has no liberty but the other."""
        head = self._heads[stone_at]
        tally = self._tallies[head]
        # Liberties that only average out to this point pass the first test, but not the second.
        return tally == (tally & _COUNT) * _weight(liberty) and tally & _COUNT == sum(
            (self.cells[other] != EMPTY) & (self._heads[other] == head) for other in self.shape.links[liberty]
        )

    def _is_first_touch(self, stone_at: int, number: int) -> bool:
        """Whether no earlier neighbour of a point is in the same chain as this one."""
        for other in self.shape.links[number]:
            if self.cells[other] != EMPTY and self._heads[other] == self._heads[stone_at]:
                return other == stone_at
        return False

    def would_capture(self, point: Node, stone: int) -> bool:
        return any(
            self.cells[other] not in (EMPTY, stone) and self._ends_at(other, point.number)
            for other in self.shape.links[point.number]
        )

    def is_suicide(self, point: Node, stone: int) -> bool:
        for other in self.shape.links[point.number]:
            cell = self.cells[other]
            if cell == EMPTY or (cell == stone) != self._ends_at(other, point.number):
                return False
        return True

    def size_after(self, point: Node, stone: int) -> int:
        return 1 + sum(
            self._sizes[self._heads[other]]
            for other in self.shape.links[point.number]
            if self.cells[other] == stone and self._is_first_touch(other, point.number)
        )

    def _key_after(self, point: Node, stone: int) -> int:
        dies = self.is_suicide(point, stone)
        key = self._key if dies else self._key ^ self._salt(point.number, stone)
        for other in self.shape.links[point.number]:
            cell = self.cells[other]
            if (
                cell != EMPTY
                and self._ends_at(other, point.number)
                and (cell == stone) == dies
                and self._is_first_touch(other, point.number)
            ):
                for number in self._ring(other):
                    key ^= self._salt(number, cell)
        return key
