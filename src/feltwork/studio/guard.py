"""The studio runs its designer's code, so it answers only the pages that were opened with its token."""

from __future__ import annotations

import secrets

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from feltwork.server.guards import OwnOrigin, SafeHeaders, SmallBodies, turn_away
from feltwork.server.refusals import Refusal
from feltwork.studio.folder import LARGEST

HOST = "127.0.0.1"


def guarded(app: ASGIApp, token: str) -> ASGIApp:
    return SafeHeaders(OwnOrigin(_Token(SmallBodies(app, LARGEST), token), HOST))


class _Token:
    """It is no cookie, since a browser would send that to every other server on this machine."""

    def __init__(self, app: ASGIApp, token: str) -> None:
        self._app, self._token = app, token.encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan" and (refusal := self._objection(HTTPConnection(scope))):
            return await turn_away(refusal, scope, receive, send)
        return await self._app(scope, receive, send)

    def _objection(self, request: HTTPConnection) -> Refusal | None:
        headers, path = request.headers, request.scope["path"]
        # A site lets other pages ask to read, and the studio does not.
        if headers.get("origin") not in (None, f"http://{headers.get('host')}"):
            return Refusal("forbidden", "The studio answers only its own pages.")
        # A report's address is a secret of its own, so that its page never holds the token.
        if path in ("/", "/favicon.ico") or path.startswith(("/static/", "/reports/")):
            return None
        token = headers.get("authorization", "").removeprefix("Bearer ") or request.query_params.get("token")
        if not secrets.compare_digest((token or "").encode(), self._token):
            return Refusal("anonymous", "Open the address that `feltwork studio` printed when it started.")
        return None
