"""Inside a worker: loading the rules, and what there is to say of them before any game."""

from __future__ import annotations

import functools
import os
import sys
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from feltwork.bots.runner import Runner
from feltwork.bots.specs import BotError, bot_names, parse_bot
from feltwork.engine import importing
from feltwork.engine.configuration import Configuration, stored_option, without_defaults
from feltwork.engine.examining.examiner import EVERY_GAME, Examination
from feltwork.engine.faults import is_authors
from feltwork.engine.loading import builtin_names, find_rules
from feltwork.engine.prompts import running
from feltwork.engine.scenarios.document import Scenario, as_scenario, from_data
from feltwork.engine.wrapping import chosen_rules, own_rules
from feltwork.errors import FeltworkError, suggestion
from feltwork.model.game import Game as Rules
from feltwork.server.dealers.catalogue import _field, folders_beside
from feltwork.server.dealers.pictures import drawn
from feltwork.server.refusals import Refusal
from feltwork.studio.rules import prints
from feltwork.studio.rules.hands import Game, Start
from feltwork.studio.rules.problems import Problem, name_of_file, placed, problem_of


class Loaded:
    """Rules, as far as they could be set up. `problem` says why there is no `configuration`."""

    rules: type[Rules] | None = None
    configuration: Configuration | None = None
    scenario: Scenario | None = None
    problem: Problem | None = None

    def __init__(self, game: Game, start: Start) -> None:
        # Messages then name files as the studio does.
        os.chdir(game.folder)
        prints.tap()
        with importing._lock:
            _forget_other_than(game)
        self.options: dict[str, Any] = {}
        stage, self._stored = "loading", {}
        try:
            self.rules = own = find_rules(game.rules)
            stage, source = "set-up", start.scenario
            if source is not None:
                self.scenario = as_scenario(source) if isinstance(source, str) else _carried(source)
                stored = self.scenario.data.get("options")
                self._stored = stored if isinstance(stored, dict) else {}
            self.rules = rules = chosen_rules(own, start.options, self._stored)
            # An option may have been taken out of the rules since it was set.
            known = {name: value for name, value in start.options.items() if name in rules._options}
            kept = {name: value for name, value in known.items() if name in self._stored}
            self.options = without_defaults(rules, known) | kept
            self.configuration = Configuration(rules, self.options, self.scenario)
        except FeltworkError as error:
            self.problem = problem_of(error, stage)

    def description(self) -> dict[str, Any] | None:
        if (rules := self.rules) is None:
            return None
        defaults = {
            name: stored_option(value) for name, value in self._stored.items() if value != {"is": "none"}
        }
        return {
            "name": rules.__name__,
            "wraps": rules.wraps or None,
            "options": [_field(rules, name, defaults, builtin_names()) for name in rules._options],
            "bots": bot_names(rules),
            "seats": seat_names(self.configuration) if self.configuration else [],
            "files": [name_of_file(file) for file in _files_of(rules)],
            "folders": folders_beside(rules),
        }


@functools.lru_cache(maxsize=1)
def _forget_other_than(game: Game) -> None:
    """A module may read any of the folder's files as it is imported, so it runs again after any edit."""
    for name in [name for name in list(sys.modules) if name.startswith(importing.PREFIX)]:
        del sys.modules[name]


def _carried(data: dict[str, Any]) -> Scenario:
    return from_data(data, "The scenario")


def seat_names(configuration: Configuration) -> list[str]:
    table = configuration.template
    with running(table, None):
        return [
            " / ".join(str(player) for player in table.players if player.seat == table.seat_of(member))
            for member in range(configuration.seats)
        ]


def _files_of(rules: type[Rules]) -> list[str]:
    bases = (own_rules(rules), *rules.__mro__)
    files = (getattr(sys.modules.get(each.__module__), "__file__", None) for each in bases)
    return list(dict.fromkeys(file for file in files if file and is_authors(file)))


def check_bots(rules: type[Rules], names: Iterable[str]) -> None:
    """Any other name could be a command."""
    known = bot_names(rules)
    for name in names:
        if (kind := name.partition(":")[0]) not in known:
            raise BotError(f"There is no bot {kind!r}.{suggestion(kind, known)}")


def describe(game: Game, start: Start) -> dict[str, Any]:
    loaded = Loaded(game, start)
    return {"game": loaded.description(), "problem": loaded.problem}


def compile_note(game: Game, start: Start) -> dict[str, Any]:
    """It compiles what a random playtest would, which then finds that in the cache."""
    if (configuration := Loaded(game, start).configuration) is None:
        return {"compiles": False, "note": None}
    bots = [parse_bot("random", configuration.rules)] * configuration.seats
    runner = Runner(configuration, bots, examination=Examination(EVERY_GAME), may_draft=True)
    return {"compiles": runner.executor == "native", "note": runner.note and placed(runner.note, "compiling")}


_picturing = threading.Lock()
"""A page asks for all its pictures at once, and the first sets the game up for the rest."""


def picture(game: Game, name: str) -> bytes:
    with _picturing:
        return drawn(_usual(game), name)


@functools.lru_cache(maxsize=1)
def _usual(game: Game) -> Configuration | None:
    return Loaded(game, Start()).configuration


def outside_source(game: Game, file: str) -> bytes:
    """That of a built-in or installed game, which does not lie in the folder."""
    rules = Loaded(game, Start()).rules
    modules = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    is_beside = rules and any(Path(file).is_relative_to(folder) for folder in folders_beside(rules))
    if not (is_beside and file in modules and file.endswith(".py") and is_authors(file)):
        raise Refusal("forbidden", f"{file[:200]} is no part of these rules.")
    return Path(file).read_bytes()
