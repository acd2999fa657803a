"""Routes for looking back at a game's rounds, and for records, out and in."""

from __future__ import annotations

import asyncio
import re
import weakref
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response
from sqlalchemy import Connection, select

from feltwork.server.dealers.lines import Line
from feltwork.server.playback import exporting, importing, reels
from feltwork.server.playback.stored import date_of, facts_of
from feltwork.server.refusals import Refusal
from feltwork.server.routes.asking import Anyone, Here, Payer, Someone, reply
from feltwork.server.routes.tables import summarised
from feltwork.server.storage.schema import tables
from feltwork.server.tables.rows import table_from
from feltwork.server.tables.seating import new_id, progress_of
from feltwork.server.tables.showing import Eyes, seat_shown, with_picture
from feltwork.server.tables.state import Seat, Table

router = APIRouter(prefix="/api")

_EXTENSION = r"^[A-Za-z0-9_-]{1,20}$"
Count = Annotated[int, Query(ge=1, le=10**6)]
_turns: weakref.WeakValueDictionary[int, asyncio.Lock] = weakref.WeakValueDictionary()
"""One person's imports are counted and stored one at a time."""


@router.get("/tables/{table_id}/rounds/{number}")
async def show_round(
    table_id: str,
    number: int | Literal["last"],
    who: Payer,
    site: Here,
    user: Anyone,
    seat: Eyes | Literal["all"] = "own",
) -> Response:
    """The view and the look as a round began, or with `last` as the game now stands."""
    site.rates.spend("playback", who)
    table = await site.keeper.get(table_id)
    if seat == "all" and not table.is_finished:
        raise Refusal("forbidden", "Nobody sees everything until the game is over.")
    shown = seat if seat == "all" else seat_shown(table, user, seat)
    if number != "last" and not 0 <= number <= table.standing.round:
        raise Refusal("missing", f"This game has rounds 0 to {table.standing.round}.")
    wanted = None if number == "last" else number
    picture = await site.keeper.ask(table, reels.round_picture, wanted, shown, lane="slow")
    return reply(with_picture({"seat": shown}, picture))


@router.get("/tables/{table_id}/formats")
async def list_formats(table_id: str, who: Payer, site: Here) -> Response:
    """The kinds of record that suit a table's game and options."""
    site.rates.spend("playback", who)
    table = await site.keeper.get(table_id)
    return reply({"formats": await site.dealers.run("slow", table.id, exporting.formats_for, table.setup)})


@router.get("/tables/{table_id}/record")
async def export_record(
    table_id: str,
    who: Payer,
    site: Here,
    format: Annotated[str, Query(pattern=_EXTENSION)] = exporting.OURS,
) -> Response:
    """A file for `feltwork replay`. Until the game is over it has no seed, and nothing secret."""
    site.rates.spend("records", who)
    table = await site.keeper.get(table_id)
    if table.status == "open":
        raise Refusal("conflict", "The game has not begun.")
    if not table.is_finished and table.setup.hides_things:
        raise exporting.too_soon("it has hidden cards, secrets or a hidden board")
    line = Line.whole(table.id, table.setup, await site.keeper.moves_of(table), table.standing)
    facts = facts_of(table, await site.names.of(table.people))
    stem = re.sub(r"[^A-Za-z0-9]+", "-", f"{table.setup.game}-{date_of(table)}-{table.id[:4]}")
    name = f"{stem}.{format.lower()}"
    data = await site.dealers.run("slow", table.id, exporting.export, line, name, facts, table.is_finished)
    kind = "application/json" if name.endswith(".json") else "text/plain"
    return Response(data, media_type=kind, headers={"Content-Disposition": f'attachment; filename="{name}"'})


@router.post("/records", status_code=201)
async def import_record(
    request: Request,
    site: Here,
    user: Someone,
    format: Annotated[str | None, Query(pattern=_EXTENSION)] = None,
    game: Annotated[str | None, Query(max_length=100)] = None,
    number: Count = 1,
    variation: Count = 1,
) -> Response:
    """The body is the file. It becomes a private table, unless the sender has that one already."""
    site.rates.spend("records", user.id)
    limits, upload = (
        site.settings.limits,
        importing.Upload(await request.body(), format, game, number, variation),
    )
    read = await site.dealers.run("slow", "records", importing.read_upload, upload, limits.record_moves)
    table = Table(
        id=new_id(),
        setup=read.setup,
        status="imported",
        owner=user.id,
        private=True,
        created_at=site.uptime.wall(),
        seats=(Seat(),) * len(read.setup.seat_names),
        standing=read.standing,
        progress=progress_of(read.setup, read.moves),
        facts=read.facts,
    )

    def imported(connection: Connection) -> list[Table]:
        query = select(tables.c.setup, tables.c.state).where(tables.c.owner_id == user.id)
        return [table_from(*row) for row in connection.execute(query.where(tables.c.status == "imported"))]

    async with _turns.setdefault(user.id, asyncio.Lock()):
        earlier = await site.database.read(imported)
        for other in earlier:
            if (other.setup, other.progress, other.facts) == (table.setup, table.progress, table.facts):
                return await summarised(site, other, user)
        if len(earlier) >= limits.imported_tables:
            problem = f"You have {len(earlier)} imported games, which is the limit. Delete one first."
            raise Refusal("too_many", problem)
        return await summarised(site, await site.keeper.add(table, read.moves), user, 201)
