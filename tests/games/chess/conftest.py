import pytest

import feltwork


@pytest.fixture
def play():
    """Start a game, and make the moves of a text."""

    def play(moves="", game="chess", **options):
        match = feltwork.start(game, seed=1, **options)
        for move in moves.split():
            match.play_move(match.next_to_play()[0], move)
        return match

    return play
