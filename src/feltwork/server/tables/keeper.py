"""The one way to read a table and the one way to change it. The database is the truth; memory only helps."""

from __future__ import annotations

import asyncio
import re
import weakref
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

from sqlalchemy import Connection

from feltwork.server.dealers import positions
from feltwork.server.dealers.jobs import Picture, Viewer
from feltwork.server.dealers.lines import Line, Missed, Move, digests
from feltwork.server.dealers.pool import Dealers, Lane
from feltwork.server.refusals import Refusal
from feltwork.server.storage.database import Database
from feltwork.server.storage.news import Item
from feltwork.server.tables import rows
from feltwork.server.tables.state import Table
from feltwork.server.uptime import Uptime

T = TypeVar("T")

TABLE = "table"
"""The topic of news about a table. Its key is the table's id."""

_ID = re.compile(r"[A-Za-z0-9]{1,40}")
_MOST_KEPT = 5000
_MOST_TRIES = 20
_BOT_LEASE = 5.0
"""The seconds after which any process may take over a bot's move, in case the one that began it has died."""


class Change(NamedTuple):
    table: Table
    moves: Sequence[Move] = ()
    """Those that it adds."""
    offspring: Table | None = None
    """A new table that is stored along with it."""
    pictures: Mapping[Viewer, Picture] | None = None
    """Of its position, if they came with a move."""


class Audience(Protocol):
    """Those who watch tables through this process."""

    def viewers(self, table: Table) -> list[Viewer]:
        """The pictures that will be wanted after the next move."""

    def offer(self, table: Table, pictures: Mapping[Viewer, Picture]) -> None:
        """Take pictures of a table that has just been committed."""


class Keeper:
    def __init__(self, database: Database, dealers: Dealers, uptime: Uptime) -> None:
        self._database, self._dealers, self._uptime = database, dealers, uptime
        self._kept: OrderedDict[str, Table] = OrderedDict()
        self._locks: weakref.WeakValueDictionary[str, asyncio.Lock] = weakref.WeakValueDictionary()
        self.consequences: list[Callable[[Connection, Table | None, Table], Sequence[Item] | None]] = []
        """Called inside each change's transaction, with the table before and after. It may return news."""
        self.followers: list[Callable[[Table], None]] = []
        """Called once a change has been committed, in the process that made it."""
        self.audience: Audience | None = None

    async def get(self, table_id: str) -> Table:
        table = self._kept.get(table_id)
        if table is not None and self._database.is_shared:
            version = await self._database.read(lambda connection: rows.read_version(connection, table_id))
            table = table if version == table.version else None
        if table is None and _ID.fullmatch(table_id):
            table = await self._database.read(lambda connection: rows.read_table(connection, table_id))
        if table is None:
            self._kept.pop(table_id, None)
            raise Refusal("missing", "There is no such table.")
        return self._keep(table)

    async def add(self, table: Table, moves: Sequence[Move] = ()) -> Table:
        news: list[Item] = []

        def store(connection: Connection) -> None:
            self._store_new(connection, table, news)
            rows.add_moves(connection, table, moves, table.created_at)

        await self._database.write(store, news)
        return self._announce(table)

    async def change(self, table_id: str, decide: Callable[[Table], Awaitable[Change | None]]) -> Table:
        """Commit what a function makes of the table. It is asked again if another process came between."""
        # A caller who goes away must not leave a committed change untold.
        return await asyncio.shield(self._change(table_id, decide))

    async def remove(self, table_id: str, check: Callable[[Table], None]) -> None:
        async def decide(table: Table) -> None:
            check(table)
            await self._database.write(lambda connection: rows.remove_table(connection, table))
            self._kept.pop(table_id, None)
            await self._database.write(lambda connection: None, [(TABLE, table_id)])

        await self.change(table_id, decide)

    async def moves_of(self, table: Table) -> list[Move]:
        """All of them, secret ones too."""
        stored = await self._database.read(lambda connection: rows.read_moves(connection, table.id))
        line = Line.whole(table.id, table.setup, stored[: table.progress.count])
        if digests(line.start, line.moves)[-1] != digests(table.progress.start, table.progress.recent)[-1]:
            raise Refusal("stale", "A move was taken back meanwhile.")
        return list(line.moves)

    async def ask(self, table: Table, function: Callable[..., T], *arguments: Any, lane: Lane = "quick") -> T:
        """What a function of the table's `Line` gives, in a dealer."""
        try:
            return await self._dealers.run(lane, table.id, function, table.line, *arguments)
        except Missed:
            line = Line.whole(table.id, table.setup, await self.moves_of(table), table.standing)
            return await self._dealers.run(lane, table.id, function, line, *arguments, may_linger=True)

    async def look(
        self, table: Table, function: Callable[..., T], *arguments: Any, lane: Lane = "quick"
    ) -> T:
        """What a function of the table's `Position` gives, in a dealer."""
        outcome: T = await self.ask(table, positions.at, function, *arguments, lane=lane)
        return outcome

    async def _change(self, table_id: str, decide: Callable[[Table], Awaitable[Change | None]]) -> Table:
        async with self._locks.setdefault(table_id, asyncio.Lock()):
            for _ in range(_MOST_TRIES):
                before = await self.get(table_id)
                try:
                    change = await decide(before)
                    return before if change is None else await self._commit(before, change)
                except rows.Overtaken:
                    self._kept.pop(table_id, None)
        raise Refusal("unavailable", "The table is too busy. Try again.")

    async def _commit(self, before: Table, change: Change) -> Table:
        after = change.table.changed(version=before.version + 1)
        news = [(TABLE, after.id)]

        def store(connection: Connection) -> None:
            rows.replace_table(connection, before, after, self.wake_at(after))
            rows.add_moves(connection, after, change.moves, self._uptime.wall())
            if change.offspring is not None:
                self._store_new(connection, change.offspring, news)
            for consequence in self.consequences:
                news.extend(consequence(connection, before, after) or ())

        await self._database.write(store, news)
        if self.audience and change.pictures:
            self.audience.offer(after, change.pictures)
        if change.offspring is not None:
            self._announce(change.offspring)
        return self._announce(after)

    def _store_new(self, connection: Connection, table: Table, news: list[Item]) -> None:
        rows.add_table(connection, table, self.wake_at(table))
        for consequence in self.consequences:
            news.extend(consequence(connection, None, table) or ())

    def _announce(self, table: Table) -> Table:
        self._keep(table)
        for follower in self.followers:
            follower(table)
        return table

    def wake_at(self, table: Table) -> float | None:
        flag = table.clocks.first_flag(table.bots_to_play) if table.clocks else None
        times = [flag[0]] if flag else []
        if table.bots_to_play and table.problem is None:
            times.append(self._uptime.now() + _BOT_LEASE)
        return min(times, default=None)

    def _keep(self, table: Table) -> Table:
        """A slow read must not replace what a quicker write has left."""
        kept = self._kept.pop(table.id, table)
        self._kept[table.id] = newest = kept if kept.version > table.version else table
        if len(self._kept) > _MOST_KEPT:
            self._kept.popitem(last=False)
        return newest
