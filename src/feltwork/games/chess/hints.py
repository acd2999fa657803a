"""What chess tells its bots: captures come first, and a playout is soon judged by the material."""

import math

from feltwork import BotHints, Player
from feltwork.games.chess.moves import Move
from feltwork.games.chess.rules import Chess

_PLAYOUT_MOVES = 0
_PAWNS_FOR_ODDS = 3.0
"""The lead that makes a win `e` times as likely as a loss."""


class ChessHints(BotHints):
    game = Chess
    best = "alphabeta"
    levels = ("random", "alphabeta:1", "alphabeta:2", "alphabeta:4", "alphabeta:1s")

    def priors(self, game: Chess, player: Player, moves: list[Move]) -> list[float]:
        return [_promise(game, move) for move in moves]

    def is_forcing(self, game: Chess, player: Player, move: Move) -> bool:
        return _gain(game, move) > 0 and not _is_costly(game, move)

    def is_settled(self, game: Chess, moves: int) -> bool:
        return moves >= _PLAYOUT_MOVES

    def payoffs(self, game: Chess) -> list[float]:
        if game.has_ended():
            return [game.payoff(seat) for seat in range(2)]
        first = 0.5 + math.tanh(self.evaluate(game, 0) / _PAWNS_FOR_ODDS / 2) / 2
        return [first, 1 - first]


def _pawns_on(game: Chess, square: int) -> float:
    return 0.0 if game.board.cells[square] is None else abs(game._reach_from(square).worth) / 100


def _gain(game: Chess, move: Move) -> float:
    """What a move wins at once, in pawns."""
    if move.castles:
        return 0.0
    return _pawns_on(game, game._victim_square(move)) + (8 if move.promotion == game.promotions[0] else 0)


def _is_costly(game: Chess, move: Move) -> bool:
    """Whether the piece is worth clearly more than it wins, and can be taken where it lands."""
    is_dearer = _pawns_on(game, move.origin) > _gain(game, move) + 0.5
    return is_dearer and game.is_attacked(move.target, 1 - game.side)


def _promise(game: Chess, move: Move) -> float:
    """The dearest victim first, by the cheapest piece, unless that is then lost."""
    gain = _gain(game, move)
    if not gain or _is_costly(game, move):
        return 0.0
    return 1.5 + gain / 3 - _pawns_on(game, move.origin) / 30
