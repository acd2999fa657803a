"""Where on a page of characters each point of a board goes, and the strokes that join them."""

from __future__ import annotations

import itertools
import math
import statistics
from collections.abc import Iterator
from typing import NamedTuple

Spot = tuple[int, int]
"""A row and a column of characters."""
Place = tuple[float, float]

_ZOOMS = (1, 1.25, 1.5, 2, 3, 4)
_MOST_ROOM = 400
"""Characters of page for each point. A sparser drawing is harder to read than a list."""


class Plan(NamedTuple):
    points: dict[Spot, int]
    """Where each label starts, with the number of its point."""
    strokes: dict[Spot, str]


def unfolded(coordinates: list[list[float]], width: int) -> Plan:
    """A cube as an upright cross. A point on a cut edge appears on both sides of the cut."""
    numbers = {tuple(map(round, place)): number for number, place in enumerate(coordinates)}
    edge = max(max(place) for place in numbers)
    points = {}
    for down, right in itertools.product(range(edge + 1), repeat=2):
        faces = {
            (0, 1): (right, 0, edge - down),
            (1, 0): (0, down, edge - right),
            (1, 1): (right, down, 0),
            (1, 2): (edge, down, right),
            (2, 1): (right, edge, down),
            (3, 1): (right, edge - down, edge),
        }
        for (row, column), place in faces.items():
            points[row * edge + down, (column * edge + right) * (width + 1)] = numbers[place]
    return Plan(points, {})


def scattered(coordinates: list[list[float]], links: list[list[int]], width: int) -> Plan | None:
    """The smallest drawing in which labels of this width do not touch. None if there is no good one."""
    places = [(x + 0.4 * sum(depth), y - 0.3 * sum(depth)) for x, y, *depth in coordinates]
    edges = [(start, end) for start, around in enumerate(links) for end in around if start < end]
    lengths = [length for start, end in edges if (length := math.dist(places[start], places[end])) > 1e-9]
    unit = statistics.median(lengths or [1.0])
    left, top = min(x for x, _ in places), min(y for _, y in places)
    places = [((x - left) / unit, (y - top) / unit) for x, y in places]
    across, down, room = 2 * ((width + 3) // 2), _rows_a_step(places), _MOST_ROOM * (len(places) + 10)
    for zoom in _ZOOMS:
        spots = [(round(y * down * zoom), round(x * across * zoom)) for x, y in places]
        area = (max(row for row, _ in spots) + 1) * (max(column for _, column in spots) + 1)
        if area > room or sum(math.dist(spots[start], spots[end]) for start, end in edges) > room:
            break
        pairs = itertools.pairwise(sorted(spots))
        if all(first[0] != second[0] or second[1] - first[1] > width for first, second in pairs):
            strokes = {
                (row, column + width // 2): stroke
                for start, end in edges
                for (row, column), stroke in _strokes(spots[start], spots[end])
            }
            return Plan({spot: number for number, spot in enumerate(spots)}, strokes)
    return None


def _rows_a_step(places: list[Place]) -> float:
    """A lattice of squares or triangles gets every other line. Other patterns need more room."""
    for height in (1, math.sqrt(3) / 2):
        if all(abs(y / height - round(y / height)) < 0.1 for _, y in places):
            return 2 / height
    return 3.5


def stroke_for(down: float, right: float) -> str:
    """The character for a line that goes so many rows and columns."""
    if abs(right) > 4 * abs(down):
        return "-"
    return "|" if 2 * abs(right) <= abs(down) else "\\" if down * right > 0 else "/"


def _strokes(start: Spot, end: Spot) -> Iterator[tuple[Spot, str]]:
    down, right = end[0] - start[0], end[1] - start[1]
    stroke = stroke_for(down, right)
    steps = abs(right) if stroke == "-" else abs(down)
    for step in range(1, steps):
        yield (round(start[0] + down * step / steps), round(start[1] + right * step / steps)), stroke
