"""Grids, and boards of any shape, as lines of text from which a person can read off a move."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from rich.text import Text

from feltwork.model.grid import Point
from feltwork.terminal.plans import Plan, scattered, unfolded
from feltwork.terminal.styles import words
from feltwork.terminal.symbols import WOOD, Symbols, colours_of

Node = dict[str, Any]

_GAP = 4
_MOST_MARKED = 24
_NOTES = {"torus": "Opposite edges are joined.", "cube": "Unfolded, so points on cut edges are shown again."}


def draw_grid(grid: Node, symbols: Symbols) -> Iterator[Text]:
    """Rows from the top, numbered and lettered as points are written."""
    rows = [[symbols.square(cell) for cell in row] for row in grid["rows"]]
    width = max(mark.cell_len for row in rows for mark in row)
    margin = len(str(len(rows)))
    for y in reversed(range(len(rows))):
        line = Text.assemble((f"{y + 1:>{margin}} ", "dim"))
        for mark in rows[y]:
            gap = "█" if mark.plain == "█" else " "
            line += mark
            line.append(gap * (width + 1 - mark.cell_len), mark.style)
        yield line
    letters = "".join(f"{str(Point(x, 0))[0]:<{width + 1}}" for x in range(len(rows[0])))
    yield Text(" " * (margin + 1) + letters, "dim")


def draw_board(board: Node, symbols: Symbols, room: int) -> Iterator[Text]:
    """Its parts side by side as far as there is room, and then a key to its marks."""
    shape, cells, marks = board["shape"], board["cells"], board["marks"]
    signs = [
        symbols.point(cell, marks.get(name, "")) for name, cell in zip(shape["names"], cells, strict=True)
    ]
    of_stones = all(cell == "" or colours_of(cell) for cell in cells)
    has_stones = of_stones or any(map(colours_of, cells))
    ground = WOOD if symbols.coloured and has_stones else ""
    parts, remaining = shape.get("parts", [shape]), iter(signs)
    shelves: list[list[list[Text]]] = [[]]
    for part in parts:
        own = list(itertools.islice(remaining, len(part["names"])))
        for block in _blocks(part, own, ground, room):
            if sum(_width(other) + _GAP for other in shelves[-1]) + _width(block) > room and shelves[-1]:
                shelves.append([])
            shelves[-1].append(block)
    for number, shelf in enumerate(shelves):
        yield from [Text()] * bool(number) + _beside(shelf)
    for note in dict.fromkeys(_NOTES[part["pattern"]] for part in parts if part["pattern"] in _NOTES):
        yield Text(note, "dim")
    if all(part.get("prefix") for part in parts):
        yield words(f"Name points as in {shape['names'][0]}.", "dim")
    yield from _key(marks, symbols)


def _key(marks: dict[str, str], symbols: Symbols) -> Iterator[Text]:
    marked = defaultdict(list)
    for name, mark in marks.items():
        marked[mark].append(name)
    for mark, names in marked.items():
        listed = " ".join(names[:_MOST_MARKED]) + " …" * (len(names) > _MOST_MARKED)
        yield words("░ dark" if mark == "dark" else f"! {mark}: {listed}", "dim")
    if symbols.letters:
        yield Text(", ".join(f"{letter} {colour}" for colour, letter in symbols.letters.items()), "dim")
    sign, colours = symbols.mixed
    if len(colours) > 1:
        example = Text.assemble(sign, style=WOOD if symbols.coloured else "dim")
        yield Text.assemble(example, (f" is one stone: {'+'.join(colours)}", "dim"))


def _width(block: list[Text]) -> int:
    return max(line.cell_len for line in block)


def _padded(text: Text, width: int) -> Text:
    return Text.assemble(text, " " * (width - text.cell_len))


def _beside(blocks: list[list[Text]]) -> list[Text]:
    widths = list(map(_width, blocks))
    return [
        Text(" " * _GAP).join(map(_padded, lines, widths))
        for lines in itertools.zip_longest(*blocks, fillvalue=Text())
    ]


def _blocks(part: Node, signs: list[Text], ground: str, room: int) -> Iterator[list[Text]]:
    """One board, cut into upright strips if it is too wide."""
    names, columns = part["names"], part["columns"]
    heading = [words(_title(part["prefix"]), "dim")] if "prefix" in part else []
    squares = _squares(part)
    if squares and not names[0].isdigit():
        strips = _lettered(squares, names, signs, ground, room)
    else:
        labels = [
            # A value that is a number must not run into its point's.
            Text.assemble(sign, ":" * sign.plain[-1:].isdigit(), (name, "" if ground else "dim"))
            for sign, name in zip(signs, names, strict=True)
        ]
        width = _width(labels)
        plan: Plan | None
        if columns or squares:
            plan = Plan({(row, column * (width + 1)): at for (row, column), at in squares.items()}, {})
        elif part["pattern"] == "cube":
            plan = unfolded(part["coordinates"], width)
        else:
            plan = scattered(part["coordinates"], part["links"], width)
        strips = draw_plan(plan, labels, ground, room) if plan else iter([_listed(part, labels, ground)])
    return (heading + strip for strip in strips)


def _title(prefix: str) -> str:
    """
    >>> _title("0:"), _title("twin "), _title("")
    ('board 0', 'twin board', 'main board')
    """
    name = prefix.strip(" :.-_/") or "main"
    return f"board {name}" if name.isdigit() or len(name) == 1 else f"{name} board"


def _squares(part: Node) -> dict[tuple[int, int], int]:
    """The points by row and column, if that alone shows which are neighbours."""
    if part["columns"]:
        return {divmod(number, part["columns"]): number for number in range(len(part["names"]))}
    if part["pattern"] != "holes":
        return {}
    squares = {(round(y), round(x)): number for number, (x, y) in enumerate(part["coordinates"])}
    touching = sum(((y + 1, x) in squares) + ((y, x + 1) in squares) for y, x in squares)
    return squares if 2 * touching == sum(map(len, part["links"])) else {}


def _lettered(
    squares: dict[tuple[int, int], int], names: list[str], signs: list[Text], ground: str, room: int
) -> Iterator[list[Text]]:
    """In either notation, a name is its column's letter and then its row's label."""
    letters = {column: names[number][0] for (_, column), number in squares.items()}
    labels = {row: names[number][1:] for (row, _), number in squares.items()}
    margin, step = max(map(len, labels.values())) + 1, _width(signs) + 1
    most, columns = max(1, (room - margin) // step), range(max(letters) + 1)
    for start in columns[::most]:
        strip = columns[start : start + most]
        lines = []
        for row in range(max(labels) + 1):
            shown = (signs[squares[row, column]] if (row, column) in squares else Text() for column in strip)
            line = Text.assemble(*(_padded(sign, step) for sign in shown), style=ground)
            lines.append(Text.assemble((f"{labels.get(row, '')} ".rjust(margin), "dim"), line))
        footing = "".join(letters.get(column, "").ljust(step) for column in strip)
        yield [*lines, Text(" " * margin + footing, "dim")]


def draw_plan(plan: Plan, labels: list[Text], ground: str, room: int) -> Iterator[list[Text]]:
    """In upright strips, if it is too wide."""
    pieces = {spot: Text(stroke, "dim") for spot, stroke in plan.strokes.items()}
    for (row, column), number in plan.points.items():
        for covered in range(column, column + labels[number].cell_len):
            pieces.pop((row, covered), None)
        pieces[row, column] = labels[number]
    height, whole = max(row for row, _ in pieces) + 1, max(column for _, column in pieces) + 1
    # A label belongs to the strip in which it starts, so that none is cut.
    fits = max(column + piece.cell_len for (_, column), piece in pieces.items()) <= room
    most = whole if fits else max(1, room - _width(labels) + 1)
    strips = [[Text(style=ground) for _ in range(height)] for _ in range(0, whole, most)]
    ends: dict[tuple[int, int], int] = defaultdict(int)
    for (row, column), piece in sorted(pieces.items()):
        strip, start = divmod(column, most)
        strips[strip][row].append(" " * (start - ends[strip, row])).append(piece)
        ends[strip, row] = start + piece.cell_len
    for lines in strips:
        widest = _width(lines)
        yield [line.append(" " * (widest - line.cell_len)) for line in lines]


def _listed(part: Node, labels: list[Text], ground: str) -> list[Text]:
    """For a board whose coordinates make no picture."""
    width, names = _width(labels), part["names"]
    return [
        Text.assemble(
            Text.assemble(_padded(label, width), style=ground),
            (f" next to {' '.join(names[other] for other in around) or 'none'}", "dim"),
        )
        for label, around in zip(labels, part["links"], strict=True)
    ]
