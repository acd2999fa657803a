"""HTTP requests to a site, and trying again while it is away."""

from __future__ import annotations

import http.client
import json
import random
import time
import urllib.error
import urllib.parse
import urllib.request
from collections.abc import Callable
from typing import Any, TypeVar

from feltwork.errors import FeltworkError

T = TypeVar("T")
Data = dict[str, Any]

PASSING = ("unreachable", "unavailable", "too_many")
"""The causes that waiting may cure."""
TIMEOUT = 60.0
_LONGEST_PAUSE = 2.0


class SiteError(FeltworkError):
    """The site has refused something, or cannot be reached."""

    def __init__(self, cause: str, message: str) -> None:
        super().__init__(cause, message)
        self.cause, self.message = cause, message
        """The cause is the API's `error`, or "unreachable"."""

    def __str__(self) -> str:
        return self.message


def persistently(attempt: Callable[[], T], patience: float) -> T:
    """Repeat what is safe to repeat, for so many seconds at most."""
    deadline, pause = time.monotonic() + patience, 0.05
    while True:
        try:
            return attempt()
        except SiteError as error:
            if error.cause not in PASSING or time.monotonic() >= deadline:
                raise
        # At random, so that a site which comes back does not meet all of its clients at once.
        time.sleep(pause * random.SystemRandom().uniform(0.5, 1))
        pause = min(1.5 * pause, _LONGEST_PAUSE)


def refusal_in(status: int, body: bytes, url: str) -> SiteError:
    try:
        data = json.loads(body)
        return SiteError(data["error"], data["message"])
    except (ValueError, KeyError, TypeError):
        if status >= 500:
            return SiteError("unavailable", f"{url} has answered with status {status}.")
        return SiteError("invalid", f"{url} does not answer as a Feltwork site does: status {status}.")


class _StayPut(urllib.request.HTTPRedirectHandler):
    """A redirect would take the token along to wherever it leads."""

    def redirect_request(self, *_: Any, **__: Any) -> None:
        return None


class Caller:
    def __init__(self, url: str) -> None:
        try:
            parts = urllib.parse.urlsplit(url)
            is_address = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
        except ValueError:
            is_address = False
        if not is_address:
            raise SiteError("invalid", f"A site's address is like http://127.0.0.1:8000, not {url!r}.")
        self.url = f"{parts.scheme}://{parts.netloc}"
        self.is_local = parts.hostname in ("127.0.0.1", "::1", "localhost")
        """If so, no proxy is used."""
        self.headers: dict[str, str] = {}
        proxies = urllib.request.ProxyHandler({} if self.is_local else None)
        self._opener = urllib.request.build_opener(proxies, _StayPut)

    def bear(self, token: str) -> None:
        if not (token and token.isascii() and token.isprintable()):
            raise SiteError("invalid", "That is not a token: it is empty, or has odd characters.")
        self.headers["Authorization"] = f"Bearer {token}"

    def call(self, method: str, path: str, body: Data | None = None) -> Data:
        if not path.startswith("/"):
            raise SiteError("invalid", f"A route starts with a slash, as /api/me does. {path!r} does not.")
        data = None if body is None else json.dumps(body).encode()
        headers = {**self.headers, "Content-Type": "application/json"}
        request = urllib.request.Request(self.url + path, data, headers, method=method)
        try:
            try:
                response = self._opener.open(request, timeout=TIMEOUT)
            except urllib.error.HTTPError as error:
                with error:
                    raise refusal_in(error.code, error.read(), self.url) from None
            with response:
                text = response.read()
        except http.client.InvalidURL as error:
            raise SiteError("invalid", f"That is no route: {error}.") from None
        except (OSError, http.client.HTTPException) as error:
            cause = getattr(error, "reason", error)
            raise SiteError("unreachable", f"{self.url} cannot be reached: {cause}.") from None
        try:
            answer: Data = json.loads(text)
        except ValueError:
            raise SiteError("invalid", f"{self.url} does not answer {path} with JSON.") from None
        return answer
