"""A map's cells, with the boards of corners and edges that lie over them, as one drawing."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from typing import Any

from rich.text import Text

from feltwork.terminal.boards import draw_board, draw_plan
from feltwork.terminal.plans import Plan, Spot, stroke_for
from feltwork.terminal.styles import words
from feltwork.terminal.symbols import Symbols

Node = dict[str, Any]

_ACROSS = 14
"""Characters from a cell to the next: room for a value, and for an edge's owner on each side."""
_DOWN = {True: 4 * math.sqrt(3), False: 4.0}
"""Lines to a step, by whether the cells are hexagons. Both put every corner and edge on a whole line."""


def draw_map(cells: Node, layers: list[Node], symbols: Symbols, room: int) -> Iterator[Text]:
    """Edges are named by their corners, so without a board of corners each board is drawn by itself."""
    corners = next((layer["shape"] for layer in layers if layer["shape"]["pattern"] == "corners"), None)
    plan, labels = _plan(cells, layers, corners, symbols) if corners else (None, [])
    if plan is None:
        for board in [cells, *layers]:
            yield from draw_board(board, symbols, room)
        return
    for strip in draw_plan(plan, labels, "", room):
        yield from strip
    for layer in layers:
        if layer["shape"]["pattern"] == "edges":
            yield words(f"An edge is named by its corners, as in {layer['shape']['names'][0]}.", "dim")
            break


def _plan(cells: Node, layers: list[Node], corners: Node, symbols: Symbols) -> tuple[Plan | None, list[Text]]:
    """There is no plan if labels would run into one another."""
    places, shape = corners["coordinates"], cells["shape"]
    middles = shape.get("coordinates") or [
        divmod(n, shape["columns"])[::-1] for n in range(len(shape["names"]))
    ]
    side = math.dist(places[0], places[corners["links"][0][0]])
    is_hexagonal = min(math.dist(middles[0][:2], place) for place in places) > 0.9 * side
    step = side * (math.sqrt(3) if is_hexagonal else 1)
    left, top = (min(place[axis] for place in places) for axis in (0, 1))

    def spot_of(place: Any) -> Spot:
        return round((place[1] - top) / step * _DOWN[is_hexagonal]), round((place[0] - left) / step * _ACROSS)

    written: dict[Spot, list[Text]] = {}
    for name, place, cell in zip(shape["names"], middles, cells["cells"], strict=True):
        row, column = spot_of(place)
        written[row - 1, column], written[row, column] = [words(name, "dim")], [symbols.value(cell)]
    for name, place in zip(corners["names"], places, strict=True):
        written[spot_of(place)] = [words(name, "dim")]
    for layer in layers:
        for place, cell in zip(layer["shape"]["coordinates"], layer["cells"], strict=True):
            if sign := symbols.value(cell):
                written.setdefault(spot_of(place), []).append(sign)
    for start, around in enumerate(corners["links"]):
        for end in around:
            (x, y), (u, v) = places[start], places[end]
            stroke = Text(stroke_for(v - y, 2 * (u - x)), "dim")
            written.setdefault(spot_of([(x + u) / 2, (y + v) / 2]), [stroke])

    labels = [Text(" ").join(parts) for parts in written.values()]
    starts = [
        (row, column - label.cell_len // 2) for (row, column), label in zip(written, labels, strict=True)
    ]
    margin = min(column for _, column in starts)
    points = {(row, column - margin): number for number, (row, column) in enumerate(starts)}
    order = sorted(points)
    is_clear = len(points) == len(labels) and all(
        one[0] != other[0] or one[1] + labels[points[one]].cell_len <= other[1]
        for one, other in itertools.pairwise(order)
    )
    return Plan(points, {}) if is_clear else None, labels
