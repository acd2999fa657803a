"""Checks that stand before every route and need no accounts: headers, hosts, origins and sizes."""

from __future__ import annotations

import ipaddress
import itertools
import os
import re
from collections.abc import Mapping

from starlette.datastructures import Headers
from starlette.responses import JSONResponse, PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from feltwork.errors import FeltworkError
from feltwork.server.refusals import STATUSES, Refusal

READING = ("GET", "HEAD", "OPTIONS")
"""The methods that change nothing."""
DEEPEST = 64
"""How far a request's JSON may nest."""

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; font-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = {
    b"content-security-policy": _POLICY.encode(),
    b"x-content-type-options": b"nosniff",
    b"x-frame-options": b"DENY",
    # A private table's address is its invitation.
    b"referrer-policy": b"same-origin",
    b"cross-origin-opener-policy": b"same-origin",
    b"cross-origin-resource-policy": b"same-origin",
    b"permissions-policy": b"camera=(), geolocation=(), microphone=()",
}
_AUTHORITY = re.compile(r"([a-z0-9_][a-z0-9._-]*|\[[0-9a-f:.]+\])(?::([0-9]{1,5}))?")
_USUAL_PORTS = {"http": 80, "https": 443}
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))


def origin_of(url: str) -> str:
    """A site's public address, as a browser writes it in `Origin`."""
    scheme, _, rest = url.strip().lower().removesuffix("/").partition("://")
    found = _AUTHORITY.fullmatch(rest)
    if scheme not in _USUAL_PORTS or found is None or not 0 < int(found[2] or 1) < 2**16:
        raise FeltworkError(
            f"--url cannot be {url!r}. Write it as https://games.example.org: in ASCII, and with no path."
        )
    port = int(found[2] or _USUAL_PORTS[scheme])
    return f"{scheme}://{found[1]}{'' if port == _USUAL_PORTS[scheme] else f':{port}'}"


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def address_of(scope: Scope) -> str:
    """What a stranger's limits are counted against. One household has a whole /64 of IPv6."""
    host: str = scope["client"][0] if scope.get("client") else ""
    try:
        address = ipaddress.IPv6Address(host) if ":" in host else None
    except ValueError:
        address = None
    if address is None:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


def behind_proxy(app: ASGIApp) -> ASGIApp:
    """Believes `X-Forwarded-For`, from a proxy on this machine or at an address that the host names."""
    proxies = os.environ.get("FORWARDED_ALLOW_IPS", "127.0.0.1,::1")
    return ProxyHeadersMiddleware(app, proxies)  # type: ignore[arg-type, return-value]


async def turn_away(refusal: Refusal, scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "websocket":
        await send({"type": "websocket.close", "code": 1008})
    else:
        await JSONResponse(refusal.as_data(), STATUSES[refusal.cause])(scope, receive, send)


class SafeHeaders:
    """Adds each of the headers that a reply lacks."""

    def __init__(self, app: ASGIApp, url: str | None = None) -> None:
        self._app, self._for_pages = app, dict(_HEADERS)
        if url and url.startswith("https:"):
            self._for_pages[b"strict-transport-security"] = b"max-age=31536000"
        self._for_api = self._for_pages | {b"cache-control": b"no-store"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        added = self._for_api if scope["path"].startswith("/api/") else self._for_pages
        has_begun = False

        async def send_with_headers(message: Message) -> None:
            nonlocal has_begun
            if message["type"] == "http.response.start":
                has_begun = True
                own = list(message.get("headers", ()))
                names = {name for name, _ in own}
                message["headers"] = own + [pair for pair in added.items() if pair[0] not in names]
            await send(message)

        try:
            return await self._app(scope, receive, send_with_headers)
        except Exception:
            # Starlette would answer from outside every middleware, and so without the headers.
            if not has_begun:
                await PlainTextResponse("Internal Server Error", 500)(scope, receive, send_with_headers)
            raise


class OwnOrigin:
    """Keeps out other sites' pages: those that send requests here, and those that point their name here."""

    def __init__(self, app: ASGIApp, host: str, url: str | None = None) -> None:
        """`host` is where the server listens, and `url` is from `origin_of`."""
        self._app, self._is_local, self._url = app, is_loopback(host.lower()), url
        self._public_name = _name_in(url.partition("://")[2]) if url else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan" and (reason := self._objection(scope)):
            return await turn_away(Refusal("forbidden", reason), scope, receive, send)
        return await self._app(scope, receive, send)

    def _objection(self, scope: Scope) -> str:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        name = _name_in(host)
        if self._is_local and name != self._public_name and not is_loopback(name):
            return "This site does not answer to that name. Behind a proxy, start it with --url."
        if scope["type"] == "http" and scope["method"] in READING:
            return ""
        if (origin := headers.get("origin")) is None:
            is_own = headers.get("sec-fetch-site", "none") in ("none", "same-origin")
        else:
            # The public name over plain HTTP is another origin, whose pages anyone on the way can write.
            is_direct = name != self._public_name or is_loopback(name)
            is_own = origin == self._url or (is_direct and origin == f"http://{host}")
        return "" if is_own else "That came from another site's page. Behind a proxy, start this with --url."


class SmallBodies:
    """Refuses a body that is too long or too deep, before any route sees it."""

    def __init__(self, app: ASGIApp, most: int, larger: Mapping[str, int] | None = None) -> None:
        """`larger` has the limits of the paths that take more."""
        self._app, self._most, self._larger = app, most, larger or {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers = Headers(scope=scope)
        try:
            body = await _body(headers, receive, self._larger.get(scope["path"], self._most))
            if body and "json" in headers.get("content-type", "json").lower() and _is_too_deep(body):
                raise Refusal("invalid", f"That JSON is nested more than {DEEPEST} deep.")
        except Refusal as refusal:
            return await turn_away(refusal, scope, receive, send)
        if body is None:
            return None
        unread: list[Message] = [{"type": "http.request", "body": body, "more_body": False}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        return await self._app(scope, receive_again, send)


def _name_in(authority: str) -> str:
    found = _AUTHORITY.fullmatch(authority)
    return found[1] if found else ""


async def _body(headers: Headers, receive: Receive, most: int) -> bytes | None:
    """None if its sender has gone."""
    declared, body = headers.get("content-length", ""), bytearray()
    fits = not declared.isdecimal() or (len(declared) < 20 and int(declared) <= most)
    while fits:
        message = await receive()
        if message["type"] != "http.request":
            return None
        body += message.get("body", b"")
        if (fits := len(body) <= most) and not message.get("more_body"):
            return bytes(body)
    raise Refusal("too_large", f"That request is larger than the limit of {most:,} bytes.")


def _is_too_deep(body: bytes) -> bool:
    if body.count(b"[") + body.count(b"{") <= DEEPEST:
        return False
    outside_strings = b"".join(body.replace(b"\\\\", b"").replace(b'\\"', b"").split(b'"')[::2])
    steps = (1 if bracket in b"[{" else -1 for bracket in outside_strings.translate(None, _NOT_BRACKETS))
    return any(depth > DEEPEST for depth in itertools.accumulate(steps))
