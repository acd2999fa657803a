"""Random games agree with python-chess on every position's moves, SAN, FEN and outcome.

FELTWORK_CHESS_GAMES=1000 pytest tests/games/chess/test_python_chess.py
"""

import os
import random

import pytest

from feltwork.games.chess import Chess
from feltwork.games.chess.fen import write_fen
from feltwork.games.chess.notation import read_move, write_uci
from feltwork.games.chess960 import Chess960, back_rank

chess = pytest.importorskip("chess", reason="python-chess is not installed")

GAMES = int(os.environ.get("FELTWORK_CHESS_GAMES", "4"))
"""Every fourth is of Chess960."""


class Over(Exception):
    """Holds the reason and the winner."""


class Refereed:
    """Stands in for the engine, since a match replays each turn and would take twice as long."""

    def choose(self, player, candidates, prompt, *, legal):
        board = self.referee
        assert (their_ending(board), write_fen(self)) == (None, board.fen())
        moves = [move for place in range(len(candidates)) if legal(move := candidates[place])]
        ours = sorted((self.move_text(player, move), write_uci(self, move)) for move in moves)
        assert ours == sorted((board.san(move), move.uci()) for move in board.legal_moves), board.fen()
        # Left to itself, chance would hardly ever castle.
        castlings = [texts for texts in ours if texts[0].startswith("O")]
        san, uci = self.luck.choice(castlings if castlings and self.luck.random() < 0.5 else ours)
        board.push_uci(uci)
        return read_move(self, self.luck.choice([san, uci]))

    def play_out(self):
        while True:
            self.turn()

    def win(self, winner, reason):
        raise Over(reason, winner.name)

    def tie(self, reason):
        raise Over(reason, None)


class RefereedChess(Refereed, Chess):
    pass


class RefereedChess960(Refereed, Chess960):
    pass


def their_ending(board):
    endings = {
        "checkmate": board.is_checkmate,
        "insufficient material": board.is_insufficient_material,
        "stalemate": board.is_stalemate,
        "the fifty-move rule": board.is_fifty_moves,
        "threefold repetition": board.is_repetition,
    }
    return next((reason for reason, applies in endings.items() if applies()), None)


@pytest.mark.parametrize("seed", range(GAMES))
def test_a_random_game_agrees(seed):
    luck = random.Random(seed)
    if seed % 4 == 3:
        number = luck.randrange(960)
        game, board = RefereedChess960(number=number), chess.Board.from_chess960_pos(number)
    else:
        game, board = RefereedChess(), chess.Board()
    game.luck, game.referee = luck, board
    game.setup()
    game.begin()
    with pytest.raises(Over) as over:
        game.play_out()
    winner = ("Black" if board.turn else "White") if board.is_checkmate() else None
    assert (over.value.args, write_fen(game)) == ((their_ending(board), winner), board.fen())


def test_the_back_ranks_of_chess960_are_numbered_alike():
    for number in range(960):
        assert "".join(back_rank(number)) == chess.Board.from_chess960_pos(number).board_fen()[-8:]
