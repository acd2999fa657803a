"""Candidate moves: every way to hang an unplayed piece on an open corner, without listing them.

A random player draws candidates until one fits, so each must be cheap to find and to test. The
squares that a piece on a corner can reach make a diamond of 41, which is one int. A candidate
fits if its footprint lies within its corner's room, and that is one `&`.
"""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from feltwork import Point
from feltwork.games.blokus.moves import Move, key_of
from feltwork.games.blokus.pieces import SHAPES, Piece
from feltwork.games.blokus.territory import Territory

REACH = 4
"""The most steps between two squares of a piece. Free rows have a margin this wide all round."""

DIAGONALS = ((-1, -1), (1, -1), (-1, 1), (1, 1))
START = len(DIAGONALS)
"""In place of an index into `DIAGONALS`: a starting square, which touches nothing."""
_POINTS = tuple(tuple(Point(x, y) for x in range(20)) for y in range(20))
_NAMES = tuple(tuple(map(str, row)) for row in _POINTS)


class Anchor(NamedTuple):
    """A piece in one orientation, held by one of its cells."""

    piece: Piece
    orientation: int
    down: int
    right: int
    footprint: int
    """The squares that it covers in the diamond round that cell."""


class Corner(NamedTuple):
    """A free square on which a colour may hang a piece."""

    x: int
    y: int
    diagonal: int
    """Which way the colour touches it."""
    room: int
    """The squares in the diamond round it that the piece may cover."""


class Candidate(NamedTuple):
    """A move that may be legal. Each legal move is exactly one of the candidates that fit."""

    anchor: Anchor
    corner: Corner

    @property
    def fits(self) -> bool:
        return self.anchor.footprint & ~self.corner.room == 0

    @property
    def move(self) -> Move:
        return _hang(self.anchor, self.corner)

    def squares(self) -> list[Point]:
        """As `move.squares()` for one that fits, but quicker: a table asks this of every legal move."""
        x, y, _, _ = self.corner
        return [_POINTS[y + up][x + right] for right, up in _STEPS[self.anchor.footprint]]

    def move_key(self) -> int:
        anchor, corner = self
        return key_of(anchor.piece.value, anchor.orientation, corner.x - anchor.right, corner.y + anchor.down)

    def __str__(self) -> str:
        footprint, (x, y, _, room) = self.anchor.footprint, self.corner
        if footprint & ~room:
            return str(self.move)
        return ",".join([_NAMES[y + up][x + right] for right, up in _STEPS[footprint]])


def diamond(rows: list[int], x: int, y: int) -> int:
    """The bits within `REACH` steps of a square, packed row after row. `rows` has a margin."""
    packed = rows[y] >> x + 4 & 1
    packed = packed << 3 | rows[y + 1] >> x + 3 & 0b111
    packed = packed << 5 | rows[y + 2] >> x + 2 & 0b11111
    packed = packed << 7 | rows[y + 3] >> x + 1 & 0b1111111
    packed = packed << 9 | rows[y + 4] >> x & 0b111111111
    packed = packed << 7 | rows[y + 5] >> x + 1 & 0b1111111
    packed = packed << 5 | rows[y + 6] >> x + 2 & 0b11111
    packed = packed << 3 | rows[y + 7] >> x + 3 & 0b111
    return packed << 1 | rows[y + 8] >> x + 4 & 1


def footprint_of(steps: list[tuple[int, int]]) -> int:
    rows = [0] * (2 * REACH + 1)
    for dx, dy in steps:
        rows[REACH + dy] |= 1 << (REACH + dx)
    return diamond(rows, 0, 0)


def _anchors() -> tuple[tuple[Anchor, ...], ...]:
    every = tuple(
        Anchor(piece, orientation, down, right, footprint_of([(x - right, down - y) for y, x in shape]))
        for piece in Piece
        for orientation, shape in enumerate(piece.orientations)
        for down, right in shape
    )
    # The touching square and the two beside it are never free, which rules out most anchors.
    barred = [footprint_of([(dx, dy), (dx, 0), (0, dy)]) for dx, dy in DIAGONALS]
    return (*(tuple(anchor for anchor in every if not anchor.footprint & bar) for bar in barred), every)


