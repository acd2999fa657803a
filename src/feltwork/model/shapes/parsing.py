"""Shapes from their descriptions. Every board is checked and counted before any is built."""

from __future__ import annotations

import json
import re
import reprlib
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, get_args

from feltwork.errors import suggestion
from feltwork.model.shapes import custom, grids, tilings
from feltwork.model.shapes.shape import MOST_POINTS, Notation, Shape, ShapeError, build, check_size

MOST_CHARACTERS = 8_000_000
"""Room for the most points, each with the most neighbours."""
MOST_NESTING = 8

_USUAL_SIZES = {
    "grid": 19,
    "torus": 11,
    "holes": 13,
    "hexagonal": 7,
    "rhombitrihexagonal": 6,
    "circular": 8,
    "trihexagonal": 17,
    "sierpinski": 3,
    "sunflower": 3,
    "cube": 6,
}
"""But for the grid, each makes a board of 100 to 170 points."""
_ALIASES = {"polygonal": "rhombitrihexagonal", "sierpinsky": "sierpinski", "gridwithholes": "holes"}
_SIZE_FIELDS = {
    "grid": ("width", "height"),
    "torus": ("width", "height"),
    "circular": ("rings", "nodesPerRing"),
    "cube": ("faceSize",),
}
"""What a JSON object calls a pattern's sizes, where that is not "size"."""
_ONE_SIZE: dict[str, tuple[int, Callable[[int], int], Callable[[int], Shape]]] = {
    "hexagonal": (1, tilings.hexagonal_points, tilings.hexagonal),
    "rhombitrihexagonal": (1, tilings.rhombitrihexagonal_points, tilings.rhombitrihexagonal),
    "trihexagonal": (2, tilings.trihexagonal_points, tilings.trihexagonal),
    "sierpinski": (0, tilings.sierpinski_points, tilings.sierpinski),
    "sunflower": (1, tilings.sunflower_points, tilings.sunflower),
    "cube": (2, lambda side: side**3 - (side - 2) ** 3, grids.cube),
}
"""The least size, the number of points, and the board."""

_SPACE = re.compile(r"\s*")
_BRACKETS = re.compile(r'"(?:[^"\\]|\\.)*+"?|[][{}]', re.DOTALL)


class _Plan(NamedTuple):
    points: int
    build: Callable[[], Shape]


def parse(text: str, size: int | None, notation: Notation) -> Shape:
    if notation not in get_args(Notation):
        raise ShapeError(f"The notations are {', '.join(get_args(Notation))}, not {notation!r}.")
    if len(text) > MOST_CHARACTERS:
        raise ShapeError(
            f"A board is described in at most {MOST_CHARACTERS:,} characters, not {len(text):,}."
        )
    plans, points = [], 0
    for part in _parts(text):
        plans.append(
            _from_words(part, size, notation) if isinstance(part, str) else _from_json(part, notation)
        )
        points += plans[-1].points
        check_size(points)
    shapes = [plan.build() for plan in plans]
    return shapes[0] if len(shapes) == 1 else Shape.side_by_side(shapes)


def _parts(text: str) -> Iterator[str | dict[str, Any]]:
    """What stands between plus signs, which a JSON object may have inside it too."""
    if "{" in text:
        _check_nesting(text)
    start = 0
    while start <= len(text):
        start = _past_space(text, start)
        if text.startswith("{", start):
            try:
                data, end = json.JSONDecoder().raw_decode(text, start)
            except ValueError as error:
                raise ShapeError(f"The board is not valid JSON: {error}.") from None
            end = _past_space(text, end)
            if text[end : end + 1] not in ("", "+"):
                raise ShapeError(f"After the board's JSON comes {reprlib.repr(text[end:])}, not a plus sign.")
            yield data
        else:
            end = text.find("+", start)
            end = len(text) if end < 0 else end
            yield text[start:end]
        start = end + 1


def _past_space(text: str, start: int) -> int:
    return space.end() if (space := _SPACE.match(text, start)) else start


def _check_nesting(text: str) -> None:
    depth = 0
    for found in _BRACKETS.finditer(text):
        depth = max(0, depth + (found[0] in "[{") - (found[0] in "]}"))
        if depth > MOST_NESTING:
            raise ShapeError(
                f"The board's JSON is nested over {MOST_NESTING} deep, at character {found.end()}."
            )


