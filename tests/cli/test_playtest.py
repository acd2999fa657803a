"""`feltwork playtest`."""

import json
import os
import shlex
import signal
import subprocess
import sys

import pytest

FELTWORK = [sys.executable, "-m", "feltwork"]


def test_json_has_the_promised_keys(command):
    report = command("playtest", "tic-tac-toe", "--games", 100, "--seed", 1, "--json").json
    assert {"games", "executor", "seats", "draw_rate", "unfinished", "mean_turns", "findings"} <= set(report)
    assert (report["games"], report["seed"], report["bots"]) == (100, 1, ["random", "random"])
    assert all(
        seat["low"] < seat["win_rate"] == seat["wins"] / 100 < seat["high"] for seat in report["seats"]
    )


def test_the_table_shows_seats_bots_and_the_seed(command):
    status, out, _ = command(
        "playtest", "pig", "--games", 5, "--seed", 12, "--bots", "hold:4,random", "--set", "goal=8"
    )
    assert status == 0
    assert all(text in out for text in ("5 games, seed 12", "hold:4", "95% interval", "Mean score", "median"))


def test_what_rules_print_stays_out_of_the_json(command, write_game):
    outcome = command("playtest", write_game("print('hello')", "self.tie()"), "--games", 2, "--json")
    assert outcome.json["draws"] == 2
    assert "hello" in outcome.err


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["assert roll > 1, 'a one'"], "AssertionError: a one"),
        (["self.choose(player, range(1, roll))"], "offered no option"),
        (["while roll == 1:", "    player.score = 1 - player.score"], "loop for ever"),
    ],
)
def test_a_faulty_rule_gives_its_line_and_a_command_that_repeats_it(command, write_game, lines, message):
    game = write_game(*lines, "self.tie()")
    outcome = command("playtest", game, "--set", "sides=40", "--seed", 1, "--jobs", 1, "--json")
    crash = outcome.json["findings"][0]
    assert (outcome.status, crash["kind"], crash["line"]) == (1, "crash", write_game.first_line)
    assert f"rules.py:{write_game.first_line}: " in outcome.err
    assert message in outcome.err
    assert crash["command"] in outcome.err

    again = command(*shlex.split(crash["command"])[1:])
    assert (again.status, again.out) == (1, "")
    assert f"rules.py:{write_game.first_line}: " in again.err


@pytest.mark.parametrize("executor", ["auto", "interpreter"])
def test_ctrl_c_prints_the_figures_of_a_shorter_series(command, executor):
    pty = pytest.importorskip("pty")
    arguments = ["playtest", "tic-tac-toe", "--seed", "1", "--json"]
    terminal, screen = pty.openpty()
    with subprocess.Popen(
        [*FELTWORK, *arguments, "--executor", executor, "--games", "1000000000"],
        stdout=subprocess.PIPE,
        stderr=screen,
        env={**os.environ, "TERM": "xterm"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(screen)
        shown = b""
        while shown.count(b"of 1,000,000,000 games") < 3:
            shown += os.read(terminal, 4096)
        process.send_signal(signal.SIGINT)
        partial = json.loads(process.communicate(timeout=60)[0])
    os.close(terminal)
    assert (process.returncode, partial["interrupted"]) == (130, True)
    assert command(*arguments, "--games", partial["games"]).json["seats"] == partial["seats"]
