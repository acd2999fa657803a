"""The interpreter: plain CPython on plain objects. It defines what a game means."""

from __future__ import annotations

import contextvars
from typing import Any

from feltwork.engine.configuration import Configuration
from feltwork.engine.state import SNAPSHOTS, Snapshots
from feltwork.model.table import CURRENT, Table


class Interpreter:
    """Calls the methods of a driver, such as `Playouts`, with a table of its own as the state."""

    def __init__(self, driver: object, configuration: Configuration) -> None:
        self._driver, self._clone = driver, configuration.clone
        self._context = contextvars.Context()
        self.load(configuration.template)

    def load(self, table: Table) -> None:
        """Make a copy of `table` the state, and drop all snapshots."""
        self._context.run(CURRENT.set, self._clone(table))
        self._context.run(SNAPSHOTS.set, Snapshots(self._clone))

    def call(self, method: str, *arguments: Any) -> Any:
        return self._context.run(getattr(self._driver, method), *arguments)
