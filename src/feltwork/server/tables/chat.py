"""What is said at a table."""

from __future__ import annotations

import re
from typing import Any

from sqlalchemy import Boolean, Connection, bindparam, func, insert, select

from feltwork.server.refusals import Refusal
from feltwork.server.storage.schema import chat, tables, users
from feltwork.server.tables.state import Table

CHAT = "chat"
"""The topic of news about a table's chat."""
LONGEST = 500
MOST_SHOWN = 200

_UNWRITABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
"""Control characters, and those that would turn the text around them back to front."""
_LINES = (
    select(chat.c.number, users.c.name, chat.c.seated, chat.c.text, chat.c.said_at)
    .join_from(chat, users, users.c.id == chat.c.user_id)
    .where(chat.c.table_id == bindparam("table"), chat.c.number > bindparam("after"))
    .where(chat.c.seated | bindparam("with_spectators", type_=Boolean))
    .order_by(chat.c.number.desc())
    .limit(MOST_SHOWN)
)


def say(connection: Connection, table: Table, user: int, text: str, now: float) -> None:
    text = _UNWRITABLE.sub(" ", text).strip()
    if not 0 < len(text) <= LONGEST:
        raise Refusal("invalid", f"A line of chat has 1 to {LONGEST} characters.")
    # The lock makes lines commit in the order of their numbers, so that a reader skips none.
    if connection.scalar(select(tables.c.id).where(tables.c.id == table.id).with_for_update()) is None:
        raise Refusal("missing", "There is no such table.")
    last = connection.scalar(select(func.max(chat.c.number)).where(chat.c.table_id == table.id)) or 0
    line = {"user_id": user, "seated": bool(table.seats_of(user)), "text": text, "said_at": now}
    connection.execute(insert(chat), {"table_id": table.id, "number": last + 1, **line})


def hears_spectators(table: Table, user: int | None) -> bool:
    """Players do not until the game is over, so that nobody can coach them."""
    return table.status != "playing" or not table.seats_of(user)


def lines(connection: Connection, table_id: str, after: int, with_spectators: bool) -> list[dict[str, Any]]:
    given = {"table": table_id, "after": after, "with_spectators": with_spectators}
    return [row._asdict() for row in connection.execute(_LINES, given)][::-1]
