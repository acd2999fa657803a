"""Which moves look good at a glance: a sum of weights over the squares that a piece covers and touches.

Each square's worth is worked out once a position, so that a move costs about twenty additions.
"""

from __future__ import annotations

from collections.abc import Sequence

from feltwork.games.blokus.bits import Bits
from feltwork.games.blokus.board import EDGES
from feltwork.games.blokus.candidates import DIAGONALS, REACH
from feltwork.games.blokus.moves import Move
from feltwork.games.blokus.pieces import SHAPES, Shape
from feltwork.games.blokus.survey import CORNERS, FREE, NEAR, ONE_MOVE, SIZES, ZONES, Reach, Survey

_WIDTH = 22
COVERED, BORDERED, TOUCHED, PIECES = (role * _WIDTH * _WIDTH for role in range(4))
"""Where slots start: one for each square in each of its three roles, with a margin, then for each piece."""
SLOTS = PIECES + len(SIZES)

_BLOCK = 64
(
    _COVER_ZONES,
    _BORDER_ZONES,
    _TOUCH_ZONES,
    _COVER_RING,
    _TOUCH_RING,
    _TOUCH_NOVELTY,
    _TOUCH_CONTEST,
    _BLOCK_CORNER,
    _BLOCK_STAKE,
    _CRAMP_CORNER,
    _SPEND_CORNER,
    _SMOTHER_CORNER,
    _PIECE,
    TERMS,
) = range(0, 14 * _BLOCK, _BLOCK)
"""Where each kind of term starts among the weights. Most are tables of two grades, eight by eight."""

PHASES = 4
_PHASE: tuple[int, ...] = (3,) * 8 + (2,) * 5 + (1,) * 5 + (0,) * 4
"""By the number of pieces in hand."""
_GRADE: tuple[int, ...] = tuple(sum(n > step for step in (0, 1, 3, 5, 8, 11, 15)) for n in range(50))
"""From 0 to 7, by a number of squares."""
_WINDOW = sum(0x7F << 8 * row for row in range(7))


def phase_of(reach: Reach) -> int:
    return _PHASE[reach.unplayed.bit_count()]


def _window(rows: list[int], x: int, y: int) -> int:
    """The seven by seven squares round one, a row to a byte."""
    packed = 0
    for row in range(1, 8):
        packed = packed << 8 | rows[y + row] >> (x + 1) & 0x7F
    return packed


def _room(rows: list[int], x: int, y: int) -> int:
    """The squares of that window within three steps of its centre."""
    free, room = _window(rows, x, y) & _WINDOW, 1 << 27
    for _ in range(3):
        room = (room | room << 1 | room >> 1 | (room & _WINDOW >> 8) << 8 | room >> 8) & free
    return room


def _slot(x: int, y: int) -> int:
    return (y + 1) * _WIDTH + x + 1


def _zone_map(zones: list[Bits], region: Bits) -> list[int]:
    """By slot, the first zone that holds each square, or `ZONES` if none does."""
    found = [ZONES] * BORDERED
    for zone, squares in enumerate(zones):
        for x, y in (squares & region).squares():
            found[_slot(x, y)] = zone
        region -= squares
    return found


