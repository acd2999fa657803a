"""Which moves look good at a glance: a sum of weights over the squares that a piece covers and touches.

Each square's worth is worked out once a position, so that a move costs about thirty additions.
"""

from __future__ import annotations

from feltwork.games.blokus.board import EDGES
from feltwork.games.blokus.candidates import DIAGONALS
from feltwork.games.blokus.moves import Move
from feltwork.games.blokus.pieces import SHAPES, Shape
from feltwork.games.blokus.survey import Reach, Survey
from feltwork.games.blokus.terms import (
    AIMED,
    BORDERED,
    COVERED,
    PIECES,
    PLANE,
    SLOTS,
    TOUCHED,
    WIDTH,
    Terms,
    slot_of,
)

PHASES = 4
_PHASE: tuple[int, ...] = (3,) * 8 + (2,) * 5 + (1,) * 5 + (0,) * 4
"""By the number of pieces in hand."""


def phase_of(reach: Reach) -> int:
    return _PHASE[reach.unplayed.bit_count()]


def _offsets(shape: Shape) -> tuple[int, ...]:
    """The slots of a shape whose top left point has slot 0."""
    covered = {(right, -down) for down, right in shape}
    bordered = {(x + dx, y + dy) for x, y in covered for dx, dy in EDGES} - covered
    touched = {(x + dx, y + dy) for x, y in covered for dx, dy in DIAGONALS} - covered - bordered
    roles = [(COVERED, covered), (BORDERED, bordered), (TOUCHED, touched)]
    for direction, (dx, dy) in enumerate(DIAGONALS):
        roles.append((AIMED + direction * PLANE, {(x + dx, y + dy) for x, y in covered} & touched))
    return tuple(sorted(start + y * WIDTH + x for start, squares in roles for x, y in squares))


_OFFSETS: tuple[tuple[tuple[int, ...], ...], ...] = tuple(tuple(map(_offsets, each)) for each in SHAPES)


def _in_fours(offsets: tuple[int, ...]) -> tuple[tuple[int, int, int, int], ...]:
    """Four sums at once keep the processor busy. They are made up with slots that are worth nothing."""
    parts = iter((*offsets, SLOTS, SLOTS, SLOTS))
    return tuple(zip(parts, parts, parts, parts, strict=False))


_FOURS: tuple[tuple[tuple[tuple[int, int, int, int], ...], ...], ...] = tuple(
    tuple(map(_in_fours, each)) for each in _OFFSETS
)


def slots(move: Move) -> list[int]:
    """Those whose worths add up to a move's."""
    origin, piece = slot_of(move.top_left.x, move.top_left.y), move.piece.value
    return [PIECES + piece, *[origin + offset for offset in _OFFSETS[piece][move.orientation]]]


class Instinct(Terms):
    """The worth of each slot, for one colour on one board."""

    weights: list[float]
    worths: list[float]

    def __init__(self, survey: Survey, colour: int, size: int, weights: list[list[float]]) -> None:
        self.weights, self.worths = weights[phase_of(survey.reaches[colour])], [0.0] * (SLOTS + PLANE)
        self.gather(survey, colour, size)

    def add(self, slot: int, term: int) -> None:
        self.worths[slot] += self.weights[term]

    def rate(self, move: Move) -> float:
        """The logarithm of how likely a move is to be best, plus a constant."""
        origin, piece, worths = slot_of(move.top_left.x, move.top_left.y), move.piece.value, self.worths
        one, two, three, four = worths[PIECES + piece], 0.0, 0.0, 0.0
        for a, b, c, d in _FOURS[piece][move.orientation]:
            one, two = one + worths[origin + a], two + worths[origin + b]
            three, four = three + worths[origin + c], four + worths[origin + d]
        return one + two + (three + four)
