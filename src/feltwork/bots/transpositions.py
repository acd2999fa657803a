"""What an alpha-beta search remembers: bounds on positions' values, and which moves have done well."""

from __future__ import annotations

from typing import NamedTuple

from feltwork.model.bits import mix

AT_LEAST, AT_MOST = 1, 2
"""What an entry's value says of the true one. With both, it is exact."""
ENDLESS = 255
"""The depth of a search that met nothing but the game's ends."""

_ENTRIES = 1 << 16
"""It takes 1.5 MiB, which fits a machine's first memory and a core's own cache."""
_CREDITS = 1 << 12


class Entry(NamedTuple):
    value: int
    depth: int
    bounds: int
    move: int
    """The best move's place in the list."""


class Transpositions:
    """Newer entries replace older ones. Nothing carries over from one search to the next."""

    words: list[int]
    credits: list[int]
    """By a hash of the player and the move, how much it has cut searches short."""
    searches: int = 0

    def __init__(self) -> None:
        self.words, self.credits = [], []

    def start(self) -> None:
        self.searches += 1
        if not self.words:
            self.words += [0] * (3 * _ENTRIES)
        self.credits[:] = [0] * _CREDITS

    def find(self, position: int) -> Entry:
        slot = 3 * (position & _ENTRIES - 1)
        if self.words[slot] != mix(position, self.searches):
            return Entry(0, -1, 0, -1)
        packed = self.words[slot + 2]
        return Entry(self.words[slot + 1], packed & 255, packed >> 8 & 3, packed >> 10)

    def keep(self, position: int, entry: Entry) -> None:
        slot = 3 * (position & _ENTRIES - 1)
        self.words[slot], self.words[slot + 1] = mix(position, self.searches), entry.value
        self.words[slot + 2] = entry.move << 10 | entry.bounds << 8 | entry.depth

    def credit(self, player: int, key: int) -> int:
        return self.credits[mix(player, key) & _CREDITS - 1]

    def reward(self, player: int, key: int, depth: int) -> None:
        self.credits[mix(player, key) & _CREDITS - 1] += depth * depth
