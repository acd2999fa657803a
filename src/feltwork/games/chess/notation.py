"""Moves as text: written as SAN or UCI, and read as people type them."""

import functools
import re

from feltwork import FeltworkError
from feltwork.games.chess.masks import BITS, between
from feltwork.games.chess.movement import Movement
from feltwork.games.chess.moves import NAMES, Move, castled, span

_LONGEST = 40
_TYPESET = str.maketrans(
    "♔♕♖♗♘♙♚♛♜♝♞♟\N{EN DASH}\N{EM DASH}\N{MINUS SIGN}\N{NON-BREAKING HYPHEN}\N{MULTIPLICATION SIGN}",
    "KQRBNPKQRBNP----x",
    " +#!?†‡",
)
_CASTLING = re.compile(r"[O0]-?[O0](?P<long>-?[O0])?", re.IGNORECASE)
_MOVE = re.compile(
    r"(?P<letter>[A-Zi-w])?(?P<file>[a-h])?(?P<rank>[1-8])?(?P<link>[-x:])?(?P<target>[a-h][1-8])"
    r"(?:e\.?p\.?|[=/(]?(?P<promotion>[A-Za-z])\)?)?"
)


class MoveError(FeltworkError, ValueError):
    """A move is malformed, ambiguous or illegal. The message says which, and why."""


def write_uci(game: Movement, move: Move) -> str:
    """In Chess960, engines expect castling as the king taking its rook."""
    if move.castles and not game.castles_anywhere:
        return str(Move(move.origin, castled(move)[0]))
    return str(move)


def write_san(game: Movement, move: Move) -> str:
    text = _unmarked(game, move)
    if _may_check(game, move) and (after := _after(game, move)).in_check(after.side):
        return text + ("+" if after._can_move() else "#")
    return text


def _may_check(game: Movement, move: Move) -> bool:
    """False for most moves, which spares making each of those on offer."""
    origin, target, promotion, castles = move
    piece, side = game.board.cells[origin], game.side
    king = game._king_square(1 - side)
    kind: type = type(game)
    is_plain = not (castles or promotion) and game._victim_square(move) == target != king and origin != target
    if not is_plain or piece is None or king is None or not _moves_as_usual(kind):
        return True
    arrived = game._reach[ord(piece)][target]
    if arrived.attacks & BITS[king] and (
        arrived.leaps & BITS[king] or not between(target, king) & game.occupied & ~BITS[origin]
    ):
        return True
    return game.is_attacked(king, side, BITS[origin], BITS[target])


@functools.cache
def _moves_as_usual(kind: type) -> bool:
    steps = ("make", "_shift", "put", "in_check", "is_attacked", "_king_square")
    return all(getattr(kind, step) is getattr(Movement, step) for step in steps)


def _after(game: Movement, move: Move) -> Movement:
    scratch = game._scratch()
    scratch.make(move)
    return scratch


def _unmarked(game: Movement, move: Move) -> str:
    if move.castles:
        return "O-O" if move.target > move.origin else "O-O-O"
    cells = game.board.cells
    piece, origin = str(cells[move.origin]), NAMES[move.origin]
    capture = "x" if cells[game._victim_square(move)] else ""
    ending = capture + NAMES[move.target] + (f"={move.promotion}" if move.promotion else "")
    rivals = _rivals(game, move, piece)
    letter, needed = piece.upper(), ["", origin[0], origin[1]]
    if letter == "P":
        letter, needed = "", [origin[0] if origin[0] != NAMES[move.target][0] else ""]
    if not rivals:
        return letter + needed[0] + ending
    start = next((part for part in needed if all(part not in rival for rival in rivals)), origin)
    return letter + start + ending


def _rivals(game: Movement, move: Move, piece: str) -> list[str]:
    """Where the like pieces stand that could go there too. A pawn's text has its file anyway."""
    cells, file = game.board.cells, move.origin % 8
    if (cells[file::8] if piece in "Pp" else cells).count(piece) < 2:
        return []
    others = [
        square
        for square in _holding(game, piece)
        if square != move.origin and (piece not in "Pp" or square % 8 == file)
    ]
    return [NAMES[other.origin] for other in _moves_to(game, others, move.target) if game.is_legal(other)]


def _holding(game: Movement, piece: str) -> list[int]:
    cells, squares = game.board.cells, [-1]
    for _ in range(cells.count(piece)):
        squares.append(cells.index(piece, squares[-1] + 1))
    return squares[1:]


def _moves_to(game: Movement, origins: list[int], target: int) -> list[Move]:
    return [
        move
        for origin in origins
        for move in game._reach_from(origin).moves
        if move.target == target and game.can_go(move)
    ]


def is_null(text: str) -> bool:
    """Whether a text is a pass, as PGN, ChessBase or UCI writes one."""
    return text.strip().rstrip("!?").casefold() in ("pass", "--", "z0", "0000")


