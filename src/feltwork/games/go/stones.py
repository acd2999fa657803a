"""A Go board whose stones may each have several colours. Chains are found by looking."""

from __future__ import annotations

import random
from collections.abc import Iterable, Sequence
from typing import ClassVar

from feltwork import Board, Node, Shape

EMPTY = 0
NEUTRAL = 1 << 61
"""A stone of no colour, which fills a point and belongs to no chain."""


class Stones(Board[int]):
    """A stone is a bit for each of its colours. Chains form by colour, and a stone dies with any of them."""

    caches: ClassVar[tuple[str, ...]] = ("_key",)
    last: Node | None = None
    """Where the last move put a stone."""
    _palette: tuple[str, ...]
    _salts: tuple[tuple[int, ...], ...]
    """For each colour, a random number for each point."""
    _key: int = 0
    """A number that stands for the stones. Two positions share one by a chance of one in 2**62."""
    _earlier: int = 0
    """The key before the last move."""
    _history: set[int]
    _used: list[bool]
    """For each point, whether any position in the history can have a stone there."""

    def __init__(self, shape: Shape, colours: Sequence[str]) -> None:
        super().__init__(shape, EMPTY)
        self._palette, numbers = tuple(colours), random.Random(0)
        self._used = [False] * len(shape.points)
        self._salts = tuple(tuple(numbers.getrandbits(62) for _ in shape.points) for _ in colours)

    def look(self, value: int) -> str:
        names = [name for bit, name in enumerate(self._palette) if value >> bit & 1]
        return "neutral" if value == NEUTRAL else "+".join(sorted(names))

    def __setitem__(self, point: Node, value: int) -> None:
        """Put down or take off a stone, capturing nothing."""
        self._key ^= self._salt(point.number, self.cells[point.number] ^ value)
        self.cells[point.number], self._used[point.number] = value, True

    def clear(self) -> None:
        """Take every stone off."""
        self._key = 0
        for number in range(len(self.cells)):
            self.cells[number] = EMPTY

    def count(self, stone: int) -> int:
        """How many stones have any of these colours."""
        return sum(cell & stone != 0 for cell in self.cells)

    def liberties(self, point: Node) -> list[Node]:
        """The empty points next to the stones that are like this one and joined to it."""
        return [other for other in self.border(self.chain(point)) if self[other] == EMPTY]

    def owners(self, colours: int) -> list[int]:
        """For each point, which of these colours its stone has, or else the stones round its region."""
        owners = [cell & colours for cell in self.cells]
        for region in self.regions(EMPTY):
            around = 0
            for point in region:
                for other in self.shape.links[point.number]:
                    around |= self.cells[other]
            for point in region:
                owners[point.number] = around & colours
        return owners

    # Playing

    def play(self, point: Node, stone: int) -> list[Node]:
        """Put a stone down, and take off the other chains that this leaves no liberty. Gives their points."""
        self[point] = stone
        return self.capture_around([point])

    def capture_around(self, fresh: list[Node]) -> list[Node]:
        """Take off, all at once, the chains that have no liberty and hold none of these new stones."""
        numbers = [point.number for point in fresh]
        around = [other for number in numbers for other in self.shape.links[number]]
        return self._take(self._doomed(self.cells, around, numbers))

    def smother(self, points: Sequence[Node]) -> list[Node]:
        """Take off, all at once, the chains through these points that have no liberty."""
        return self._take(self._doomed(self.cells, [point.number for point in points], []))

    def _take(self, numbers: list[int]) -> list[Node]:
        points = [self.points[number] for number in numbers]
        for point in points:
            self[point] = EMPTY
        return points

    def _doomed(self, cells: list[int], starts: Sequence[int], spared: list[int]) -> list[int]:
        doomed: set[int] = set()
        for start in starts:
            colours = cells[start] & ~NEUTRAL
            while colours:
                chain = self._without_liberty(cells, start, colours & -colours)
                if not any(number in spared for number in chain):
                    doomed.update(chain)
                colours &= colours - 1
        return sorted(doomed)

    def _without_liberty(self, cells: list[int], start: int, colour: int) -> list[int]:
        """A chain of one colour, or nothing as soon as it is seen to have a liberty."""
        chain, met = [start], {start}
        for number in chain:
            for other in self.shape.links[number]:
                if cells[other] == EMPTY:
                    return []
                if cells[other] & colour and other not in met:
                    met.add(other)
                    chain.append(other)
        return chain

    # What a stone on an empty point would do

    def would_capture(self, point: Node, stone: int) -> bool:
        cells = self.cells.copy()
        cells[point.number] = stone
        return bool(self._doomed(cells, self.shape.links[point.number], [point.number]))

    def is_suicide(self, point: Node, stone: int) -> bool:
        return point.number in self._try(self.cells.copy(), point.number, stone)

    def size_after(self, point: Node, stone: int) -> int:
        """How many like stones its chain would have."""
        joined = {
            each for other in self.neighbours(point) if self[other] == stone for each in self.chain(other)
        }
        return 1 + len(joined)

    def _key_after(self, point: Node, stone: int) -> int:
        """What `_key` would be."""
        key = self._key ^ self._salt(point.number, stone)
        for number in self._try(self.cells.copy(), point.number, stone):
            key ^= self._salt(number, stone if number == point.number else self.cells[number])
        return key

    def could_follow(self, first: Node, second: Node, stone: int) -> bool:
        """Whether, after a stone on one point, the other would be empty, and a stone there no suicide."""
        cells, around = self.cells, self.shape.links[second.number]
        if cells[second.number] == EMPTY and any(not cells[at] and at != first.number for at in around):
            return True
        cells = cells.copy()
        self._try(cells, first.number, stone)
        return cells[second.number] == EMPTY and second.number not in self._try(cells, second.number, stone)

    def _try(self, cells: list[int], number: int, stone: int) -> list[int]:
        """Play on a copy of the cells. Gives the points of all the stones that go."""
        cells[number] = stone
        captured = self._doomed(cells, self.shape.links[number], [number])
        for other in captured:
            cells[other] = EMPTY
        lost = self._doomed(cells, [number], [])
        for other in lost:
            cells[other] = EMPTY
        return captured + lost

    # Positions that have been

    def key_of(self, points: Iterable[Node]) -> int:
        """The share of the ko rule's hash that is due to the stones on these points. Shares add up by `^`."""
        key = 0
        for point in points:
            key ^= self._salt(point.number, self[point])
        return key

    def _salt(self, number: int, stone: int) -> int:
        salt, colours = 0, stone & ~NEUTRAL
        while colours:
            salt ^= self._salts[(colours & -colours).bit_length() - 1][number]
            colours &= colours - 1
        return salt

    def start_move(self, point: Node | None) -> None:
        """Note a move, or a pass, that is about to be made."""
        self.last, self._earlier = point, self._key

    def _undoes_last_move(self, key: int) -> bool:
        return key == self._earlier

    def _remember(self, key: int) -> None:
        self._history.add(key)

    def _has_been(self, key: int) -> bool:
        return key in self._history

    def _was_used(self, point: Node) -> bool:
        """If not, a stone that stays on this point cannot repeat a position."""
        return self._used[point.number]

    def _forget(self) -> None:
        """Drop all that is known of earlier positions."""
        self._history.clear()
        self._used[:] = [cell != EMPTY for cell in self.cells]
        self.last, self._earlier = None, 0
