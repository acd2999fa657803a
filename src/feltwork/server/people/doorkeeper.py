"""Telling who a request is from."""

from __future__ import annotations

import hashlib
import secrets

from sqlalchemy import Connection, insert, select
from starlette.requests import HTTPConnection

from feltwork.server.people.identity import User
from feltwork.server.storage.database import Database
from feltwork.server.storage.schema import credentials, users

COOKIE = "feltwork"


def admit_guest(connection: Connection, now: float) -> str:
    name, secret = f"guest-{secrets.token_hex(4)}", secrets.token_urlsafe(32)
    added = insert(users).values(name=name, folded_name=name, created_at=now).returning(users.c.id)
    user = connection.execute(added).scalar_one()
    connection.execute(insert(credentials).values(digest=_digest(secret), user_id=user, created_at=now))
    return secret


class Doorkeeper:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def identify(self, request: HTTPConnection) -> User | None:
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        if not (secret := bearer or request.cookies.get(COOKIE)):
            return None
        query = select(users).join(credentials).where(credentials.c.digest == _digest(secret))
        row = await self._database.read(lambda connection: connection.execute(query).first())
        return None if row is None else User(row.id, row.name, row.password is None, row.admin)


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
