"""Teams whose members take turns to decide for one seat of the rules.

Rules, endings and searches know only their own seats. People, bots and results know the *members*,
which are numbered team by team. Without teams, each seat is its own only member.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate


@dataclass(frozen=True)
class Teams:
    """A game without teams has no such object, and so the compiler drops all code for them."""

    masks: tuple[int, ...]
    """For each seat, a bit for each of its members."""
    seats: tuple[int, ...]
    """For each member."""

    def first_up(self) -> int:
        """A mask of each team's first member."""
        return sum(mask & -mask for mask in self.masks)

    def member_up(self, up: int, seat: int) -> int:
        """Which of a seat's members is in a mask of those who are up."""
        return (up & self.masks[seat]).bit_length() - 1

    def rotated(self, up: int, seats: int) -> int:
        """Who is up once each of these seats has handed on to its next member."""
        for seat, mask in enumerate(self.masks):
            if seats >> seat & 1:
                up = up & ~mask | ((up & mask) << 1 & mask or mask & -mask)
        return up

    def members_in(self, seats: int) -> int:
        """A mask of all the members of these seats."""
        return sum(mask for seat, mask in enumerate(self.masks) if seats >> seat & 1)


def teams_of(sizes: Sequence[int]) -> Teams:
    """Teams of these sizes.

    >>> teams_of([1, 2])
    Teams(masks=(1, 6), seats=(0, 1, 1))
    """
    masks = ((1 << size) - 1 << end - size for size, end in zip(sizes, accumulate(sizes), strict=True))
    return Teams(tuple(masks), tuple(seat for seat, size in enumerate(sizes) for _ in range(size)))
