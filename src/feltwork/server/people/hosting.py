"""What the host does to accounts from the command line, straight in the database."""

from __future__ import annotations

import contextlib
import functools
import os
import time

from sqlalchemy import Connection

from feltwork.server.people import accounts
from feltwork.server.people.passwords import hashed, random_password
from feltwork.server.storage.database import Database, DatabaseError, url_of


def listing(location: str, text: str) -> str:
    with contextlib.closing(_existing(location)) as database:
        found = database.transact(functools.partial(accounts.search, text=text, limit=None))
    lines = [f"{'Name':26}{'Kind':15}Last seen"]
    for row in found:
        kind = "administrator" if row.admin else "guest" if row.password is None else "account"
        lines.append(f"{row.name:26}{kind:15}{time.strftime('%Y-%m-%d', time.localtime(row.seen_at))}")
    return "\n".join(lines) if found else "Nobody was found."


def change(location: str, name: str, *, is_new: bool, is_admin: bool | None, resets: bool) -> str:
    """Says what was done."""
    name, password = accounts.checked_name(name) if is_new else name, random_password()
    stored = hashed(password) if is_new or resets else None

    def apply(connection: Connection) -> str:
        if is_new:
            accounts.add(connection, name, stored, time.time())
        row, lines = accounts.named(connection, name), []
        if is_admin is not None:
            accounts.set_admin(connection, row, is_admin)
            lines.append(f"{row.name} is {'' if is_admin else 'not '}an administrator.")
        if stored is not None:
            accounts.set_password(connection, row, stored, is_reset=True)
            lines.append(f"{row.name}'s password is now: {password}")
        accounts.leave_word(connection, row.id)
        return "\n".join(lines)

    with contextlib.closing(Database(location) if is_new else _existing(location)) as database:
        return database.transact(apply)


def _existing(location: str) -> Database:
    url = url_of(location)
    if url.get_backend_name() == "sqlite" and not os.path.exists(url.database or ""):
        raise DatabaseError(
            f"There is no database {location}. Run this where the site runs, or give --database."
        )
    return Database(location)
