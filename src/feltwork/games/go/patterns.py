"""Shapes of three by three in which a move at the centre is often urgent.

They are the kinds that Gelly, Wang, Munos and Teytaud (2006) found to help playouts: hanes, cuts, and
their like on the edge. Each holds for both colours, and in every rotation and reflection.
"""

from __future__ import annotations

import functools
from itertools import product

from feltwork import Shape

OFF = 3
STEPS = ((-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1))
_WORD = 32

# X and O are the colours, x and o anything on the board but that colour, ? anything, and # the edge.
_FITS = {"X": (1,), "O": (2,), ".": (0,), "x": (0, 2), "o": (0, 1), "?": (0, 1, 2, OFF), "#": (OFF,)}
_URGENT = (
    *("XOX ... ???", "XO. ... ?.?", "XO? X.. ?.?", "XOO ... ?.?"),
    *("XO? O.o ?o?", "XO? O.X ???", "?X? O.O ooo"),
    *("X.? O.? ###", "?X? x.O ###", "?XO ?.? ###"),
)


@functools.cache
def urgent_shapes() -> tuple[int, ...]:
    """A bit for each code: two bits for each of `STEPS`, the first lowest."""
    words = [0] * (4 ** len(STEPS) // _WORD)
    for picture, is_turned, across, down, is_swapped in product(_URGENT, (0, 1), (1, -1), (1, -1), (0, 1)):
        rows, codes = picture.split(), [0]
        for place, step in enumerate(STEPS):
            x, y = step[::-1] if is_turned else step
            fits = _FITS[rows[1 + y * down][1 + x * across]]
            cells = [OFF - cell if is_swapped and 0 < cell < OFF else cell for cell in fits]
            codes = [code | cell << 2 * place for code in codes for cell in cells]
        for code in codes:
            words[code // _WORD] |= 1 << code % _WORD
    return tuple(words)


def is_urgent(shapes: tuple[int, ...], cells: list[int], square: tuple[int, ...]) -> bool:
    code = 0
    for place, other in enumerate(square):
        code |= (OFF if other < 0 else cells[other]) << 2 * place
    return len(square) == len(STEPS) and shapes[code // _WORD] >> code % _WORD & 1 == 1


def squares_round(shape: Shape) -> tuple[tuple[int, ...], ...]:
    """For each point of a plain grid, the numbers of the eight round it, with -1 off the board."""
    if shape.pattern != "grid" or not shape.columns:
        return ((),) * len(shape.points)
    return tuple(
        tuple(
            -1 if (at := shape.at(point.column + x, point.row + y)) is None else at.number for x, y in STEPS
        )
        for point in shape.points
    )
