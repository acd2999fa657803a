"""The two jobs that play in bulk: `playtest` for figures, and `bench` for speed."""

from __future__ import annotations

import importlib
import secrets
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from feltwork.bots.runner import Executor, Runner
from feltwork.engine.loading import GameName
from feltwork.engine.scenarios.document import ScenarioSource, as_scenario
from feltwork.engine.turns import SEED_BITS
from feltwork.errors import FeltworkError
from feltwork.playtest import budget
from feltwork.playtest.answers import Answer
from feltwork.playtest.display import describe_finding
from feltwork.playtest.inquiry import Inquiry, Study, pilot
from feltwork.playtest.lab import Lab, Stopped
from feltwork.playtest.plan import Plan
from feltwork.playtest.questions import QUESTIONS, by_importance, faults
from feltwork.playtest.report import Report, figures
from feltwork.playtest.series import Series
from feltwork.playtest.tally import Tally

_ENOUGH_GAMES = 1_000_000
"""Of those asked for by a time. They give win rates to within a tenth of a point."""
MOST_GAMES = 10**12
"""A series repeats itself after 2**48 games."""
_BENCH_SECONDS = 2.0


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a playtest. `report` covers the games until then."""

    def __init__(self, report: Report) -> None:
        super().__init__()
        self.report = report


def playtest(
    game: GameName,
    games: int | None = None,
    *,
    bots: str | Sequence[str] = "random",
    options: Mapping[str, Any] | None = None,
    scenario: ScenarioSource | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    executor: Executor = "auto",
    seconds: float | None = None,
    effort: float | None = None,
    noise: float = 0.0,
    progress: bool = False,
    on_note: Callable[[str], None] | None = None,
) -> Report:
    """Play a game many times, on all cores unless `jobs` says otherwise.

    One bot fills every seat. A fault in the rules ends the series, and is the report's `crash`.
    `on_note` hears the report's `note` once a game has ended or a second has passed, perhaps in another
    thread. It does not if by then the series has crashed at the note's own line.

    >>> report = playtest("tic-tac-toe", 100, seed=1)
    >>> sum(seat.wins for seat in report.seats) + report.draws
    100
    """
    started = time.monotonic()
    names = bots.split(",") if isinstance(bots, str) else list(bots)
    seed = secrets.randbelow(10**9) if seed is None else seed
    plan = Plan(game, options or {}, names, seed, None if scenario is None else as_scenario(scenario), noise)
    _check(plan, games, jobs, executor)
    lab, inquiry = Lab(jobs, executor, progress, on_note), None
    answers: list[Answer] = []
    tally, interrupted = Tally.empty(plan.configuration.seats), False
    if games is None and seconds is None:
        seconds = budget.DEFAULT_SECONDS
    try:
        plan = pilot(plan, lab)
        if games is None:
            assert seconds is not None
            thinks = any(bot.brain.imagines for bot in plan.bots)
            games = budget.games_within(lab, plan, seconds * budget.MAIN_SHARE * (1 + thinks), _ENOUGH_GAMES)
        try:
            tally = lab.run(plan, games)
        except Stopped as stopped:
            tally = stopped.tally
            raise
        inquiry = Inquiry(lab, Study(plan, tally), effort or 0.0)
        if tally.fault is not None:
            inquiry.effort = 0.0
        elif effort or (effort is None and seconds is not None):
            budget.compile_for_search(inquiry)
            inquiry.effort = effort or budget.effort_within(inquiry, started + (seconds or 0))
        for question in QUESTIONS:
            answers.append(question(inquiry))
    except KeyboardInterrupt:
        interrupted = True
        # What is still unanswered is answered from the games so far.
        inquiry = inquiry or Inquiry(lab, Study(plan, tally), 0.0)
        rest = Inquiry(lab, inquiry.main, 0.0)
        answers += [question(rest) for question in QUESTIONS[len(answers) :]]
    answers = [faults.answer(inquiry), *answers]
    report = Report(
        **figures(plan, tally),
        findings=by_importance(finding for answer in answers for finding in answer.findings),
        answers=[answer for answer in answers if answer != Answer(answer.topic, answer.question)],
        examined=inquiry.main.examined,
        effort=inquiry.effort,
        further_games=sum(study.tally.games for study in inquiry.extras),
        command=plan.command_with(
            "--seed", str(seed), "--games", str(games), "--effort", f"{inquiry.effort:g}"
        ),
        requested_games=games or 0,
        interrupted=interrupted,
        executor="native" if lab.is_native else "interpreter",
        note=lab.note,
        seconds=lab.seconds,
        compile_seconds=lab.compile_seconds,
    )
    if interrupted:
        raise Interrupted(report)
    return report


@dataclass(frozen=True)
class Speed:
    """How fast random games were played. `seconds` includes tallying them, but not compiling."""

    game: str
    executor: str
    note: str | None
    jobs: int
    seed: int
    playouts: int
    seconds: float
    playouts_per_second: float
    moves_per_second: float
    mean_moves: float
    compile_seconds: float


def bench(
    game: GameName,
    playouts: int | None = None,
    *,
    options: Mapping[str, Any] | None = None,
    scenario: ScenarioSource | None = None,
    seed: int = 0,
    jobs: int = 1,
    executor: Executor = "auto",
) -> Speed:
    """Time uniformly random whole games: by default, as many as take about two seconds."""
    plan = Plan(game, options or {}, ["random"], seed, None if scenario is None else as_scenario(scenario))
    _check(plan, playouts, jobs, executor)
    runner = Runner(plan.configuration, executor=executor)

    def run(games: int) -> Series:
        series = Series(plan, runner, games, jobs)
        series.play()
        if series.tally.fault is not None:
            raise FeltworkError(describe_finding(faults.faults_of(plan, series.tally)[0]))
        return series

    # Whatever is done once, such as loading NumPy for the tally, is done before the clock starts.
    importlib.import_module("numpy")
    trial = run(1)
    if playouts is None:
        while trial.seconds < _BENCH_SECONDS / 20:
            trial = run(trial.tally.games * 4)
        playouts = max(1, round(trial.tally.games * _BENCH_SECONDS / trial.seconds))
    series = run(playouts)
    return Speed(
        game=plan.title,
        executor=runner.executor,
        note=runner.note,
        jobs=jobs,
        seed=seed,
        playouts=playouts,
        seconds=series.seconds,
        playouts_per_second=playouts / series.seconds,
        moves_per_second=series.tally.moves / series.seconds,
        mean_moves=series.tally.moves / playouts,
        compile_seconds=runner.compile_seconds,
    )


def _check(plan: Plan, games: int | None, jobs: int | None, executor: str) -> None:
    if games is not None and not (isinstance(games, int) and 1 <= games <= MOST_GAMES):
        raise FeltworkError(f"The number of games is a whole number from 1 to {MOST_GAMES:,}, not {games!r}.")
    if jobs is not None and not (isinstance(jobs, int) and jobs >= 1):
        raise FeltworkError(f"The number of jobs is a whole number from 1 up, not {jobs!r}.")
    if not (isinstance(plan.seed, int) and 0 <= plan.seed < 2**SEED_BITS):
        raise FeltworkError(f"A seed is a whole number from 0 to 2**{SEED_BITS} - 1, not {plan.seed!r}.")
    if executor not in ("auto", "native", "interpreter"):
        raise FeltworkError(f"The executor is auto, native or interpreter, not {executor!r}.")
