"""`compare`: two versions of a game on the same seeds, and whether they differ by more than noise."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from feltwork.balancing import figures
from feltwork.balancing.differences import Difference, differences
from feltwork.balancing.goals import Goal, GoalError, Outcome, judge
from feltwork.balancing.intervals import Contrast, Interval
from feltwork.balancing.sampling import Sample
from feltwork.balancing.versions import open_lab, plan_for, some_seed, thinks
from feltwork.bots.runner import Executor
from feltwork.engine.examining.examiner import EVERY_GAME, Examination
from feltwork.engine.loading import GameName
from feltwork.engine.scenarios.document import ScenarioSource
from feltwork.errors import suggestion
from feltwork.playtest.answers import Finding
from feltwork.playtest.plan import Plan
from feltwork.playtest.statistics import Z95, discoveries
from feltwork.playtest.substitutes import SheetNames

Verdict = Literal["higher", "lower", "within noise", "same", "only old", "only new"]

GAMES, GAMES_WITH_SEARCH = 20_000, 400
_ALL_EXAMINED, _THEN_ONE_IN = 20_000, 8
_POWER = 2.8
"""A change of so many standard errors is found four times in five."""


@dataclass(frozen=True)
class Figure:
    """With one version alone, there is only `new`."""

    name: str
    old: Interval | None
    new: Interval | None
    change: Interval | None = None
    verdict: Verdict | None = None

    def as_json(self) -> dict[str, Any]:
        parts = {"old": self.old, "new": self.new, "change": self.change}
        ends = {key: each and each.as_json() for key, each in parts.items()}
        return {"name": self.name, **ends, "verdict": self.verdict}


@dataclass(frozen=True)
class Comparison:
    old: str | None
    """None if one version was played alone."""
    new: str
    seed: int
    games: int
    """Of each version."""
    requested_games: int
    executor: str
    differences: list[Difference]
    figures: dict[str, Figure]
    """A card's effect is here only if it changed beyond noise, or is expected of."""
    expectations: list[Outcome]
    games_wanted: int | None
    """How many would find a change that matters, if these are too few."""
    old_faults: list[Finding]
    new_faults: list[Finding]

    @property
    def changed(self) -> list[str]:
        return [name for name, figure in self.figures.items() if figure.verdict in ("higher", "lower")]

    def failures(self, *, lenient: bool = False) -> list[str]:
        """Each expectation that is not met, or if lenient is missed, and any crash that none allows for."""
        may_crash = any(outcome.figure == figures.CRASHES for outcome in self.expectations)
        crashes = self.figures[figures.CRASHES].new
        allowed = ("met", "not shown") if lenient else ("met",)
        failed = [f"{e.status.capitalize()}: {e.goal}" for e in self.expectations if e.status not in allowed]
        if crashes and crashes.value and not may_crash:
            failed.append(f"{self.new} crashes or loops for ever: see {self.new_faults[0].subject}.")
        return failed

    def passes(self, *, lenient: bool = False) -> bool:
        return not self.failures(lenient=lenient)

    def as_json(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in dataclasses.fields(self)} | {
            "differences": [dataclasses.asdict(each) for each in self.differences],
            "figures": [figure.as_json() for figure in self.figures.values()],
            "changed": self.changed,
            "passes": self.passes(),
            "expectations": [outcome.as_json() for outcome in self.expectations],
            "old_faults": [dataclasses.asdict(each) for each in self.old_faults],
            "new_faults": [dataclasses.asdict(each) for each in self.new_faults],
        }


