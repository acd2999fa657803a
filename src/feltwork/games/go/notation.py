"""Points and boards as Go players write them."""

from __future__ import annotations

import re

from feltwork import Node, Shape
from feltwork.games.go.stones import Stones

COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"
"""As printed on boards, which leave out I."""


def read_point(shape: Shape, text: str) -> Node:
    """The point with this name or number, or on a grid with a label such as D4. Raises ValueError."""
    if re.fullmatch(r"[0-9]{1,5}", text) and int(text) < len(shape.points):
        return shape.points[int(text)]
    label = re.fullmatch(rf"([{COLUMNS}])([0-9]{{1,2}})", text.upper())
    if label and (point := shape.at(COLUMNS.index(label[1]), shape.rows - int(label[2]))):
        return point
    return shape.point_named(text)


def diagram_of(board: Stones) -> list[str] | None:
    """Rows from the top: X for the first colour, O for the second, and a dot for anything else."""
    columns = board.shape.columns
    marks = "".join(".XO."[cell & 3] for cell in board.cells)
    return [marks[start : start + columns] for start in range(0, len(marks), columns)] if columns else None
