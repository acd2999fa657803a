"""Positions as FEN. Castling rights are read as X-FEN or Shredder-FEN, and written as X-FEN."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from feltwork import FeltworkError
from feltwork.games.chess.movement import Movement
from feltwork.games.chess.moves import BLACK, FILES, NAMES, WHITE, Move

if TYPE_CHECKING:
    from feltwork import Match, Position

STANDARD = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

_LONGEST = 200
_DEFAULTS = ("", "w", "-", "-", "0", "1")
_USUAL_RIGHTS = ((4, 7), (4, 0), (60, 63), (60, 56))


class FenError(FeltworkError):
    """A FEN is malformed, or gives a position that the rules cannot start from."""


def field_error(field: str, problem: str) -> FenError:
    return FenError(f"The FEN's {field} field is wrong: {problem}.")


def fen_of(match: Match | Position) -> str:
    """The FEN of a position, or of a match's present one."""
    position = match.position if hasattr(match, "position") else match
    return position.inspect(write_fen)


def read_fen(game: Movement, fen: str) -> None:
    """Set up a position. Fields after the side to move may be left out."""
    if len(fen) > _LONGEST:
        raise FenError(f"A FEN has at most {_LONGEST} characters, not {len(fen)}.")
    fields = fen.split()
    if not 2 <= len(fields) <= len(_DEFAULTS):
        raise FenError(
            f"A FEN has six fields (placement, side to move, castling, en passant, halfmove clock and move "
            f"number), of which the last four may be left out, but {fen!r} has {len(fields)}."
        )
    placement, side, castling, passed, clock, number = *fields, *_DEFAULTS[len(fields) :]
    game.board.cells[:] = _cells(placement, "".join(game.pieces()))
    game._survey()
    if side.lower() not in ("w", "b"):
        raise field_error("side to move", f"it should be w or b, not {side!r}")
    game.order.place = "wb".index(side.lower())
    game.castling = _rights(game, castling)
    game.en_passant = None
    if passed != "-":
        game._offer_en_passant(_passed_square(game, passed))
    game.clock, game.move_number = _count("halfmove clock", clock), max(1, _count("move number", number))


def _cells(placement: str, letters: str) -> list[str | None]:
    rows = placement.split("/")
    if len(rows) != 8:
        raise field_error("placement", f"it should have 8 ranks with / between them, not {len(rows)}")
    cells: list[str | None] = []
    for rank, row in enumerate(reversed(rows), start=1):
        for symbol in row:
            if symbol not in f"12345678{letters}{letters.lower()}":
                raise field_error("placement", f"{symbol!r} on rank {rank} is neither a piece nor 1 to 8")
            cells += [None] * int(symbol) if symbol.isdigit() else [symbol]
        if len(cells) != rank * 8:
            raise field_error("placement", f"rank {rank} has {len(cells) - rank * 8 + 8} squares, not 8")
    return cells


def _rights(game: Movement, text: str) -> list[Move]:
    rights: dict[tuple[bool, bool], Move] = {}
    for letter in "" if text == "-" else text:
        right = _right(game, letter)
        if (right.origin, right.target) not in _USUAL_RIGHTS and not game.castles_anywhere:
            raise field_error(
                "castling", f"{letter} needs the king and rook on their first squares, unless in chess960"
            )
        wing = (right.origin >= 8, right.target < right.origin)
        if wing in rights:
            raise field_error("castling", f"{text!r} gives a king two rights on one side")
        rights[wing] = right
    return [rights[wing] for wing in sorted(rights)]


def _right(game: Movement, letter: str) -> Move:
    if letter not in f"KQkq{FILES}{FILES.upper()}":
        raise field_error("castling", f"it should be - or some of KQkq, or the rooks' files, not {letter!r}")
    side = WHITE if letter.isupper() else BLACK
    king, name = game._king_square(side), game.order[side].name
    if king is None or king // 8 != 7 * side:
        raise field_error("castling", f"it has {letter}, but {name}'s king is not on the back rank")
    if letter.upper() in "KQ":
        rooks = _rooks_inwards(game, king, letter.upper() == "K")
    else:
        rooks = [king // 8 * 8 + FILES.index(letter.lower())]
    if not rooks or not game._has_right(Move(king, rooks[0])):
        raise field_error("castling", f"it has {letter}, but {name} has no rook there")
    return Move(king, rooks[0], castles=True)


def _rooks_inwards(game: Movement, king: int, kingside: bool) -> list[int]:
    corner = king // 8 * 8
    wing = range(corner + 7, king, -1) if kingside else range(corner, king)
    return [square for square in wing if game._has_right(Move(king, square))]


def _passed_square(game: Movement, text: str) -> int:
    rank, step, pawn = ("6", -8, "p") if game.side == WHITE else ("3", 8, "P")
    if text not in NAMES or text[1] != rank:
        raise field_error("en passant", f"it should be - or a square on rank {rank}, not {text!r}")
    square, cells = NAMES.index(text), game.board.cells
    if (cells[square - step], cells[square], cells[square + step]) != (None, None, pawn):
        raise field_error("en passant", f"no pawn can just have passed over {text}")
    return square


def _count(field: str, text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,6}", text):
        raise field_error(field, f"it should be a number from 0 to 999999, not {text!r}")
    return int(text)


def write_fen(game: Movement) -> str:
    """It names the en passant square only if the capture is legal."""
    squares = "".join([cell or "." for cell in game.board.cells])
    placement = "/".join([squares[at : at + 8] for at in range(56, -8, -8)])
    for gap in range(8, 0, -1):
        placement = placement.replace("." * gap, str(gap))
    castling = "".join(_letter(game, right) for right in game.castling if game._has_right(right))
    side = "w" if game.side == WHITE else "b"
    return f"{placement} {side} {castling or '-'} {game.en_passant or '-'} {game.clock} {game.move_number}"


def _letter(game: Movement, right: Move) -> str:
    kingside = right.target > right.origin
    is_outermost = _rooks_inwards(game, right.origin, kingside)[0] == right.target
    letter = ("k" if kingside else "q") if is_outermost else FILES[right.target % 8]
    return letter.upper() if right.origin < 8 else letter
