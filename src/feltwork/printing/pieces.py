"""Drawing tokens, coins, counters, dice and tiles, each with the line to cut along."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from pathlib import Path

from feltwork.formats.faces import CardText, Drawing, lay_out, read_face
from feltwork.formats.faces.colours import GREY, WHITE, Colour
from feltwork.formats.faces.columns import literal
from feltwork.formats.faces.drawing import Area, Figure, Outline, Picture, polyline, rectangle
from feltwork.printing.sketching import (
    INK,
    PALE,
    around,
    blank,
    circle,
    cutting_line,
    ink_on,
    line,
    words,
    write,
)

_RIM = 1.0
"""How far a token's colour reaches past its cutting line."""
_SIDE, _TAB, _CELL, _HEADING = 20, 5, 14, 8
_LONGEST_TRACK = 60


def token(text: str, colour: Colour, shape: str = "circle", size: float = 20, scale: float = 1) -> Drawing:
    """`scale` enlarges the text, for one that is a symbol."""
    drawing = blank(size + 2 * _RIM, size + 2 * _RIM, text)
    outline, room, drop = _token_shape(shape, size)
    drawing.marks += [Figure(outline, colour, colour, 2 * _RIM), Figure(outline, None, ink_on(colour), 0.15)]
    area = around((size / 2 + _RIM, size / 2 + _RIM + drop), room * scale, room * 0.8 * scale)
    write(
        drawing,
        text,
        area,
        max(4, room * scale * (1.8 if len(text) < 3 else 0.8)),
        ink_on(colour),
        scale == 1,
    )
    return drawing


def pictured_token(
    name: str, colour: Colour, shape: str, size: float, image: str, folder: Path | None
) -> Drawing:
    drawing, outline = token("", colour, shape, size), _token_shape(shape, size)[0]
    add_image(drawing, name, image, folder, Area(_RIM, _RIM, size, size), outline)
    drawing.marks.append(cutting_line(outline))
    return drawing


def add_image(
    drawing: Drawing, name: str, image: str, folder: Path | None, area: Area, clip: Outline
) -> None:
    """Cover an area, with the checks that a card's image gets."""
    # A face's elements are at most a metre long, and a board may be longer.
    element = {"kind": "image", "image": literal(image)[:300], "x": 0, "y": 0, "width": 1, "height": 1}
    face = read_face({"elements": [element]})
    face = face.model_copy(update={"elements": [face.elements[0].model_copy(update=area._asdict())]})
    laid = lay_out(face, CardText(name), folder)
    drawing.marks += [mark._replace(clip=clip) for mark in laid.marks if isinstance(mark, Picture)]
    drawing.problems += [type(each)(each.kind, each.reason, name) for each in laid.problems]


def _token_shape(shape: str, size: float) -> tuple[Outline, float, float]:
    """Its outline, the width that text may take, and how far below the centre that lies."""
    middle = size / 2 + _RIM
    if shape == "square":
        return rectangle(around((middle, middle), size)), size * 0.85, 0
    if shape == "triangle":
        top, bottom = middle - size * 0.433, middle + size * 0.433
        outline = polyline((middle, top), (_RIM + size, bottom), (_RIM, bottom), closed=True)
        return outline, size * 0.46, size * 0.22
    if shape == "hexagon":
        turns = [step * math.pi / 3 for step in range(6)]
        corners = [(middle + size / 2 * math.cos(turn), middle + size / 2 * math.sin(turn)) for turn in turns]
        return polyline(*corners, closed=True), size * 0.7, 0
    return circle((middle, middle), size), size * 0.76, 0


def coin(name: str, sides: Sequence[str], size: float = 25) -> Drawing:
    """Two discs that touch, to fold and glue."""
    drawing = blank(2 * size, size, name)
    for index, side in enumerate(sides):
        centre = (size * (index + 0.5), size / 2)
        drawing.marks.append(Figure(circle(centre, size), Colour(240, 208, 110), GREY, 0.2))
        drawing.marks.append(Figure(circle(centre, size - 3), None, INK, 0.2))
        write(drawing, side, around(centre, size * 0.7, size * 0.5), 12)
    return drawing


def stickers(name: str, sides: Sequence[str], colour: Colour = WHITE) -> Drawing:
    """One for each side, to stick on a die or to draw from a cup."""
    return _cells(name, [list(sides[start : start + 10]) for start in range(0, len(sides), 10)], colour)


