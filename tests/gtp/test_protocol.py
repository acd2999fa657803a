"""`feltwork gtp`: the syntax, and the commands that every game has."""

import io
import random
import sys

import pytest

from feltwork.bots import native_rig
from feltwork.gtp.clock import Clock
from feltwork.gtp.thinking import Thinker


@pytest.fixture
def converse(command, monkeypatch):
    def run(data, *arguments):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        return command("gtp", *arguments)

    return run


def test_ids_comments_tabs_and_carriage_returns(converse):
    lines = b"# hello\r\n\r\n7\tprotocol_version # why\r\n  na\x01me\n8 fly\n9\n\xff\xfe\nquit\nname\n"
    status, out, _ = converse(lines, "go", "--set", "size=3")
    unknown = "unknown command\n\n"
    assert (status, out) == (0, f"=7 2\n\n= Feltwork\n\n?8 {unknown}?9 {unknown}? {unknown}= \n\n")


def test_a_line_that_is_too_long_gets_one_reply(converse):
    out = converse(b"3 name " + b"x" * 200_000 + b"\nname", "go", "--set", "size=3").out
    assert out == "?3 a line has at most 64 KiB\n\n= Feltwork\n\n"


def test_a_variant_inherits_the_dialect_and_what_it_prints_stays_out_of_the_replies(converse, tmp_path):
    rules = tmp_path / "loud.py"
    rules.write_text(
        "from feltwork.games.go import Go\n\n\nclass Loud(Go):\n"
        "    def after_move(self):\n        print('clack')\n        assert self.moves < 1\n"
    )
    _, out, err = converse(b"boardsize 3\nplay b a1\nplay w b2\nfinal_status_list alive\n", rules)
    replies = out.split("\n\n")
    assert replies[:2] + replies[3:] == ["= ", "= ", "= A1", ""]
    assert replies[2].startswith("? ")
    assert "loud.py:7: AssertionError" in replies[2]
    assert "clack" in err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["pig"], "GtpDialect"),
        (["phantom-go", "--set", "size=3"], "hidden information"),
        (["parallel-go", "--set", "size=3"], "hidden information"),
        (["quantum-go"], "one square board"),
        (["go", "--set", "shape=grid:3x4"], "one square board"),
        (["go", "--set", "size=3", "--set", "agree_dead=true"], "agree_dead"),
        (["go", "--set", "size=3", "--bot", "mtcs"], "Did you mean 'mcts'?"),
    ],
)
def test_what_cannot_be_played_is_refused_at_the_start(converse, arguments, cause):
    status, out, err = converse(b"name\n", *arguments)
    assert (status, out) == (1, "")
    assert cause in err


def test_the_required_commands_are_known(engine):
    ask = engine("go", size=3)
    required = "protocol_version name version known_command list_commands quit boardsize clear_board komi"
    listed = ask("list_commands").split()
    assert {*required.split(), "play", "genmove", "kgs-genmove_cleanup"} <= set(listed)
    assert (ask("known_command undo"), ask("known_command set_game")) == ("= true", "= false")
    assert ask("play b") == "? syntax error: play takes COLOUR MOVE"


@pytest.mark.parametrize(("game", "options"), [("go", {"size": 3}), ("blokus", {"edition": "duo"})])
def test_any_arguments_get_an_ordinary_reply(engine, game, options):
    ask, chance = engine(game, **options), random.Random(1)
    names = ask("list_commands").split()[1:]
    words = ["b", "W", "1", "2", "3", "0", "-1", "a1", "B2", "e10", "pass", "resign", "nan", "é", "9" * 5000]
    for _ in range(500):
        reply = ask(
            " ".join([chance.choice(names), *chance.choices(words, k=chance.choice([0, 1, 1, 2, 3]))])
        )
        assert reply[0] in "=?"
        assert "\n\n" not in reply
        assert "Error" not in reply


def test_new_games_sizes_komi_handicaps_and_clocks_compile_nothing_more(engine, monkeypatch):
    ask = engine("go", "mcts:20", compiled=True, size=3)
    assert ask("genmove b").startswith("= ")
    monkeypatch.setattr(native_rig, "compile_driver", None)
    changes = ["komi 0.5", "clear_board", "boardsize 7", "fixed_handicap 2", "time_settings 0 1 50", "undo"]
    for line in changes:
        assert ask(line).startswith("=")
        assert ask("reg_genmove b" if line == "boardsize 7" else "genmove w").startswith("= ")
    assert ask.notes == []


def test_the_clock_decides_how_long_to_think(engine, monkeypatch):
    ask, budgets = engine("go", "mcts", size=3), []
    monkeypatch.setattr(Thinker, "move", lambda self, match, seed, seconds: budgets.append(seconds) or "pass")
    for line in [
        "name",
        "time_settings 300 0 0",
        "time_left b 30 0",
        "time_left b 10 5",
        "time_settings 0 1 0",
    ]:
        assert ask(line).startswith("=")
        ask("genmove b")
    assert budgets == [None, pytest.approx(15.9), pytest.approx(1.5), pytest.approx(1.5), None]


@pytest.mark.parametrize("settings", [(300, 0, 0), (0, 30, 5), (20, 10, 1), (60, 60, 25)])
def test_a_clock_never_runs_out(settings):
    clock = Clock(*settings)
    for move in range(180):
        clock.spend("b", clock.budget("b", 361 - 2 * move) + 0.05)
        assert clock.left["b"][0] > 0
