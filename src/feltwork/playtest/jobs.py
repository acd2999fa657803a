"""The two jobs that play in bulk: `playtest` for figures, and `bench` for speed."""

from __future__ import annotations

import importlib
import os
import secrets
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from feltwork.bots.runner import Executor, Runner
from feltwork.engine.examining.examiner import Examination
from feltwork.engine.loading import GameName
from feltwork.engine.scenarios.document import ScenarioSource, as_scenario
from feltwork.engine.turns import SEED_BITS
from feltwork.engine.variations import Variation
from feltwork.errors import FeltworkError
from feltwork.playtest import budget
from feltwork.playtest.answers import Answer
from feltwork.playtest.display import describe_finding
from feltwork.playtest.inquiry import EVERY_GAME, Inquiry, Study, pilot
from feltwork.playtest.lab import Lab, Stopped
from feltwork.playtest.plan import Plan
from feltwork.playtest.precision import COARSEST, FINEST, first_look, games_needed
from feltwork.playtest.questions import QUESTIONS, by_importance, faults
from feltwork.playtest.report import Report, figures
from feltwork.playtest.results.keeping import Keeper, keeper_for, stored_seed
from feltwork.playtest.series import Series
from feltwork.playtest.tally import Tally

_ENOUGH_GAMES = 1_000_000
"""Of those asked for by a time. They give win rates to within a tenth of a point."""
MOST_GAMES = 10**12
"""A series repeats itself after 2**48 games."""
_BENCH_SECONDS = 2.0
_ALWAYS_EXAMINED = 100
"""A pilot would have at least so many examined, so a series this short needs none."""
_EFFORT_FOR_A_PAGE = 20.0
_SLOWNESS = 200
"""Of the interpreter, roughly."""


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
    variation: Variation | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    executor: Executor = "auto",
    seconds: float | None = None,
    precision: float | None = None,
    effort: float | None = None,
    noise: float = 0.0,
    out: str | os.PathLike[str] | None = None,
    table: bool = False,
    cluster: str | None = None,
    progress: bool = False,
    on_note: Callable[[str], None] | None = None,
) -> Report:
    """Play a game many times, on all cores unless `jobs` says otherwise.

    Give one of `games`, `seconds` and `precision`; with none, it takes a minute. One bot fills every seat.
    Faults in the rules are findings, and the foremost is the report's `crash`.
    `out` is a folder for the games and the report, from which a run that was stopped goes on. `table` puts
    the games in the report. `cluster` is the address of a Dask scheduler, whose workers play instead.
    `on_note` hears the report's `note` once a game has ended or a second has passed, perhaps in another
    thread. It does not if by then the series has crashed at the note's own line.

    >>> report = playtest("tic-tac-toe", 100, seed=1)
    >>> sum(seat.wins for seat in report.seats) + report.draws
    100
    """
    started = time.monotonic()
    plan = plan_of(game, bots, options, scenario, stored_seed(out) if seed is None else seed, noise)
    plan = plan.but(variation=variation)
    _check(plan, games, jobs, executor)
    _check_budget(games, seconds, precision, effort)
    with Lab(jobs, executor, progress, on_note, cluster) as lab, keeper_for(plan, out, table) as keeper:
        report = _report(plan, lab, keeper, games, seconds, precision, effort, out is not None, started)
        report = keeper.finish(report)
    if report.interrupted:
        raise Interrupted(report)
    return report


