"""People's rows: making guests and accounts, finding them, and changing their passwords and rights."""

from __future__ import annotations

import secrets
import unicodedata
from typing import Any

from sqlalchemy import Connection, Row, exc, insert, select, update

from feltwork.server.people import credentials
from feltwork.server.people.identity import User, folded_name
from feltwork.server.refusals import Refusal
from feltwork.server.storage.schema import users

SHORTEST, LONGEST = 2, 24

_RESERVED = ("admin", "administrator", "anonymous", "bot", "feltwork", "me", "moderator", "open", "removed")
_ALIKE = {"LATIN", "CYRILLIC", "GREEK"}
"""Alphabets that have letters of the same shape."""
_INVISIBLE = ("FILLER", "JOINER", "VARIATION SELECTOR", "VOWEL INHERENT")
_WRITING = ("Lu", "Ll", "Lo", "Lm", "Mn", "Mc", "Nd")
"""Unicode's categories for letters, their marks, and digits."""


def checked_name(text: str) -> str:
    """The name as it is stored, if an account may have it."""
    name = unicodedata.normalize("NFKC", text.strip())
    if not SHORTEST <= len(name) <= LONGEST:
        raise Refusal("invalid", f"A name has {SHORTEST} to {LONGEST} characters.")
    called = [unicodedata.name(character, "") for character in name]
    is_plain = all(each in "-_" or unicodedata.category(each) in _WRITING for each in name)
    if not (is_plain and name[0].isalnum()) or any(word in each for each in called for word in _INVISIBLE):
        raise Refusal(
            "invalid", "A name has only letters, digits, - and _, and begins with a letter or digit."
        )
    if len({each.partition(" ")[0] for each in called} & _ALIKE) > 1:
        raise Refusal("invalid", "A name cannot mix the Latin, Greek and Cyrillic alphabets.")
    if folded_name(name) in _RESERVED or folded_name(name).startswith("guest"):
        raise Refusal("invalid", "That name is kept for the site's own use. Choose another.")
    return name


def find(connection: Connection, name: str) -> Row[Any] | None:
    query = select(users).where(users.c.folded_name == folded_name(name.strip()))
    return connection.execute(query).first() if name.strip().isprintable() else None


def named(connection: Connection, name: str) -> Row[Any]:
    if (row := find(connection, name)) is None:
        raise Refusal("missing", f"Nobody here is called {name[:50]!r}.")
    return row


def user_of(row: Row[Any]) -> User:
    return User(row.id, row.name, row.password is None, row.admin)


def described(user: User) -> dict[str, Any]:
    return {"name": user.name, "guest": user.is_guest, "admin": user.is_admin}


def search(connection: Connection, text: str, limit: int | None, before: int | None = None) -> list[Row[Any]]:
    """Those with some text in their names, the newest first."""
    query = select(users).where(users.c.folded_name.contains(folded_name(text.strip()), autoescape=True))
    query = query if before is None else query.where(users.c.id < before)
    return list(connection.execute(query.order_by(users.c.id.desc()).limit(limit)))


def add_guest(connection: Connection, now: float) -> User:
    while find(connection, name := f"guest-{secrets.token_hex(3)}"):
        pass
    return add(connection, name, None, now)


def add(connection: Connection, name: str, password: str | None, now: float) -> User:
    """`password` is a hash, here and below."""
    row = {"name": name, "folded_name": folded_name(name), "password": password}
    try:
        added = connection.execute(insert(users).values(**row, created_at=now, seen_at=now).returning(users))
    except exc.IntegrityError:
        raise _taken() from None
    return user_of(added.one())


def promote_guest(connection: Connection, guest: int, name: str, password: str) -> User:
    """Their id stays, and with it their games."""
    query = update(users).where(users.c.id == guest, users.c.password.is_(None)).returning(users)
    try:
        changed = connection.execute(
            query.values(name=name, folded_name=folded_name(name), password=password)
        )
    except exc.IntegrityError:
        raise _taken() from None
    if (row := changed.first()) is None:
        raise Refusal("conflict", "You have signed up already. Log in.")
    credentials.end_all(connection, guest, tokens_too=True)
    return user_of(row)


def hold_password(connection: Connection, checked: Row[Any]) -> None:
    """Lock a person's row, unless their password has changed since it was checked."""
    query = select(users.c.password).where(users.c.id == checked.id).with_for_update()
    if connection.scalar(query) != checked.password:
        raise Refusal("conflict", "That password has just been changed.")


def set_password(connection: Connection, row: Row[Any], password: str, *, is_reset: bool) -> None:
    """Every login ends. After a reset every token does too, since an intruder may have made one."""
    if row.password is None:
        raise Refusal("conflict", f"{row.name} is a guest, and has no password.")
    connection.execute(update(users).where(users.c.id == row.id).values(password=password))
    credentials.end_all(connection, row.id, tokens_too=is_reset)


def set_admin(connection: Connection, row: Row[Any], is_admin: bool) -> None:
    if row.password is None:
        raise Refusal("conflict", f"{row.name} is a guest. An administrator needs an account.")
    connection.execute(update(users).where(users.c.id == row.id).values(admin=is_admin))


def leave_word(connection: Connection, user: int) -> None:
    """For a change from outside the servers: whichever of them looks first tells all."""
    connection.execute(update(users).where(users.c.id == user).values(unannounced=True))


def _taken() -> Refusal:
    return Refusal("conflict", "That name is taken.")
