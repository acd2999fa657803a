"""Running the whole check on a game."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any

from feltwork.bots.runner import Runner
from feltwork.conformance import playthroughs
from feltwork.conformance.report import TITLES, CheckFailed, CheckReport, Finding, Outcome
from feltwork.conformance.trial import GAMES, Trial
from feltwork.engine.configuration import Configuration, stored_option
from feltwork.engine.loading import GameName, find_rules, name_of
from feltwork.engine.turns import SEED_BITS
from feltwork.errors import FeltworkError


def check(
    game: GameName,
    /,
    *,
    games: int | None = None,
    seed: int = 0,
    playthrough: str | os.PathLike[str] | None = None,
    **options: Any,
) -> CheckReport:
    """Check a game, given its name, its path or its class. On a fault, raise with the whole report.

    `games` is how many random games to play, and all other work is in proportion. A `playthrough`
    file is written if it is missing, and otherwise compared.

    >>> check("tic-tac-toe", games=20).warnings
    []
    """
    __tracebackhide__ = True
    report = examine(game, options, games, seed, playthrough)
    if report.faults:
        raise CheckFailed(report)
    return report


def examine(
    game: GameName,
    options: Mapping[str, Any] | None = None,
    games: int | None = None,
    seed: int = 0,
    playthrough: str | os.PathLike[str] | None = None,
) -> CheckReport:
    """As `check`, but it only reports faults. It still raises if the game cannot be set up."""
    if games is not None and (not isinstance(games, int) or games < 1):
        raise FeltworkError(f"The number of games is a whole number from 1 up, not {games!r}.")
    if not isinstance(seed, int) or not 0 <= seed < 2**SEED_BITS:
        raise FeltworkError(f"A seed is a whole number from 0 to 2**{SEED_BITS} - 1, not {seed!r}.")
    configuration = Configuration(find_rules(game), options)
    stored = None if playthrough is None else playthroughs.read_playthrough(playthrough)
    report = CheckReport(name_of(configuration.rules), seed, {name: Outcome(name) for name in TITLES}, [])
    names = [name.replace("-", "_") for name in options or {}]
    given = {name: stored_option(configuration.options[name]) for name in names}
    extremes = [] if "players" in given else _extremes(configuration)
    total = games or GAMES
    each = total // (2 + len(extremes))
    runners: list[Runner] = []
    _try(configuration, given, total - each * len(extremes), games is None, report, runners)
    for players in extremes if each else ():
        try:
            variant = Configuration(configuration.rules, {**(options or {}), "players": players})
        except FeltworkError as error:
            failure = Outcome("playouts", findings=[Finding._of_error(error, None)])
            report._checks["playouts"].absorb(failure, given | {"players": players})
        else:
            _try(variant, given | {"players": players}, each, games is None, report, runners)
    outcome = report._checks["playthrough"] = Outcome("playthrough", excuse="no file was named")
    if playthrough is not None:
        try:
            lines = playthroughs.playthrough(configuration, seed)
        except FeltworkError as error:
            outcome.add(Finding._of_error(error, seed))
        else:
            playthroughs.compare_or_write(playthrough, stored, lines, outcome)
    return report


def _extremes(configuration: Configuration) -> list[int]:
    """The least and the most players, if that is an option and they are not its default. Teams fix it."""
    declared = configuration.rules._options.get("players")
    if declared is None or type(declared.default) is not int or configuration.template.teams is not None:
        return []
    bounds = {int(bound) for bound in (declared.minimum, declared.maximum) if bound is not None}
    return sorted(bounds - {declared.default})


def _try(
    configuration: Configuration,
    options: dict[str, Any],
    games: int,
    bounded: bool,
    report: CheckReport,
    runners: list[Runner],
) -> None:
    # The search is the slowest thing to compile, so only the first configuration gets one.
    outcomes = Trial(configuration, report.seed, games, bounded).run(not report.players, runners)
    report.players = sorted({*report.players, configuration.seats})
    for name, outcome in outcomes.items():
        report._checks[name].absorb(outcome, options)
