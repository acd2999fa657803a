"""Removing people, clearing away what has lapsed, and passing on what the host has changed."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Collection

from sqlalchemy import Connection, delete, exists, select, update

from feltwork.server.people import credentials
from feltwork.server.people.credentials import DAY
from feltwork.server.people.identity import USER
from feltwork.server.refusals import Refusal
from feltwork.server.storage.database import Database
from feltwork.server.storage.news import Item
from feltwork.server.storage.schema import chat, notices, ratings, seats, tables, users
from feltwork.server.tables.keeper import TABLE, Change, Keeper
from feltwork.server.tables.seating import vacated
from feltwork.server.tables.state import UNFINISHED, Table
from feltwork.server.uptime import Uptime

LISTEN_EVERY, TIDY_EVERY = 1.0, 600.0
"""In seconds."""
GUEST_LIFE = 7 * DAY
"""How long an absent guest is kept, if they have no seat or table."""
NOTICE_LIFE = 30 * DAY

_BATCH = 500


class Caretaker:
    def __init__(self, database: Database, keeper: Keeper, uptime: Uptime) -> None:
        self._database, self._keeper, self._uptime = database, keeper, uptime

    async def remove(self, user: int) -> None:
        """The person goes first, so they can take no new seat. If the rest is cut short, `tidy` ends it."""
        await self._database.write(functools.partial(_erase, gone=[user]), [(USER, str(user))])
        await self._release()

    async def pass_on(self) -> None:
        """Announce the changes that `feltwork users` has made."""
        marked = select(users.c.id).where(users.c.unannounced.is_(True)).limit(_BATCH)
        if found := await self._database.read(lambda connection: connection.scalars(marked).all()):
            done = update(users).where(users.c.id.in_(found)).values(unannounced=False)
            await self._database.write(lambda connection: connection.execute(done), _news_of(found))

    async def tidy(self) -> None:
        now = self._uptime.wall()

        def clear(connection: Connection) -> None:
            credentials.end_lapsed(connection, now)
            connection.execute(delete(notices).where(notices.c.created_at < now - NOTICE_LIFE))

        await self._database.write(clear)
        while await self._drop_guests(now):
            pass
        await self._release()

    async def _drop_guests(self, now: float) -> bool:
        """Some of them, so that moves are not held up. Says whether there may be more."""
        news: list[Item] = []

        def drop(connection: Connection) -> None:
            stale = select(users.c.id).where(
                users.c.password.is_(None),
                users.c.seen_at < now - GUEST_LIFE,
                ~exists().where(seats.c.user_id == users.c.id),
                ~exists().where(tables.c.owner_id == users.c.id),
            )
            gone = connection.scalars(stale.limit(_BATCH).with_for_update(skip_locked=True)).all()
            _erase(connection, gone)
            news.extend(_news_of(gone))

        await self._database.write(drop, news)
        return len(news) == _BATCH

    async def _release(self) -> None:
        """Remove the open tables of those who are gone, and free their seats in unfinished games."""
        ownerless = select(tables.c.id).where(
            tables.c.status == "open",
            tables.c.owner_id.is_not(None),
            ~exists().where(users.c.id == tables.c.owner_id),
        )
        for table_id in await self._database.read(lambda connection: connection.scalars(ownerless).all()):
            with contextlib.suppress(Refusal):
                await self._keeper.remove(table_id, _check_open)
        deserted = select(seats.c.table_id, seats.c.user_id).join_from(seats, tables).distinct()
        deserted = deserted.where(
            tables.c.status.in_(UNFINISHED), ~exists().where(users.c.id == seats.c.user_id)
        )
        for table_id, user in await self._database.read(
            lambda connection: connection.execute(deserted).all()
        ):
            with contextlib.suppress(Refusal):
                await self._keeper.change(table_id, functools.partial(_without, user))


def renamed(connection: Connection, user: int) -> list[Item]:
    """The news that a person's name has changed, for them and for the tables at which they sit."""
    own = select(seats.c.table_id).join_from(seats, tables).where(seats.c.user_id == user).distinct()
    found = connection.scalars(own.where(tables.c.status.in_(UNFINISHED)).limit(_BATCH))
    return [(USER, str(user)), *((TABLE, table_id) for table_id in found)]


def _erase(connection: Connection, gone: Collection[int]) -> None:
    connection.execute(delete(users).where(users.c.id.in_(gone)))
    connection.execute(delete(ratings).where(ratings.c.user_id.in_(gone)))
    connection.execute(delete(notices).where(notices.c.user_id.in_(gone)))
    # A line with no speaker is never shown. Its number stays taken, or watchers would miss the next line.
    connection.execute(update(chat).where(chat.c.user_id.in_(gone)).values(text=""))


def _news_of(people: Collection[int]) -> list[Item]:
    return [(USER, str(user)) for user in people]


def _check_open(table: Table) -> None:
    if table.status != "open":
        raise Refusal("stale", "The game has just begun.")


async def _without(user: int, table: Table) -> Change | None:
    held = [] if table.is_finished else table.seats_of(user)
    return Change(functools.reduce(vacated, held, table)) if held else None
