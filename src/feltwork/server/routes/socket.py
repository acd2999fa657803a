"""The WebSocket, on which a client watches tables and moves at them."""

from __future__ import annotations

import asyncio
import contextlib
import functools
import logging
from typing import Annotated, Any, Literal

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import Field, StrictInt, TypeAdapter, ValidationError
from sqlalchemy.exc import OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from feltwork.server.chores import first_line
from feltwork.server.live.visitors import CHANGED, TOO_FAST, Visitor
from feltwork.server.people.identity import User
from feltwork.server.refusals import Refusal
from feltwork.server.routes.asking import Anyone, Body, Here, invalid, someone
from feltwork.server.routes.tables import NewMove, make_move
from feltwork.server.site import Site
from feltwork.server.tables.showing import seat_shown

router = APIRouter()

VERSION = 1
"""It rises when a message may take a new key, since a client must know before it sends one."""
MOST_WATCHED = 200
_log = logging.getLogger(__name__)


class _Message(Body):
    id: Annotated[int, Field(ge=0, lt=2**53)] | None = None
    """It comes back in the reply."""


class Ping(_Message):
    type: Literal["ping"]


class Watching(_Message):
    type: Literal["watch"]
    table: str
    seat: StrictInt | Literal["own", "none"] = "own"


class Unwatching(_Message):
    type: Literal["unwatch"]
    table: str


class Moving(_Message, NewMove):
    type: Literal["move"]
    table: str


Message = Ping | Watching | Unwatching | Moving
_MESSAGES: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])


@router.websocket("/api/socket")
async def converse(socket: WebSocket, site: Here, user: Anyone) -> None:
    visitor = Visitor(socket, user)
    await socket.accept()
    if len(site.hub.visitors(visitor.who)) >= site.settings.limits.sockets:
        await socket.close(TOO_FAST, "You have too many sockets open.")
        return
    site.hub.enter(visitor)
    visitor.send({"type": "hello", "version": VERSION, "user": user.name if user else None})
    tasks: list[asyncio.Future[Any]] = [
        asyncio.create_task(visitor.deliver()),
        asyncio.create_task(_listen(site, visitor)),
    ]
    try:
        if user is not None and not await _is_still(site, socket, user):
            visitor.close(CHANGED)
        await asyncio.wait([*tasks, visitor.closing], return_when=asyncio.FIRST_COMPLETED)
    finally:
        visitor.close(1000)
        site.hub.leave(visitor)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    with contextlib.suppress(RuntimeError, WebSocketDisconnect):
        await socket.close(visitor.closing.result())


async def _is_still(site: Site, socket: WebSocket, user: User) -> bool:
    """A login that ended while the socket was opening has closed nothing. In doubt, the client comes back."""
    try:
        return await site.doorkeeper.identify(socket) == user
    except (OperationalError, PoolTimeout) as error:
        _log.error("The database has failed: %s", str(error).partition("\n")[0])
        return False


async def _listen(site: Site, visitor: Visitor) -> None:
    while (event := await visitor.socket.receive())["type"] == "websocket.receive":
        try:
            site.rates.spend("socket_messages", visitor.who)
            message = _MESSAGES.validate_json(event.get("text") or event.get("bytes") or "")
        except Refusal:
            visitor.close(TOO_FAST)
            return
        except ValidationError as error:
            visitor.send({"type": "error", "id": None, **invalid(error.errors()).as_data()})
        else:
            # A slow table must not hold up the others on this socket. Its lock keeps its moves in order.
            if isinstance(message, Moving):
                site.chores.start(object(), functools.partial(_answer, site, visitor, message))
            else:
                await _answer(site, visitor, message)


async def _answer(site: Site, visitor: Visitor, message: Message) -> None:
    try:
        visitor.send({"type": "done", "id": message.id, **await _obey(site, visitor, message)})
    except Refusal as refusal:
        visitor.send({"type": "error", "id": message.id, **refusal.as_data()})
    except Exception as error:
        if isinstance(error, OperationalError):
            _log.error("The database has failed: %s", first_line(error))
        else:
            _log.exception("A socket's message could not be answered.")
        refusal_data = Refusal(
            "unavailable", "The site has failed. Look at the table, and try again."
        ).as_data()
        visitor.send({"type": "error", "id": message.id, **refusal_data})


async def _obey(site: Site, visitor: Visitor, message: Message) -> dict[str, Any]:
    match message:
        case Moving():
            return await make_move(site, await someone(visitor.user), message.table, message)
        case Watching():
            if len(visitor.watches) >= MOST_WATCHED and message.table not in visitor.watches:
                raise Refusal("too_many", f"One socket watches at most {MOST_WATCHED} tables.")
            table = await site.keeper.get(message.table)
            seat_shown(table, visitor.user, message.seat)
            site.hub.watch(visitor, table.id, message.seat)
            if table.problem is not None:
                site.attend(table.id)
        case Unwatching():
            site.hub.unwatch(visitor, message.table)
        case Ping():
            return {"now": site.uptime.now()}
    return {}
