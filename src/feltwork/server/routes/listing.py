"""The route that lists tables, for the lobby and for people's histories."""

from __future__ import annotations

from typing import Annotated

from fastapi import APIRouter, Query, Response
from sqlalchemy import Connection, false, select

from feltwork.server.people.identity import folded_name
from feltwork.server.routes.asking import Anyone, Here, reply
from feltwork.server.storage.schema import seats, tables, users
from feltwork.server.tables.rows import table_from
from feltwork.server.tables.showing import summary
from feltwork.server.tables.state import Status, Table

router = APIRouter()

Name = Annotated[str | None, Query(max_length=100, pattern=r"^[^\x00]*$")]


@router.get("/api/tables")
async def list_tables(
    site: Here,
    asker: Anyone,
    status: Annotated[list[Status] | None, Query()] = None,
    game: Name = None,
    user: Name = None,
    mine: bool = False,
    before: Annotated[float | None, Query(allow_inf_nan=False)] = None,
    limit: Annotated[int, Query(ge=1, le=100)] = 30,
) -> Response:
    """The newest first. For the next page, give the last one's `created_at` as `before`."""
    is_own = false()
    if asker is not None:
        seated = tables.c.id.in_(select(seats.c.table_id).where(seats.c.user_id == asker.id))
        is_own = seated | (tables.c.owner_id == asker.id)  # type: ignore[assignment]
    query = select(tables.c.setup, tables.c.state).where(is_own if mine else is_own | ~tables.c.private)
    if status:
        query = query.where(tables.c.status.in_(status))
    if game is not None:
        query = query.where(tables.c.game == game)
    if user is not None:
        theirs = select(seats.c.table_id).join(users, users.c.id == seats.c.user_id)
        query = query.where(tables.c.id.in_(theirs.where(users.c.folded_name == folded_name(user))))
    if before is not None:
        query = query.where(tables.c.created_at < before)

    def read(connection: Connection) -> list[Table]:
        return [
            table_from(*row)
            for row in connection.execute(query.order_by(tables.c.created_at.desc()).limit(limit))
        ]

    found = await site.database.read(read)
    names = await site.names.of(each for table in found for each in (table.owner, *table.people))
    return reply({"tables": [summary(table, asker, names) for table in found], "now": site.uptime.now()})
