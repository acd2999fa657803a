"""`bench`: how fast random games are played."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from feltwork.bots.runner import Executor, Runner
from feltwork.engine.loading import GameName
from feltwork.engine.scenarios.document import ScenarioSource, as_scenario
from feltwork.errors import FeltworkError
from feltwork.playtest.arguments import check_plan
from feltwork.playtest.display import describe_finding
from feltwork.playtest.plan import Plan
from feltwork.playtest.profiling import Profile, profile_of
from feltwork.playtest.questions import faults
from feltwork.playtest.series import Series

_BENCH_SECONDS = 2.0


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
    """The wait before the first game."""
    tailoring_seconds: float
    """What a long series spends on its faster program, while it plays."""
    profile: Profile | None = None


def bench(
    game: GameName,
    playouts: int | None = None,
    *,
    options: Mapping[str, Any] | None = None,
    scenario: ScenarioSource | None = None,
    seed: int = 0,
    jobs: int = 1,
    executor: Executor = "auto",
    profile: bool = False,
) -> Speed:
    """Time uniformly random whole games: by default, as many as take about two seconds.

    With `profile` they are then played again, to find which of the author's lines the time goes to.
    """
    plan = Plan(game, options or {}, ["random"], seed, None if scenario is None else as_scenario(scenario))
    check_plan(plan, playouts, jobs, executor)
    runner = Runner(plan.configuration, executor=executor, may_draft=True)

    def run(games: int) -> Series:
        series = Series(plan, runner, games, jobs)
        series.play()
        if series.tally.fault is not None:
            raise FeltworkError(describe_finding(faults.faults_of(plan, series.tally)[0]))
        return series

    run(1)
    runner.tailor()
    if runner.tailored is None:
        runner.optimise()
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
        tailoring_seconds=runner.tailoring_seconds,
        profile=profile_of(runner, plan.seed, playouts) if profile else None,
    )
