"""How each kind of piece moves, and what set-up works out from that for each square."""

import functools
import hashlib
import itertools
import math
from dataclasses import dataclass

from feltwork.games.chess.masks import mask_of
from feltwork.games.chess.moves import BLACK, WHITE, Move

Step = tuple[int, int]
"""So many files to the right, and so many ranks forwards."""


def every_way(files: int, ranks: int) -> tuple[Step, ...]:
    """A step, turned and mirrored in all directions. A knight's is `every_way(1, 2)`."""
    signs = [(across, up) for across in (-1, 1) for up in (-1, 1)]
    turns = ((files, ranks), (ranks, files))
    return tuple(sorted({(x * across, y * up) for x, y in turns for across, up in signs}))


@dataclass(frozen=True)
class Piece:
    """A kind of piece. On the board, White's are capital letters and Black's are small ones."""

    name: str
    value: float
    """In pawns."""
    leaps: tuple[Step, ...] = ()
    """Steps that it takes once, over anything."""
    slides: tuple[Step, ...] = ()
    """Steps that it repeats until something is in the way."""

    def __post_init__(self) -> None:
        if any(math.gcd(*step) != 1 for step in self.slides) or (0, 0) in self.leaps:
            raise ValueError(f"a {self.name}'s step must go somewhere, and a slide cannot skip squares")


_STRAIGHT, _DIAGONAL = every_way(0, 1), every_way(1, 1)
PIECES = {
    # These are only a pawn's captures. Its other moves are in `Chessboard.routes`.
    "P": Piece("pawn", 1, leaps=((-1, 1), (1, 1))),
    "N": Piece("knight", 3, leaps=every_way(1, 2)),
    "B": Piece("bishop", 3.2, slides=_DIAGONAL),
    "R": Piece("rook", 5, slides=_STRAIGHT),
    "Q": Piece("queen", 9, slides=_STRAIGHT + _DIAGONAL),
    "K": Piece("king", 0, leaps=_STRAIGHT + _DIAGONAL),
}


@dataclass(frozen=True)
class Reach:
    """One piece on one square of an empty board."""

    side: int
    moves: tuple[Move, ...]
    """All that it could ever play from there, but for castling."""
    leaps: int
    """A mask of the squares that it attacks over anything."""
    attacks: int
    """A mask of those, and of the ones that it attacks if nothing is in between."""
    worth: int
    """To White, in hundredths of a pawn."""
    key: int
    """Its part in the key of a position."""


def key_for(feature: str) -> int:
    """Arbitrary bits that stand for one feature of a position, as in Zobrist's hashing."""
    return int.from_bytes(hashlib.blake2s(feature.encode(), digest_size=8).digest(), signed=True)


@functools.lru_cache(maxsize=4096)
def reach_of(letter: str, piece: Piece, square: int, moves: tuple[Move, ...]) -> Reach:
    white = letter.isupper()
    rank = square // 8 if white else 7 - square // 8
    worth = round(100 * piece.value) + _placing(letter.upper(), square % 8, rank)
    return Reach(
        WHITE if white else BLACK,
        tuple(map(_shared, moves)),
        mask_of(targets(Piece(piece.name, 0, piece.leaps), square, white)),
        mask_of(targets(piece, square, white)),
        worth if white else -worth,
        key_for(f"{letter}{square}"),
    )


@functools.lru_cache(maxsize=4096)
def targets(piece: Piece, square: int, white: bool) -> tuple[int, ...]:
    """The squares that a piece attacks on an empty board."""
    steps = [*piece.leaps, *((x * count, y * count) for x, y in piece.slides for count in range(1, 8))]
    points = {(square % 8 + x, square // 8 + (y if white else -y)) for x, y in steps}
    return tuple(sorted(rank * 8 + file for file, rank in points if 0 <= file < 8 and 0 <= rank < 8))


@functools.lru_cache(maxsize=64)
def threats_by(pieces: tuple[Piece, ...]) -> tuple[int, ...]:
    """For each square, a mask of those from which one of these pieces attacks it on an empty board."""
    origins: list[set[int]] = [set() for _ in range(64)]
    for piece, origin, white in itertools.product(pieces, range(64), (True, False)):
        for target in targets(piece, origin, white):
            origins[target].add(origin)
    return tuple(map(mask_of, origins))


@functools.cache
def _shared(move: Move) -> Move:
    """One object for equal moves, since set-up goes through every object that it finds."""
    return move


def _placing(letter: str, file: int, rank: int) -> int:
    """A little for standing well: pawns advanced, and pieces other than the king near the centre."""
    from_side, from_end = min(file, 7 - file), min(rank, 7 - rank)
    if letter == "P":
        return (rank - 1) * (2 * rank + from_side)
    return {"K": 0, "R": 2, "Q": 2}.get(letter, 7) * (from_side + from_end)
