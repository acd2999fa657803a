"""Chess, what its variants are written with, and its notation for use outside a game."""

# Importing these is what gives the game its hints and its file format.
from feltwork.games.chess import hints, pgn  # noqa: F401
from feltwork.games.chess.fen import FenError, fen_of
from feltwork.games.chess.moves import Move, squares
from feltwork.games.chess.notation import MoveError, read_move, write_san, write_uci
from feltwork.games.chess.pieces import Piece, every_way
from feltwork.games.chess.rules import Chess

__all__ = [
    "Chess",
    "FenError",
    "Move",
    "MoveError",
    "Piece",
    "every_way",
    "fen_of",
    "squares",
    "to_san",
    "to_uci",
]


def to_san(fen: str, move: str, rules: type[Chess] = Chess) -> str:
    """A legal move in any spelling, as SAN."""
    return write_san(*_read(fen, move, rules))


def to_uci(fen: str, move: str, rules: type[Chess] = Chess) -> str:
    """A legal move in any spelling, as UCI."""
    return write_uci(*_read(fen, move, rules))


def _read(fen: str, move: str, rules: type[Chess]) -> tuple[Chess, Move]:
    game = rules._outside_a_match(fen)
    try:
        return game, read_move(game, move)
    except MoveError as error:
        raise MoveError(f"{move[:40]!r} is not legal: {error}.") from None
