"""Checks on boards that people describe point by point."""

from __future__ import annotations

import reprlib
from typing import Any

from feltwork.model.shapes.grids import HOLE, NEITHER, check_sides
from feltwork.model.shapes.shape import MOST_NEIGHBOURS, ShapeError, check_size

MOST_COORDINATE = 1e9


def check_graph(coordinates: Any, neighbours: Any) -> None:
    for field, value in (("coordinates", coordinates), ("neighbours", neighbours)):
        if not isinstance(value, list) or not value:
            raise ShapeError(f"A custom board needs {field!r}: a list with an entry for each point.")
        check_size(len(value))
    if len(coordinates) != len(neighbours):
        raise ShapeError(
            f"The board has coordinates for {len(coordinates)} points, but neighbours for {len(neighbours)}."
        )
    for point, (place, around) in enumerate(zip(coordinates, neighbours, strict=True)):
        _check_place(point, place, coordinates[0])
        _check_links(point, around, len(neighbours))
    for point, around in enumerate(neighbours):
        for other in around:
            if point not in neighbours[other]:
                raise ShapeError(
                    f"Point {point} lists {other} as a neighbour, but {other} does not list {point}."
                )


def _check_place(point: int, place: Any, first: Any) -> None:
    if not (
        isinstance(place, list)
        and len(place) in (2, 3)
        and all(type(part) in (int, float) and abs(part) <= MOST_COORDINATE for part in place)
    ):
        raise ShapeError(
            f"Point {point} needs two or three coordinates, each a number within "
            f"{MOST_COORDINATE:,.0f} of zero, not {reprlib.repr(place)}."
        )
    if len(place) != len(first):
        raise ShapeError(f"Point {point} has {len(place)} coordinates, but point 0 has {len(first)}.")


def _check_links(point: int, around: Any, points: int) -> None:
    if not isinstance(around, list):
        raise ShapeError(f"Point {point} needs a list of neighbours, not {reprlib.repr(around)}.")
    if len(around) > MOST_NEIGHBOURS:
        raise ShapeError(f"Point {point} has {len(around):,} neighbours, and the most is {MOST_NEIGHBOURS}.")
    met = set()
    for other in around:
        if type(other) is not int or not 0 <= other < points:
            raise ShapeError(
                f"Point {point} lists {reprlib.repr(other)} as a neighbour, "
                f"but the points are numbered 0 to {points - 1}."
            )
        if other == point:
            raise ShapeError(f"Point {point} lists itself as a neighbour.")
        if other in met:
            raise ShapeError(f"Point {point} lists {other} as a neighbour twice.")
        met.add(other)


def check_bitmap(bitmap: Any) -> None:
    if not (isinstance(bitmap, list) and bitmap and all(isinstance(row, list) for row in bitmap)):
        raise ShapeError("A grid with holes needs 'bitmap': a list of rows, each a list of numbers.")
    check_sides("grid", len(bitmap[0]), len(bitmap))
    for number, row in enumerate(bitmap, 1):
        if len(row) != len(bitmap[0]):
            raise ShapeError(f"Row {number} of the board is {len(row)} long, but row 1 is {len(bitmap[0])}.")
        for column, mark in enumerate(row, 1):
            if type(mark) is not int or not HOLE <= mark <= NEITHER:
                raise ShapeError(
                    f"Row {number}, column {column} of the bitmap is {reprlib.repr(mark)}, "
                    f"not a number from {HOLE} to {NEITHER}."
                )
    if not any(map(any, bitmap)):
        raise ShapeError("The board is all holes.")
