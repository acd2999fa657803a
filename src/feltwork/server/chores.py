"""Work that runs in the background of the event loop."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable

from sqlalchemy.exc import OperationalError

_log = logging.getLogger(__name__)


def first_line(error: OperationalError) -> str:
    """While the database is away everything fails, and tracebacks would bury the cause."""
    return str(error.orig).strip().partition("\n")[0]


class Chores:
    """At most one runs for each key. A failure is logged, and harms no other."""

    def __init__(self) -> None:
        self._running: dict[Hashable, asyncio.Task[None]] = {}
        self._again: dict[Hashable, Callable[[], Awaitable[object]]] = {}

    def start(self, key: Hashable, work: Callable[[], Awaitable[object]], *, again: bool = False) -> None:
        """If this key's chore is running, do nothing or, with `again`, run it once more afterwards."""
        if key not in self._running:
            self._running[key] = asyncio.create_task(self._run(key, work))
        elif again:
            self._again[key] = work

    def repeat(self, key: Hashable, work: Callable[[], Awaitable[object]], pause: float) -> None:
        async def once_more() -> None:
            self.start(key, once_more, again=True)
            await asyncio.sleep(pause)
            await work()

        self.start(key, once_more)

    async def close(self) -> None:
        while tasks := list(self._running.values()):
            self._running.clear()
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    async def _run(self, key: Hashable, first: Callable[[], Awaitable[object]]) -> None:
        work: Callable[[], Awaitable[object]] | None = first
        try:
            while work is not None:
                try:
                    await work()
                except OperationalError as error:
                    _log.error("The chore %s cannot reach the database: %s", key, first_line(error))
                except Exception:
                    _log.exception("The chore %s failed.", key)
                work = self._again.pop(key, None)
        finally:
            self._running.pop(key, None)
