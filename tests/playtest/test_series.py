"""One seed gives one set of figures, wherever the games are played."""

import dataclasses
import subprocess
import sys
from pathlib import Path

import pytest

from feltwork.bots.runner import Runner
from feltwork.engine.loading import find_rules
from feltwork.playtest import playtest, series
from feltwork.playtest.plan import Plan
from feltwork.playtest.processes import WorkerLost, WorkerProcess, can_be_sent
from feltwork.playtest.tally import Tally

SEAT_SCORE = "\n    def seat_score(self, seat: int) -> float:\n        return self.die.value / (seat + 7)\n"


@pytest.fixture
def game(write_game):
    path = Path(write_game("if roll < 30:", "    self.end_by_score()"))
    path.write_text(path.read_text() + SEAT_SCORE)
    return str(path)


@pytest.fixture
def in_processes(monkeypatch):
    """Leaves every interpreted game to the worker processes."""
    monkeypatch.setattr(series.Series, "_long_enough_for_processes", lambda self: True)
    monkeypatch.setattr(series.Series, "_play_here", lambda self, worker: self._handed_over.wait(60))


def figures(report):
    return dataclasses.replace(report, seconds=0, compile_seconds=0, executor="", note=None)


def test_figures_do_not_depend_on_jobs_or_executor(game):
    reports = [
        playtest(game, 600, seed=5, options={"sides": 100}, jobs=jobs, executor=executor)
        for jobs, executor in [(1, "interpreter"), (1, "auto"), (5, "auto")]
    ]
    assert figures(reports[0]) == figures(reports[1]) == figures(reports[2])


@pytest.mark.parametrize("given_as", [str, find_rules])
def test_processes_give_the_figures_of_one(game, given_as, request):
    arguments = {"seed": 5, "options": {"sides": 100}, "executor": "interpreter"}
    alone = playtest(given_as(game), 400, jobs=1, **arguments)
    request.getfixturevalue("in_processes")
    assert figures(playtest(given_as(game), 400, jobs=2, **arguments)) == figures(alone)


def test_processes_stop_at_the_same_hundredth_crash(write_game, request):
    game = write_game("assert roll > 1", "self.tie()")
    arguments = {"seed": 2, "options": {"sides": 4}, "executor": "interpreter"}
    alone = playtest(game, 5000, jobs=1, **arguments)
    request.getfixturevalue("in_processes")
    assert alone.unfinished == 100
    assert figures(playtest(game, 5000, jobs=2, **arguments)) == figures(alone)


def test_what_rules_print_does_not_corrupt_a_workers_answers(write_game):
    plan = Plan(write_game("print('hello')", "self.tie()"), {}, ["random"], 1)
    expected = Runner(plan.configuration, executor="interpreter").worker().play(1, 7, 3)
    process = WorkerProcess()
    try:
        assert process.load(plan)
        assert process.play(7, 3) == Tally.of(expected, 2, 7)
    finally:
        process.close()


def test_a_worker_that_dies_is_reported(write_game, in_processes):
    game = write_game("import os", "os._exit(7)")
    with pytest.raises(WorkerLost, match="status 7"):
        playtest(game, 10, jobs=2, executor="interpreter")


def test_rules_that_no_other_process_can_load_stay_here():
    class Local(find_rules("pig")):
        pass

    assert not can_be_sent(Plan(Local, {}, ["random"], 1))
    assert can_be_sent(Plan(find_rules("pig"), {}, ["random"], 1))


def test_a_script_without_a_main_guard_runs_once(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "from feltwork.playtest import playtest, series\n"
        "series._TRIAL_SECONDS, series._WORTH_PROCESSES = 0.01, 0\n"
        "print('started', flush=True)\n"
        "print(playtest('tic-tac-toe', 1000, jobs=2, executor='interpreter').games)\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120)
    assert (done.stdout, done.stderr) == ("started\n1000\n", "")
