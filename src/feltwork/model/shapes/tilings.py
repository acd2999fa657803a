"""Boards made of triangles, hexagons and rings, each with a formula for its number of points.

Most stand on a triangular lattice, whose point (i, j) is i steps to the right and j down and to the right.
"""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterable, Mapping
from typing import TypeVar

from feltwork.model.shapes.shape import Shape, Vector, build

Key = TypeVar("Key")
Spot = tuple[int, int]

_WAYS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
"""The lattice's steps, 60 degrees apart."""
_ROOT = math.sqrt(3)


def hexagonal_points(side: int) -> int:
    return 3 * side * (side - 1) + 1


def hexagonal(side: int) -> Shape:
    """A hexagon of hexagonal cells, each with up to six neighbours."""
    return _lattice("hexagonal", _hexagon(side - 1))


def trihexagonal_points(side: int) -> int:
    # The holes repeat every seven rows, so a seventh of whatever lies past the first few rows is missing.
    rest = side % 7
    return len(_snub_triangle(rest)) + (_triangular(side) - _triangular(rest)) * 6 // 7


def trihexagonal(side: int) -> Shape:
    """A triangle of triangles, in which every seventh point gives way to a hexagon."""
    return _lattice("trihexagonal", _snub_triangle(side))


def _snub_triangle(side: int) -> list[Spot]:
    # This offset leaves the three corners alike.
    return [(i, j) for j in range(side) for i in range(side - j) if (i - 2 * (j + side - 1)) % 7]


def sierpinski_points(depth: int) -> int:
    return int(3 * (3 ** (depth + 1) + 1) // 2)


def sierpinski(depth: int) -> Shape:
    apexes = [(0, 0)]
    for level in range(depth + 1):
        apexes += [(i - left * 2**level, j + 2**level) for left in (0, 1) for i, j in apexes]
    edges = [edge for i, j in apexes for edge in _round([(i, j), (i, j + 1), (i - 1, j + 1)])]
    return _graph("sierpinski", {spot: _place(spot) for edge in edges for spot in edge}, edges)


def rhombitrihexagonal_points(size: int) -> int:
    radius = (size - 1) // 2
    return 6 * hexagonal_points(radius + 1) + (0 if size % 2 else 18 * radius + 12)


def rhombitrihexagonal(size: int) -> Shape:
    """Hexagons with squares and triangles between. Odd sizes add hexagons, and even ones what rims them."""
    radius = (size - 1) // 2
    edges = [
        ((spot, corner), other)
        for spot in _hexagon(radius + 1)
        for corner in range(6)
        for other in ((spot, (corner + 1) % 6), (_step(spot, corner), (corner + 2) % 6))
    ]
    kept = {(spot, corner) for spot in _hexagon(radius) for corner in range(6)}
    if size % 2 == 0:
        kept |= {end for edge in edges if not kept.isdisjoint(edge) for end in edge}
    places = {(spot, corner): _place(spot) * (1 + _ROOT) + _turn(corner + 0.5) for spot, corner in kept}
    return _graph("rhombitrihexagonal", places, edges)


def sunflower_points(size: int) -> int:
    long = (size + 1) // 2
    return 12 * (_triangular(size + long + 1) - 3 * _triangular(long)) - 6


def sunflower(size: int) -> Shape:
    """Hexagons, and in each gap between two or three of them a triangle, joined to each by a square."""
    long = (size + 1) // 2
    hexagons = {(i, j) for j in range(size + 1) for i in range(size + 1) if long <= i + j <= size + long}
    places: dict[tuple[Spot, int], complex] = {}
    edges = []
    for spot in hexagons:
        corners = [(spot, way) for way in range(6)]
        places |= {(spot, way): _place(spot) * (2 + _ROOT) + _turn(way) for way in range(6)}
        edges += _round(corners)
    for spot in {_step(spot, way) for spot in hexagons for way in range(6)}:
        for first in (0, 1):
            # The gap between these three lies off side `first` of the first, and two sides on for each next.
            around = (spot, _step(spot, first), _step(spot, first + 1))
            if len(hexagons.intersection(around)) < 2:
                continue
            centre = sum(map(_place, around)) * (2 + _ROOT) / 3
            corners = [(spot, 6 + 3 * first + turn) for turn in range(3)]
            edges += _round(corners)
            for turn, hexagon in enumerate(around):
                side = first + 2 * turn
                places[corners[turn]] = centre + _turn(side - 1.5) / _ROOT
                edges += [((hexagon, side), corners[turn]), ((hexagon, (side + 1) % 6), corners[turn - 1])]
    return _graph("sunflower", places, edges)


def circular(rings: int, points: int) -> Shape:
    """Rings from the centre out, each turned half a step. Lines follow the spirals, and the two rims."""
    half = math.pi / points
    radii = [0.5 / math.sin(half) + ring * _ROOT / 2 for ring in range(rings)]
    if rings > 1:
        # The outer ring's links are chords, which must pass outside the ring within.
        radii[-1] = max(radii[-1], (radii[-2] + 0.5) / math.cos(half))
    spots = [(ring, (2 * place + ring) % (2 * points)) for ring in range(rings) for place in range(points)]
    numbers = {spot: number for number, spot in enumerate(spots)}
    steps = [
        {
            numbers[near]: (float(out), float(turn))
            for out, turn in ((-1, -1), (-1, 1), (0, -2), (0, 2), (1, -1), (1, 1))
            if (near := (ring + out, (angle + turn) % (2 * points))) in numbers
            and (out or ring in (0, rings - 1))
        }
        for ring, angle in spots
    ]
    places = [_vector(cmath.rect(radii[ring], angle * half - math.pi / 2)) for ring, angle in spots]
    return build("circular", places, list(map(sorted, steps)), heading=lambda start, end: steps[start][end])


def _triangular(side: int) -> int:
    return side * (side + 1) // 2


def _hexagon(radius: int) -> list[Spot]:
    span = range(-radius, radius + 1)
    return [(i, j) for j in span for i in span if abs(i + j) <= radius]


def _step(spot: Spot, way: int) -> Spot:
    return spot[0] + _WAYS[way][0], spot[1] + _WAYS[way][1]


def _turn(sixths: float) -> complex:
    return cmath.rect(1, sixths * math.pi / 3)


def _place(spot: Spot) -> complex:
    return spot[0] + spot[1] * _turn(1)


def _vector(place: complex) -> Vector:
    # Rounded, so that a row is level and every machine has the same board.
    return round(place.real, 4) + 0.0, round(place.imag, 4) + 0.0


def _round(corners: list[Key]) -> list[tuple[Key, Key]]:
    return [(corners[place - 1], corner) for place, corner in enumerate(corners)]


def _lattice(pattern: str, spots: list[Spot]) -> Shape:
    edges = [(spot, _step(spot, way)) for spot in spots for way in range(3)]
    return _graph(pattern, {spot: _place(spot) for spot in spots}, edges)


def _graph(pattern: str, places: Mapping[Key, complex], edges: Iterable[tuple[Key, Key]]) -> Shape:
    """The points, numbered in reading order, with those edges that have both ends among them."""
    vectors = {key: _vector(place) for key, place in places.items()}
    order = sorted(vectors, key=lambda key: vectors[key][::-1])
    numbers = {key: number for number, key in enumerate(order)}
    links: list[list[int]] = [[] for _ in order]
    for start, end in edges:
        if start in numbers and end in numbers:
            links[numbers[start]].append(numbers[end])
            links[numbers[end]].append(numbers[start])
    return build(pattern, [vectors[key] for key in order], list(map(sorted, links)))
