"""`playtest`: the games that were asked for, then the questions, and the report of both."""

from __future__ import annotations

import contextlib
import os
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from feltwork.bots.runner import Executor
from feltwork.engine.examining.examiner import EVERY_GAME, Examination
from feltwork.engine.loading import GameName
from feltwork.engine.scenarios.document import ScenarioSource
from feltwork.errors import Interrupted
from feltwork.playtest import budget
from feltwork.playtest.answers import Answer
from feltwork.playtest.arguments import check_budget, check_plan, plan_of
from feltwork.playtest.inquiry import Inquiry, Study, pilot
from feltwork.playtest.lab import Lab, Stopped
from feltwork.playtest.plan import Plan
from feltwork.playtest.precision import first_look, games_needed
from feltwork.playtest.questions import QUESTIONS, by_importance, faults
from feltwork.playtest.report import Report, figures
from feltwork.playtest.results.keeping import Keeper, keeper_for, stored_seed
from feltwork.playtest.substitutes import SheetNames, variation_for
from feltwork.playtest.tally import Tally

_ENOUGH_GAMES = 1_000_000
"""Of those asked for by a time. They give win rates to within a tenth of a point."""
_ALWAYS_EXAMINED = 100
"""A pilot would have at least so many examined, so a series this short needs none."""
_EFFORT_FOR_A_PAGE = 20.0
_SLOWNESS = 200
"""Of the interpreter, roughly."""


def playtest(
    game: GameName,
    games: int | None = None,
    *,
    bots: str | Sequence[str] = "random",
    options: Mapping[str, Any] | None = None,
    scenario: ScenarioSource | None = None,
    sheet: SheetNames | None = None,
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
    `sheet` is a file to read in place of the game's own sheet.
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
    plan = plan.but(variation=variation_for(game, sheet, options, scenario))
    check_plan(plan, games, jobs, executor)
    check_budget(games, seconds, precision, effort)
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
    # A game of search would take a draft too long to be worth playing only for first figures.
    lab.may_draft = seconds is None or not any(bot.brain.imagines for bot in plan.bots)
    try:
        is_short = games is not None and games <= _ALWAYS_EXAMINED
        plan = plan.but(examination=Examination(EVERY_GAME)) if is_short else pilot(plan, lab)
        goal = f"{seconds:g} s" if seconds is not None else f"within {precision:g}" if precision else "games"
        games = keeper.games(games, goal, pick_games)
        lab.may_draft = seconds is None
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
    report = Report(
        **figures(plan, tally),
        findings=by_importance(finding for answer in answers for finding in answer.findings),
        _answers=[answer for answer in answers if answer != Answer(answer.topic, answer.question)],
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
    if is_for_page and not interrupted:
        from feltwork.playtest.links import with_links_to_series

        # The games are all played, so Ctrl-C now costs only the links.
        with contextlib.suppress(KeyboardInterrupt):
            return with_links_to_series(report, inquiry)
    return report


def _further_bots(inquiry: Inquiry) -> list[str]:
    names = {bot.name for study in inquiry.extras for bot in study.plan.bots}
    names -= {bot.name for bot in inquiry.plan.bots}
    return sorted(names, key=lambda name: (name.partition(":")[0], len(name), name))
