"""The secrets that stand for people: logins, which lapse, and named tokens. Only digests are stored."""

from __future__ import annotations

import hashlib
import secrets
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from feltwork.server.people.identity import User
from feltwork.server.refusals import Refusal
from feltwork.server.storage.schema import credentials, users

DAY = 24 * 60 * 60
LOGIN_LIFE = 90 * DAY
"""A login ends when it has not been used for so long."""
NOTED_EVERY = 60 * 60
"""The seconds between two writes of when a credential was last used."""
MOST_LOGINS, MOST_TOKENS = 50, 20

_IS_LOGIN = credentials.c.name.is_(None)
_FIND = (
    select(users.c.id, users.c.name, users.c.password.is_(None), users.c.admin)
    .add_columns(credentials.c.id, _IS_LOGIN, credentials.c.used_at)
    .join_from(credentials, users)
    .where(credentials.c.digest == bindparam("digest"))
)


class Credential(NamedTuple):
    user: User
    id: int
    is_login: bool
    used_at: float


def digest_of(secret: str) -> str:
    """A secret has 256 random bits, so a quick hash is enough."""
    return hashlib.sha256(secret.encode()).hexdigest()


def find(connection: Connection, digest: str, now: float) -> Credential | None:
    if (row := connection.execute(_FIND, {"digest": digest}).first()) is None:
        return None
    found = Credential(User(*row[:4]), *row[4:])
    return None if found.is_login and found.used_at < now - LOGIN_LIFE else found


def note_use(connection: Connection, credential: Credential, now: float) -> None:
    connection.execute(update(users).where(users.c.id == credential.user.id).values(seen_at=now))
    connection.execute(update(credentials).where(credentials.c.id == credential.id).values(used_at=now))


def add_login(connection: Connection, user: int, now: float) -> str:
    """Its secret. Past the most that one person may have, the one that was used longest ago ends."""
    connection.execute(update(users).where(users.c.id == user).values(seen_at=now))
    own = select(credentials.c.id).where(credentials.c.user_id == user, _IS_LOGIN)
    spare = own.order_by(credentials.c.used_at.desc()).offset(MOST_LOGINS - 1)
    connection.execute(delete(credentials).where(credentials.c.id.in_(spare)))
    return _add(connection, user, None, now)[1]


def add_token(connection: Connection, credential: Credential, name: str, now: float) -> tuple[int, str]:
    """Its id and its secret."""
    user, name = credential.user.id, name.strip()
    if not name or not name.isprintable():
        raise Refusal("invalid", "A token needs a name of printable characters.")
    # A login that a reset is ending at this moment must not leave a token behind.
    connection.execute(select(users.c.id).where(users.c.id == user).with_for_update())
    if connection.scalar(select(credentials.c.id).where(credentials.c.id == credential.id)) is None:
        raise Refusal("anonymous", "Your login has ended. Log in again.")
    names = [token["name"] for token in tokens_of(connection, user)]
    if name in names:
        raise Refusal("conflict", f"You have a token called {name!r} already.")
    if len(names) >= MOST_TOKENS:
        raise Refusal("too_many", f"You have {MOST_TOKENS} tokens, which is the limit. Revoke one first.")
    return _add(connection, user, name, now)


def tokens_of(connection: Connection, user: int) -> list[dict[str, Any]]:
    query = select(credentials).where(credentials.c.user_id == user, ~_IS_LOGIN).order_by(credentials.c.id)
    return [
        {"id": row.id, "name": row.name, "created_at": row.created_at, "used_at": row.used_at or None}
        for row in connection.execute(query)
    ]


def end(connection: Connection, credential: Credential) -> None:
    connection.execute(delete(credentials).where(credentials.c.id == credential.id))


def revoke_token(connection: Connection, user: int, token: int) -> None:
    query = delete(credentials).where(credentials.c.id == token, credentials.c.user_id == user, ~_IS_LOGIN)
    if not connection.execute(query).rowcount:
        raise Refusal("missing", "You have no such token.")


def end_all(connection: Connection, user: int, *, tokens_too: bool) -> None:
    query = delete(credentials).where(credentials.c.user_id == user)
    connection.execute(query if tokens_too else query.where(_IS_LOGIN))


def end_lapsed(connection: Connection, now: float) -> None:
    connection.execute(delete(credentials).where(_IS_LOGIN, credentials.c.used_at < now - LOGIN_LIFE))


def _add(connection: Connection, user: int, name: str | None, now: float) -> tuple[int, str]:
    secret = f"fw_{secrets.token_urlsafe(32)}"
    row = {"digest": digest_of(secret), "user_id": user, "name": name, "created_at": now}
    added = insert(credentials).values(**row, used_at=now if name is None else 0).returning(credentials.c.id)
    return connection.execute(added).scalar_one(), secret
