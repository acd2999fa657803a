"""Routes for profiles, ratings and one's own notices."""

from __future__ import annotations

import functools
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from pydantic import Field
from sqlalchemy import Connection

from feltwork.server.people import accounts, notices, ratings
from feltwork.server.routes.asking import Body, Here, Someone, reply
from feltwork.server.routes.listing import Name

router = APIRouter(prefix="/api")

TableId = Annotated[str, Field(pattern=r"^[A-Za-z0-9]{1,40}$")]


class Reading(Body):
    through: Annotated[int, Field(ge=0, lt=2**31)] | None = None
    """The id of the newest notice that was seen."""
    table: TableId | None = None


@router.get("/people/{name}")
async def profile(name: str, site: Here) -> Response:
    def read(connection: Connection) -> dict[str, Any]:
        row = accounts.named(connection, name)
        facts = {"created_at": row.created_at, "ratings": ratings.ratings_of(connection, row.id)}
        return accounts.described(accounts.user_of(row)) | facts

    return reply(await site.database.read(read))


@router.get("/ratings")
async def leaderboard(
    site: Here, game: Name = None, limit: Annotated[int, Query(ge=1, le=200)] = 100
) -> Response:
    """One game's leaders: by default, those of the game with the most ratings."""

    def read(connection: Connection) -> dict[str, Any]:
        games = ratings.rated_games(connection)
        shown = game or (games[0]["game"] if games else None)
        leaders = ratings.leaders(connection, shown, limit) if shown else []
        return {"games": games, "game": shown, "leaders": leaders}

    return reply(await site.database.read(read))


@router.get("/ratings/changes")
async def rating_changes(site: Here, table: Annotated[list[TableId], Query(max_length=100)]) -> Response:
    return reply({"tables": await site.database.read(functools.partial(ratings.changes_at, tables=table))})


@router.get("/notices")
async def list_notices(site: Here, user: Someone) -> Response:
    return reply({"notices": await site.database.read(functools.partial(notices.notices_for, user=user.id))})


@router.post("/notices/read")
async def mark_read(site: Here, user: Someone, body: Reading | None = None) -> Response:
    mark = functools.partial(notices.mark_read, user=user.id, **(body or Reading()).model_dump())
    await site.database.write(mark, [notices.changed(user.id)])
    return reply({})
