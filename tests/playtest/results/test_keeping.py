"""Resuming a run, and never mixing two."""

import errno
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from feltwork import Interrupted
from feltwork.errors import FeltworkError
from feltwork.playtest import budget, inquiry, read_results
from feltwork.playtest.ledger import Ledger
from feltwork.playtest.results import journals

# It saves often, and stays in the middle of its third write until it is killed.
STUCK = """\
import os, pathlib, sys, time
from feltwork.cli import main
from feltwork.playtest.results import journals

def fsync(file):
    drafts = list(pathlib.Path("out/games").glob(".*.draft"))
    if drafts and len(list(pathlib.Path("out/games").glob("*.parquet"))) == 2:
        os.truncate(drafts[0], 100)
        pathlib.Path("stuck").touch()
        time.sleep(600)

os.fsync, journals._PART_BYTES = fsync, 0
main(sys.argv[1:])
"""


def figures(report):
    return {key: value for key, value in report.as_json().items() if "seconds" not in key}


def rows(folder):
    return read_results(folder).table.to_pylist()


def contents(folder="out"):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@pytest.fixture
def played(monkeypatch):
    """How many games each chunk had, other than a pilot's."""
    counts, enter = [], Ledger.enter

    def counting(self, tally):
        counts.append(0 if self.games == inquiry._PILOT_GAMES else tally.games)
        enter(self, tally)

    monkeypatch.setattr(Ledger, "enter", counting)
    return counts


def test_a_run_that_was_killed_in_mid_write_goes_on_with_its_own_seed(run, played):
    arguments = ["playtest", "stunts", "--games", "80", "--out", "out", "--executor", "interpreter"]
    process = subprocess.Popen([sys.executable, "-c", STUCK, *arguments, "--jobs", "1"])
    try:
        while not Path("stuck").exists():
            assert process.poll() is None
            time.sleep(0.05)
        with pytest.raises(FeltworkError, match="Another playtest is writing to out"):
            run(80, seed=None)
    finally:
        process.kill()
        process.wait()
    kept = len(read_results("out"))
    assert 0 < kept < 80
    report = run(80, seed=None)
    assert sum(played) == 80 - kept
    assert figures(report) == figures(run(80, seed=report.seed, out="unbroken"))
    assert rows("out") == rows("unbroken")
    assert not list(Path("out").rglob("*.draft"))


@pytest.mark.parametrize("moment", ["before", "after"])
def test_a_run_goes_on_after_ctrl_c(run, monkeypatch, moment):
    keep = journals.Checkpoints.keep

    def interrupted(self, tally):
        kept = keep(self, tally) if moment == "after" or tally.games < 5 else None
        if tally.games >= 5:
            signal.raise_signal(signal.SIGINT)
        return kept

    with monkeypatch.context() as patch:
        patch.setattr(journals.Checkpoints, "keep", interrupted)
        with pytest.raises(Interrupted):
            run(30)
    assert 0 < len(read_results("out")) < 30
    assert figures(run(30)) == figures(run(30, out="unbroken"))
    assert rows("out") == rows("unbroken")


def test_more_games_extend_a_run_and_fewer_are_refused(run, played):
    run(10)
    extended = run(50)
    assert sum(played) == 50
    assert figures(extended) == figures(run(50, out="unbroken"))
    assert rows("out") == rows("unbroken")
    with pytest.raises(FeltworkError, match="holds 50 games already"):
        run(49)


def test_what_the_clock_picked_and_the_further_series_are_kept(run, played, monkeypatch):
    monkeypatch.setattr(budget, "games_within", lambda *_: 40)
    monkeypatch.setattr(budget, "effort_within", lambda *_: 0.002)
    first = run(None, bots="bold", seconds=5, effort=None)
    assert first.further_games > 0
    monkeypatch.delattr(budget, "games_within")
    monkeypatch.delattr(budget, "effort_within")
    played.clear()
    assert figures(run(None, bots="bold", seconds=5, effort=None, seed=None)) == figures(first)
    assert sum(played) == 0


