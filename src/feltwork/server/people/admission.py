"""The guards that depend on who is asking: the general rate of requests, and CSRF."""

from __future__ import annotations

import hmac

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from feltwork.server.guards import READING, turn_away
from feltwork.server.people.doorkeeper import Doorkeeper, csrf_for
from feltwork.server.rates import Rates
from feltwork.server.refusals import Refusal


class Admission:
    def __init__(self, app: ASGIApp, doorkeeper: Doorkeeper, rates: Rates) -> None:
        self._app, self._doorkeeper, self._rates = app, doorkeeper, rates

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            if scope["type"] != "lifespan":
                self._check(HTTPConnection(scope))
        except Refusal as refusal:
            return await turn_away(refusal, scope, receive, send)
        return await self._app(scope, receive, send)

    def _check(self, request: HTTPConnection) -> None:
        # One page is a hundred small files, so those are not counted.
        if request.scope["path"].startswith("/api/"):
            self._rates.spend("requests", self._doorkeeper.payer(request))
        if request.scope.get("method", "GET") in READING:
            return
        secret, given = self._doorkeeper.cookie_of(request), request.headers.get("x-csrf-token", "")
        if secret is not None and not hmac.compare_digest(given.encode(), csrf_for(secret).encode()):
            raise Refusal(
                "forbidden", "X-CSRF-Token is missing or old: GET /api/me gives it. In a browser, reload."
            )