def compare(
    game: GameName,
    new: GameName | None = None,
    *,
    sheet: SheetNames | None = None,
    old_sheet: SheetNames | None = None,
    options: Mapping[str, Any] | None = None,
    old_options: Mapping[str, Any] | None = None,
    new_options: Mapping[str, Any] | None = None,
    expect: str | Sequence[str] = (),
    games: int | None = None,
    bots: str | Sequence[str] = "random",
    scenario: ScenarioSource | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    executor: Executor = "auto",
    progress: bool = False,
    on_note: Callable[[str], None] | None = None,
) -> Comparison:
    """Play an old and a new version on the same seeds. `options` hold for both.

    The new one has the rules `new`, the `sheet` and the `new_options`. If nothing tells two versions
    apart, the game is played alone, and only held to what is expected.

    >>> compare("pig", new_options={"goal": 50}, games=50, seed=1).figures["turns"].verdict
    'lower'
    """
    seed, shared = some_seed(seed), options or {}
    plans = [plan_for(game, {**shared, **(old_options or {})}, old_sheet, bots, scenario, seed)]
    if new is not None or sheet or old_sheet or old_options or new_options:
        rules = game if new is None else new
        plans.append(plan_for(rules, {**shared, **(new_options or {})}, sheet, bots, scenario, seed))
    goals = figures.read_goals(expect, [plan.configuration for plan in plans])
    if len(plans) == 1 and (stray := next((goal for goal in goals if goal.of_change), None)):
        raise GoalError(f"{stray.text!r} needs two versions. Give new rules, --sheet or --new.")
    if games is None:
        games = GAMES_WITH_SEARCH if any(map(thinks, plans)) else GAMES
    examination = _examination(plans, goals)
    with open_lab(plans, games, jobs, cluster, executor, progress, on_note) as lab:
        sample = Sample(lab, [plan.but(examination=examination) for plan in plans])
        sample.play(games, ["Old", "New"] if len(plans) > 1 else [""])
        contrasts = sample.contrasts()
    is_pair = len(plans) > 1
    judged = _judged(contrasts) if is_pair else {n: Figure(n, None, c.new) for n, c in contrasts.items()}
    asked = {goal.figure for goal in goals}
    return Comparison(
        old=plans[0].title if is_pair else None,
        new=plans[-1].title,
        seed=seed,
        games=sample.games,
        requested_games=games,
        executor="native" if lab.is_native else "interpreter",
        differences=differences(plans[0].configuration, plans[-1].configuration),
        figures={name: each for name, each in judged.items() if name in asked or _is_worth_showing(each)},
        expectations=[outcome_of(goal, sample, contrasts) for goal in goals],
        games_wanted=_games_wanted(contrasts, judged, sample.games) if is_pair else None,
        old_faults=sample.faults(0) if is_pair else [],
        new_faults=sample.faults(-1),
    )


def outcome_of(goal: Goal, sample: Sample, contrasts: Mapping[str, Contrast]) -> Outcome:
    contrast = contrasts.get(goal.figure)
    is_unseen = contrast is None and goal.figure.startswith(figures.ENDING)
    contrast = sample.share(goal.figure) if is_unseen else contrast
    outcome = judge(goal, contrast and (contrast.change if goal.of_change else contrast.new), sample.games)
    if not is_unseen:
        return outcome
    endings = (name for name in contrasts if name.startswith(figures.ENDING))
    hint = suggestion(goal.figure[len(figures.ENDING) :], (name[len(figures.ENDING) :] for name in endings))
    return dataclasses.replace(
        outcome, advice=f"No game ended for this reason.{hint} {outcome.advice}".strip()
    )


def _examination(plans: Sequence[Plan], goals: Sequence[Goal]) -> Examination | None:
    if any(goal.figure.startswith(figures.EFFECT) for goal in goals):
        return Examination(EVERY_GAME)
    has_cards = len(plans) > 1 and all(len(figures.cards_of(plan.configuration)) > 1 for plan in plans)
    return Examination(_ALL_EXAMINED, _THEN_ONE_IN) if has_cards else None


def _judged(contrasts: Mapping[str, Contrast]) -> dict[str, Figure]:
    tested = [name for name, contrast in contrasts.items() if contrast.change is not None]
    believed = dict(zip(tested, discoveries([contrasts[name].p for name in tested]), strict=True))

    def verdict(name: str, contrast: Contrast) -> Verdict:
        if contrast.change is None:
            return "only new" if contrast.old is None else "only old"
        if believed[name] and not contrast.change.low <= 0 <= contrast.change.high:
            return "higher" if contrast.change.value > 0 else "lower"
        return "within noise" if contrast.change._varies or contrast.change.value else "same"

    return {name: Figure(name, *each[:3], verdict(name, each)) for name, each in contrasts.items()}


def _is_worth_showing(figure: Figure) -> bool:
    if figure.name.startswith(figures.EFFECT):
        return figure.verdict in ("higher", "lower")
    is_unused = all(each is None or not (each.value or each._varies) for each in (figure.old, figure.new))
    return not (is_unused and figure.name.startswith(figures.SCORE))


def _games_wanted(contrasts: Mapping[str, Contrast], judged: Mapping[str, Figure], games: int) -> int | None:
    """A change matters if it is 2 points of a share, or else 2% of a mean and 4% of its spread."""
    wanted = 0.0
    for name, (old, _, change, _, spread) in contrasts.items():
        if (
            not (old and change)
            or judged[name].verdict in ("higher", "lower")
            or name.startswith(figures.EFFECT)
        ):
            continue
        matters = figures.SHARE_THAT_MATTERS * (
            1 if figures.is_share(name) else max(abs(old.value), 2 * spread)
        )
        if math.isfinite(change._reach) and change._reach > matters > 0:
            # The interval of what was never seen shrinks with the games, and not with their root.
            wanted = max(
                wanted, games * (_POWER / Z95 * change._reach / matters) ** (2 if change._varies else 1)
            )
    return math.ceil(wanted) or None
