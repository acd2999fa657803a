"""Slips in a game's hints are named, though a search would pass over them."""

import pytest

from feltwork import FeltworkError
from feltwork.conformance.suite import examine

GAME = """\
from feltwork import BotHints
from feltwork.games import ConnectFour

class Four(ConnectFour):
    pass

class Hints(BotHints):
"""


@pytest.fixture
def examined(tmp_path, monkeypatch):
    monkeypatch.setattr("feltwork.conformance.trial.Trial._search", lambda *_: None)

    def run(*lines):
        (tmp_path / "four.py").write_text(GAME + "".join(f"    {line}\n" for line in lines))
        return examine(tmp_path / "four.py", games=30)

    return run


@pytest.mark.parametrize(
    ("method", "said"),
    [
        ("priors(self, game, player, moves): return [1.0]", "1 numbers for 7 moves"),
        ("priors(self, game, player, moves): return [1 / move for move in moves]", "ZeroDivisionError"),
        ("priors(self, game, player, moves): game.heights[0] = 1; return []", "changed the game"),
        ("playout(self, game, player, options, legal): return 7", "not the index of a legal option"),
        ("payoffs(self, game): return [2.0, 0.0]", "from 0 to 1"),
    ],
)
def test_a_wrong_answer_is_reported_at_its_line(examined, method, said):
    fault = examined("game = Four", f"def {method}").faults[0]
    assert said in fault.text
    assert fault._site.line == GAME.count("\n") + 2


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (["def priors(self, game, player, moves): return []"], "add game = Four"),
        (["game = Four", "def prior(self, game, player, moves): return []"], "Did you mean 'priors'"),
        (["game = Four", "def rollout(self, game, player, options, legal): return 0"], "'playout'"),
    ],
)
def test_hints_that_would_never_be_asked_are_refused(examined, lines, said):
    with pytest.raises(FeltworkError, match=said):
        examined(*lines)
