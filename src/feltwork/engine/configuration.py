"""A game with its options settled and its table set up."""

from __future__ import annotations

import enum
import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from feltwork.engine.cloning import Cloner
from feltwork.engine.faults import guarded
from feltwork.engine.loading import LoadingError
from feltwork.engine.mistakes import refuse_mistakes
from feltwork.engine.variations import Reading, Variation, open_desk, varied
from feltwork.engine.wrapping import chosen_rules
from feltwork.errors import FeltworkError
from feltwork.model.game import Game
from feltwork.model.options import OptionError, validate_options
from feltwork.model.setup import set_up
from feltwork.model.shapes.shape import ShapeError
from feltwork.model.table import Table

if TYPE_CHECKING:
    from feltwork.engine.scenarios.document import Scenario, ScenarioSource

_DEEPEST_CALLS = 3000
"""Well above the native executor's limit, so that whatever runs there runs on the interpreter."""


class Configuration:
    """Everything that the games of a series share. Making one runs the game's `setup`."""

    rules: type[Game]
    """The class that plays: for a wrapper, its mix with the game that the options name."""
    options: dict[str, Any]
    """Every option's validated value."""
    template: Table
    """The table before any game begins. Clone it; never play on it."""
    bare: Table
    """The table as set-up left it. Without a scenario, that is the template."""
    variation: Variation
    """How its sheets differ from the files that the rules name."""
    readings: list[Reading]
    """The sheets that set-up read."""
    layouts: list[object]
    """What it made of the table files that it read."""
    scenario: Scenario | None = None
    staged: tuple[tuple[int, str], ...] = ()
    """The seats and moves that waited for the rest of their round when the scenario was saved."""

    def __init__(
        self,
        rules: type[Game],
        options: Mapping[str, Any] | None = None,
        scenario: ScenarioSource | None = None,
        variation: Variation | None = None,
    ) -> None:
        """The given options override the scenario's."""
        self.rules, self.variation = rules, variation or Variation()
        sys.setrecursionlimit(max(sys.getrecursionlimit(), _DEEPEST_CALLS))
        if scenario is None:
            self.rules = chosen_rules(rules, options or {})
            self._set_up(options or {})
        else:
            self._arrange(options or {}, scenario)

    def _set_up(self, options: Mapping[str, Any]) -> None:
        self.options = validate_options(self.rules, self.rules._options, self._unwrapped(options))
        refuse_mistakes(self.rules)
        with varied(self.variation) as self.readings, guarded(None, patience=60):
            table = set_up(self.rules, self.options)
            self.layouts = desk.layouts if (desk := open_desk.get()) else []
            self.clone = Cloner(table)
            # A copy, since the cards may be module-level objects that the next set-up will move.
            self.template = self.bare = self.clone(table)

    def _unwrapped(self, options: Mapping[str, Any]) -> dict[str, Any]:
        """A wrapped game's name is its class's default, however it was spelt."""
        return {name: value for name, value in options.items() if not name or name != self.rules.wraps}

    def _arrange(self, options: Mapping[str, Any], source: ScenarioSource) -> None:
        from feltwork.engine.scenarios.document import Key, as_scenario
        from feltwork.engine.scenarios.outline import outline_of
        from feltwork.engine.scenarios.preparing import prepared

        self.scenario = scenario = as_scenario(source)
        key, stored = Key(scenario.name), scenario.data.get("options")
        try:
            self.rules = chosen_rules(self.rules, options, stored)
        except (LoadingError, OptionError) as error:
            if self.rules.wraps in options:
                raise
            raise (key / "options").error(str(error)) from error
        outline = outline_of(scenario, self.rules)
        own = self._unwrapped(without_defaults(self.rules, outline.options))
        try:
            validate_options(self.rules, self.rules._options, own)
        except OptionError as error:
            raise (key / "options").error(str(error)) from error
        try:
            self._set_up({**own, **options})
        except FeltworkError as error:
            if options or not own or type(error) not in (FeltworkError, OptionError, ShapeError):
                raise
            raise (key / "options").error(str(error)) from error
        self.template = prepared(self.bare, outline, scenario.function, key)
        self.clone = Cloner(self.template)
        if outline.saved is not None:
            self.staged = tuple((staged.seat, staged.move) for staged in outline.saved.staged)

    @property
    def seats(self) -> int:
        """How many people or bots play."""
        return self.template.members


def stored_option(value: Any) -> Any:
    """An option's value as JSON-ready data, from which validation gives it back."""
    if value is None or type(value) in (bool, int, float, str):
        return value
    if isinstance(value, enum.Enum) and value.name in type(value).__members__:
        return value.name
    from pydantic_core import to_jsonable_python

    return to_jsonable_python(value, fallback=str)


def without_defaults(rules: type[Game], stored: Mapping[str, Any]) -> dict[str, Any]:
    """Stored options, less those at their defaults, which may be of a kind that cannot be read back."""
    defaults = {option: stored_option(declared.default) for option, declared in rules._options.items()}
    return {key: value for key, value in stored.items() if (key, value) not in defaults.items()}