ANCHORS: tuple[tuple[Anchor, ...], ...] = _anchors()
"""Those worth trying, for each diagonal and `START`. By symmetry the diagonals' pieces line up."""
_PIECE_BITS: tuple[tuple[int, ...], ...] = tuple(
    tuple(1 << anchor.piece.value for anchor in anchors) for anchors in ANCHORS
)
_STEPS = {
    anchor.footprint: tuple(
        (right - anchor.right, anchor.down - down)
        for down, right in SHAPES[anchor.piece.value][anchor.orientation]
    )
    for anchor in ANCHORS[START]
}
"""For each footprint, the way from its corner to each square that it covers, in reading order."""


@Sequence.register
class Candidates:
    """One colour's open corners, times the anchors of its unplayed pieces."""

    corners: list[Corner]
    anchors: list[int]
    """Indices into a corner's `ANCHORS`."""

    def __init__(self, own: Territory, everyone: tuple[Territory, ...]) -> None:
        self.corners = []
        free = free_rows(own, everyone)
        if own.has_started:
            self._find_corners(own, free)
        else:
            for x, y in own.starts:
                if free[REACH + y] >> (REACH + x) & 1:
                    self._open(x, y, START, free)
        bits, unplayed, count = _PIECE_BITS[0 if own.has_started else START], own.unplayed, 0
        places = [0] * len(bits)
        # Writing every place, and keeping only some, spares the processor a guess at each.
        for place, bit in enumerate(bits):
            places[count] = place
            count += unplayed & bit != 0
        del places[count:]
        self.anchors = places

    def __len__(self) -> int:
        return len(self.corners) * len(self.anchors)

    def __getitem__(self, index: int) -> Candidate:
        corner_place, anchor_place = divmod(index, len(self.anchors))
        corner = self.corners[corner_place]
        return Candidate(ANCHORS[corner.diagonal][self.anchors[anchor_place]], corner)

    def __iter__(self) -> Iterator[Candidate]:
        """For the interpreter, which lists a thousand or more at every move."""
        diagonals = {corner.diagonal for corner in self.corners}
        anchors = {diagonal: [ANCHORS[diagonal][place] for place in self.anchors] for diagonal in diagonals}
        pairs = (zip(anchors[corner.diagonal], itertools.repeat(corner)) for corner in self.corners)
        return map(functools.partial(tuple.__new__, Candidate), itertools.chain.from_iterable(pairs))

    def legal_moves(self) -> list[Move]:
        """The moves of all the candidates that fit."""
        moves: list[Move] = []
        for corner in self.corners:
            anchors = ANCHORS[corner.diagonal]
            for place in self.anchors:
                if anchors[place].footprint & ~corner.room == 0:
                    moves.append(_hang(anchors[place], corner))
        return moves

    def _find_corners(self, own: Territory, free: list[int]) -> None:
        for diagonal, (dx, dy) in enumerate(DIAGONALS):
            for y in range(len(own.rows)):
                touching = own.row(y + dy) << 1 if dx < 0 else own.row(y + dy) >> 1
                found = touching & (free[REACH + y] >> REACH)
                while found:
                    x = found.bit_length() - 1
                    found ^= 1 << x
                    self._open(x, y, diagonal, free)

    def _open(self, x: int, y: int, diagonal: int, free: list[int]) -> None:
        self.corners.append(Corner(x, y, diagonal, diamond(free, x, y)))
        # A move over two corners must count for the first alone, or random play would favour it.
        free[REACH + y] ^= 1 << (REACH + x)


def free_rows(own: Territory, everyone: tuple[Territory, ...]) -> list[int]:
    """The squares that are empty and share no edge with the colour, inside a margin of zeros."""
    size = len(own.rows)
    free = [0] * (size + 2 * REACH)
    for y in range(size):
        barred = own.row(y - 1) | own.row(y + 1) | own.rows[y] << 1 | own.rows[y] >> 1
        for territory in everyone:
            barred |= territory.rows[y]
        free[REACH + y] = (~barred & ((1 << size) - 1)) << REACH
    return free


def _hang(anchor: Anchor, corner: Corner) -> Move:
    return Move(anchor.piece, anchor.orientation, Point(corner.x - anchor.right, corner.y + anchor.down))
