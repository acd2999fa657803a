"""People's names by their ids. Tables hold only ids, so that a name can change or go."""

from __future__ import annotations

from collections.abc import Iterable

from sqlalchemy import Connection, select

from feltwork.server.people.identity import USER
from feltwork.server.storage.database import Database
from feltwork.server.storage.news import MISSED
from feltwork.server.storage.schema import users

_MOST_KEPT = 50_000


class Names:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._kept: dict[int, str] = {}
        database.news.listen(USER, self._forget)
        database.news.listen(MISSED, self._forget)

    async def of(self, ids: Iterable[int | None]) -> dict[int, str]:
        """Those who have been removed are left out."""
        kept, wanted = self._kept, {each for each in ids if each is not None}
        if unknown := [each for each in wanted if each not in kept]:

            def read(connection: Connection) -> dict[int, str]:
                found = connection.execute(select(users.c.id, users.c.name).where(users.c.id.in_(unknown)))
                return {row.id: row.name for row in found}

            kept.update(await self._database.read(read))
        if len(kept) > _MOST_KEPT:
            self._forget("")
        return {each: kept[each] for each in wanted if each in kept}

    def _forget(self, _: str) -> None:
        # A new dict, so that a read which is under way fills the old one.
        self._kept = {}