def die(name: str, sides: Sequence[str], colour: Colour = WHITE) -> Drawing:
    """A cube's net, for sides that go evenly into six."""
    drawing = blank(4 * _SIDE + _TAB, 3 * _SIDE + 2 * _TAB, name)
    # In this order the first side lies opposite the last, as on a die.
    squares = [(1, 1), (1, 0), (0, 1), (2, 1), (1, 2), (3, 1)]
    tabs = [(column, 1, 0, down) for column in (0, 2, 3) for down in (-1, 1)] + [(3, 1, 1, 0)]
    for column, row, across, down in tabs:
        x, y = (column + 0.5 + across / 2) * _SIDE, (row + 0.5 + down / 2) * _SIDE + _TAB
        steps = [(-_SIDE / 2, 0), (_TAB - _SIDE / 2, _TAB), (_SIDE / 2 - _TAB, _TAB), (_SIDE / 2, 0)]
        corners = [
            (x + along * abs(down) + out * across, y + along * across + out * down) for along, out in steps
        ]
        drawing.marks.append(Figure(polyline(*corners, closed=True), PALE, GREY, 0.2))
    for index, (column, row) in enumerate(squares):
        area = Area(column * _SIDE, row * _SIDE + _TAB, _SIDE, _SIDE)
        drawing.marks.append(Figure(rectangle(area), colour, GREY, 0.2))
        side = sides[index % len(sides)]
        write(drawing, side, area.grown(-2), 26 if len(side) < 3 else 12, ink_on(colour))
    write(drawing, name, Area(2 * _SIDE + 3, _TAB, 2 * _SIDE, 10), 9, GREY, bold=False)
    return drawing


def counter(name: str, value: int, least: int | None, most: int | None) -> Drawing:
    """A track to move a marker along. A long one is a row each for hundreds, tens and ones."""
    low = min(0, value) if least is None else least
    high = max(low + 19, value + 10) if most is None else most
    if high - low < _LONGEST_TRACK:
        rows = [
            [str(n) for n in range(start, min(start + 10, high + 1))] for start in range(low, high + 1, 10)
        ]
    else:
        digits = min(9, len(str(max(abs(low), abs(high)))))
        rows = [[str(digit * 10**power) for digit in range(10)] for power in reversed(range(digits))]
        rows += [["+", "\N{MINUS SIGN}"]] if low < 0 else []
    return _cells(f"{name} (starts at {value})", rows, WHITE)


def _cells(title: str, rows: list[list[str]], colour: Colour) -> Drawing:
    width = max(40, _CELL * max(map(len, rows)))
    drawing = blank(width, _HEADING + _CELL * len(rows), title)
    write(drawing, title, Area(1, 0, width - 2, _HEADING), 10)
    for row, texts in enumerate(rows):
        for column, text in enumerate(texts):
            area = Area(column * _CELL, _HEADING + row * _CELL, _CELL, _CELL)
            drawing.marks.append(Figure(rectangle(area), colour, GREY, 0.2))
            write(drawing, text, area.grown(-1), 14 if len(text) < 3 else 10, ink_on(colour))
    drawing.marks.append(cutting_line(rectangle(drawing.area)))
    return drawing


def tile(name: str, squares: Iterable[tuple[int, int]], colour: Colour, pitch: float) -> Drawing:
    """A piece that covers several squares of a board."""
    given = set(squares)
    left, top = min(x for x, _ in given), max(y for _, y in given)
    cells = sorted((x - left, top - y) for x, y in given)
    if max(y for _, y in cells) > max(x for x, _ in cells):
        cells = sorted((max(y for _, y in cells) - y, x) for x, y in cells)  # Lying down, they pack closer.
    drawing = blank((max(x for x, _ in cells) + 1) * pitch, (max(y for _, y in cells) + 1) * pitch, name)
    areas = [Area(x * pitch, y * pitch, pitch, pitch) for x, y in cells]
    drawing.marks += [Figure(rectangle(area), colour, colour, 0.1) for area in areas]
    faint = ink_on(colour)._replace(alpha=130)
    drawing.marks += [Figure(rectangle(area.grown(-pitch * 0.12), 1), None, faint, 0.3) for area in areas]
    for x, y in cells:
        for step, start, end in (((0, -1), 0, 1), ((1, 0), 1, 2), ((0, 1), 2, 3), ((-1, 0), 3, 0)):
            if (x + step[0], y + step[1]) not in cells:
                corners = [
                    (a * pitch, b * pitch) for a, b in ((x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1))
                ]
                drawing.marks.append(line(corners[start], corners[end], 0.25, INK))
    drawing.marks += words(name, areas[0].grown(-pitch * 0.2), 7, ink_on(colour))
    return drawing