def _pattern(name: str) -> str:
    pattern = _ALIASES.get(name.lower(), name.lower())
    if pattern not in _USUAL_SIZES:
        raise ShapeError(
            f"There is no board pattern {reprlib.repr(name)}.{suggestion(name[:40], _USUAL_SIZES)} "
            f"The patterns are {', '.join(_USUAL_SIZES)}; or give a custom board as JSON."
        )
    return pattern


def _from_words(text: str, size: int | None, notation: Notation) -> _Plan:
    name, colon, rest = (word.strip() for word in text.partition(":"))
    pattern = _pattern(name)
    if not colon:
        return _sized(pattern, [_USUAL_SIZES[pattern] if size is None else size], notation)
    if found := re.fullmatch(r"([0-9]{1,99})(?: *[xX\u00d7] *([0-9]{1,99}))?", rest):
        return _sized(pattern, [int(digits) for digits in found.groups() if digits], notation)
    if pattern != "holes":
        example = f"{pattern}:9x13" if pattern not in _ONE_SIZE else f"{pattern}:{_USUAL_SIZES[pattern]}"
        raise ShapeError(f"{reprlib.repr(rest)} is not a size. Write it as in {example}.")
    if stray := re.search(r"[^x./]", rest):
        raise ShapeError(f"Draw the rows with x and dots, as in holes:xxx/x.x/xxx, not with {stray[0]!r}.")
    grids.check_sides("grid", len(rest.partition("/")[0]), rest.count("/") + 1)
    return _holed([[grids.BOTH * (mark == "x") for mark in row] for row in rest.split("/")], notation)


def _from_json(data: dict[str, Any], notation: Notation) -> _Plan:
    name = data.get("type", "custom")
    if name == "custom":
        coordinates, links = (
            data.get("coordinates", []),
            data.get("neighbours", data.get("adjacencyList", [])),
        )
        custom.check_graph(coordinates, links)
        return _Plan(len(links), lambda: build("custom", coordinates, links))
    pattern = _pattern(name if isinstance(name, str) else reprlib.repr(name))
    if pattern == "holes":
        return _holed(data.get("bitmap"), notation)
    fields = _SIZE_FIELDS.get(pattern, ("size",))
    for field in fields:
        if type(data.get(field)) is not int:
            raise ShapeError(f"A {pattern} board needs a whole number for {field!r}.")
    return _sized(pattern, [data[field] for field in fields], notation)


def _holed(bitmap: Any, notation: Notation) -> _Plan:
    custom.check_bitmap(bitmap)
    points = sum(mark != grids.HOLE for row in bitmap for mark in row)
    return _Plan(points, lambda: grids.holes(bitmap, notation))


def _sized(pattern: str, sizes: list[int], notation: Notation) -> _Plan:
    if max(sizes) > MOST_POINTS:
        # No board has fewer points than its size, and Sierpinski's formula would take long to work out.
        raise ShapeError(f"A board has at most {MOST_POINTS:,} points, and this one would have more.")
    if min(sizes) < 0:
        raise ShapeError("A board's size cannot be negative.")
    first, second = sizes[0], sizes[-1]
    if pattern in _ONE_SIZE:
        least, points, make = _ONE_SIZE[pattern]
        if len(sizes) > 1 or first < least:
            given = "x".join(map(str, sizes))
            raise ShapeError(f"A {pattern} board has one size, of {least} or more, not {given}.")
        return _Plan(points(first), lambda: make(first))
    if pattern == "circular":
        around = second if len(sizes) > 1 else max(3, 2 * first)
        if first < 1 or around < 3:
            raise ShapeError(f"A circular board has at least 1 ring of 3 points, not {first} of {around}.")
        return _Plan(first * around, lambda: tilings.circular(first, around))
    # On a narrower torus a point would meet the same neighbour both ways, and a hole needs a rim.
    grids.check_sides(
        pattern.replace("holes", "grid with a hole"), first, second, 1 if pattern == "grid" else 3
    )
    if pattern == "holes":
        across, down = range(first // 3, first - first // 3), range(second // 3, second - second // 3)
        rows = [
            [grids.BOTH * (x not in across or y not in down) for x in range(first)] for y in range(second)
        ]
        return _holed(rows, notation)
    return _Plan(
        first * second, lambda: (grids.grid if pattern == "grid" else grids.torus)(first, second, notation)
    )
