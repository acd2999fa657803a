"""From the arguments of a job to its plan, with those that cannot be right refused."""

from __future__ import annotations

import secrets
from collections.abc import Mapping, Sequence
from typing import Any

from feltwork.bots.specs import split_bots
from feltwork.engine.loading import GameName
from feltwork.engine.scenarios.document import ScenarioSource, as_scenario
from feltwork.engine.turns import SEED_BITS
from feltwork.errors import FeltworkError
from feltwork.playtest.plan import Plan
from feltwork.playtest.precision import COARSEST, FINEST

MOST_GAMES = 10**12
"""A series repeats itself after 2**48 games."""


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
    names = split_bots(bots) if isinstance(bots, str) else list(bots)
    seed = secrets.randbelow(10**9) if seed is None else seed
    return Plan(game, options or {}, names, seed, None if scenario is None else as_scenario(scenario), noise)


def check_plan(plan: Plan, games: int | None, jobs: int | None, executor: str) -> None:
    if games is not None and not (isinstance(games, int) and 1 <= games <= MOST_GAMES):
        raise FeltworkError(f"The number of games is a whole number from 1 to {MOST_GAMES:,}, not {games!r}.")
    if jobs is not None and not (isinstance(jobs, int) and jobs >= 1):
        raise FeltworkError(f"The number of jobs is a whole number from 1 up, not {jobs!r}.")
    if not (isinstance(plan.seed, int) and 0 <= plan.seed < 2**SEED_BITS):
        raise FeltworkError(f"A seed is a whole number from 0 to 2**{SEED_BITS} - 1, not {plan.seed!r}.")
    if executor not in ("auto", "native", "interpreter"):
        raise FeltworkError(f"The executor is auto, native or interpreter, not {executor!r}.")


def check_budget(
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
