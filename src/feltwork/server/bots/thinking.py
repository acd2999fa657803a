"""Having a dealer think, once it is one's turn and the bot is compiled."""

from __future__ import annotations

import math
import time
from typing import NamedTuple

from feltwork.server.bots import thoughts
from feltwork.server.bots.turns import Ledger, Rank, Turns
from feltwork.server.dealers.lines import Line, Setup
from feltwork.server.dealers.pool import Dealers
from feltwork.server.refusals import Refusal
from feltwork.server.settings import Settings
from feltwork.server.tables.keeper import Keeper
from feltwork.server.tables.state import Table


class Thought(NamedTuple):
    moves: list[str]
    """Tries that fail, if any, and then the move."""
    began: float
    """By `time.monotonic`, after any waiting and compiling."""


class Thinking:
    def __init__(self, keeper: Keeper, dealers: Dealers, settings: Settings) -> None:
        self._keeper, self._dealers, self._rate = keeper, dealers, settings.limits.bot_time
        self._ledger = Ledger(self._rate)
        self.turns = Turns(max(2, settings.dealers), self._ledger)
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

    async def think(
        self,
        table: Table,
        seat: int,
        bot: str,
        seconds: float,
        who: int | str,
        rank: Rank,
        line: Line | None = None,
    ) -> Thought:
        """About the table's position, or that of another line."""
        is_prepared = False
        while True:
            async with self.turns.turn(who, rank):
                began, arguments = time.monotonic(), (seat, bot, seconds, is_prepared)
                moves = await (
                    self._keeper.ask(table, thoughts.think, *arguments, lane="thinking")
                    if line is None
                    else self._dealers.run("thinking", table.id, thoughts.think, line, *arguments)
                )
            if moves is not None:
                return Thought(moves, began)
            await self.prepare(table.id, table.setup, bot, who, rank)
            is_prepared = True
