"""Shapes from their descriptions."""

from __future__ import annotations

import json

from feltwork.model.shapes.shape import Notation, Shape, ShapeError, build


def parse(text: str, size: int | None, notation: Notation) -> Shape:
    if text.lstrip().startswith("{"):
        data = json.loads(text)
        return build("custom", data["coordinates"], data["neighbours"])
    if "+" in text:
        return Shape.side_by_side([parse(part.strip(), size, notation) for part in text.split("+")])
    pattern, _, sizes = text.partition(":")
    columns, _, rows = (sizes or str(size)).partition("x")
    if pattern != "grid":
        raise ShapeError(f"There is no pattern {pattern!r}.")
    return _grid(int(columns), int(rows or columns), notation)


def _grid(columns: int, rows: int, notation: Notation) -> Shape:
    places = [(x, y) for y in range(rows) for x in range(columns)]
    links = [
        [
            (y + down) * columns + x + right
            for right, down in ((0, -1), (0, 1), (-1, 0), (1, 0))
            if 0 <= x + right < columns and 0 <= y + down < rows
        ]
        for x, y in places
    ]
    return build("grid", places, links, columns=columns, notation=notation)
