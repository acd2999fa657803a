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


def test_a_length_that_never_varies_is_given_no_spread(command, write_game):
    out = command("playtest", write_game("self.tie()"), "--games", 2, "--executor", "interpreter").out
    assert "Length: 1.0 turns" in out
    assert "median" not in out


def test_what_rules_print_stays_out_of_the_json(command, write_game):
    outcome = command("playtest", write_game("print('hello')", "self.tie()"), "--games", 2, "--json")
    assert outcome.json["draws"] == 2
    assert "hello" in outcome.err


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["assert roll > 1, 'a one'"], "AssertionError: a one"),
        (["self.choose(player, range(1, roll))"], "offered no option"),
    ],
)
def test_a_faulty_rule_gives_its_line_and_a_command_that_repeats_it(command, write_game, lines, message):
    game = write_game(*lines, "self.tie()")
    outcome = command("playtest", game, "--set", "sides=40", "--seed", 1, "--games", 100, "--json")
    crash = outcome.json["findings"][0]
    assert (outcome.status, crash["kind"], crash["line"]) == (1, "crash", write_game.first_line)
    assert f"rules.py:{write_game.first_line}: " in outcome.err
    assert message in outcome.err
    assert crash["command"] in outcome.err

    again = command(*shlex.split(crash["command"])[1:])
    assert again.status == 1
    assert "and the game fails" in again.out
    assert f"rules.py:{write_game.first_line}: " in again.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--time soon", "such as 90s"),
        ("--time nan", "such as 90s"),
        ("--precision 1", "such as 1%"),
        ("--noise 101%", "such as 10%"),
        ("--effort inf", "such as 20"),
        ("--games 5 --time 5s", "cannot go with --time"),
        ("--time 5s --effort 3", "cannot go with --effort"),
        ("--games 2 --watch", "--games 1"),
        ("--save game.json", "goes with --watch"),
    ],
)
def test_wrong_usage_says_what_to_write(command, arguments, message):
    status, _, err = command("playtest", "pig", *arguments.split())
    assert status == 2
    assert message in err


def test_the_report_puts_concerns_first_and_ends_with_its_own_command(command):
    arguments = ["--executor", "interpreter"]
    out = command("playtest", "kuhn-poker", "--precision", "5%", "--seed", 1, *arguments).out
    places = [out.index(f"\n{title}\n") for title in ("Concerns", "How it plays", "To learn more")]
    assert places == sorted(places)
    assert all(len(line) <= 100 for line in out.splitlines() if "feltwork" not in line)
    repeat = out.partition("To repeat it: feltwork ")[2].splitlines()[0]
    assert command(*shlex.split(repeat), *arguments).out.splitlines()[1:] == out.splitlines()[1:]


@pytest.mark.parametrize("bots", [[], ["--bots", "mcts:3,random", "--noise", "30%"]])
def test_a_watched_game_is_the_one_that_was_counted_and_can_be_replayed(command, tmp_path, bots):
    record = tmp_path / "game.json"
    arguments = ["playtest", "goofspiel", "--seed", 4, "--games", 1, "--executor", "interpreter", *bots]
    counted = command(*arguments, "--json").json
    watched = command(*arguments, "--watch", "--save", record)
    assert (watched.status, "Scores by seat" in watched.out) == (0, True)
    replayed = command("replay", record, "--json").json
    assert replayed["scores"] == [seat["mean_score"] for seat in counted["seats"]]
    assert replayed["moves"] == counted["mean_moves"]
    assert command(*arguments, "--watch", "--save", record).status == 2


def test_a_stalled_game_can_be_watched(command, write_game):
    report = command("playtest", write_game("pass"), "--games", 2, "--executor", "interpreter", "--json").json
    again = command(*shlex.split(report["findings"][0]["command"])[1:])
    assert (again.status, "unfinished after 20 turns" in again.out) == (0, True)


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
