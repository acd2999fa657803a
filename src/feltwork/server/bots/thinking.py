"""Having a dealer think, once it is one's turn and the bot is compiled."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from feltwork.server.bots import thoughts
from feltwork.server.bots.turns import Ledger, Rank, Turns
from feltwork.server.dealers.lines import Setup
from feltwork.server.dealers.pool import Dealers
from feltwork.server.refusals import Refusal
from feltwork.server.settings import Settings
from feltwork.server.tables.keeper import Keeper
from feltwork.server.tables.state import Table


class Thought(NamedTuple):
    answer: Any
    began: float
    """By `time.monotonic`, after any waiting and compiling."""


class Thinking:
    def __init__(self, keeper: Keeper, dealers: Dealers, settings: Settings) -> None:
        self._keeper, self._dealers, self._rate = keeper, dealers, settings.limits.bot_time
        self._ledger = Ledger(self._rate)
        self._turns = Turns(max(2, settings.dealers), self._ledger)
        self._compiling = Turns(settings.dealers, self._ledger)
        """A queue of its own, so that no bot that is ready waits for one that is not."""

    def check_time(self, who: int | str) -> None:
        if wait := self._ledger.wait(who):
            raise Refusal(
                "too_many", f"The limit on bots' seconds is {self._rate}. Try again in {math.ceil(wait)} s."
            )

    async def prepare(self, key: str, setup: Setup, bot: str, who: int | str, rank: Rank) -> None:
        async with self._compiling.turn(who, rank):
            await self._dealers.run("thinking", key, thoughts.prepare, setup, bot)

    async def run(
        self,
        table: Table,
        bot: str,
        who: int | str,
        rank: Rank,
        function: Callable[..., Any],
        *arguments: Any,
    ) -> Thought:
        """What a function of `thoughts` gives for the table's line and this bot."""

        async def attempt(may_compile: bool) -> Thought:
            async with self._turns.turn(who, rank):
                began, job = time.monotonic(), (bot, may_compile, function, *arguments)
                return Thought(await self._keeper.ask(table, thoughts.with_bot, *job, lane="thinking"), began)

        thought = await attempt(may_compile=False)
        if thought.answer is not thoughts.Unprepared:
            return thought
        await self.prepare(table.id, table.setup, bot, who, rank)
        # It may have been pushed out of the cache again, and must not be for ever.
        return await attempt(may_compile=True)
