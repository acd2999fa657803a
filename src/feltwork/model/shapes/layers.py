"""The corners and the edges of a board's squares or hexagons, as shapes that lie over it."""

from __future__ import annotations

import cmath
import dataclasses
import itertools
import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from feltwork.model.shapes.shape import CELL, CORNER, EDGE, Node, Shape, ShapeError, build, check_size

Spot = tuple[int, int]
Lists = Sequence[Sequence[int]]

_WAYS = {4: ((1, 0), (0, 1), (-1, 0), (0, -1)), 6: ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))}
"""By a cell's number of sides: the steps to its neighbours, going round it."""
_SLACK = 0.05
"""People round their coordinates, so a point may lie this share of a step from its place."""


class _Lattice(NamedTuple):
    sides: int
    origin: complex
    step: complex
    spots: list[Spot]
    """For each cell, how many steps it lies from the first: along `step`, and along the next way round."""

    def place(self, spot: Spot, parts: int) -> complex:
        """Where a spot lies that is counted in so many parts of a step."""
        return self.origin + self.step * (spot[0] + spot[1] * _turn(self.sides)) / parts


def layers(shape: Shape) -> tuple[Shape, Shape, Shape]:
    lattice = _lattice_of(shape)
    ways, parts = _WAYS[lattice.sides], lattice.sides // 2
    turns = list(itertools.pairwise([*ways, ways[0]]))
    rings = [[(parts * i + a + c, parts * j + b + d) for (a, b), (c, d) in turns] for i, j in lattice.spots]
    places = {spot: lattice.place(spot, parts) for ring in rings for spot in ring}
    order = _in_reading_order(places, abs(lattice.step))
    numbers = {spot: number for number, spot in enumerate(order)}
    corners_of = [[numbers[spot] for spot in ring] for ring in rings]
    sides_of = [[tuple(sorted(pair)) for pair in itertools.pairwise([*ring, ring[0]])] for ring in corners_of]
    ends = sorted({side for sides in sides_of for side in sides})
    check_size(len(ends))
    edge_numbers = {side: number for number, side in enumerate(ends)}
    edges_of = [[edge_numbers[side] for side in sides] for sides in sides_of]
    edges_at = _inverse(ends, len(order))

    across = [[sum(ends[edge]) - corner for edge in edges] for corner, edges in enumerate(edges_at)]
    onward = [sorted({*edges_at[one], *edges_at[other]} - {edge}) for edge, (one, other) in enumerate(ends)]
    prefix = "v"
    while any(re.fullmatch(rf"{prefix}\d+", point.name) for point in shape.points):
        prefix += "v"
    names = [f"{prefix}{number}" for number in range(len(order))]
    spots = [places[spot] for spot in order]
    corners = _layer("corners", CORNER, names, spots, across)
    middles = [(spots[one] + spots[other]) / 2 for one, other in ends]
    edges = _layer("edges", EDGE, [f"{names[one]}-{names[other]}" for one, other in ends], middles, onward)

    around = _inverse(corners_of, len(order)), _inverse(edges_of, len(ends))
    cells = _related(shape, None, shape.links, *around)
    return (
        cells,
        _related(corners, cells, corners_of, across, ends),
        _related(edges, cells, edges_of, edges_at, onward),
    )


def outline(shape: Shape) -> list[list[float]]:
    """The corners of a cell as seen from its middle, where neighbours are 1 apart."""
    sides, _, step, _ = _lattice_of(shape)
    first = step / abs(step) * _turn(2 * sides) / 2 / math.cos(math.pi / sides)
    return [_rounded(first * _turn(sides) ** way) for way in range(sides)]


def _lattice_of(shape: Shape) -> _Lattice:
    is_flat = not shape._boards and not any(any(place[2:]) for place in shape.coordinates)
    if is_flat and shape.points[0].column >= CELL:
        # One row of cells could be of either kind.
        for sides in (6, 4) if shape.pattern == "hexagonal" else (4, 6):
            if lattice := _fit(shape, sides):
                return lattice
    raise ShapeError(
        f"The points of this {shape.pattern} board are not the middles of equal squares or hexagons "
        "on one flat sheet, so it has no corners or edges."
    )


def _fit(shape: Shape, sides: int) -> _Lattice | None:
    places = [complex(*place[:2]) for place in shape.coordinates]
    links = [(start, end) for start, around in enumerate(shape.links) for end in around]
    steps = [places[end] - places[start] for start, end in links] or [1 + 0j]
    if not all(steps):
        return None
    # The mean of all links, each turned to lie along the first, so that rounding does not add up.
    turn = _turn(sides)
    step = sum(each / turn ** round(cmath.phase(each / steps[0]) * sides / math.tau) for each in steps)
    lattice = _Lattice(sides, places[0], step / len(steps), [])
    for place in places:
        offset = (place - lattice.origin) / lattice.step
        down = round(offset.imag / turn.imag)
        lattice.spots.append((round(offset.real - down * turn.real), down))
        if abs(lattice.place(lattice.spots[-1], 1) - place) > _SLACK * abs(lattice.step):
            return None
    spots = lattice.spots
    ways = {(spots[end][0] - spots[start][0], spots[end][1] - spots[start][1]) for start, end in links}
    return lattice if len(set(spots)) == len(spots) and ways.issubset(_WAYS[sides]) else None


def _turn(parts: int) -> complex:
    return cmath.rect(1, math.tau / parts)


def _rounded(place: complex) -> list[float]:
    return [round(place.real, 4) + 0.0, round(place.imag, 4) + 0.0]


def _in_reading_order(places: dict[Spot, complex], step: float) -> list[Spot]:
    """A row ends only at a real gap, so that every machine numbers the corners alike."""
    rows, level = {}, -math.inf
    for spot in sorted(places, key=lambda spot: places[spot].imag):
        if places[spot].imag - level > _SLACK * step:
            level = places[spot].imag
        rows[spot] = level
    return sorted(places, key=lambda spot: (rows[spot], places[spot].real))


def _inverse(lists: Lists, count: int) -> list[list[int]]:
    """For each number, the lists that hold it."""
    holders: list[list[int]] = [[] for _ in range(count)]
    for holder, numbers in enumerate(lists):
        for number in numbers:
            holders[number].append(holder)
    return holders


def _layer(pattern: str, kind: int, names: list[str], places: list[complex], links: Lists) -> Shape:
    points = tuple(Node(number, kind, kind, name) for number, name in enumerate(names))
    return dataclasses.replace(build(pattern, list(map(_rounded, places)), links), points=points)


def _related(shape: Shape, cells: Shape | None, *touching: Lists) -> Shape:
    tables = tuple(tuple(map(tuple, lists)) for lists in touching)
    return dataclasses.replace(shape, _cells=cells, _touching=tables)
