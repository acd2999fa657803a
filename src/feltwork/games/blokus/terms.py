"""What the instinct notices about each square: whose it is, what it blocks, and what it would open."""

from __future__ import annotations

from enum import IntEnum

from feltwork.games.blokus.bits import Bits, of_square
from feltwork.games.blokus.board import EDGES
from feltwork.games.blokus.candidates import DIAGONALS, REACH
from feltwork.games.blokus.survey import (
    CORNERS,
    FREE,
    NEAR,
    ONE_MOVE,
    SIZES,
    TWO_MOVES,
    ZONES,
    Reach,
    Survey,
)

WIDTH = 22
PLANE = WIDTH * WIDTH
COVERED, BORDERED, TOUCHED, AIMED, PIECES = (plane * PLANE for plane in (0, 1, 2, 3, 7))
"""Where slots start. A square has one for each role that it can play in a move: under the piece, along its
edge, at its corner, and at its corner in each of four directions. Then there is one for each piece."""
SLOTS = PIECES + len(SIZES)


class Kind(IntEnum):
    """Each is a table of weights, eight by eight."""

    PIECE = 0
    COVER_ZONES = 1
    COVER_RING = 2
    COVER_PATH = 3
    COVER_GAP = 4
    BORDER_ZONES = 5
    TOUCH_ZONES = 6
    TOUCH_RING = 7
    TOUCH_BEYOND = 8
    AIM_NOVELTY = 9
    AIM_CONTEST = 10
    AIM_ROOM = 11
    BLOCK_ROOM = 12
    BLOCK_STAKE = 13
    BLOCK_LOSS = 14
    BLOCK_INROAD = 15
    CRAMP_ROOM = 16
    CRAMP_STAKE = 17
    CRAMP_LOSS = 18
    SPEND_CORNER = 19
    SMOTHER_CORNER = 20


TERMS = 64 * len(Kind)

_FEW: tuple[int, ...] = tuple(sum(n > step for step in (0, 1, 3, 5, 8, 11, 15)) for n in range(50))
_MANY: tuple[int, ...] = tuple(sum(n > step for step in (0, 2, 5, 9, 15, 24, 40)) for n in range(401))
"""Grades from 0 to 7, by a number of squares in a window, or on the board."""


def _in_window(x: int, y: int) -> int:
    """A window is the seven by seven squares round one, a row to a byte."""
    return 1 << 27 + x - 8 * y


_SPAN = [(x, y) for x in range(-3, 4) for y in range(-3, 4)]
_CENTRE, _WINDOW = _in_window(0, 0), sum(_in_window(x, y) for x, y in _SPAN)
_NEIGHBOURS = sum(_in_window(x, y) for x, y in EDGES)
_AHEAD: tuple[int, ...] = tuple(
    sum(_in_window(x, y) for x, y in _SPAN if x * dx + y * dy > 0 or (x * dx == -y * dy and abs(x) < 2))
    for dx, dy in DIAGONALS
)
"""For each direction, the part of a window that a piece which comes that way seldom spoils."""


def _window(rows: list[int], x: int, y: int) -> int:
    packed = 0
    for row in range(1, 8):
        packed = packed << 8 | rows[y + row] >> (x + 1) & 0x7F
    return packed


def _room(rows: list[int], x: int, y: int) -> int:
    """The squares of a window within three steps of its centre."""
    free, room = _window(rows, x, y), _CENTRE
    for _ in range(3):
        room = (room | room << 1 | room >> 1 | (room & _WINDOW >> 8) << 8 | room >> 8) & free
    return room


def _few(window: int) -> int:
    return _FEW[window.bit_count()]


def slot_of(x: int, y: int) -> int:
    return (y + 1) * WIDTH + x + 1


def _zone_map(zones: list[Bits], region: Bits) -> list[int]:
    """By slot, the first zone that holds each square of a region, or `ZONES` if none does."""
    found = [ZONES] * PLANE
    for zone, squares in enumerate(zones):
        for x, y in (squares & region).squares():
            found[slot_of(x, y)] = zone
        region -= squares
    return found


