"""What a series of games is played with: the rules, their options, the bots and the seed."""

from __future__ import annotations

import dataclasses
import enum
import os
import shlex
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from feltwork.bots.specs import Bot, BotError, join_bots, parse_bot
from feltwork.bots.worker import Worker
from feltwork.engine.configuration import Configuration
from feltwork.engine.examining.examiner import Examination
from feltwork.engine.importing import PREFIX
from feltwork.engine.loading import GameName, find_rules, name_of
from feltwork.engine.scenarios.document import Scenario
from feltwork.engine.turns import seed_of_game
from feltwork.engine.variations import Variation
from feltwork.playtest.tally import Tally
from feltwork.playtest.traces import Trace


@dataclass(frozen=True)
class Plan:
    """A series as it was asked for. Another process can play the same games from a copy."""

    game: GameName
    options: Mapping[str, Any]
    bot_names: Sequence[str]
    seed: int
    scenario: Scenario | None = None
    noise: float = 0.0
    """The share of the bots' moves that are made at random instead. It needs an examination."""
    examination: Examination | None = None
    keeps_rows: bool = False
    """Whether its tally holds a row for each game."""
    variation: Variation | None = None
    """Changes to the sheets that set-up reads."""
    traced: int = 0
    """Its tally holds a trace for each of the first so many games."""

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickle names a class by its module, and one that was loaded from a path cannot be imported by name.
        game, options = self.game, dict(self.options)
        if isinstance(game, type) and game._parts:
            game, options = game._parts[0], {game.wraps: name_of(game._parts[1]), **options}
        if isinstance(game, type) and game.__module__.startswith(PREFIX):
            game = self._argument() or game
        rest = (getattr(self, field.name) for field in dataclasses.fields(self)[2:])
        return Plan, (game, options, *rest)

    @cached_property
    def configuration(self) -> Configuration:
        return Configuration(find_rules(self.game), self.options, self.scenario, self.variation)

    def but(self, **changes: Any) -> Plan:
        """A plan like this one. If it sets the game up alike, set-up is not run again."""
        plan = dataclasses.replace(self, **changes)
        if not {"game", "options", "scenario", "variation"} & set(changes):
            vars(plan)["configuration"] = self.configuration
        return plan

    @cached_property
    def bots(self) -> list[Bot]:
        """One for each seat."""
        seats = self.configuration.seats
        bots = [parse_bot(name, self.configuration.rules) for name in self.bot_names]
        if len(bots) not in (1, seats):
            raise BotError(
                f"{self.title} has {seats} {'seat' if seats == 1 else 'seats'}, but {len(bots)} bots were "
                "named. Name one bot for all seats, or one for each."
            )
        return bots * (seats // len(bots))

    def play(self, worker: Worker, first: int, count: int) -> Tally:
        """Play some of its games, as far as the first that meets a fault."""
        seats, end = self.configuration.seats, first + count
        if first >= self.traced:
            batch = worker.play(self.seed, first, count, self.keeps_rows)
            return Tally.of(batch, seats, first, self.keeps_rows)
        tally = dataclasses.replace(Tally.empty(seats), first=first)
        while tally.end < end and not tally.faults:
            number, is_traced = tally.end, tally.end < self.traced
            batch = worker.play(self.seed, number, 1 if is_traced else end - number)
            if not batch and batch.fault is None:
                break
            traces = (Trace.of(worker, batch, number),) if is_traced and batch else ()
            later = Tally.of(batch, seats, number, self.keeps_rows)
            tally = tally.then(dataclasses.replace(later, traces=traces))
        return tally

    @property
    def title(self) -> str:
        return self.game.__name__ if isinstance(self.game, type) else os.fspath(self.game)

    def command(self, number: int) -> str | None:
        """The command that shows game `number`, if the rules and any scenario lie in files."""
        salt = ["--salt", str(self.examination.salt)] if self.examination and self.examination.salt else []
        return self.command_with(
            *salt, "--seed", str(seed_of_game(self.seed, number)), "--games", "1", "--watch"
        )

    def command_with(self, *arguments: str) -> str | None:
        game = self._argument()
        if game is None or (self.scenario and self.scenario.path is None):
            return None
        if self.variation and self.variation.overrides:
            return None
        words = ["feltwork", "playtest", game]
        for substitute in self.variation.substitutes if self.variation else ():
            words += ["--sheet", f"{substitute.sheet}={substitute.path}"]
        if self.scenario and self.scenario.path:
            words += ["--scenario", self.scenario.path]
        for name, value in self.options.items():
            words += ["--set", f"{name}={_spell(value)}"]
        words += ["--bots", join_bots(self.bot_names)]
        words += ["--noise", repr(self.noise)] if self.noise else []
        return shlex.join([*words, *arguments])

    def _argument(self) -> str | None:
        if not isinstance(self.game, type):
            return self.title
        module = sys.modules.get(self.game.__module__)
        found = hasattr(module, "__file__") and getattr(module, self.game.__name__, None) is self.game
        return name_of(self.game) if found else None


def _spell(value: Any) -> str:
    """An option's value as `--set` takes it."""
    if isinstance(value, enum.Enum):
        return value.name
    if isinstance(value, str | os.PathLike):
        return str(value)
    import json

    return json.dumps(value, default=_spell_part)


def _spell_part(value: Any) -> Any:
    if isinstance(value, enum.Enum):
        return value.value
    return list(value) if isinstance(value, set | frozenset) else str(value)
