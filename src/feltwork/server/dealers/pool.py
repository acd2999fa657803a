"""Which dealer does which job. There are three lanes, so that nothing slow stands before a move."""

from __future__ import annotations

import asyncio
import logging
import zlib
from collections.abc import Callable
from typing import Any, Literal, TypeVar

from feltwork.server.dealers.dealer import Dealer
from feltwork.server.dealers.wire import SLOW, Brief, Failure, Reply
from feltwork.server.refusals import Refusal
from feltwork.server.settings import Settings

T = TypeVar("T")
Lane = Literal["quick", "slow", "thinking"]
"""Moves and views; whatever may take long; and bots. The last two yield the processor to the first."""

_MOST_DEMOTED = 1000
_ASIDE_CAPACITY = 200
_log = logging.getLogger(__name__)


class Dealers:
    def __init__(self, settings: Settings) -> None:
        count = settings.dealers
        quick = Brief(settings.games, -(-settings.limits.warm_tables // count), is_quick=True)
        aside = Brief(settings.games, _ASIDE_CAPACITY, is_quick=False)
        # Any nicer, and on a busy machine they would hardly run at all.
        self._lanes: dict[Lane, list[Dealer]] = {
            "quick": [Dealer(quick) for _ in range(count)],
            "slow": [Dealer(aside._replace(niceness=2))],
            "thinking": [Dealer(aside._replace(niceness=5)) for _ in range(count)],
        }
        self._demoted: dict[str, None] = {}
        """The keys whose rules have been slow or have failed, oldest first."""

    async def start(self) -> None:
        await asyncio.gather(*(dealer.start() for dealer in self._lanes["quick"]))

    async def close(self) -> None:
        await asyncio.gather(*(dealer.close() for lane in self._lanes.values() for dealer in lane))

    async def run(
        self, lane: Lane, key: str, function: Callable[..., T], *arguments: Any, may_linger: bool = False
    ) -> T:
        """Call a module's function in a dealer. Jobs with one key go to the one that keeps their position.

        A job that fails in the quick lane is done again in the slow one, where later ones follow it. So they
        do after a job that takes long, unless it `may_linger`.
        """
        lane = "slow" if lane == "quick" and key in self._demoted else lane
        reply = await self._ask(lane, key, function, arguments)
        has_failed = isinstance(reply.error, Failure)
        if lane == "quick" and (has_failed or (reply.seconds > SLOW and not may_linger)):
            self._demoted[key] = None
            if len(self._demoted) > _MOST_DEMOTED:
                del self._demoted[next(iter(self._demoted))]
            if has_failed:
                reply = await self._ask("slow", key, function, arguments)
        if isinstance(reply.error, Failure):
            _log.error("The rules failed for %s:\n%s", key, reply.error)
            raise Refusal(
                "fault", "The game's rules failed here, so nothing has changed. The host's log says why."
            )
        if reply.error is not None:
            raise reply.error
        value: T = reply.value
        return value

    async def _ask(self, lane: Lane, key: str, function: Callable[..., Any], arguments: Any) -> Reply:
        dealers = self._lanes[lane]
        return await dealers[zlib.crc32(key.encode()) % len(dealers)].ask(function, arguments)
