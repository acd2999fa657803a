"""Drawing a board of any pattern, in the style that its game's look gives it."""

from __future__ import annotations

import math
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from feltwork.formats.faces import Drawing
from feltwork.formats.faces.colours import GREY, WHITE, Colour
from feltwork.formats.faces.drawing import Area, Figure, polyline, rectangle
from feltwork.model import Shape
from feltwork.model.shapes.layers import outline
from feltwork.model.shapes.shape import LETTERS
from feltwork.printing.pieces import add_image
from feltwork.printing.sketching import INK, PALE, Place, around, blank, circle, colour_of, line, words, write

_BORDER = 8
_ONE_PAGE, _LEAST_PITCH, _MOST_PITCH, _LONGEST = 180, 20, 40, 1100
_DARK = Colour(178, 190, 204)


class Sign(NamedTuple):
    """Something printed on a point: a star, a ring, a tint or a label."""

    kind: str
    colour: str = ""
    text: str = ""


@dataclass
class Plan:
    name: str
    shape: Shape
    style: str = "lines"
    blocks: int = 0
    signs: Mapping[int, Sign] = field(default_factory=dict)
    """By the number of the point."""
    size: tuple[float, float] | None = None
    image: str = ""
    folder: Path | None = None


class _Flat(NamedTuple):
    """A shape on paper, with neighbours about 1 apart. A point on a cube's cut edge is there twice."""

    places: list[tuple[int, Place]]
    links: list[tuple[Place, Place]]


def draw_board(plan: Plan) -> tuple[Drawing, float]:
    """The drawing, and the millimetres between neighbours on it."""
    shape, flat = plan.shape, _flattened(plan.shape)
    xs, ys = [x for _, (x, _) in flat.places], [y for _, (_, y) in flat.places]
    spans = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
    if plan.size:
        width, height = plan.size
        border = 0 if plan.image else min(_BORDER, min(plan.size) / 20)
        pitch = min((width - 2 * border) / spans[0], (height - 2 * border) / spans[1])
    else:
        pitch = min(max(_ONE_PAGE / max(spans), _LEAST_PITCH), _MOST_PITCH, _LONGEST / max(spans))
        border = _BORDER
        width, height = (span * pitch + 2 * border for span in spans)
    left, top = (width - (max(xs) + min(xs)) * pitch) / 2, (height - (max(ys) + min(ys)) * pitch) / 2

    def at(place: Place) -> Place:
        return left + place[0] * pitch, top + place[1] * pitch

    drawing = blank(width, height, plan.name)
    if plan.image:
        add_image(drawing, plan.name, plan.image, plan.folder, drawing.area, rectangle(drawing.area))
    places = [(number, at(place)) for number, place in flat.places]
    is_grid = all(point.column >= 0 for point in shape.points)
    if plan.style == "tiles":
        _tiles(drawing, shape, places, pitch)
    elif plan.style == "lines" or not is_grid:
        drawing.marks += [line(at(start), at(end), 0.35, INK) for start, end in flat.links]
        if not is_grid:
            _numbered(drawing, shape, places, pitch)
    else:
        _squares(drawing, plan, places, pitch)
    if is_grid and border and len(set(shape.parts)) == 1:
        _coordinates(drawing, shape, places, pitch, border)
    for number, centre in places:
        if number in plan.signs:
            _sign(drawing, plan.signs[number], centre, pitch)
    drawing.marks.append(Figure(rectangle(drawing.area), None, GREY, 0.2))
    return drawing, pitch


def _squares(drawing: Drawing, plan: Plan, places: Sequence[tuple[int, Place]], pitch: float) -> None:
    shape, paper = plan.shape, None if drawing.marks else WHITE
    bottom = max(point.row for point in shape.points)
    for number, centre in places:
        point, square = shape.points[number], around(centre, pitch)
        if plan.style == "holes":
            drawing.marks.append(Figure(rectangle(square), _DARK, _DARK, 0.1))
            drawing.marks.append(Figure(circle(centre, pitch * 0.88), WHITE, INK, 0.3))
            continue
        is_dark = plan.style == "chequered" and (point.column + bottom - point.row) % 2 == 0
        drawing.marks.append(Figure(rectangle(square), _DARK if is_dark else paper, INK, 0.25))
    for number, (x, y) in places if plan.blocks else ():
        point, half = shape.points[number], pitch / 2
        if point.column and point.column % plan.blocks == 0:
            drawing.marks.append(line((x - half, y - half), (x - half, y + half), 1, INK))
        if point.row and point.row % plan.blocks == 0:
            drawing.marks.append(line((x - half, y - half), (x + half, y - half), 1, INK))


def _tiles(drawing: Drawing, shape: Shape, places: Sequence[tuple[int, Place]], pitch: float) -> None:
    corners, paper = outline(shape), None if drawing.marks else WHITE
    for _, (x, y) in places:
        tile = polyline(*((x + right * pitch, y + down * pitch) for right, down in corners), closed=True)
        drawing.marks.append(Figure(tile, paper, INK, 0.35))


