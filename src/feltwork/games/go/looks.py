"""How a game of Go is drawn: star points, dead stones and territory."""

from __future__ import annotations

from collections.abc import Sequence

from feltwork import Look, Node, Shape
from feltwork.games.go.openings import handicap_points
from feltwork.games.go.stones import EMPTY, Stones

_SMALLEST_WITH_SIDE_STARS = 15


def star_points(shape: Shape) -> list[Node]:
    counts = (9, 4) if shape.columns >= _SMALLEST_WITH_SIDE_STARS else (5, 4)
    names = next(filter(None, (handicap_points(shape, count) for count in counts)), ())
    return [shape.point_named(name) for name in names]


def mark_count(look: Look, board: Stones, sides: Sequence[tuple[int, str]], named: Sequence[Node]) -> None:
    """Mark the named chains as dead, and the territory that each stone and colour has without them."""
    dead = [stone for point in named for stone in board.chain(point)]
    cleared, colours = Stones(board.shape, ()), 0
    cleared.cells = board.cells.copy()
    for point in dead:
        cleared.cells[point.number] = EMPTY
    for stone, _ in sides:
        colours |= stone
    owners = cleared.owners(colours)
    free = [point for point in board.points if cleared[point] == EMPTY]
    look.mark(board, [], "last")
    look.mark(board, dead, "dead")
    for stone, colour in dict(sides).items():
        look.mark(board, [point for point in free if owners[point.number] == stone], "territory", colour)
