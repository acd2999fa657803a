"""Steps and straight lines across a board, as tables for the variants that need them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from feltwork import Board, FeltworkError, Node, Shape


def need_grid(shape: Shape, title: str) -> None:
    if not shape.columns:
        raise FeltworkError(f"{title} is played on one grid or a torus, not on {shape.pattern!r}.")


def leaps(shape: Shape, steps: Sequence[tuple[int, int]], title: str) -> tuple[tuple[Node, ...], ...]:
    """For each point, those that these steps lead to. On a torus they wrap round."""
    if any(point.column < 0 for point in shape.points):
        need_grid(shape, title)
    wraps = shape.pattern == "torus"
    places = {
        (part, point.column, point.row): point for part, point in zip(shape.parts, shape.points, strict=True)
    }

    def reached(point: Node, right: int, down: int) -> Node | None:
        column, row = point.column + right, point.row + down
        if wraps:
            column, row = column % shape.columns, row % shape.rows
        return places.get((shape.parts[point.number], column, row))

    return tuple(
        tuple({other: None for step in steps if (other := reached(point, *step)) and other != point})
        for point in shape.points
    )


def whole_lines(board: Board[int]) -> tuple[tuple[int, ...], ...]:
    """Each straight line from edge to edge, by its points' numbers. One that has no end goes round twice."""
    lines, covered = [], set[frozenset[int]]()
    for point in board.points:
        for other in board.neighbours(point):
            if frozenset((point.number, other.number)) not in covered:
                back, on = list(board.ray(other, point)), list(board.ray(point, other))
                lines.append(tuple(each.number for each in (*reversed(back), *on)))
                covered.update(map(frozenset, pairwise(lines[-1])))
    return tuple(lines)
