"""The interpreter: plain CPython on plain objects. It defines what a game means."""

from __future__ import annotations

import contextvars
import sys
from typing import Any

from feltwork.engine.configuration import Configuration
from feltwork.engine.state import SNAPSHOTS, Snapshots
from feltwork.model.table import CURRENT, Table

_DEEPEST_CALLS = 3000
"""Well above the native executor's limit, so that whatever runs there runs here."""


class Interpreter:
    """Calls the methods of a driver, such as `Playouts`, with a table of its own as the state."""

    def __init__(self, driver: object, configuration: Configuration) -> None:
        sys.setrecursionlimit(max(sys.getrecursionlimit(), _DEEPEST_CALLS))
        self._driver, self._clone = driver, configuration.clone
        self._context = contextvars.Context()
        self.load(configuration.template)

    def load(self, table: Table) -> None:
        """Make a copy of `table` the state, and drop all snapshots."""
        self._context.run(CURRENT.set, self._clone(table))
        self._context.run(SNAPSHOTS.set, Snapshots(self._clone))

    def call(self, method: str, *arguments: Any) -> Any:
        return self._context.run(getattr(self._driver, method), *arguments)
