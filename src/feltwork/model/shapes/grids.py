"""Boards made of squares: the grid, with or without holes, the torus and the cube."""

from __future__ import annotations

import dataclasses
import itertools
from collections.abc import Sequence

from feltwork.model.shapes.shape import LETTERS, Notation, Shape, ShapeError, Vector, build, square

MOST_SIDE = len(LETTERS)
HOLE, RIGHT, DOWN, BOTH, NEITHER = range(5)
"""What a bitmap says of a square: that it is missing, or which ways it is linked."""

_STEPS = ((0, -1), (0, 1), (-1, 0), (1, 0))


def check_sides(pattern: str, columns: int, rows: int, least: int = 1) -> None:
    if not least <= min(columns, rows) <= max(columns, rows) <= MOST_SIDE:
        raise ShapeError(f"A {pattern} has {least} to {MOST_SIDE} points a side, not {columns} by {rows}.")


def grid(columns: int, rows: int, notation: Notation) -> Shape:
    places = [(x, y) for y in range(rows) for x in range(columns)]
    links = [
        [(y + dy) * columns + x + dx for dx, dy in _STEPS if 0 <= x + dx < columns and 0 <= y + dy < rows]
        for x, y in places
    ]
    return build("grid", places, links, columns=columns, notation=notation)


def torus(columns: int, rows: int, notation: Notation) -> Shape:
    places = [(x, y) for y in range(rows) for x in range(columns)]
    links = [[(y + dy) % rows * columns + (x + dx) % columns for dx, dy in _STEPS] for x, y in places]

    def heading(start: int, end: int) -> Vector:
        return _STEPS[links[start].index(end)]

    return build("torus", places, links, columns=columns, notation=notation, heading=heading)


def holes(bitmap: Sequence[Sequence[int]], notation: Notation) -> Shape:
    """A link into a hole, or off the board, is left out."""
    places = [(x, y) for y, row in enumerate(bitmap) for x, mark in enumerate(row) if mark != HOLE]
    numbers = {place: number for number, place in enumerate(places)}
    links = [
        [
            numbers[x + dx, y + dy]
            for dx, dy in _STEPS
            if (x + dx, y + dy) in numbers
            and bitmap[min(y, y + dy)][min(x, x + dx)] in (BOTH, RIGHT if dx else DOWN)
        ]
        for x, y in places
    ]
    points = tuple(square(number, x, y, len(bitmap), notation) for (x, y), number in numbers.items())
    return dataclasses.replace(build("holes", places, links), points=points)


def cube(side: int) -> Shape:
    """Numbered from the front, a layer at a time, and each layer row by row."""
    rim = (0, side - 1)
    places = [
        (x, y, z) for z, y, x in itertools.product(range(side), repeat=3) if x in rim or y in rim or z in rim
    ]
    numbers = {place: number for number, place in enumerate(places)}
    steps = [(dx, dy, 0) for dx, dy in _STEPS] + [(0, 0, -1), (0, 0, 1)]
    links = [
        [numbers[near] for dx, dy, dz in steps if (near := (x + dx, y + dy, z + dz)) in numbers]
        for x, y, z in places
    ]

    def heading(start: int, end: int) -> Vector:
        step = tuple(b - a for a, b in zip(places[start], places[end], strict=True))
        bounded = [axis for axis, part in enumerate(places[start]) if part in rim]
        if len(bounded) == 2 and step[bounded[1]]:
            # On an edge, fold this face flat with the other, so that its link is opposite the other's.
            outward = 1 if places[start][bounded[0]] else -1
            return tuple(outward * (axis == bounded[0]) for axis in range(3))
        return step

    return build("cube", places, links, heading=heading)
