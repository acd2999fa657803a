"""What the bots see in a position: each colour's live corners, and how soon it can reach each square."""

from __future__ import annotations

import functools
from typing import NamedTuple

from feltwork.games.blokus.bits import NOTHING, STRIDE, WORD, Bits, of_numbers, of_rows, of_square, of_words
from feltwork.games.blokus.board import Board
from feltwork.games.blokus.candidates import ANCHORS, REACH, START, diamond
from feltwork.games.blokus.pieces import Piece
from feltwork.games.blokus.territory import Territory

CORNERS, BESIDE, NEAR, ONE_MOVE, TWO_MOVES, FAR, FREE = range(7)
"""Zones, each of which holds those before it. `FREE` is all that the rules still let a colour cover."""
ZONES = FREE + 1

SIZES = tuple(piece.size for piece in Piece)
_CHUNK, _CHUNKS = 7, 6
"""A corner's room of 41 squares is looked up so many bits at a time."""


class Tables(NamedTuple):
    """Sets of anchors, which are the 414 ways to lay a piece over a given square."""

    allowed: tuple[Bits, ...]
    """For each chunk of a room and each value of it, those that need no other square of that chunk."""
    of_piece: tuple[Bits, ...]
    large: Bits
    """Those of four squares or five."""


@functools.cache
def tables() -> Tables:
    anchors = list(enumerate(ANCHORS[START]))
    allowed: list[Bits] = []
    for chunk in range(_CHUNKS):
        sets = [of_numbers(range(len(anchors)))]
        for square in range(chunk * _CHUNK, (chunk + 1) * _CHUNK):
            needing = of_numbers(number for number, anchor in anchors if anchor.footprint >> square & 1)
            sets = [each - needing for each in sets] + sets
        allowed += sets
    of_piece = (of_numbers(number for number, each in anchors if each.piece is piece) for piece in Piece)
    large = of_numbers(number for number, anchor in anchors if anchor.piece.size >= 4)
    return Tables(tuple(allowed), tuple(of_piece), large)


class Opening(NamedTuple):
    """A corner on which some piece fits."""

    x: int
    y: int
    moves: int


class Reach:
    """One colour's prospects, if nobody else were to move."""

    unplayed: int
    openings: list[Opening]
    zones: list[Bits]
    free_rows: list[int]
    """The `FREE` zone, with a margin of `REACH`."""
    wide: Bits
    """The corners on which a large piece fits."""
    spread: Bits
    """The spread of all its corners."""
    playable: int = 0
    """A bit for each piece that fits somewhere."""
    assured: int = 0
    """A bit for each piece that fits on two corners or more."""

    def __init__(self, own: Territory, covered: Bits, empty: Bits, tables: Tables) -> None:
        beside = covered.sideways()
        free = empty - beside - covered.upright()
        corners = beside.upright() if own.has_started else of_numbers([y * STRIDE + x for x, y in own.starts])
        self.unplayed, self.free_rows, self.openings, self.wide = own.unplayed, free.rows(REACH), [], NOTHING
        live = self._try_corners(corners & free, tables)
        next_to = live.flooded(free, 1)
        near = next_to.flooded(free, 1)
        one_move = self.wide.flooded(free, REACH) | near
        # A later piece seldom stretches to its full length in just the direction wanted.
        two_moves = one_move.hopped(free).flooded(free, 2)
        far = two_moves.hopped(free).flooded(free, 3)
        self.zones = [live, next_to, near, one_move, two_moves, far, free]
        self.spread = live.spread(free)

    def hanging_on(self, x: int, y: int) -> Bits:
        """The squares that it reaches through this corner and no other."""
        return self.spread - (self.zones[CORNERS] - of_square(x, y)).spread(self.zones[FREE])

    def _try_corners(self, corners: Bits, tables: Tables) -> Bits:
        """Note what fits where. Returns the corners on which anything does."""
        held = once = twice = NOTHING
        for piece, anchors in enumerate(tables.of_piece):
            if self.unplayed >> piece & 1:
                held |= anchors
        live, wide = [0] * 7, [0] * 7
        for x, y in corners.squares():
            room, fitting = diamond(self.free_rows, x, y), held
            for chunk in range(_CHUNKS):
                fitting &= tables.allowed[chunk << _CHUNK | room >> chunk * _CHUNK & (1 << _CHUNK) - 1]
            if moves := fitting.size():
                self.openings.append(Opening(x, y, moves))
                once, twice = once | fitting, twice | once & fitting
                word, bit = divmod(y * STRIDE + x, WORD)
                live[word] |= 1 << bit
                wide[word] |= (not (fitting & tables.large).is_empty()) << bit
        for piece, anchors in enumerate(tables.of_piece):
            self.playable |= (not (once & anchors).is_empty()) << piece
            self.assured |= (not (twice & anchors).is_empty()) << piece
        self.wide = of_words(wide)
        return of_words(live)


class Surveyor:
    """What stays the same throughout a game."""

    tables: Tables
    sides: tuple[int, ...]
    """For each colour, the seat for which it scores."""
    whole: Bits
    centre: Bits
    middle: Bits
    """The whole board, and two discs round its centre."""

    def __init__(self, size: int, sides: tuple[int, ...]) -> None:
        def disc(radius: float) -> Bits:
            centre, span = complex(size - 1, size - 1) / 2, range(size)
            inside = ((x, y) for x in span for y in span if abs(complex(x, y) - centre) < radius)
            return of_numbers(y * STRIDE + x for x, y in inside)

        self.tables, self.sides = tables(), sides
        self.whole, self.centre, self.middle = disc(size), disc(size / 5), disc(size / 2.8)


class Survey:
    """Every colour's reach on one board."""

    surveyor: Surveyor
    empty: Bits
    reaches: list[Reach]
    rivals: list[list[Bits]]
    """For each colour, the zones of all its rivals together."""

    def __init__(self, surveyor: Surveyor, board: Board) -> None:
        covered = [of_rows(territory.rows) for territory in board._territories]
        empty = surveyor.whole
        for squares in covered:
            empty -= squares
        self.surveyor, self.empty = surveyor, empty
        self.reaches = [
            Reach(territory, covered[colour], empty, surveyor.tables)
            for colour, territory in enumerate(board._territories)
        ]
        self.rivals = [self._rival_zones(colour) for colour in range(len(covered))]

    def are_rivals(self, colour: int, other: int) -> bool:
        return self.surveyor.sides[colour] != self.surveyor.sides[other]

    def _rival_zones(self, colour: int) -> list[Bits]:
        zones = [NOTHING] * ZONES
        for other, reach in enumerate(self.reaches):
            if self.are_rivals(colour, other) and reach.openings:
                for zone in range(ZONES):
                    zones[zone] |= reach.zones[zone]
        return zones
