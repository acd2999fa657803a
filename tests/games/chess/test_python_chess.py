"""Random games agree with python-chess on every position's moves, SAN, FEN and outcome.

FELTWORK_CHESS_GAMES=1000 pytest tests/games/chess/test_python_chess.py
"""

import os
import random

import pytest

import feltwork
from feltwork.engine.configuration import Configuration
from feltwork.games.chess import Chess, fen_of
from feltwork.games.chess.notation import write_uci
from feltwork.games.chess960 import Chess960, back_rank

chess = pytest.importorskip("chess", reason="python-chess is not installed")

GAMES = int(os.environ.get("FELTWORK_CHESS_GAMES", "2"))
"""Every fourth is of Chess960."""


@pytest.fixture(scope="module")
def configurations():
    return {rules: Configuration(rules) for rules in (Chess, Chess960)}


def their_ending(board):
    endings = {
        "checkmate": board.is_checkmate,
        "insufficient material": board.is_insufficient_material,
        "stalemate": board.is_stalemate,
        "the fifty-move rule": board.is_fifty_moves,
        "threefold repetition": board.is_repetition,
    }
    return next((reason for reason, applies in endings.items() if applies()), None)


def our_moves(position):
    """Each move's UCI, by its SAN."""
    [prompt] = position._halt.prompts
    return position.inspect(
        lambda game: {san: write_uci(game, prompt.option(place)) for place, san in enumerate(prompt.moves)}
    )


@pytest.mark.parametrize("seed", range(GAMES))
def test_a_random_game_agrees(configurations, seed):
    rules, luck = Chess960 if seed % 4 == 1 else Chess, random.Random(seed)
    position = feltwork.Match(configurations[rules], seed).position
    board = chess.Board(fen_of(position), chess960=rules is Chess960)
    while (ending := their_ending(board)) is None:
        assert position.result is None, board.fen()
        theirs = {board.san(move): move.uci() for move in board.legal_moves}
        assert our_moves(position) == theirs, board.fen()
        # Left to itself, chance would hardly ever castle.
        castlings = sorted(san for san in theirs if san.startswith("O"))
        san = luck.choice(castlings if castlings and luck.random() < 0.5 else sorted(theirs))
        position = position.after(int(not board.turn), luck.choice([san, theirs[san]]))
        board.push_san(san)
        assert fen_of(position) == board.fen()
    assert position.result.reason == ending
    assert position.result.winners == ([int(board.turn)] if ending == "checkmate" else [])


def test_the_back_ranks_of_chess960_are_numbered_alike():
    for number in range(960):
        assert "".join(back_rank(number)) == chess.Board.from_chess960_pos(number).board_fen()[-8:]
