"""Turning what was asked for into plans, and plans back into commands."""

from __future__ import annotations

import os
import secrets
import shlex
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from feltwork.bots.runner import Executor
from feltwork.bots.specs import split_bots
from feltwork.engine.configuration import Configuration, without_defaults
from feltwork.engine.loading import GameName, find_rules
from feltwork.engine.scenarios.document import ScenarioSource, as_scenario
from feltwork.engine.variations import Variation
from feltwork.engine.wrapping import chosen_rules
from feltwork.formats.sheets.problems import SheetError
from feltwork.formats.sheets.varying import substitute_for
from feltwork.playtest.arguments import check_plan
from feltwork.playtest.lab import Lab
from feltwork.playtest.plan import Plan

SheetNames = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]
"""Each is "new.csv", or "old.csv=new.csv" if the game reads several sheets."""


def variation_for(
    game: GameName,
    sheets: SheetNames | None,
    options: Mapping[str, Any] | None = None,
    scenario: ScenarioSource | None = None,
) -> Variation | None:
    """What has a game read these files in place of its own sheets."""
    if not sheets:
        return None
    given = [sheets] if isinstance(sheets, str | os.PathLike) else sheets
    rules, own = find_rules(game), {}
    if scenario is not None:
        from feltwork.engine.scenarios.outline import outline_of

        # Only its options are taken, since it may name cards that only the new sheet has.
        saved = as_scenario(scenario)
        rules = chosen_rules(rules, options or {}, saved.data.get("options"))
        own = without_defaults(rules, outline_of(saved, rules).options)
        own.pop(rules.wraps, None)
    readings = Configuration(rules, {**own, **(options or {})}).readings
    substitutes = tuple(substitute_for(each, readings) for each in given)
    if len({each.sheet for each in substitutes}) < len(substitutes):
        raise SheetError("Two files were given for one sheet. To compare them, give one as --old-sheet.")
    return Variation(substitutes)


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
