"""Faults in the rules are told at their line, with a command that repeats them."""

import shlex
import time
from pathlib import Path

import pytest

import feltwork
from feltwork.engine import watchdog
from feltwork.engine.faults import RuleFault, guarded
from feltwork.native import context

# One rules file serves all these faults, so that it is compiled once for each bot.
FAULTS = {
    "IndexError": ["self.players[5].score = 1"],
    "offered no option": ["self.choose(player, range(0))"],
    "more than 5000 decisions": ["while True:", "    self.confirm(player)"],
    "RecursionError": ["player.score = endless(0)"],
    "SystemExit": ["raise SystemExit(3)"],
    "BaseException: odd": ['raise BaseException("odd")'],
    "GeneratorExit": ["raise GeneratorExit"],
    "loop for ever": [
        "while roll == 1:",
        "    while player.score < 50:",
        "        player.score += 1",
        "    player.score = 0",
    ],
}


@pytest.fixture
def impatient(monkeypatch):
    """Makes the watchdog's seconds pass five times as fast, and compiled loops run out of fuel sooner."""
    monkeypatch.setattr(context, "TURN_FUEL", context.TURN_FUEL // 100)
    monkeypatch.setattr(
        watchdog, "time", type("Clock", (), {"sleep": lambda seconds: time.sleep(seconds / 5)})
    )


@pytest.mark.parametrize("bot", ["random", "mcts:5"])
@pytest.mark.parametrize("message", FAULTS)
def test_a_fault_in_compiled_play_gives_its_line_and_a_seed(command, write_game, impatient, message, bot):
    lines = []
    for number, (name, fault) in enumerate(FAULTS.items()):
        lines.append(f"if roll == 1 and self.sides == {10 + number}:")
        if name == message:
            sides, line = 10 + number, write_game.first_line + len(lines)
        lines += [f"    {statement}" for statement in fault]
    game = write_game(*lines, "self.tie()")
    Path(game).write_text(
        Path(game).read_text() + "def endless(n: int) -> int:\n    return endless(n + 1) + 1\n"
    )
    outcome = command(
        "playtest", game, "--set", f"sides={sides}", "--bots", bot, "--seed", 1, "--games", 30, "--json"
    )
    assert (outcome.status, outcome.json["executor"]) == (1, "native")
    assert message in outcome.err
    assert f"rules.py:{line}" in outcome.err

    again = command(*shlex.split(outcome.json["findings"][0]["command"])[1:])
    assert again.status == 1
    assert f"rules.py:{line}" in again.err


@pytest.mark.parametrize("arguments", [["perft", 3], ["play", "--bots", "random", "--delay", 0]])
def test_other_commands_give_the_line_too(command, write_game, arguments):
    outcome = command(arguments[0], write_game("player.score = 1 // (roll - roll)"), *arguments[1:])
    assert outcome.status == 1
    assert f"rules.py:{write_game.first_line}: ZeroDivisionError" in outcome.err


@pytest.mark.parametrize("bot", ["random", "mcts"])
def test_a_game_that_never_ends_is_unfinished(command, write_game, bot):
    outcome = command(
        "playtest", write_game("pass"), "--games", 3, "--bots", bot, "--executor", "interpreter", "--json"
    )
    assert (outcome.status, outcome.json["unfinished"]) == (0, 3)


def test_chance_in_setup_is_refused_at_its_line(command, write_game):
    path = Path(write_game("self.tie()"))
    path.write_text(path.read_text().replace("Die(self.sides)", "Die(self.at_random([4, 6]))"))
    outcome = command("playtest", path)
    assert outcome.status == 1
    assert "rules.py:13: " in outcome.err
    assert "begin()" in outcome.err


@pytest.mark.parametrize(
    ("lines", "offset"),
    [
        (["try:", "    self.tie()", "except:", "    pass"], 2),
        (["try:", "    self.tie()", "except (KeyError, BaseException):", "    pass"], 2),
        (["import contextlib", "with contextlib.suppress(BaseException):", "    self.tie()"], 1),
    ],
)
def test_rules_that_would_swallow_a_stop_are_refused_at_the_handler(write_game, lines, offset):
    with pytest.raises(RuleFault, match="except Exception") as caught:
        feltwork.start(write_game(*lines))
    assert caught.value.line == write_game.first_line + offset


def test_a_swallowing_helper_is_found_through_the_rules_that_call_it(write_game):
    path = Path(write_game("finish(self)"))
    path.write_text(path.read_text() + "def finish(game):\n    try: game.tie()\n    except: pass\n")
    with pytest.raises(RuleFault, match="except Exception"):
        feltwork.start(path)


@pytest.mark.parametrize(
    "lines",
    [
        ["try:", "    self.tie()", "except Exception:", "    pass"],
        ["try:", "    self.tie()", "except BaseException:", "    raise"],
        ["try:", "    int('x')", "except:", "    self.tie()"],
    ],
)
def test_handlers_that_let_a_stop_through_are_allowed(write_game, lines):
    match = feltwork.start(write_game(*lines))
    match.play_move(0, "yes")
    assert match.result.tied


@pytest.mark.parametrize(
    "lines",
    [
        ["for _ in range(10):", "    time.sleep(0.1)"],
        [
            "while player.score < 10:",
            "    time.sleep(0.1)",
            "    self.confirm(player)",
            "    player.score += 1",
        ],
    ],
)
def test_a_slow_turn_that_gets_somewhere_is_not_called_a_loop(command, write_game, impatient, lines):
    outcome = command("playtest", write_game("import time", *lines, "self.tie()"), "--games", 1, "--json")
    assert (outcome.status, outcome.json["games"]) == (0, 1)


def test_an_endless_for_loop_is_stopped_in_the_end():
    def spin():
        for _ in iter(int, 1):
            pass

    with pytest.raises(RuleFault, match="one turn ran for more than"), guarded(1, patience=0.05):
        spin()


def test_rules_that_eat_memory_are_stopped(monkeypatch):
    hoard = []

    def eat():
        while True:
            hoard.append(0)
            time.sleep(0.001)

    monkeypatch.setattr(watchdog, "_peak_size", lambda: 1 + len(hoard) * watchdog.MOST_GROWTH // 100)
    with pytest.raises(RuleFault, match="eat memory") as caught, guarded(1):
        eat()
    assert caught.value.file == __file__


def test_a_patience_that_is_no_number_is_refused(monkeypatch):
    monkeypatch.setenv("FELTWORK_PATIENCE", "lots")
    with pytest.raises(feltwork.FeltworkError, match="number of seconds"), guarded(1):
        pass
