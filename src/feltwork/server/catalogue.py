"""What the site says of its games. Rules are read once, so each answer is worked out once."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable
from typing import Any, TypeVar

from feltwork.engine.loading import is_named
from feltwork.errors import suggestion
from feltwork.server.dealers import catalogue
from feltwork.server.dealers.pool import Dealers
from feltwork.server.refusals import Refusal
from feltwork.server.settings import Settings

T = TypeVar("T")
_log = logging.getLogger(__name__)


class Catalogue:
    def __init__(self, settings: Settings, dealers: Dealers) -> None:
        self._served, self._dealers = settings.games, dealers
        self._answers: dict[Hashable, asyncio.Future[Any]] = {}

    async def entries(self) -> list[dict[str, Any]]:
        """The host's own games come first. One that cannot be set up is left out, and the log says why."""
        return await self._once("entries", self._list)

    async def description(self, name: str, inner: str | None) -> bytes:
        self.check(name)
        wrappable = [each["name"] for each in await self.entries() if not each["wraps"]]
        if name in wrappable:
            inner = None
        elif inner is not None and inner not in wrappable:
            raise Refusal("invalid", f"This site has no game {inner[:100]!r} that can be wrapped.")
        return await self._once(
            (name, inner),
            lambda: self._dealers.run("slow", name, catalogue.description, name, inner, wrappable),
        )

    async def folders(self, name: str) -> list[str]:
        self.check(name)
        return await self._once((name,), lambda: self._dealers.run("slow", name, catalogue.folders_of, name))

    async def picture(self, name: str, path: str) -> bytes:
        """A card's printed face. The names are asked for first, so that a wrong one is not remembered."""
        self.check(name)
        run = self._dealers.run
        if path not in await self._once(
            (name, "", ""), lambda: run("slow", name, catalogue.picture_names, name)
        ):
            raise Refusal("missing", "This game has no such image.")
        return await self._once((name, "", path), lambda: run("slow", name, catalogue.picture, name, path))

    def check(self, name: str) -> None:
        if name not in self._served:
            hint = suggestion(name[:100], self._served)
            raise Refusal("missing", f"This site has no game {name[:100]!r}.{hint}")

    async def _list(self) -> list[dict[str, Any]]:
        found = []
        for name, source in self._served.items():
            try:
                entry = await self._dealers.run("slow", name, catalogue.entry, name)
                found.append(entry | {"own": source != name or not is_named(name)})
            except Refusal as refusal:
                if refusal.cause == "unavailable":
                    raise
                _log.error("The game %s is not listed. %s", name, refusal)
        return found

    async def _once(self, key: Hashable, work: Callable[[], Awaitable[T]]) -> T:
        """All who ask meanwhile share the work, and none can cancel it. A failure is not kept."""
        answer = self._answers.get(key)
        if answer is None or (answer.done() and (answer.cancelled() or answer.exception())):
            answer = self._answers[key] = asyncio.ensure_future(work())
        value: T = await asyncio.shield(answer)
        return value
