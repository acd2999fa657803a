"""Bots in seats. The process that put one on the move thinks for it, unless that process dies."""

from __future__ import annotations

import asyncio
import contextlib
import functools
import time
import weakref

from sqlalchemy import Connection, update

from feltwork.server.bots import thoughts
from feltwork.server.bots.pace import is_awaited, pace_of
from feltwork.server.bots.thinking import Thinking
from feltwork.server.bots.turns import Rank
from feltwork.server.chores import Chores
from feltwork.server.refusals import Refusal
from feltwork.server.settings import Limits
from feltwork.server.storage.database import Database
from feltwork.server.storage.schema import tables
from feltwork.server.tables.keeper import Keeper
from feltwork.server.tables.playing import Playing
from feltwork.server.tables.state import Table
from feltwork.server.uptime import Uptime

RENEWAL = 2.0
"""The seconds between two renewals of the leases on moves that are taking long."""
_RESPITE = 5.0
"""However often a halted table is opened, its bot is tried only once in so many seconds."""
_FAILED = "A bot could not move, since it or the rules failed. It tries again when the table is next opened."

_Duty = tuple[int, str | None, str]
"""A seat, its bot, and the position that it must answer."""


class SeatedBots:
    def __init__(
        self,
        keeper: Keeper,
        playing: Playing,
        thinking: Thinking,
        database: Database,
        uptime: Uptime,
        chores: Chores,
        limits: Limits,
    ) -> None:
        self._keeper, self._playing, self._thinking = keeper, playing, thinking
        self._database, self._uptime, self._chores, self._limits = database, uptime, chores, limits
        self._news: dict[str, tuple[set[_Duty], set[str]]] = {}
        """By table, the duties and the bots that the change being committed brings."""
        self._at_work: dict[tuple[str, int], float] = {}
        """By table and seat, since when."""
        self._alone: weakref.WeakValueDictionary[int | str, asyncio.Lock] = weakref.WeakValueDictionary()
        keeper.consequences.append(self._note)
        keeper.followers.append(self._follow)

    async def attend(self, table: Table) -> None:
        """Take over the moves whose lease has run out: of several processes, one does. Or retry a failure."""
        if table.problem is not None:
            self._revive(table)
        elif table.bots_to_play:
            is_ours = await self._database.write(functools.partial(self._lease, table, True))
            for seat in table.bots_to_play if is_ours else ():
                self._start(table.id, seat, again=False)

    def _revive(self, table: Table) -> None:
        async def once() -> None:
            for seat in table.bots_to_play:
                self._start(table.id, seat, again=False)
            await asyncio.sleep(_RESPITE)

        if table.bots_to_play:
            self._chores.start(("revive", table.id), once)

    async def renew(self) -> None:
        if not self._database.is_shared:
            return
        long_ago = time.monotonic() - RENEWAL
        for table_id in {table_id for (table_id, _), since in self._at_work.items() if since < long_ago}:
            with contextlib.suppress(Refusal):
                table = await self._keeper.get(table_id)
                await self._database.write(functools.partial(self._lease, table, False))

    def _lease(self, table: Table, if_due: bool, connection: Connection) -> bool:
        query = update(tables).where(tables.c.id == table.id, tables.c.version == table.version)
        if if_due:
            query = query.where(tables.c.wake_at <= self._uptime.now())
        return connection.execute(query.values(wake_at=self._keeper.wake_at(table))).rowcount == 1

    def _note(self, connection: Connection, before: Table | None, after: Table) -> None:
        """A duty that was there before this change is already some process's."""
        duties, bots = _duties(after), _bots(after)
        if before is not None:
            duties, bots = duties - _duties(before), bots - _bots(before)
        if duties or bots:
            self._news[after.id] = (duties, bots)

    def _follow(self, table: Table) -> None:
        duties, bots = self._news.pop(table.id, ((), ()))
        for bot in bots:
            self._chores.start(("prepare", table.id, bot), functools.partial(self._prepare, table, bot))
        for seat, _, _ in duties:
            self._start(table.id, seat, again=True)

    async def _prepare(self, table: Table, bot: str) -> None:
        # A failure is met again, and told, at the bot's first move.
        with contextlib.suppress(Refusal):
            await self._thinking.prepare(table.id, table.setup, bot, *_standing(table))

    def _start(self, table_id: str, seat: int, again: bool) -> None:
        self._chores.start(
            ("bot", table_id, seat), functools.partial(self._work, table_id, seat), again=again
        )

    async def _work(self, table_id: str, seat: int) -> None:
        self._at_work[table_id, seat] = time.monotonic()
        try:
            # Twice, since the first failure may be that of another table's bot in the same process.
            for is_last in (False, True):
                try:
                    return await self._move_in_turn(table_id, seat)
                except Refusal as refusal:
                    # Otherwise the table has moved on, or the lease will bring us back.
                    if refusal.cause not in ("fault", "illegal", "unplayable"):
                        return None
                    if is_last:
                        problem = refusal.message if refusal.cause == "unplayable" else _FAILED
                        await self._playing.halt(table_id, problem)
        finally:
            del self._at_work[table_id, seat]

    async def _move_in_turn(self, table_id: str, seat: int) -> None:
        """One person's tables of bots alone share one pace, or a hundred would flood the site with moves."""
        table = await self._keeper.get(table_id)
        if is_awaited(table):
            return await self._move(table, seat)
        async with self._alone.setdefault(_standing(table)[0], asyncio.Lock()):
            return await self._move(await self._keeper.get(table_id), seat)

    async def _move(self, table: Table, seat: int) -> None:
        holder, position = table.seats[seat], table.position_for(seat)
        if holder.bot is None or seat not in table.bots_to_play:
            return
        pace = pace_of(table, seat, self._limits)
        who, rank = _standing(table)
        thought = await self._thinking.run(table, holder.bot, who, rank, thoughts.think, seat, pace.thinking)
        *tries, move = thought.answer
        for each in tries:
            position = (await self._playing.move(table.id, holder, seat, each, position, 0.0)).position
        taken = time.monotonic() - thought.began
        await asyncio.sleep(pace.least - taken)
        await self._playing.move(
            table.id, holder, seat, move, position, min(max(taken, pace.least), pace.most)
        )


def _duties(table: Table) -> set[_Duty]:
    seats = table.bots_to_play if table.problem is None else []
    return {(seat, table.seats[seat].bot, table.position_for(seat)) for seat in seats}


def _bots(table: Table) -> set[str]:
    return set() if table.is_finished else {seat.bot for seat in table.seats if seat.bot is not None}


def _standing(table: Table) -> tuple[int | str, Rank]:
    """Whose time a table's bots take, and how urgent they are."""
    who = table.owner if table.owner in table.people or not table.people else min(table.people)
    return who or "nobody", Rank.AWAITED if is_awaited(table) else Rank.IDLE