class Terms:
    """Goes over the squares that a colour's moves can affect. A subclass says what to do with each term."""

    reach: Reach
    own_zones: list[int]
    rival_zones: list[int]
    near: list[int]
    one_move: list[int]
    contested: list[int]
    """The rows of two of its own zones, and of what its rivals can cover at once."""

    def add(self, slot: int, term: int) -> None:
        raise NotImplementedError

    def _note(self, slot: int, kind: Kind, row: int, column: int) -> None:
        self.add(slot, 64 * kind.value + 8 * row + column)

    def gather(self, survey: Survey, colour: int, size: int) -> None:
        reach, rivals = survey.reaches[colour], survey.rivals[colour]
        region = reach.zones[ONE_MOVE].flooded(survey.surveyor.whole, 2) & survey.empty
        self.reach, self.contested = reach, rivals[ONE_MOVE].rows(REACH)
        self.own_zones, self.rival_zones = _zone_map(reach.zones, region), _zone_map(rivals, region)
        self.near, self.one_move = reach.zones[NEAR].rows(REACH), reach.zones[ONE_MOVE].rows(REACH)
        for piece in range(len(SIZES)):
            self._note(PIECES + piece, Kind.PIECE, 0, 2 * piece + (reach.assured >> piece & 1))
        for x, y in region.squares():
            self._square(x, y, size)
        self._paths(rivals)
        self._own_corners()
        for other, theirs in enumerate(survey.reaches):
            if survey.are_rivals(colour, other):
                self._rival_corners(theirs, region)

    def _square(self, x: int, y: int, size: int) -> None:
        slot = slot_of(x, y)
        zone, rival_zone = self.own_zones[slot], self.rival_zones[slot]
        across, up = abs(2 * x + 1 - size) * 8 // size, abs(2 * y + 1 - size) * 8 // size
        self._note(BORDERED + slot, Kind.BORDER_ZONES, zone, rival_zone)
        self._note(TOUCHED + slot, Kind.TOUCH_ZONES, zone, rival_zone)
        if zone <= ONE_MOVE:
            self._note(COVERED + slot, Kind.COVER_ZONES, zone, rival_zone)
            self._note(COVERED + slot, Kind.COVER_RING, max(across, up), min(across, up))
        if CORNERS < zone <= FREE:
            self._note(TOUCHED + slot, Kind.TOUCH_RING, max(across, up), min(across, up))
            self._new_corner(x, y, zone, rival_zone)

    def _new_corner(self, x: int, y: int, zone: int, rival_zone: int) -> None:
        slot, zones, room = slot_of(x, y), self.reach.zones, _room(self.reach.free_rows, x, y)
        new, newer = ~_window(self.near, x, y), ~_window(self.one_move, x, y)
        contested = _window(self.contested, x, y)
        beyond = (of_square(x, y).spread(zones[FREE]) - zones[ONE_MOVE]).size() if room & newer else 0
        self._note(TOUCHED + slot, Kind.TOUCH_BEYOND, _MANY[beyond], rival_zone)
        for direction, half in enumerate(_AHEAD):
            ahead, aimed = room & half, AIMED + direction * PLANE + slot
            self._note(aimed, Kind.AIM_NOVELTY, _few(ahead & new), rival_zone)
            self._note(aimed, Kind.AIM_CONTEST, _few(ahead & contested), zone)
            self._note(aimed, Kind.AIM_ROOM, _few(ahead & newer), _few(ahead))

    def _paths(self, rivals: list[Bits]) -> None:
        """Squares by which a rival could come into the colour's ground."""
        free, near = rivals[FREE].rows(REACH), rivals[NEAR].rows(REACH)
        for x, y in (self.reach.zones[ONE_MOVE] & rivals[TWO_MOVES]).squares():
            slot, room = slot_of(x, y), _room(free, x, y)
            inroad, zone = room & ~_window(near, x, y) & _window(self.one_move, x, y), self.rival_zones[slot]
            self._note(COVERED + slot, Kind.COVER_PATH, _few(inroad), zone)
            self._note(COVERED + slot, Kind.COVER_GAP, (room & _NEIGHBOURS).bit_count(), zone)

    def _own_corners(self) -> None:
        corners = self.reach.zones[CORNERS].rows(REACH)
        for x, y, _ in self.reach.openings:
            slot, room = slot_of(x, y), _room(self.reach.free_rows, x, y)
            column = 2 * _company(room, corners, x, y) + (self.rival_zones[slot] <= ONE_MOVE)
            self._note(COVERED + slot, Kind.SPEND_CORNER, _few(room), column)
            self._note(BORDERED + slot, Kind.SMOTHER_CORNER, _few(room), column)

    def _rival_corners(self, rival: Reach, region: Bits) -> None:
        """A piece blocks a corner by covering it, and cramps it by covering a square beside it."""
        corners, ours = rival.zones[CORNERS].rows(REACH), self.reach.zones[TWO_MOVES]
        for x, y, moves in rival.openings:
            if (of_square(x, y) & region).is_empty():
                continue
            slot, room, lost = COVERED + slot_of(x, y), _room(rival.free_rows, x, y), rival.hanging_on(x, y)
            company, stake = _company(room, corners, x, y), _few(room & _window(self.near, x, y))
            loss, inroad = _MANY[lost.size()], of_square(x, y).spread(rival.zones[FREE]) & ours
            self._note(slot, Kind.BLOCK_ROOM, _few(room), company)
            self._note(slot, Kind.BLOCK_STAKE, stake, min(moves.bit_length(), 7))
            self._note(slot, Kind.BLOCK_LOSS, loss, _MANY[(lost & ours).size()])
            self._note(slot, Kind.BLOCK_INROAD, _MANY[inroad.size()], company)
            is_narrow = int((room & _NEIGHBOURS).bit_count() == 1)
            for dx, dy in EDGES:
                if room & _in_window(dx, dy):
                    beside = COVERED + slot_of(x + dx, y + dy)
                    self._note(beside, Kind.CRAMP_ROOM, _few(room), 2 * company + is_narrow)
                    self._note(beside, Kind.CRAMP_STAKE, stake, 2 * company + is_narrow)
                    self._note(beside, Kind.CRAMP_LOSS, loss, is_narrow)


def _company(room: int, corners: list[int], x: int, y: int) -> int:
    """How many other corners, up to three, lead into a corner's room."""
    return min((room & _window(corners, x, y)).bit_count() - 1, 3)
