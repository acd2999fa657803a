"""Routes for making a table, looking at it and playing at it."""

from __future__ import annotations

import functools
from typing import Annotated, Any

from fastapi import APIRouter, Response
from pydantic import Field, StrictInt

from feltwork.server.dealers import jobs
from feltwork.server.people.identity import User
from feltwork.server.refusals import Refusal
from feltwork.server.routes.asking import Anyone, Body, Here, Someone, reply
from feltwork.server.site import Site
from feltwork.server.tables import chat
from feltwork.server.tables.controls import Control
from feltwork.server.tables.showing import Eyes, for_everyone, heading, seat_shown, summary, with_picture
from feltwork.server.tables.state import OfferKind, Seat, Table

router = APIRouter(prefix="/api/tables")


class NewTable(Body):
    game: str
    options: dict[str, Any] = Field(default={})
    seats: list[str] = Field(default=["me"], max_length=62)
    """For each seat in order: me, open or a bot's name. The rest are open."""
    clock: Control | None = None
    private: bool = False
    rated: bool = False


class Sitting(Body):
    bot: str | None = None


class NewMove(Body):
    seat: StrictInt
    move: str
    position: str | None = None
    thought: Annotated[float, Field(ge=0)] | None = None
    """The seconds since the position arrived, from which lag is worked out."""


class NewOffer(Body):
    kind: OfferKind
    seat: StrictInt


class Answer(NewOffer):
    accept: bool


class Remark(Body):
    text: str


async def summarised(site: Site, table: Table, user: User | None, status: int = 200) -> Response:
    return reply(summary(table, user, await site.names.of([table.owner, *table.people])), status)


async def make_move(site: Site, user: User, table_id: str, move: NewMove) -> dict[str, str]:
    site.rates.spend("moves", user.id)
    if move.position is None and move.move != "resign":
        raise Refusal("invalid", "A move needs the position that it answers, as the table gave it.")
    holder = Seat(user.id)
    return (
        await site.playing.move(table_id, holder, move.seat, move.move, move.position, move.thought)
    )._asdict()


@router.post("", status_code=201)
async def create_table(body: NewTable, site: Here, user: Someone) -> Response:
    site.rates.spend("new_tables", user.id)
    seats = [
        Seat(user.id) if each == "me" else Seat() if each == "open" else Seat(bot=each) for each in body.seats
    ]
    table = await site.seating.create(
        user, body.game, body.options, seats, body.clock, body.private, body.rated
    )
    return await summarised(site, table, user, 201)


@router.get("/{table_id}")
async def show_table(
    table_id: str, site: Here, user: Anyone, seat: Eyes = "own", log: bool = True
) -> Response:
    table = await site.keeper.get(table_id)
    if table.problem is not None:
        site.attend(table.id)
    shown, names = seat_shown(table, user, seat), await site.names.of([table.owner, *table.people])
    try:
        picture = await site.keeper.look(table, jobs.picture, shown, 0 if log else jobs.NO_LOG)
    except Refusal as refusal:
        if refusal.cause not in ("unplayable", "fault"):
            raise
        table, picture = table.changed(problem=refusal.message), None
    head = heading(table, user, for_everyone(table, names), shown)
    return reply(with_picture(head | {"log_from": 0, "now": site.uptime.now()}, picture))


@router.delete("/{table_id}")
async def abort_table(table_id: str, site: Here, user: Someone) -> Response:
    await site.seating.abort(table_id, user)
    return reply({})


@router.post("/{table_id}/seats/{seat}")
async def take_seat(
    table_id: str, seat: int, site: Here, user: Someone, body: Sitting | None = None
) -> Response:
    site.rates.spend("moves", user.id)
    return await summarised(
        site, await site.seating.sit(table_id, user, seat, body.bot if body else None), user
    )


@router.delete("/{table_id}/seats/{seat}")
async def leave_seat(table_id: str, seat: int, site: Here, user: Someone) -> Response:
    return await summarised(site, await site.seating.stand(table_id, user, seat), user)


@router.post("/{table_id}/moves")
async def move(table_id: str, body: NewMove, site: Here, user: Someone) -> Response:
    return reply(await make_move(site, user, table_id, body))


@router.post("/{table_id}/offers")
async def propose(table_id: str, body: NewOffer, site: Here, user: Someone) -> Response:
    site.rates.spend("chat", user.id)
    return await summarised(site, await site.offers.propose(table_id, user.id, body.kind, body.seat), user)


@router.post("/{table_id}/answers")
async def answer(table_id: str, body: Answer, site: Here, user: Someone) -> Response:
    table = await site.offers.answer(table_id, user.id, body.kind, body.seat, body.accept)
    return await summarised(site, table, user)


@router.get("/{table_id}/chat")
async def read_chat(table_id: str, site: Here, user: Anyone) -> Response:
    hears = chat.hears_spectators(await site.keeper.get(table_id), user.id if user else None)
    read = functools.partial(chat.lines, table_id=table_id, after=0, with_spectators=hears)
    return reply({"lines": await site.database.read(read)})


@router.post("/{table_id}/chat")
async def say(table_id: str, body: Remark, site: Here, user: Someone) -> Response:
    site.rates.spend("chat", user.id)
    table, now = await site.keeper.get(table_id), site.uptime.wall()
    write = functools.partial(chat.say, table=table, user=user.id, text=body.text, now=now)
    await site.database.write(write, [(chat.CHAT, table.id)])
    return reply({})
