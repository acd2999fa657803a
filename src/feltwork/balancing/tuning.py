"""`tune`: finding the options and card values that come nearest to a designer's targets."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from feltwork.balancing import figures
from feltwork.balancing.axes import Axis, Point, Vary, parse_axes, plan_with
from feltwork.balancing.goals import GoalError
from feltwork.balancing.searching import explore, size_of
from feltwork.balancing.trials import Judge, Setting
from feltwork.balancing.versions import compare_command, open_lab, plan_for, some_seed, thinks
from feltwork.bots.runner import Executor
from feltwork.engine.examining.examiner import EVERY_GAME, Examination
from feltwork.engine.loading import GameName
from feltwork.engine.scenarios.document import ScenarioSource
from feltwork.engine.turns import seed_of_game
from feltwork.engine.variations import Substitute, Variation
from feltwork.errors import FeltworkError
from feltwork.formats.sheets.problems import SheetError
from feltwork.formats.sheets.writing import changed_copy, save_beside
from feltwork.playtest.plan import Plan
from feltwork.playtest.progress import ProgressBar
from feltwork.playtest.substitutes import SheetNames

GAMES, GAMES_WITH_SEARCH = 4_000, 100
TRIALS, MOST_TRIALS = 60, 10_000
FINALISTS = 3
CONFIRMATION = 10
"""The finalists play so many times the games of a trial."""


@dataclass(frozen=True)
class Tuning:
    game: str
    seed: int
    executor: str
    method: Literal["sweep", "search"]
    combinations: int
    games: int
    """For each trial, all on the same seeds."""
    trials: list[Setting]
    """The best first. Their figures flatter the best, which were picked for them."""
    confirmation_seed: int
    finalists: list[Setting]
    """The best trials and the original, played again on fresh seeds. The best first."""
    sheets: list[str] = field(default_factory=list)
    """The changed copies that were written."""
    notes: list[str] = field(default_factory=list)
    playtest_command: str | None = None
    compare_command: str | None = None

    @property
    def best(self) -> Setting | None:
        """None if every setting is invalid, crashes or stalls."""
        return next((setting for setting in self.finalists if setting.problem is None), None)

    @property
    def original(self) -> Setting:
        return next(setting for setting in self.finalists if setting.is_original)

    @property
    def met(self) -> bool:
        return self.best is not None and self.best.meets_targets

    def as_json(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in dataclasses.fields(self)} | {
            "trials": [setting.as_json() for setting in self.trials],
            "finalists": [setting.as_json() for setting in self.finalists],
            "best": self.best and self.best.as_json(),
            "original": self.original.as_json(),
            "met": self.met,
        }


def tune(
    game: GameName,
    vary: Vary,
    targets: str | Sequence[str],
    *,
    out: str | os.PathLike[str] | None = None,
    sheet: SheetNames | None = None,
    options: Mapping[str, Any] | None = None,
    trials: int = TRIALS,
    games: int | None = None,
    bots: str | Sequence[str] = "random",
    scenario: ScenarioSource | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    executor: Executor = "auto",
    progress: bool = False,
    on_note: Callable[[str], None] | None = None,
) -> Tuning:
    """Try settings on the same seeds, and confirm the best few and the original on fresh ones.

    If the winner changes cards, a copy of their sheet is written in the folder `out`, if one is given.

    >>> tune("pig", {"goal": [10, 50, 100]}, "turns<15", games=50, seed=1).best.values
    {'goal': '10'}
    """
    seed = some_seed(seed)
    plan = plan_for(game, options or {}, sheet, bots, scenario, seed)
    axes, goals = parse_axes(vary, plan.configuration), figures.read_goals(targets, [plan.configuration])
    if not goals or any(goal.of_change for goal in goals):
        raise GoalError("Give each target as a figure and a value, such as seat-gap=0 or turns=20..30.")
    if not (isinstance(trials, int) and 1 <= trials <= MOST_TRIALS):
        raise FeltworkError(
            f"The number of trials is a whole number from 1 to {MOST_TRIALS:,}, not {trials!r}."
        )
    if games is None:
        games = GAMES_WITH_SEARCH if thinks(plan) else GAMES
    if any(goal.figure.startswith(figures.EFFECT) for goal in goals):
        plan = plan.but(examination=Examination(EVERY_GAME))
    count = min(trials, size_of(axes))
    bar = ProgressBar(games * (count + CONFIRMATION * (FINALISTS + 1)), "Tuning")
    with (
        open_lab([plan], games, jobs, cluster, executor, False, on_note) as lab,
        bar if progress else nullcontext(),
    ):
        if out is not None and any(axis.cell for axis in axes):
            _make_folder(Path(out))
        # The original has every card, so its program is the likeliest to serve all settings.
        lab.prepare(plan)
        judge, tried = Judge(lab, plan, axes, goals), list[Setting]()

        def loss(point: Point) -> float:
            tried.append(
                judge.play([a.values[index] for a, index in zip(axes, point, strict=True)], seed, games)
            )
            bar.update(games * len(tried))
            return tried[-1].loss

        explore(axes, trials, seed, loss)
        tried.sort(key=judge.rank)
        others = [each for each in tried if not each.is_original]
        if others and all(str(each.problem).startswith("is invalid") for each in others):
            raise FeltworkError(
                f"Every setting {others[0].problem}\nWrite a range as 2..8, and a list as 2,5,8."
            )
        # The series goes on past the games that the trials played.
        fresh = seed_of_game(seed, games)
        finalists = [judge.play([axis.original for axis in axes], fresh, CONFIRMATION * games)]
        for setting in [each for each in tried if each.problem is None and not each.is_original][
            : 3 * FINALISTS
        ]:
            # A rare fault may show only in the longer run, and then the next best gets its chance.
            if sum(each.problem is None for each in finalists[1:]) < FINALISTS:
                bar.update(games * (count + CONFIRMATION * min(FINALISTS, len(finalists))))
                finalists.append(judge.play(list(setting.values.values()), fresh, CONFIRMATION * games))
    if failed := next((each for each in tried if each.is_original and each.problem), None):
        finalists[0] = finalists[0] if finalists[0].problem else failed
    tuning = Tuning(
        game=plan.title,
        seed=seed,
        executor="native" if lab.is_native else "interpreter",
        method="sweep" if count == size_of(axes) else "search",
        combinations=size_of(axes),
        games=games,
        trials=tried,
        confirmation_seed=fresh,
        finalists=sorted(finalists, key=judge.rank),
    )
    return _delivered(tuning, plan, axes, out)


def _make_folder(out: Path) -> None:
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SheetError(f"The folder {out} cannot be made: {error.strerror}.") from None
    if not os.access(out, os.W_OK):
        raise SheetError(
            f"The changed sheet could not be written in {out.resolve()}. Name a folder with --out."
        )


def _delivered(
    tuning: Tuning, plan: Plan, axes: Sequence[Axis], out: str | os.PathLike[str] | None
) -> Tuning:
    """With the winner's sheets written, and the commands that play it."""
    if tuning.best is None or tuning.best.is_original:
        return tuning
    winner, notes = plan_with(plan, axes, list(tuning.best.values.values())), []
    variation, written = winner.variation or Variation(), dict[str, Substitute]()
    if out is not None and variation.overrides:
        try:
            for sheet in dict.fromkeys(override.sheet for override in variation.overrides):
                copy = changed_copy(sheet, winner.configuration.readings, variation)
                path = save_beside(Path(out, f"{Path(sheet).stem}-tuned{copy.suffix}"), copy.data)
                written[sheet] = Substitute(sheet, str(path), copy.data)
                notes += [f"{path}: {copy.note}"] if copy.note else []
        except SheetError as error:
            # The search may have taken long, and its answer is still good.
            notes.append(str(error))
        else:
            kept = {each.sheet: each for each in variation.substitutes}
            winner = winner.but(variation=Variation(tuple((kept | written).values())))
    return dataclasses.replace(
        tuning,
        sheets=[each.path for each in written.values()],
        notes=notes,
        playtest_command=winner.command_with(),
        compare_command=compare_command(plan, winner),
    )
