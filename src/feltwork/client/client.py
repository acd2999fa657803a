"""What a program can do at a site."""

from __future__ import annotations

import contextlib
import functools
import logging
import time
import urllib.parse
from collections.abc import Callable, Generator, Mapping, Sequence
from typing import Any

from feltwork.client.calls import Caller, Data, SiteError, persistently

Chooser = Callable[[Data], str]
"""Given a seat's view, it gives one of the prompt's moves, or "resign"."""

_PAGE = 100
_log = logging.getLogger("feltwork.client")


class Client:
    """One person at a site: the holder of a token, or else a new guest.

    Reading, following and moving are tried again for `patience` seconds while the site is away or busy.
    """

    def __init__(self, url: str, token: str | None = None, *, patience: float = 300) -> None:
        self._caller, self._patience = Caller(url), patience
        if token is None:
            token = self.request("POST", "/api/guests", token=True)["token"]
        self.token: str = token.strip()
        """Given to another client, it makes that the same person, guest or not."""
        self._caller.bear(self.token)
        if (user := self._caller.call("GET", "/api/me").get("user")) is None:
            raise SiteError("anonymous", f"{self._caller.url} does not know that token.")
        self.name: str = user["name"]

    def request(self, method: str, path: str, **body: Any) -> Data:
        """Call any route. Only a GET is tried again, since anything else might then be done twice."""
        if method.upper() != "GET":
            return self._caller.call(method.upper(), path, body if method.upper() != "DELETE" else None)
        query = urllib.parse.urlencode({key: each for key, each in body.items() if each is not None}, True)
        path += f"{'&' if '?' in path else '?'}{query}" if query else ""
        return persistently(functools.partial(self._caller.call, "GET", path), self._patience)

    def tables(self, **filters: Any) -> list[Data]:
        """The newest first, as in `tables(status="open", game="go")`."""
        found: list[Data] = self.request("GET", "/api/tables", **filters)["tables"]
        return found

    def create(
        self,
        game: str,
        seats: Sequence[str] = ("me",),
        *,
        options: Mapping[str, Any] | None = None,
        **settings: Any,
    ) -> str:
        """A new table's id. Each seat is "me", "open" or a bot. The settings are clock, private and rated."""
        body = {"game": game, "seats": list(seats), "options": dict(options or {}), **settings}
        return str(self.request("POST", "/api/tables", **body)["id"])

    def join(self, table: str, seat: int | None = None) -> int:
        """Take a seat, by default the first that is free, and give its number."""
        if seat is None:
            seats = self.request("GET", _route(table), log=False)["table"]["seats"]
            free = [number for number, each in enumerate(seats) if not each["user"] and not each["bot"]]
            if not free:
                raise SiteError("conflict", f"The table {table} has no free seat.")
            seat = free[0]
        self.request("POST", f"{_route(table)}/seats/{seat}")
        return seat

    def follow(self, *tables: str) -> Generator[Data, None, None]:
        """Each table as it changes, with its whole log, until all have ended. A slow reader skips some.

        Given none, it follows all of one's own, those yet to come too, for ever.
        """
        from feltwork.client.following import Follower

        return Follower(self._caller, self._patience, tables, None if tables else self._unfinished).updates()

    def play(self, table: str, choose: Chooser) -> Data | None:
        """Move for one's seats until the game ends. Gives its result, or None if it was called off."""
        answered: dict[int, str] = {}
        with contextlib.closing(self.follow(table)) as updates:
            for seen in updates:
                if seen["table"]["status"] not in ("open", "playing"):
                    break
                if not seen["table"]["yours"]:
                    raise SiteError("forbidden", f"{self.name} holds no seat at the table {table}.")
                if seen["view"] is None:
                    raise SiteError("unplayable", seen["table"]["problem"])
                self._answer(seen, choose, answered)
        result: Data | None = seen["table"]["result"]
        return result

    def play_all(self, choose: Chooser) -> Generator[Data, None, None]:
        """Move at all of one's tables for as long as this is iterated. It yields each table that ends."""
        answered: dict[str, dict[int, str]] = {}
        with contextlib.closing(self.follow()) as updates:
            for seen in updates:
                table = seen["table"]
                if table["status"] not in ("open", "playing"):
                    answered.pop(table["id"], None)
                    yield table
                    continue
                try:
                    self._answer(seen, choose, answered.setdefault(table["id"], {}))
                except SiteError as error:
                    if error.cause not in ("fault", "unplayable", "forbidden", "missing"):
                        raise
                    _log.warning("No move could be made at the table %s: %s", table["id"], error)

    def _answer(self, seen: Data, choose: Chooser, answered: dict[int, str]) -> None:
        seat, position, began = seen["seat"], seen["position"], time.monotonic()
        if seat not in seen["table"]["to_play"] or seen["view"] is None or answered.get(seat) == position:
            return
        move = choose(seen["view"])
        if not isinstance(move, str):
            raise SiteError("invalid", f"A move is text, as in view['prompt']['moves'], not {move!r}.")
        answered[seat] = position
        body = {"seat": seat, "move": move, "position": position, "thought": time.monotonic() - began}
        send = functools.partial(self._caller.call, "POST", f"{_route(seen['table']['id'])}/moves", body)
        try:
            # It names the position that it answers, so a second copy can only be stale.
            persistently(send, self._patience)
        except SiteError as error:
            # Either way the table has moved on, and the socket will say how.
            if error.cause not in ("stale", "conflict"):
                raise

    def _unfinished(self) -> list[str]:
        found: list[Data] = []
        while True:
            before = found[-1]["created_at"] if found else None
            page = self.tables(mine=True, status=["open", "playing"], limit=_PAGE, before=before)
            found += page
            if len(page) < _PAGE:
                return [table["id"] for table in reversed(found)]


def _route(table: str) -> str:
    return f"/api/tables/{urllib.parse.quote(str(table), safe='')}"
