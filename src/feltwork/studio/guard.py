"""The studio runs its designer's code, so it answers only the pages that were opened with its token."""

from __future__ import annotations

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from feltwork.server.refusals import STATUSES, Refusal
from feltwork.server.routes.asking import reply
from feltwork.studio.folder import LARGEST

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; "
    "base-uri 'none'; frame-ancestors 'none'; form-action 'self'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    """The token is no cookie, since a browser would send that to every other server on this machine."""

    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self._app, self._token = app, token.encode()
        self._hosts = {f"127.0.0.1:{port}", f"localhost:{port}"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = None if scope["type"] == "lifespan" else self._objection(HTTPConnection(scope))
        if refusal is None:
            await self._app(scope, receive, with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await reply(refusal.as_data(), STATUSES[refusal.cause])(scope, receive, with_headers)

    def _objection(self, request: HTTPConnection) -> Refusal | None:
        headers, path = request.headers, request.scope["path"]
        host = headers.get("host", "")
        if host not in self._hosts or headers.get("origin", f"http://{host}") != f"http://{host}":
            return Refusal("forbidden", "The studio answers only its own pages, on this machine.")
        if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > LARGEST:
            return Refusal("too_large", f"The studio takes at most {LARGEST >> 20} MiB at a time.")
        token = headers.get("authorization", "").removeprefix("Bearer ") or request.query_params.get(
            "token", ""
        )
        # A report's address is a secret of its own, so that its page never holds the token.
        is_open = path in ("/", "/favicon.ico") or path.startswith(("/static/", "/reports/"))
        if not is_open and not secrets.compare_digest(token.encode(), self._token):
            return Refusal("anonymous", "Open the address that `feltwork studio` printed when it started.")
        return None
