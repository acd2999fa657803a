"""SQLite's one writer. Work that arrives during a commit shares the next, so a slow disk limits no rate."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor
from typing import Any

from sqlalchemy import Connection

Work = Callable[[Connection], Any]
_Outcome = tuple[Any, Exception | None]

_MOST_SHARING = 50


class Batches:
    def __init__(self, transact: Callable[[Work], Any], thread: Executor) -> None:
        self._transact, self._thread = transact, thread
        self._waiting: list[tuple[Work, asyncio.Future[Any]]] = []
        self._writing: asyncio.Task[None] | None = None

    def write(self, work: Work) -> asyncio.Future[Any]:
        """What the work gives, once that is on disk. If it raises, it alone is undone."""
        future = asyncio.get_running_loop().create_future()
        self._waiting.append((work, future))
        if self._writing is None or self._writing.done():
            self._writing = asyncio.create_task(self._write_all())
        return future

    async def _write_all(self) -> None:
        while batch := self._waiting[:_MOST_SHARING]:
            del self._waiting[:_MOST_SHARING]
            works = [work for work, _ in batch]
            try:
                outcomes = await asyncio.get_running_loop().run_in_executor(self._thread, self._commit, works)
            except Exception as failure:
                outcomes = [(None, failure)] * len(batch)
            for (_, future), (value, error) in zip(batch, outcomes, strict=True):
                if future.cancelled():
                    continue
                if error is None:
                    future.set_result(value)
                else:
                    future.set_exception(error)

    def _commit(self, works: list[Work]) -> list[_Outcome]:
        if len(works) == 1:
            return [(self._transact(works[0]), None)]
        outcomes: list[_Outcome] = self._transact(
            lambda connection: [_apart(connection, work) for work in works]
        )
        return outcomes


def _apart(connection: Connection, work: Work) -> _Outcome:
    # The commit releases them all. If an error has ended the transaction, going back fails the whole batch.
    connection.exec_driver_sql("SAVEPOINT work")
    try:
        return work(connection), None
    except Exception as error:
        connection.exec_driver_sql("ROLLBACK TO work")
        return None, error