def _numbered(drawing: Drawing, shape: Shape, places: Sequence[tuple[int, Place]], pitch: float) -> None:
    size = min(7, pitch * 0.36)
    for number, centre in places:
        drawing.marks.append(Figure(circle(centre, size), WHITE, INK, 0.25))
        if size >= 4:
            drawing.marks += words(shape.points[number].name, around(centre, size * 0.9), 6)


def _coordinates(
    drawing: Drawing, shape: Shape, places: Sequence[tuple[int, Place]], pitch: float, border: float
) -> None:
    columns = {shape.points[number].column: x for number, (x, _) in places}
    rows = {shape.points[number].row: y for number, (_, y) in places}
    first, reach = shape.points[0], (pitch + border) / 2
    by_letters = first.name.isalpha()
    for column, x in columns.items():
        name = LETTERS[column] if column < len(LETTERS) else str(column + 1)
        for y in (min(rows.values()) - reach, max(rows.values()) + reach):
            drawing.marks += words(name, around((x, y), pitch, border), 8, GREY)
    for row, y in rows.items():
        name = LETTERS[row] if by_letters else str(max(rows) + 1 - row)
        for x in (min(columns.values()) - reach, max(columns.values()) + reach):
            drawing.marks += words(name, around((x, y), border, pitch), 8, GREY)


def _sign(drawing: Drawing, sign: Sign, centre: Place, pitch: float) -> None:
    colour = colour_of(sign.colour) if sign.colour else INK
    if sign.kind == "star":
        drawing.marks.append(Figure(circle(centre, pitch * 0.16), colour))
    elif sign.kind == "ring":
        drawing.marks.append(Figure(circle(centre, pitch * 0.55), None, colour, pitch * 0.08))
    elif sign.kind == "label":
        drawing.marks.append(Figure(circle(centre, pitch * 0.7), PALE))
        write(drawing, sign.text, around(centre, pitch * 0.65), pitch * 0.8, colour)
    else:
        area: Area = around(centre, pitch * 0.9)
        drawing.marks.append(Figure(rectangle(area, pitch * 0.1), colour._replace(alpha=60)))


def _flattened(shape: Shape) -> _Flat:
    if not shape._boards:
        return _evened(_net(shape) if shape.pattern == "cube" else _plane(shape))
    whole, first, left = _Flat([], []), 0, 0.0
    for board in shape._boards:
        places, links = _flattened(board)
        shift = left - min(x for _, (x, _) in places)
        whole.places.extend((first + number, (x + shift, y)) for number, (x, y) in places)
        whole.links.extend(((a + shift, b), (c + shift, d)) for (a, b), (c, d) in links)
        first, left = first + len(board.points), max(x for _, (x, _) in places) + shift + 2
    return whole


def _plane(shape: Shape) -> _Flat:
    # Depth, if there is any, is drawn slanting away.
    places = [(x + 0.42 * sum(z), y - 0.3 * sum(z)) for x, y, *z in shape.coordinates]
    links = []
    for number, neighbours in enumerate(shape.links):
        for other in neighbours:
            (x, y), (far_x, far_y) = places[number], places[other]
            if shape.pattern == "torus" and (apart := math.hypot(x - far_x, y - far_y)) > 1.5:
                links.append(((x, y), (x + (x - far_x) / apart * 0.45, y + (y - far_y) / apart * 0.45)))
            elif number < other:
                links.append(((x, y), (far_x, far_y)))
    return _Flat(list(enumerate(places)), links)


def _net(shape: Shape) -> _Flat:
    """A cube's six sides, unfolded into a cross."""
    lows = [min(axis) for axis in zip(*shape.coordinates, strict=True)]
    edge = round(max(place[0] for place in shape.coordinates) - lows[0])
    sides: list[dict[int, Place]] = [{} for _ in range(6)]
    for number, place in enumerate(shape.coordinates):
        x, y, z = (round(part - low) for part, low in zip(place, lows, strict=True))
        lies = [z == 0, x == 0, x == edge, y == 0, y == edge, z == edge]
        unfolded = [(x, y), (-z, y), (edge + z, y), (x, -z), (x, edge + z), (3 * edge - x, y)]
        for side, is_on, where in zip(sides, lies, unfolded, strict=True):
            side |= {number: where} if is_on else {}
    links = {
        (where, side[other]): None
        for side in sides
        for number, where in side.items()
        for other in shape.links[number]
        if number < other and other in side
    }
    return _Flat(list(dict.fromkeys(each for side in sides for each in side.items())), list(links))


def _evened(flat: _Flat) -> _Flat:
    """Scaled so that a typical link is 1 long, since a custom board may be in any unit."""
    lengths = [length for start, end in flat.links if (length := math.dist(start, end)) > 0]
    xs, ys = zip(*(place for _, place in flat.places), strict=True)
    spread = max(max(xs) - min(xs), max(ys) - min(ys)) / max(1, math.sqrt(len(xs)) - 1)
    unit = (statistics.median_high(lengths) if lengths else spread) or 1

    def scaled(place: Place) -> Place:
        return place[0] / unit, place[1] / unit

    return _Flat(
        [(n, scaled(place)) for n, place in flat.places], [(scaled(a), scaled(b)) for a, b in flat.links]
    )
