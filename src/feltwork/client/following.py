"""Keeping up with tables over a socket, which is opened again whenever it drops."""

from __future__ import annotations

import contextlib
import json
import time
from collections.abc import Callable, Generator, Iterable

from websockets.exceptions import ConnectionClosed, InvalidHandshake, InvalidStatus
from websockets.sync.client import ClientConnection, connect

from feltwork.client.calls import PASSING, TIMEOUT, Caller, Data, SiteError, persistently, refusal_in

MOST_WATCHED = 200
_SEARCH = 5.0
"""The seconds between two searches for new tables, if no notice prompts one sooner."""
_GAP = 0.03
"""Between two messages, which keeps within the site's limit on them."""


class Follower:
    """Given a function that finds tables it goes on for ever, and otherwise until its tables have ended."""

    def __init__(
        self, caller: Caller, patience: float, tables: Iterable[str], find: Callable[[], list[str]] | None
    ) -> None:
        self._caller, self._patience, self._find = caller, patience, find
        self._logs: dict[str, list[Data]] = {table: [] for table in tables}
        """For each table that is followed, its log so far."""
        self._news: dict[str, Data] = {}
        """The latest message of each table that has changed, the longest waiting first."""
        self._socket: ClientConnection | None = None
        self._closing = contextlib.ExitStack()
        self._watched: set[str] = set()
        self._search_at = self._sent_at = 0.0

    def updates(self) -> Generator[Data, None, None]:
        with self._closing:
            while self._logs or self._find:
                persistently(self._listen, self._patience)
                if self._news:
                    table = next(iter(self._news))
                    seen = self._news.pop(table)
                    if seen["table"]["status"] not in ("open", "playing"):
                        del self._logs[table]
                    yield seen

    def _listen(self) -> None:
        """Read all that has come, since only a table's latest position is worth an answer."""
        try:
            socket = self._socket or self._connect()
            self._subscribe(socket)
            with contextlib.suppress(TimeoutError):
                while True:
                    self._hear(json.loads(socket.recv(0 if self._news else 1)))
                    if not self._news and self._find:
                        return
        except (ConnectionClosed, InvalidHandshake, OSError, SiteError) as error:
            self._closing.close()
            self._socket = None
            if isinstance(error, SiteError):
                raise
            raise _plain(error, self._caller.url) from None

    def _connect(self) -> ClientConnection:
        caller = self._caller
        opening = connect(
            f"ws{caller.url.removeprefix('http')}/api/socket",
            additional_headers=caller.headers,
            proxy=None if caller.is_local else True,
            open_timeout=TIMEOUT,
            close_timeout=1,
            max_size=None,
            # It must go on reading, and answering pings, while the bot thinks.
            max_queue=None,
        )
        socket = self._closing.enter_context(opening)
        if json.loads(socket.recv(TIMEOUT))["user"] is None:
            raise SiteError("anonymous", "The site no longer knows this token.")
        # A new watch is sent the whole table, and that is all the catching up there is.
        self._socket, self._watched, self._search_at = socket, set(), 0.0
        return socket

    def _subscribe(self, socket: ClientConnection) -> None:
        if self._find and time.monotonic() >= self._search_at:
            for table in self._find():
                if len(self._logs) < MOST_WATCHED:
                    self._logs.setdefault(table, [])
            self._search_at = time.monotonic() + _SEARCH
        changes = [("unwatch", table) for table in self._watched - self._logs.keys()]
        changes += [("watch", table) for table in self._logs if table not in self._watched]
        for kind, table in changes:
            time.sleep(max(0.0, self._sent_at + _GAP - time.monotonic()))
            socket.send(json.dumps({"type": kind, "table": table}))
            self._sent_at = time.monotonic()
        self._watched = set(self._logs)

    def _hear(self, message: Data) -> None:
        match message:
            case {"type": "table", "table": {"id": table}} if table in self._logs:
                if view := message["view"]:
                    view["log"] = self._logs[table] = self._logs[table][: message["log_from"]] + view["log"]
                self._news[table] = message | {"log_from": 0}
            case {"type": "gone", "table": table} if table in self._logs:
                if not self._find:
                    raise SiteError("missing", f"The table {table} has been removed.")
                del self._logs[table]
                self._news.pop(table, None)
            case {"type": "error", "error": cause}:
                if cause in PASSING or not self._find:
                    raise SiteError(cause, message["message"])
                # One of them was removed before it could be watched, so find them all again.
                self._logs = {table: log for table, log in self._logs.items() if log or table in self._news}
                self._search_at = 0.0
            case {"type": "notice"} if message.get("table") not in self._logs:
                self._search_at = 0.0


def _plain(error: Exception, url: str) -> SiteError:
    if isinstance(error, InvalidStatus):
        return refusal_in(error.response.status_code, bytes(error.response.body or b""), url)
    return SiteError("unreachable", f"The socket to {url} has failed: {error}.")
