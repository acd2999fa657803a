"""Telling who a request is from, by its token or its cookie."""

from __future__ import annotations

import functools
import hmac
import secrets

from sqlalchemy import Connection, select
from starlette.requests import HTTPConnection
from starlette.responses import Response

from feltwork.server.guards import address_of
from feltwork.server.people import credentials
from feltwork.server.people.credentials import DAY, Credential, digest_of
from feltwork.server.people.identity import User
from feltwork.server.refusals import Refusal
from feltwork.server.storage.database import Database
from feltwork.server.storage.schema import this_site, upsert
from feltwork.server.uptime import Uptime

_COOKIE_LIFE = 400 * DAY
"""The longest that browsers allow. It is the server that ends a login."""
_MOST_KNOWN = 50_000


class Doorkeeper:
    def __init__(self, database: Database, uptime: Uptime, url: str | None) -> None:
        self._database, self._uptime = database, uptime
        self._is_secure = url is not None and url.startswith("https:")
        # Cookies ignore ports, so each site on a host needs a name of its own for them.
        self._cookie = f"{'__Host-' if self._is_secure else ''}feltwork-{database.transact(_site_name)}"
        self._known: dict[str, int] = {}
        """Whose each digest was when it last came. It is for counting requests, and admits nobody."""

    async def identify(self, request: HTTPConnection) -> User | None:
        credential = await self.credential(request)
        return credential and credential.user

    async def credential(self, request: HTTPConnection) -> Credential | None:
        """A dead cookie is nobody. A dead token is refused, since its script would not notice."""
        token, now = bearer_of(request), self._uptime.wall()
        if (secret := self.cookie_of(request) if token is None else token) is None:
            return None
        digest = digest_of(secret)
        found = await self._database.read(functools.partial(credentials.find, digest=digest, now=now))
        if found is None:
            self._known.pop(digest, None)
            if token is not None and request.scope["type"] == "http":
                raise Refusal("anonymous", "That token is unknown here, or has been revoked.")
            return None
        if len(self._known) > _MOST_KNOWN:
            self._known.clear()
        self._known[digest] = found.user.id
        if found.used_at < now - credentials.NOTED_EVERY:
            await self._database.write(functools.partial(credentials.note_use, credential=found, now=now))
        return found

    def payer(self, request: HTTPConnection) -> int | str:
        """The person or the address that a request is counted against, without asking the database."""
        secret = bearer_of(request) or self.cookie_of(request)
        return (secret and self._known.get(digest_of(secret))) or address_of(request.scope)

    def cookie_of(self, request: HTTPConnection) -> str | None:
        """The secret in the cookie, if the request rests on that."""
        return request.cookies.get(self._cookie) or None if bearer_of(request) is None else None

    def set_cookie(self, response: Response, secret: str | None) -> None:
        """None takes it away."""
        life = _COOKIE_LIFE if secret else 0
        response.set_cookie(
            self._cookie, secret or "", life, secure=self._is_secure, httponly=True, samesite="lax"
        )


def bearer_of(request: HTTPConnection) -> str | None:
    """Any other kind of authorisation is for a proxy."""
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def csrf_for(secret: str) -> str:
    """What a page sends back, to show that it can read this site's replies."""
    return hmac.new(secret.encode(), b"csrf", "sha256").hexdigest()


def _site_name(connection: Connection) -> str:
    first = upsert(connection, this_site).values(id=1, name=secrets.token_hex(4))
    connection.execute(first.on_conflict_do_nothing())
    name: str = connection.execute(select(this_site.c.name)).scalar_one()
    return name
