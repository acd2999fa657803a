"""Sets of squares as the bits of one number, so that a test of many squares is a single `&`."""

import math
from collections.abc import Iterable, Iterator

from feltwork import wrapping_add

BITS = (*(1 << square for square in range(63)), -(1 << 63))
"""Compiled numbers have 64 bits and a sign, so h8 is the sign."""


def mask_of(squares: Iterable[int]) -> int:
    mask = 0
    for square in squares:
        mask |= BITS[square]
    return mask


def squares_in(mask: int) -> Iterator[int]:
    while mask:
        less = wrapping_add(mask, -1)
        yield (less & ~mask).bit_count()
        mask &= less


def first_square(mask: int) -> int:
    return (wrapping_add(mask, -1) & ~mask).bit_count()


def between(one: int, other: int) -> int:
    """A mask of the squares on the straight line from one square to another."""
    low = one if one < other else other
    high = one ^ other ^ low
    return _GAPS[(high >> 3) - (low >> 3)][(high & 7) - (low & 7) + 7] << low


def _gap(files: int, ranks: int) -> int:
    steps = math.gcd(files, ranks)
    return sum(1 << abs(ranks * 8 + files) // steps * step for step in range(1, steps))


_GAPS = tuple(tuple(_gap(files, ranks) for files in range(-7, 8)) for ranks in range(8))
"""What lies between two squares that are so far apart, if the lower one were square 0."""
