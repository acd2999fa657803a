"""Sharing the processor fairly among all who want a bot's time."""

from __future__ import annotations

import asyncio
import enum
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import NamedTuple

import limits

_MOST_ACCOUNTS = 10_000


class Rank(enum.IntEnum):
    AWAITED = 0
    """A person is waiting for it."""
    IDLE = 1
    """A move at a table of bots alone, or a graph."""


class Ledger:
    """The seconds that each person's bots have taken lately. They are forgiven at the limit's rate."""

    def __init__(self, rate: str, clock: Callable[[], float] = time.monotonic) -> None:
        parsed = limits.parse(rate)
        self._most, self._pace = float(parsed.amount), parsed.amount / parsed.get_expiry()
        self._clock = clock
        self._accounts: dict[int | str, tuple[float, float]] = {}

    def owed(self, who: int | str) -> float:
        seconds, then = self._accounts.get(who, (0.0, self._clock()))
        return max(0.0, seconds - (self._clock() - then) * self._pace)

    def charge(self, who: int | str, seconds: float) -> None:
        seconds += self.owed(who)
        self._accounts.pop(who, None)
        self._accounts[who] = (seconds, self._clock())
        if len(self._accounts) > _MOST_ACCOUNTS:
            del self._accounts[next(iter(self._accounts))]

    def wait(self, who: int | str) -> float:
        """The seconds until someone is within the limit again."""
        return max(0.0, self.owed(who) - self._most) / self._pace


class _Ticket(NamedTuple):
    who: int | str
    rank: Rank
    called: asyncio.Future[None]


class Turns:
    """So many run at once. People take turns, and so do each one's tables. Idle work leaves a place free."""

    def __init__(self, width: int, ledger: Ledger) -> None:
        self._width, self._ledger = width, ledger
        self._waiting: dict[Rank, dict[int | str, list[_Ticket]]] = {rank: {} for rank in Rank}
        self._running: list[_Ticket] = []
        self._alarm: asyncio.TimerHandle | None = None

    @asynccontextmanager
    async def turn(self, who: int | str, rank: Rank) -> AsyncIterator[None]:
        ticket = _Ticket(who, rank, asyncio.get_running_loop().create_future())
        self._waiting[rank].setdefault(who, []).append(ticket)
        self._call()
        try:
            await ticket.called
            started = time.monotonic()
            try:
                yield
            finally:
                self._ledger.charge(who, time.monotonic() - started)
        finally:
            if ticket in self._running:
                self._running.remove(ticket)
                if who in self._waiting[rank]:
                    self._waiting[rank][who] = self._waiting[rank].pop(who)
            self._call()

    def _call(self) -> None:
        while len(self._running) < self._width and (ticket := self._next()):
            if not ticket.called.done():
                self._running.append(ticket)
                ticket.called.set_result(None)
        if self._alarm is not None:
            self._alarm.cancel()
        if len(self._running) < self._width:
            debts = (self._ledger.wait(who) for queues in self._waiting.values() for who in queues)
            if soonest := min(filter(None, debts), default=0.0):
                self._alarm = asyncio.get_running_loop().call_later(soonest + 0.01, self._call)

    def _next(self) -> _Ticket | None:
        busy, idle = {each.who for each in self._running}, sum(each.rank for each in self._running)
        for rank in Rank if idle < max(1, self._width - 1) else [Rank.AWAITED]:
            queues = self._waiting[rank]
            solvent = [who for who in queues if not self._ledger.wait(who)]
            if solvent:
                who = next((who for who in solvent if who not in busy), solvent[0])
                ticket, *rest = queues.pop(who)
                if rest:
                    queues[who] = rest
                return ticket
        return None
