"""Inside a dealer: the games that the site serves, set up as visitors ask. No visitor can name a file."""

from __future__ import annotations

import functools
import json
import os
import re
import secrets
import typing
from collections.abc import Mapping
from typing import Any

from feltwork.engine.configuration import Configuration, stored_option, without_defaults
from feltwork.engine.faults import RuleFault
from feltwork.engine.loading import find_rules
from feltwork.engine.scenarios.document import from_data
from feltwork.engine.turns import SEED_BITS
from feltwork.engine.wrapping import wrapped
from feltwork.errors import FeltworkError, suggestion
from feltwork.model.endings import open_sides
from feltwork.model.game import Game
from feltwork.model.options import OptionError, option_type
from feltwork.server.dealers.dismantling import DismantlingCloner
from feltwork.server.dealers.lines import Setup
from feltwork.server.refusals import Refusal

SERVED: dict[str, str] = {}
"""The settings' games. A dealer fills it as it starts."""

_dismantles = False
_LEAVES_FOLDER = re.compile(r"^\s*([/\\~]|[a-zA-Z]:[/\\])|(^|[/\\])\.\.([/\\]|$)")


@functools.cache
def rules_named(name: str) -> type[Game]:
    """They are read once, so an edit takes effect when the server is started again."""
    if name not in SERVED:
        raise Refusal("missing", f"This site has no game {name[:100]!r}.{suggestion(name[:100], SERVED)}")
    return find_rules(SERVED[name])


def rules_for(name: str, options: Mapping[str, Any]) -> type[Game]:
    """The class that plays: for a wrapper, its mix with the served game that the options name."""
    rules = rules_named(name)
    if not rules.wraps or rules.wraps not in options:
        return wrapped(rules, find_rules(rules._options[rules.wraps].default)) if rules.wraps else rules
    return wrapped(rules, rules_named(str(options[rules.wraps])))


def new_setup(
    name: str, options: Mapping[str, Any], seed: int | None = None, scenario: dict[str, Any] | None = None
) -> Setup:
    """Check what a visitor asks for. Without a seed, it draws a secret one."""
    options = {option.replace("-", "_"): value for option, value in options.items()}
    try:
        rules = rules_for(name, options)
        for option, value in without_defaults(rules, options).items():
            if option in rules._options and (_is_path(option_type(rules, option)) or names_a_path(value)):
                raise OptionError(f"The option {option} names a file, so it cannot be set here.")
        if scenario is not None:
            scenario = {key: value for key, value in scenario.items() if key != "options"}
        configuration = _configuration(name, json.dumps([options, scenario]))
    except RuleFault as fault:
        raise Refusal("invalid", f"The game cannot be set up that way: {fault.problem}.") from None
    except FeltworkError as error:
        raise error if isinstance(error, Refusal) else Refusal("invalid", str(error)) from None
    stored = {option: stored_option(value) for option, value in configuration.options.items()}
    if rules.wraps in options:
        stored[rules.wraps] = options[rules.wraps]
    table = configuration.template
    return Setup(
        game=name,
        rules_version=rules.version,
        options=stored,
        seed=str(secrets.randbits(SEED_BITS) if seed is None else seed),
        scenario=scenario,
        seat_names=tuple(
            " / ".join(str(player) for player in table.players if player.seat == table.seat_of(member))
            for member in range(configuration.seats)
        ),
        sides=_sides(configuration),
        agreed_draws=rules.agreed_draws,
        hides_things=table.may_hide_things(),
    )


def _sides(configuration: Configuration) -> tuple[int, ...]:
    table = configuration.template
    sides = open_sides(table)
    return tuple(sides[table.seat_of(member)] for member in range(configuration.seats))


def configuration_of(setup: Setup) -> Configuration:
    """The rules and options of a stored game, unless the rules have changed."""
    try:
        version = rules_for(setup.game, setup.options).version
        if version == setup.rules_version:
            return _configuration(setup.game, json.dumps([setup.options, setup.scenario]))
        problem = (
            f"It was played by version {setup.rules_version} of the rules, and these are version {version}."
        )
    except FeltworkError as error:
        problem = str(error) if isinstance(error, Refusal) else "Today's rules cannot set it up."
    raise unplayable(problem)


def unplayable(problem: str) -> Refusal:
    return Refusal("unplayable", f"This game no longer replays. {problem} Its record is kept.")


@functools.lru_cache(maxsize=64)
def _configuration(name: str, text: str) -> Configuration:
    options, scenario = json.loads(text)
    rules = rules_for(name, options)
    options = without_defaults(rules, options)
    if rules.wraps:
        # The class has settled it, and neither the options nor the scenario may name a file instead.
        options[rules.wraps] = rules._options[rules.wraps].default
    if scenario is not None:
        return Configuration(rules, options, from_data(scenario, "The scenario"))
    configuration = Configuration(rules, options)
    if _dismantles:
        configuration.clone = DismantlingCloner(configuration.template)
    return configuration


def dismantle_dropped_positions() -> None:
    """For a process whose jobs keep no entity without its position."""
    global _dismantles
    _dismantles = True


def _is_path(annotation: Any) -> bool:
    is_path = isinstance(annotation, type) and issubclass(annotation, os.PathLike)
    return is_path or any(map(_is_path, typing.get_args(annotation)))


def names_a_path(value: Any) -> bool:
    """Whether some text in it could lead `read_cards` out of the game's own folder."""
    if isinstance(value, dict | list):
        return any(map(names_a_path, value.values() if isinstance(value, dict) else value))
    return isinstance(value, str) and _LEAVES_FOLDER.search(value) is not None
