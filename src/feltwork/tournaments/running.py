"""`tournament`: from its arguments, through the games, to the standings."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from feltwork.bots.runner import Executor
from feltwork.bots.specs import BotError
from feltwork.engine.loading import GameName
from feltwork.engine.scenarios.document import ScenarioSource
from feltwork.errors import FeltworkError, Interrupted
from feltwork.playtest.arguments import check_plan, plan_of
from feltwork.playtest.lab import Lab
from feltwork.playtest.results.identity import identity_of
from feltwork.tournaments.director import Director
from feltwork.tournaments.folder import Folder, stored_seed
from feltwork.tournaments.scorebook import UNFINISHED
from feltwork.tournaments.sequential import SequentialTest
from feltwork.tournaments.standings import Tournament, cross_table, standings

MOST_BOTS, MOST_GAMES = 32, 10_000_000
GAMES, GAMES_WITH_TEST, RECORDS, ERROR = 200, 100_000, 20, 0.05


def tournament(
    game: GameName,
    bots: str | Sequence[str],
    games: int | None = None,
    *,
    gauntlet: bool = False,
    sprt: tuple[float, float] | None = None,
    error: float = ERROR,
    options: Mapping[str, Any] | None = None,
    scenario: ScenarioSource | None = None,
    seed: int | None = None,
    out: str | os.PathLike[str] | None = None,
    keep_records: int = RECORDS,
    jobs: int | None = None,
    cluster: str | None = None,
    executor: Executor = "auto",
    progress: bool = False,
    on_note: Callable[[str], None] | None = None,
) -> Tournament:
    """Play so many `games` in all, with the bots taking each seat in turn on the same deals.

    In a `gauntlet`, only the first bot meets the others. With `sprt`, two bots play until the first one's
    lead in Elo is shown to be the higher of those two figures or the lower, and `games` is a limit.
    `out` is a folder for the results, from which a tournament that was stopped goes on. It gets records of
    the first so many games, and of all that their seed would not repeat.

    >>> result = tournament("pig", "hold:20,random", 40, seed=1)
    >>> result.bots[0].low > 0.5
    True
    """
    plan = plan_of(game, bots, options, scenario, stored_seed(out) if seed is None else seed, 0.0)
    check_plan(plan, None, jobs, executor)
    for what, count, least in (("games", 1 if games is None else games, 1), ("records", keep_records, 0)):
        if not (isinstance(count, int) and least <= count <= MOST_GAMES):
            raise FeltworkError(
                f"The number of {what} is a whole number from {least} to {MOST_GAMES:,}, not {count!r}."
            )
    if not 1 <= len(plan.bot_names) <= MOST_BOTS:
        raise BotError(f"A tournament takes up to {MOST_BOTS} bots, and {len(plan.bot_names):,} were named.")
    if sprt is not None and len(plan.bot_names) != 2:
        raise BotError(f"A sequential test takes two bots, not {len(plan.bot_names)}.")
    test = None if sprt is None else SequentialTest(sprt, error)
    director = Director(plan, gauntlet, test)
    with contextlib.ExitStack() as stack:
        lab = stack.enter_context(Lab(jobs, executor, False, None, cluster))
        if cluster is not None:
            director.check_sendable()
        folder = None if out is None else stack.enter_context(Folder(out, director, keep_records, executor))
        if games is None:
            cycle = len(director.schedule.seatings)
            games = max(director.book.games, GAMES_WITH_TEST if test else -(-GAMES // cycle) * cycle)
        try:
            director.play(lab, games, folder, progress, on_note)
            interrupted = False
        except KeyboardInterrupt:
            interrupted = True
        result = _result(director, lab, games, interrupted)
        if folder is not None:
            folder.finish(result)
    if interrupted:
        raise Interrupted(result)
    return result


def _result(director: Director, lab: Lab, requested: int, interrupted: bool) -> Tournament:
    plan, book, schedule = director.plan, director.book, director.schedule
    games = director.counted(requested)
    sprt = director.test.state() if director.test else None
    sets = book.sets(games)
    flags = ["--seed", str(plan.seed), "--games", str(requested), *["--gauntlet"] * director.gauntlet]
    if sprt:
        flags += [f"--sprt={sprt.low:.15g},{sprt.high:.15g}", "--error", f"{sprt.error:.15g}"]
    command = plan.command_with(*flags)
    settings = identity_of(plan.but(bot_names=["random"]))["settings"]
    return Tournament(
        game=plan.title,
        options={name: settings[f"the option {name}"] for name in plan.configuration.options},
        scenario=plan.scenario.name if plan.scenario else None,
        seed=plan.seed,
        games=games,
        requested_games=requested,
        sides=schedule.sides,
        gauntlet=director.gauntlet,
        set_size=schedule.set_size,
        cycle=len(schedule.seatings),
        unfinished=sum(
            each.winners[: schedule.deals(each.seating, games)].count(UNFINISHED) for each in book.columns
        ),
        bots=standings(book, games, sets, [bot.name for bot in director.bots]),
        cross=cross_table(book, sets),
        sprt=sprt,
        interrupted=interrupted,
        executor=director.executor,
        note=lab.note,
        command=command and command.replace("playtest", "tournament", 1),
        seconds=lab.seconds,
        compile_seconds=lab.compile_seconds,
    )
