"""Routes for administrators: finding people, resetting their passwords and removing them."""

from __future__ import annotations

import functools
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Response
from sqlalchemy import Row, select

from feltwork.server.people import accounts
from feltwork.server.people.identity import USER
from feltwork.server.people.passwords import random_password
from feltwork.server.refusals import Refusal
from feltwork.server.routes.asking import Here, Someone, reply
from feltwork.server.routes.listing import Name
from feltwork.server.site import Site
from feltwork.server.storage.schema import seats, tables
from feltwork.server.tables.state import UNFINISHED


async def _administrator(user: Someone) -> None:
    if not user.is_admin:
        raise Refusal("forbidden", "Only an administrator can do that.")


router = APIRouter(prefix="/api/users", dependencies=[Depends(_administrator)])


@router.get("")
async def list_users(
    site: Here,
    search: Name = None,
    before: Annotated[int | None, Query(ge=0, lt=2**31)] = None,
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
) -> Response:
    """The newest first. For the next page, give the last one's `id` as `before`."""
    read = functools.partial(accounts.search, text=search or "", limit=limit, before=before)
    return reply({"users": [_listed(row) for row in await site.database.read(read)]})


@router.get("/{name}/seats")
async def list_seats(name: str, site: Here) -> Response:
    """In unfinished games, private ones too."""
    row = await site.database.read(functools.partial(accounts.named, name=name))
    query = select(tables.c.id.label("table"), tables.c.game, seats.c.seat).join_from(seats, tables)
    query = query.where(seats.c.user_id == row.id, tables.c.status.in_(UNFINISHED))
    query = query.order_by(tables.c.created_at.desc(), seats.c.seat).limit(500)
    found = await site.database.read(lambda connection: connection.execute(query).all())
    return reply({"seats": [seat._asdict() for seat in found]})


@router.post("/{name}/password")
async def reset_password(name: str, site: Here) -> Response:
    row, password = await _subject(site, name), random_password()
    hashed = await site.passwords.hash(password)
    reset = functools.partial(accounts.set_password, row=row, password=hashed, is_reset=True)
    await site.database.write(reset, [(USER, str(row.id))])
    return reply({"password": password})


@router.delete("/{name}")
async def remove_user(name: str, site: Here) -> Response:
    await site.caretaker.remove((await _subject(site, name)).id)
    return reply({})


async def _subject(site: Site, name: str) -> Row[Any]:
    row = await site.database.read(functools.partial(accounts.named, name=name))
    if row.admin:
        raise Refusal("forbidden", "Only the host can change an administrator, with `feltwork users`.")
    return row


def _listed(row: Row[Any]) -> dict[str, Any]:
    dates = {"created_at": row.created_at, "seen_at": row.seen_at}
    return {"id": row.id, **accounts.described(accounts.user_of(row)), **dates}
