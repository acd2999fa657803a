"""A series starts on code that is not optimised, and moves to better code when that pays."""

import pytest

import feltwork
from feltwork.bots.runner import Runner
from feltwork.bots.specs import parse_bot
from feltwork.engine.examining.examiner import Examination
from feltwork.native.back import jit, toolchain
from feltwork.native.program import Program
from feltwork.playtest import playtest
from feltwork.playtest.lab import Lab
from feltwork.playtest.plan import Plan
from feltwork.playtest.series import Series

PLAN = Plan("tic-tac-toe", {}, ["random"], 1)


@pytest.fixture(autouse=True)
def optimised(tmp_path, monkeypatch):
    """Counts the programs that are optimised. To save time, they differ from drafts only in name."""
    texts, plain = [], toolchain.Toolchain(0)

    class Pretender:
        identity, speed, llvm = "pretended", toolchain.FULL_SPEED, plain.llvm

        def compile(self, text):
            texts.append(text)
            return plain.compile(text)

    monkeypatch.delenv("FELTWORK_OPTIMISE")
    monkeypatch.setenv("FELTWORK_CACHE", str(tmp_path))
    monkeypatch.setattr(jit, "cores", lambda: 1)
    monkeypatch.setattr(jit, "_tools", lambda speed: Pretender() if speed else plain)
    monkeypatch.setattr(Program, "optimising_seconds", 1e9)
    monkeypatch.setattr(Program, "tailoring_seconds", lambda *_: 1e9)
    return texts


def test_short_runs_are_optimised_once_they_add_up(optimised):
    def run():
        runner = Runner(PLAN.configuration, may_draft=True)
        Series(PLAN, runner, 10, 1).play()
        return runner.blueprint.program.code

    first = run()
    assert (first.is_draft, optimised) == (True, [])
    first.charge(2e9)
    assert (run().is_draft, len(optimised)) == (False, 1)
    last = run()
    assert (last.is_draft, last.was_cached, len(optimised)) == (False, True, 1)


def test_a_series_that_is_broken_off_to_optimise_comes_to_the_same(monkeypatch, optimised):
    lab, plan = Lab(2), PLAN.but(examination=Examination(10**9))
    games = 2000
    while (expected := lab.run(plan, games)) and lab.seconds < 0.4:
        games *= 2
    assert optimised == []
    # It pays as soon as the series has been going for a moment, and not before.
    played = lab.prepare(plan).draft.code.draft_seconds
    monkeypatch.setattr(Program, "optimising_seconds", (played + 0.01) * 3 / 4)
    assert (lab.run(plan, games), len(optimised)) == (expected, 1)


def test_a_runner_that_may_not_draft_optimises_what_it_borrows(optimised):
    draft = Runner(PLAN.configuration, may_draft=True)
    borrower = Runner(PLAN.configuration, like=[draft])
    assert (borrower.is_borrowed, borrower.draft, len(optimised)) == (True, None, 1)


def test_a_timed_playtest_shows_first_figures_before_it_optimises(monkeypatch, optimised, capsys):
    class Optimising(BaseException):
        pass

    def optimise(code):
        raise Optimising

    monkeypatch.setattr(jit.Code, "optimise", optimise)
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    monkeypatch.setattr("feltwork.playtest.jobs._ENOUGH_GAMES", 200)
    with pytest.raises(Optimising):
        playtest("tic-tac-toe", seed=1, jobs=1, progress=True)
    wins = [f"{seat.win_rate:.0%}" for seat in playtest("tic-tac-toe", 200, seed=1, jobs=1).seats]
    assert f"First figures, from 200 games: seats win {', '.join(wins)}, in " in capsys.readouterr().err


def test_advice_starts_on_a_draft_and_moves_to_better_code(optimised):
    bots, match = [parse_bot("greedy", PLAN.configuration.rules)] * 2, feltwork.start("tic-tac-toe")
    runner = Runner(PLAN.configuration, bots, purpose="advice", may_draft=True)
    worker = runner.worker()
    move = worker.advise(match, 0, 1)
    assert optimised == []
    runner.optimise()
    assert worker._native.is_outdated
    assert (worker.advise(match, 0, 1), worker._native.is_outdated) == (move, False)


def test_games_that_outlast_optimising_are_broken_off_for_it(monkeypatch, optimised):
    worker = Runner(PLAN.configuration, may_draft=True).worker()
    expected = worker.play_interruptibly(1, 0, 20_000)
    assert optimised == []
    monkeypatch.setattr(Program, "optimising_seconds", 0.0)
    assert (worker.play_interruptibly(1, 0, 20_000), len(optimised)) == (expected, 1)


def test_whatever_is_timed_waits_for_optimised_code(monkeypatch):
    class Asked(BaseException):
        pass

    def ask(self, root, driver, entries, conventions, read_only, may_draft):
        raise Asked(may_draft)

    monkeypatch.setattr(Program, "__init__", ask)
    monkeypatch.setattr("feltwork.bots.native_rig._search_program", lambda: None)
    for arguments, may_draft in [
        ({"games": 1}, True),
        ({"seconds": 5, "bots": "mcts:5"}, False),
        ({"games": 1, "bots": "mcts:0.01s"}, False),
    ]:
        with pytest.raises(Asked, match=str(may_draft)):
            playtest("tic-tac-toe", **arguments)
