"""Turning what was asked for into plans, and plans back into commands."""

from __future__ import annotations

import secrets
import shlex
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from feltwork.bots.runner import Executor
from feltwork.bots.specs import split_bots
from feltwork.engine.loading import GameName
from feltwork.engine.scenarios.document import ScenarioSource, as_scenario
from feltwork.playtest.arguments import check_plan
from feltwork.playtest.lab import Lab
from feltwork.playtest.plan import Plan
from feltwork.playtest.substitutes import SheetNames, variation_for


def plan_for(
    game: GameName,
    options: Mapping[str, Any],
    sheets: SheetNames | None,
    bots: str | Sequence[str],
    scenario: ScenarioSource | None,
    seed: int,
) -> Plan:
    return Plan(
        game,
        {name.replace("-", "_"): value for name, value in options.items()},
        split_bots(bots) if isinstance(bots, str) else list(bots),
        seed,
        None if scenario is None else as_scenario(scenario),
        variation=variation_for(game, sheets, options, scenario),
    )


def open_lab(
    plans: Sequence[Plan],
    games: int,
    jobs: int | None,
    cluster: str | None,
    executor: Executor,
    progress: bool,
    on_note: Callable[[str], None] | None,
) -> Lab:
    check_plan(plans[0], games, jobs, executor)
    for plan in plans:
        # A wrong bot is told of before any game is played.
        _ = plan.bots
    return Lab(jobs, executor, progress, on_note, cluster=cluster)


def some_seed(seed: int | None) -> int:
    return secrets.randbelow(10**9) if seed is None else seed


def thinks(plan: Plan) -> bool:
    """Whether a bot looks ahead, which makes games some hundred times dearer."""
    return any(bot.brain.imagines for bot in plan.bots)


def compare_command(old: Plan, new: Plan) -> str | None:
    """For two versions of the same rules, if they lie in files."""
    commands = [plan.command_with() for plan in (old, new)]
    if None in commands:
        return None
    before, after = (shlex.split(command or "") for command in commands)
    olds, news = (list(zip(words[3::2], words[4::2], strict=True)) for words in (before, after))
    words = ["feltwork", "compare", before[2]]
    for flag, value in olds:
        is_shared = (flag, value) in news and flag != "--sheet"
        words += [flag if is_shared else {"--set": "--old", "--sheet": "--old-sheet"}[flag], value]
    for flag, value in news:
        if (flag, value) not in olds or flag == "--sheet":
            words += ["--new" if flag == "--set" else flag, value]
    return shlex.join(words)
