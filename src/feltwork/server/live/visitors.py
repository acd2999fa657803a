"""One open socket: who holds it, what it watches, and what waits to be sent on it."""

from __future__ import annotations

import asyncio
import dataclasses
from collections.abc import Mapping
from typing import Any

from starlette.websockets import WebSocket

from feltwork.server.dealers.jobs import encoded
from feltwork.server.guards import address_of
from feltwork.server.people.identity import User
from feltwork.server.tables.showing import Eyes

TOO_SLOW, TOO_FAST, CHANGED = 4008, 4029, 4001
"""Why the site closes a socket: it is not read; it sends too much; its holder must be identified anew."""

_MOST_UNSENT = 2**23


class Visitor:
    def __init__(self, socket: WebSocket, user: User | None) -> None:
        self.socket, self.user, self.user_id = socket, user, user.id if user else None
        self.who = user.id if user else address_of(socket.scope)
        """What its limits are counted against."""
        self.watches: dict[str, Watch] = {}
        self.closing: asyncio.Future[int] = asyncio.get_running_loop().create_future()
        self._outbox: asyncio.Queue[bytes] = asyncio.Queue()
        self._unsent = 0

    def send(self, message: bytes | Mapping[str, Any]) -> None:
        """It never waits, so that one who does not read holds up nobody else."""
        data = message if isinstance(message, bytes) else encoded(message)
        if self._unsent > _MOST_UNSENT:
            self.close(TOO_SLOW)
        elif not self.closing.done():
            self._unsent += len(data)
            self._outbox.put_nowait(data)

    def close(self, code: int) -> None:
        if not self.closing.done():
            self.closing.set_result(code)

    async def deliver(self) -> None:
        while True:
            data = await self._outbox.get()
            await self.socket.send_text(data.decode())
            self._unsent -= len(data)


@dataclasses.dataclass(eq=False)
class Watch:
    """One visitor's following of one table, and what they have been sent of it."""

    visitor: Visitor
    eyes: Eyes
    seat: int | None = None
    undos: int = -1
    log_size: int = 0
    log_lines: int = 0
    digest: int = 0
    chat_after: int = 0
    hears_spectators: bool | None = None
