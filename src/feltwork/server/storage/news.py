"""Telling every server process that something in the database has changed."""

from __future__ import annotations

import asyncio
import logging
import secrets
import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from sqlalchemy import Connection, Engine, text

Item = tuple[str, str]
"""A topic, such as "table", and the key of what changed. The change itself is read from the database."""

MISSED = "missed"
"""The topic that says that any news may have been lost."""

_CHANNEL = "feltwork"
_NOTIFY = text(f"SELECT pg_notify('{_CHANNEL}', item) FROM unnest(CAST(:items AS text[])) AS item")
_log = logging.getLogger(__name__)


class News:
    """With an engine, news crosses between processes by PostgreSQL's NOTIFY."""

    def __init__(self, engine: Engine | None) -> None:
        self._engine, self._sender = engine, secrets.token_hex(8)
        self._listeners: defaultdict[str, list[Callable[[str], object]]] = defaultdict(list)
        self._closed = threading.Event()

    def listen(self, topic: str, listener: Callable[[str], object]) -> None:
        self._listeners[topic].append(listener)

    def hear(self, topic: str, key: str) -> None:
        for listener in self._listeners[topic]:
            listener(key)

    def send(self, connection: Connection, items: Sequence[Item]) -> None:
        """Tell the other processes, if and when this transaction commits."""
        if self._engine and items:
            # One statement, so that more news costs a move no more round trips.
            connection.execute(_NOTIFY, {"items": [f"{self._sender} {topic} {key}" for topic, key in items]})

    async def start(self) -> None:
        if self._engine:
            listening = asyncio.Event()
            self.listen(MISSED, lambda _: listening.set())
            arguments = (self._engine, asyncio.get_running_loop())
            threading.Thread(target=self._follow, args=arguments, name="feltwork news", daemon=True).start()
            await listening.wait()

    def close(self) -> None:
        self._closed.set()

    def _follow(self, engine: Engine, loop: asyncio.AbstractEventLoop) -> None:
        positional, named = engine.dialect.create_connect_args(engine.url)
        while not self._closed.is_set():
            try:
                connection: Any = engine.dialect.connect(*positional, **named, autocommit=True)
                with connection:
                    self._relay(connection, loop)
            except Exception as error:
                if not self._closed.is_set():
                    _log.warning("Listening to the database failed, and will be tried again: %s", error)
                self._closed.wait(1)

    def _relay(self, connection: Any, loop: asyncio.AbstractEventLoop) -> None:
        connection.execute(f"LISTEN {_CHANNEL}")
        loop.call_soon_threadsafe(self.hear, MISSED, "")
        while not self._closed.is_set():
            for notice in connection.notifies(timeout=5):
                sender, topic, key = notice.payload.split(" ", 2)
                if sender != self._sender:
                    loop.call_soon_threadsafe(self.hear, topic, key)
            # A connection that has died in silence fails only when it is written to.
            connection.execute("SELECT 1")