def _report(
    plan: Plan,
    lab: Lab,
    keeper: Keeper,
    games: int | None,
    seconds: float | None,
    precision: float | None,
    effort: float | None,
    is_for_page: bool,
    started: float,
) -> Report:
    def pick_games() -> int:
        if precision is not None:
            return first_look(precision)
        assert seconds is not None
        thinks = any(bot.brain.imagines for bot in plan.bots)
        return budget.games_within(lab, plan, seconds * budget.MAIN_SHARE * (1 + thinks), _ENOUGH_GAMES)

    def pick_effort() -> float:
        assert inquiry is not None
        return budget.effort_within(inquiry, started + (seconds or 0))

    inquiry: Inquiry | None = None
    answers: list[Answer] = []
    tally, interrupted, allowed = Tally.empty(plan.configuration.seats), False, 0.0
    if games is None and seconds is None and precision is None:
        seconds = budget.DEFAULT_SECONDS
    try:
        is_short = games is not None and games <= _ALWAYS_EXAMINED
        plan = plan.but(examination=Examination(EVERY_GAME)) if is_short else pilot(plan, lab)
        goal = f"{seconds:g} s" if seconds is not None else f"within {precision:g}" if precision else "games"
        games = keeper.games(games, goal, pick_games)
        tally = keeper.play(lab, plan, games)
        while (
            precision and not tally.has_failed_enough and (needed := games_needed(tally, precision)) > games
        ):
            tally = keeper.play(lab, plan, games := needed)
        inquiry = Inquiry(lab, Study(plan, tally), 0.0)
        if effort is None and seconds is None and is_for_page:
            effort = _EFFORT_FOR_A_PAGE if lab.is_native else _EFFORT_FOR_A_PAGE / _SLOWNESS
        if not tally.faults and (effort or (effort is None and seconds is not None)):
            budget.compile_for_search(inquiry)
            inquiry.effort = allowed = keeper.effort(lab, effort, pick_effort)
        for question in QUESTIONS if tally.played else ():
            answers.append(question(inquiry))
            if any(study.tally.faults for study in inquiry.extras):
                inquiry.effort = 0.0
    except KeyboardInterrupt as stop:
        interrupted = True
        # Until the questions are asked, whatever is played is the start of the main series.
        if inquiry is None and isinstance(stop, Stopped) and stop.tally.games > tally.games:
            tally = stop.tally
        inquiry = inquiry or Inquiry(lab, Study(plan, tally), 0.0)
        # What is still unanswered is answered from the games so far.
        inquiry.effort = 0.0
        answers += [question(inquiry) for question in QUESTIONS[len(answers) :] if tally.played]
    answers = [faults.answer(inquiry), *answers]
    repeated = tally.games if interrupted and tally.games else games or 1
    return Report(
        **figures(plan, tally),
        findings=by_importance(finding for answer in answers for finding in answer.findings),
        answers=[answer for answer in answers if answer != Answer(answer.topic, answer.question)],
        examined=inquiry.main.examined,
        effort=allowed,
        further_games=sum(study.tally.games for study in inquiry.extras),
        further_bots=_further_bots(inquiry),
        command=plan.command_with(
            "--seed", str(plan.seed), "--games", str(repeated), "--effort", f"{allowed:.15g}"
        ),
        requested_games=games or 0,
        interrupted=interrupted,
        executor="native" if lab.is_native else "interpreter",
        note=lab.note,
        seconds=lab.seconds,
        compile_seconds=lab.compile_seconds,
    )


def plan_of(
    game: GameName,
    bots: str | Sequence[str],
    options: Mapping[str, Any] | None,
    scenario: ScenarioSource | None,
    seed: int | None,
    noise: float,
) -> Plan:
    """The plan that `playtest`'s arguments describe. With no seed, one is drawn."""
    if not (isinstance(noise, int | float) and 0 <= noise <= 1):
        raise FeltworkError(f"The noise is a share from 0 to 1, not {noise!r}.")
    names = bots.split(",") if isinstance(bots, str) else list(bots)
    seed = secrets.randbelow(10**9) if seed is None else seed
    return Plan(game, options or {}, names, seed, None if scenario is None else as_scenario(scenario), noise)


def _further_bots(inquiry: Inquiry) -> list[str]:
    names = {bot.name for study in inquiry.extras for bot in study.plan.bots}
    names -= {bot.name for bot in inquiry.plan.bots}
    return sorted(names, key=lambda name: (name.partition(":")[0], len(name), name))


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


def _check_budget(
    games: int | None, seconds: float | None, precision: float | None, effort: float | None
) -> None:
    ranges = {
        "seconds": (seconds, 0.0, 1e9),
        "precision": (precision, FINEST, COARSEST),
        "effort": (effort, 0.0, 1e9),
    }
    for name, (value, least, most) in ranges.items():
        if value is not None and not (isinstance(value, int | float) and least <= value <= most):
            raise FeltworkError(f"`{name}` is a number from {least:g} to {most:g}, not {value!r}.")
    if precision is not None and (games, seconds) != (None, None):
        raise FeltworkError(
            "`precision` decides how long to play, so it cannot go with `games` or `seconds`."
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
