"""A game with its options settled and its table set up."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from feltwork.engine.cloning import Cloner
from feltwork.engine.faults import guarded
from feltwork.engine.mistakes import refuse_mistakes
from feltwork.model.game import Game
from feltwork.model.options import validate_options
from feltwork.model.setup import set_up
from feltwork.model.table import Table


class Configuration:
    """Everything that the games of a series share. Making one runs the game's `setup`."""

    rules: type[Game]
    options: dict[str, Any]
    """Every option's validated value."""
    template: Table
    """The table before any game begins. Clone it; never play on it."""

    def __init__(self, rules: type[Game], options: Mapping[str, Any] | None = None) -> None:
        self.rules = rules
        self.options = validate_options(rules, rules._options, options or {})
        refuse_mistakes(rules)
        with guarded(None, patience=60):
            table = set_up(rules, self.options)
            self.clone = Cloner(table)
            # A copy, since the cards may be module-level objects that the next set-up will move.
            self.template = self.clone(table)

    @property
    def seats(self) -> int:
        return self.template.seats
