"""The time that game clocks run on. It stands still while no server process is alive."""

from __future__ import annotations

import time

from sqlalchemy import Connection, case, update

from feltwork.server.storage.database import Database
from feltwork.server.storage.schema import uptime

BEAT = 0.5
"""The seconds between two signs of life."""
_SILENCE = 4 * BEAT
"""A longer gap between them is an outage, and only this much of it counts."""


class Uptime:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._alive_at = self._lost = 0.0

    def wall(self) -> float:
        """The date, in seconds since 1970."""
        return time.time()

    def now(self) -> float:
        return round(min(self.wall(), self._alive_at + _SILENCE) - self._lost, 3)

    async def beat(self) -> None:
        """Say that this process is alive, and learn of any outage."""
        self._alive_at, self._lost = await self._database.write(self._beat)

    def _beat(self, connection: Connection) -> tuple[float, float]:
        wall = self.wall()
        excess = wall - _SILENCE - uptime.c.alive_at
        lost = uptime.c.lost + case(((excess > 0) & (uptime.c.alive_at > 0), excess), else_=0.0)
        beat = update(uptime).values(alive_at=wall, lost=lost).returning(uptime.c.lost)
        return wall, connection.execute(beat).scalar_one()