def read_move(game: Movement, text: str) -> Move:
    """The legal move that a text stands for. Marks for capture and check may be missing or wrong."""
    bare = text.strip().translate(_TYPESET) if len(text) <= _LONGEST else ""
    if castling := _CASTLING.fullmatch(bare):
        return _castling(game, kingside=not castling["long"])
    # In capitals throughout, BC4 is still a bishop's move, and B4 a pawn's.
    lowered = re.sub(r"^b(?=[a-hx])", "B", bare.lower()) if bare.isupper() else bare
    parts = _MOVE.fullmatch(bare) or _MOVE.fullmatch(lowered)
    if parts is None:
        raise MoveError("it cannot be read as a move. Write one as e4, Nf3, exd8=Q, O-O or g1f3")
    origins, target = _origins(game, parts), NAMES.index(parts["target"])
    moves = _moves_to(game, origins, target)
    if not moves and (right := _right_meant(game, origins, target)):
        return _castling(game, kingside=right.target > right.origin)
    if not moves:
        raise MoveError(_why_out_of_reach(game, origins, target))
    legal = [move for move in moves if game.is_legal(move)]
    if not legal:
        raise MoveError(_why_illegal(game, moves[0]))
    meant = _promoting(game, legal, (parts["promotion"] or "").upper())
    if len(meant) > 1:
        raise MoveError(
            f"it is ambiguous, and could be {' or '.join(write_san(game, move) for move in meant)}"
        )
    return meant[0]


def _origins(game: Movement, parts: re.Match[str]) -> list[int]:
    """The squares of the pieces that a text could mean."""
    letter, start = (parts["letter"] or "").upper(), (parts["file"] or "") + (parts["rank"] or "")
    if letter and letter not in game.pieces():
        raise MoveError(f"there is no piece {letter}: the letters are {', '.join(game.pieces())}")
    if start in NAMES:
        square = NAMES.index(start)
        piece = game.board.cells[square]
        if piece is None:
            raise MoveError(f"there is no piece on {start}")
        if piece != game._own(piece):
            raise MoveError(f"the {_name(game, piece)} on {start} is not {game.order.current}'s")
        if letter not in ("", piece.upper()):
            raise MoveError(f"the piece on {start} is a {_name(game, piece)}")
        return [square]
    letter = letter or "P"
    if letter == "P" and not start and parts["link"] in (None, "-"):
        start = parts["target"][0]
    origins = [square for square in _holding(game, game._own(letter)) if start in NAMES[square]]
    if not origins:
        where = f" on {'rank' if start.isdigit() else 'file'} {start}" if start else ""
        raise MoveError(f"{game.order.current} has no {_name(game, letter)}{where}")
    return origins


def _name(game: Movement, piece: str | None) -> str:
    return game.pieces()[str(piece).upper()].name


def _promoting(game: Movement, moves: list[Move], letter: str) -> list[Move]:
    meant = [move for move in moves if move.promotion == letter]
    if meant:
        return meant
    offered = ", ".join(dict.fromkeys(move.promotion for move in moves))
    if not moves[0].promotion:
        raise MoveError("only a pawn that reaches the last rank is promoted")
    if not letter:
        raise MoveError(f"a promotion needs a piece, one of {offered}, as in {write_san(game, moves[0])}")
    raise MoveError(f"a pawn is promoted to one of {offered}, not {letter}")


def _right_meant(game: Movement, origins: list[int], target: int) -> Move | None:
    """The castling that a king's move to its rook, or to where it would land, stands for."""
    king, corner = game._king_square(game.side), 56 * game.side
    if origins != [king] or origins[0] == target:
        return None
    rights = [right for right in game.castling if right.origin == king]
    if king == corner + 4 and not game.castles_anywhere:
        # Lost rights are included, so that the answer can say that they are lost.
        rights = [Move(king, corner), Move(king, corner + 7)]
    for right in rights:
        to_rook = target == right.target and game._has_right(right)
        if to_rook or (target == castled(right)[0] and abs(target - right.origin) > 1):
            return right
    return None


def _castling(game: Movement, kingside: bool) -> Move:
    king = game._king_square(game.side)
    for move in game.castling:
        if move.origin == king and (move.target > king) == kingside and game._has_right(move):
            if not game._has_room_to_castle(move):
                raise MoveError("a piece is in the way of castling")
            if not game.is_legal(move):
                raise MoveError(_why_illegal(game, move))
            return move
    raise MoveError(f"{game.order.current} has no right to castle {'king' if kingside else 'queen'}side")


def _why_out_of_reach(game: Movement, origins: list[int], target: int) -> str:
    cells, side = game.board.cells, game.order.current
    name, occupant = _name(game, cells[origins[0]]), cells[target]
    if occupant and occupant == game._own(occupant):
        return f"{side}'s own {_name(game, occupant)} is on {NAMES[target]}"
    if len(origins) > 1:
        return f"no {name} of {side}'s can go to {NAMES[target]}"
    return f"the {name} on {NAMES[origins[0]]} cannot go to {NAMES[target]}"


def _why_illegal(game: Movement, move: Move) -> str:
    side, was_in_check = game.side, game.in_check(game.side)
    if move.castles:
        if was_in_check:
            return "the king cannot castle out of check"
        landing = castled(move)[0]
        for square in span(move.origin, landing):
            if square != landing and game.is_attacked(square, 1 - side):
                return f"the king cannot castle through check, on {NAMES[square]}"
    if _after(game, move).in_check(side):
        return f"it {'leaves' if was_in_check else 'puts'} the king in check"
    return "this variant's rules forbid it"