def terms(survey: Survey, colour: int, size: int) -> list[tuple[int, int]]:
    """Pairs of a slot and a weight that counts towards it."""
    reach, rivals = survey.reaches[colour], survey.rival_zones(colour)
    region = reach.zones[ONE_MOVE].flooded(survey.surveyor.whole, 2) & survey.empty
    own_zones, rival_zones = _zone_map(reach.zones, region), _zone_map(rivals, region)
    near, contested = reach.zones[NEAR].rows(REACH), rivals[ONE_MOVE].rows(REACH)
    found = [
        (PIECES + piece, _PIECE + 2 * piece + (reach.assured >> piece & 1)) for piece in range(len(SIZES))
    ]
    for x, y in region.squares():
        slot = _slot(x, y)
        zone = own_zones[slot]
        zones = 8 * zone + rival_zones[slot]
        across, up = abs(2 * x + 1 - size) * 8 // size, abs(2 * y + 1 - size) * 8 // size
        ring = 8 * max(across, up) + min(across, up)
        found.append((BORDERED + slot, _BORDER_ZONES + zones))
        found.append((TOUCHED + slot, _TOUCH_ZONES + zones))
        if zone <= ONE_MOVE:
            found.append((COVERED + slot, _COVER_ZONES + zones))
            found.append((COVERED + slot, _COVER_RING + ring))
        if CORNERS < zone <= FREE:
            room = _room(reach.free_rows, x, y)
            novelty = _GRADE[(room & ~_window(near, x, y)).bit_count()]
            contest = _GRADE[(room & _window(contested, x, y)).bit_count()]
            found.append((TOUCHED + slot, _TOUCH_RING + ring))
            found.append((TOUCHED + slot, _TOUCH_NOVELTY + 8 * novelty + rival_zones[slot]))
            found.append((TOUCHED + slot, _TOUCH_CONTEST + 8 * contest + zone))
    for other, theirs in enumerate(survey.reaches):
        if survey.are_rivals(colour, other):
            _add_rival_corners(found, theirs, near, own_zones)
    corners = reach.zones[CORNERS].rows(REACH)
    for x, y, _ in reach.openings:
        slot, room = _slot(x, y), _room(reach.free_rows, x, y)
        grade = _corner_grade(room, _window(corners, x, y))
        found.append((COVERED + slot, _SPEND_CORNER + 2 * grade + (rival_zones[slot] <= ONE_MOVE)))
        found.append((BORDERED + slot, _SMOTHER_CORNER + 2 * grade + (rival_zones[slot] <= ONE_MOVE)))
    return found


def _corner_grade(room: int, corners: int) -> int:
    """Below 32: how roomy a corner is, and how many others lead into the same room."""
    return 4 * _GRADE[room.bit_count()] + min((room & corners).bit_count() - 1, 3)


def _add_rival_corners(found: list[tuple[int, int]], rival: Reach, near: list[int], zones: list[int]) -> None:
    corners = rival.zones[CORNERS].rows(REACH)
    for x, y, moves in rival.openings:
        slot = _slot(x, y)
        if zones[slot] == ZONES and not _window(near, x, y):
            continue
        room = _room(rival.free_rows, x, y)
        grade = _corner_grade(room, _window(corners, x, y))
        stake = _GRADE[(room & _window(near, x, y)).bit_count()]
        found.append((COVERED + slot, _BLOCK_CORNER + grade))
        found.append((COVERED + slot, _BLOCK_STAKE + 8 * stake + min(moves.bit_length(), 7)))
        is_narrow = (room & (1 << 19 | 1 << 26 | 1 << 28 | 1 << 35)).bit_count() == 1
        for dx, dy in EDGES:
            if room >> 27 + dx - 8 * dy & 1:
                found.append((COVERED + _slot(x + dx, y + dy), _CRAMP_CORNER + 2 * grade + is_narrow))


def _offsets(shape: Shape) -> tuple[int, ...]:
    """The slots of a shape whose top left point has slot 0."""
    covered = {(right, -down) for down, right in shape}
    bordered = {(x + dx, y + dy) for x, y in covered for dx, dy in EDGES} - covered
    touched = {(x + dx, y + dy) for x, y in covered for dx, dy in DIAGONALS} - covered - bordered
    roles = ((COVERED, covered), (BORDERED, bordered), (TOUCHED, touched))
    return tuple(sorted(start + y * _WIDTH + x for start, squares in roles for x, y in squares))


_OFFSETS: tuple[tuple[tuple[int, ...], ...], ...] = tuple(tuple(map(_offsets, each)) for each in SHAPES)


def slots(move: Move) -> list[int]:
    """Those whose worths add up to a move's."""
    origin, piece = _slot(move.top_left.x, move.top_left.y), move.piece.value
    return [PIECES + piece, *[origin + offset for offset in _OFFSETS[piece][move.orientation]]]


class Instinct:
    """The worth of each slot, for one colour on one board."""

    worths: list[float]

    def __init__(self, survey: Survey, colour: int, size: int, weights: Sequence[list[float]]) -> None:
        worths, in_phase = [0.0] * SLOTS, weights[phase_of(survey.reaches[colour])]
        for slot, term in terms(survey, colour, size):
            worths[slot] += in_phase[term]
        self.worths = worths

    def rate(self, move: Move) -> float:
        """The logarithm of how likely a move is to be best, plus a constant."""
        origin, piece, worths = _slot(move.top_left.x, move.top_left.y), move.piece.value, self.worths
        total = worths[PIECES + piece]
        for offset in _OFFSETS[piece][move.orientation]:
            total += worths[origin + offset]
        return total