def test_a_run_to_a_precision_is_played_once(run, played):
    first = run(None, precision=0.15)
    assert sum(played) == first.games == len(rows("out"))
    assert figures(run(None, precision=0.15)) == figures(first)


def test_a_run_that_kept_failing_stays_stopped(run):
    first = run(5000, options={"unlucky": 2})
    assert len(rows("out")) == first.games < 5000
    assert figures(run(5000, options={"unlucky": 2})) == figures(first)


@pytest.mark.parametrize(
    ("arguments", "difference"),
    [
        ({"seed": 6}, "the seed: 5 there, 6 here"),
        ({"bots": "bold,random"}, "the bots: random,random there, bold,random here"),
        ({"options": {"unlucky": 3}}, "the option unlucky: -1 there, 3 here"),
        ({"noise": 0.5}, "the noise: 0.0 there, 0.5 here"),
        ({"scenario": {"players": {"1": {"score": 1}}}}, "the scenario is new"),
        ({"game": "pig"}, "the game: Stunts there, Pig here"),
    ],
)
def test_another_run_is_refused_with_what_differs(run, arguments, difference):
    run()
    before = contents()
    with pytest.raises(FeltworkError, match=f"another run:\n  {difference}\n"):
        run(**arguments)
    assert contents() == before


@pytest.mark.parametrize("name", ["stunts/rules.py", "stunts/parts.py", "sheets/stunts.csv", "meek.txt"])
def test_a_changed_file_makes_another_run(run, name):
    run(bots="meek.txt")
    Path(name).write_text(Path(name).read_text() + "\n")
    with pytest.raises(FeltworkError, match=f"{Path(name).name} has changed"):
        run(bots="meek.txt")


def test_an_option_at_its_default_and_another_name_for_the_rules_are_the_same_run(run):
    run()
    assert run(31, "stunts/rules.py", options={"unlucky": "-1"}).games == 31


@pytest.mark.parametrize(
    ("name", "problem"),
    [
        ("out/report.html", "holds other files: report.html"),
        ("out/run.json", "not Feltwork's"),
        ("out", "file"),
    ],
)
def test_the_users_own_files_are_left_alone(run, name, problem):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("{}")
    before = contents(".")
    with pytest.raises(FeltworkError, match=problem):
        run()
    assert contents(".") == before


@pytest.mark.parametrize(
    ("harm", "problem"),
    [
        (lambda part: part.unlink(), "no part that starts at game 0"),
        (lambda part: part.write_bytes(part.read_bytes()[:-9]), "is damaged"),
        (lambda part: next(Path("other/games").iterdir()).replace(part), "belongs to another run"),
        (lambda part: part.with_name("mine.parquet").touch(), "not one of this run's files"),
        (lambda _: Path("out/run.json").write_text('{"format": "feltwork results"}'), "version None"),
    ],
)
def test_a_folder_that_was_tampered_with_is_refused(run, harm, problem):
    run(5), run(10), run(5, seed=6, out="other")
    harm(Path("out/games/0000000000000.parquet"))
    with pytest.raises(FeltworkError, match=problem):
        run(20)


@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EROFS])
def test_a_disk_that_fails_is_a_plain_error_and_the_run_can_go_on(run, monkeypatch, number):
    def fail(file):
        if list(Path("out/games").glob("*.parquet")):
            raise OSError(number, os.strerror(number))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail)
        patch.setattr(journals, "_PART_BYTES", 0)
        with pytest.raises(FeltworkError, match=f"parquet cannot be written: {os.strerror(number)}"):
            run(30)
    assert figures(run(30)) == figures(run(30, out="unbroken"))
    assert rows("out") == rows("unbroken")


def test_a_mistake_in_the_command_makes_no_folder(run):
    with pytest.raises(FeltworkError, match="There is no bot"):
        run(bots="bald")
    assert not Path("out").exists()
