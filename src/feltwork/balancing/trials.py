"""Playing one setting for a tuning, and scoring how near it comes to the targets."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from feltwork.balancing import figures
from feltwork.balancing.axes import Axis, plan_with
from feltwork.balancing.comparing import outcome_of
from feltwork.balancing.goals import Goal, Outcome
from feltwork.balancing.intervals import Interval
from feltwork.balancing.sampling import Sample
from feltwork.engine.faults import RuleFault
from feltwork.errors import FeltworkError
from feltwork.playtest.lab import Lab
from feltwork.playtest.plan import Plan

TOLERANCE = 0.05
"""Of a target that is no share."""
_SCREENING_GAMES = 32
"""Games that crash or stall are slow, so a setting first plays only so many."""


@dataclass(frozen=True)
class Setting:
    """One value for each thing that varies, and what came of them."""

    values: dict[str, str]
    is_original: bool
    games: int = 0
    loss: float = math.inf
    """The sum of the squares of its distances from the targets, each in that target's tolerances."""
    targets: list[Outcome] = field(default_factory=list)
    problem: str | None = None
    """Why it cannot win."""

    @property
    def meets_targets(self) -> bool:
        return self.problem is None and all(outcome.status == "met" for outcome in self.targets)

    def as_json(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in dataclasses.fields(self)} | {
            "loss": self.loss if math.isfinite(self.loss) else None,
            "targets": [outcome.as_json() for outcome in self.targets],
        }


class Judge:
    """Plays settings of one game against its targets."""

    def __init__(self, lab: Lab, plan: Plan, axes: Sequence[Axis], goals: Sequence[Goal]) -> None:
        self._lab, self._plan, self._axes, self._goals = lab, plan, axes, goals
        self._may_stall = any(goal.figure == figures.UNFINISHED and goal.high > 0 for goal in goals)
        self._tolerances: dict[Goal, float] = {}

    def play(self, values: Sequence[str], seed: int, games: int) -> Setting:
        named = {axis.name: value for axis, value in zip(self._axes, values, strict=True)}
        setting = Setting(named, all(named[axis.name] == axis.original for axis in self._axes))
        try:
            plan = plan_with(self._plan, self._axes, values).but(seed=seed)
            _ = plan.bots
        except FeltworkError as error:
            kind = "crashes in setup" if isinstance(error, RuleFault) else "is invalid"
            return dataclasses.replace(setting, problem=f"{kind}: {_first_line(error)}")
        sample = Sample(self._lab, [plan])
        for count in (min(games, _SCREENING_GAMES), games):
            sample.play(count)
            if problem := self._problem(sample):
                return dataclasses.replace(setting, games=sample.games, problem=problem)
        contrasts, outcomes, loss = sample.contrasts(), [], 0.0
        for goal in self._goals:
            found = outcome_of(goal, sample, contrasts).found
            if found is None:
                return dataclasses.replace(setting, games=games, problem=f"gives no figure {goal.figure}")
            spread = contrasts[goal.figure].spread if goal.figure in contrasts else 0.0
            tolerance = self._tolerances.setdefault(goal, _tolerance(goal, spread))
            outcomes.append(outcome_of(goal.widened(tolerance * goal.is_point), sample, contrasts))
            loss += min(_distance(goal, found) / tolerance, 1e100) ** 2
        return dataclasses.replace(setting, games=games, loss=loss, targets=outcomes)

    def rank(self, setting: Setting) -> tuple[float, float]:
        """Of settings that do equally well, the one nearest to the original is best."""
        return setting.loss, sum(axis.departure(setting.values[axis.name]) for axis in self._axes)

    def _problem(self, sample: Sample) -> str | None:
        tally = sample.tallies[0]
        if fault := next(iter(tally.faults.values()), None):
            what = "crashes" if fault.kind == "crash" else "stalls"
            return f"{what} in {tally.failures:,} of {tally.games:,} games: {_first_line(fault.error())}"
        if tally.stalls and not self._may_stall:
            return f"stalls in {tally.stalls:,} of {tally.games:,} games"
        return None


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0]


def _tolerance(goal: Goal, spread: float) -> float:
    """How near is near enough. It is also the unit that makes targets of any size count alike."""
    if figures.is_share(goal.figure) or goal.in_percent:
        return figures.SHARE_THAT_MATTERS
    size = max(abs(end) for end in (goal.low, goal.high) if math.isfinite(end))
    return TOLERANCE * (size or spread or 1.0)


def _distance(goal: Goal, found: Interval) -> float:
    """From a range, that of the interval's worse end: safely inside is better than at the edge."""
    if goal.is_point or not math.isfinite(found._reach):
        return goal.distance(found.value)
    # A figure that sits on a strict bound does not meet it.
    is_on_the_edge = not goal.allows(found.value) and not goal.distance(found.value)
    return max(goal.distance(found.low), goal.distance(found.high), 1e-9 * is_on_the_edge)
