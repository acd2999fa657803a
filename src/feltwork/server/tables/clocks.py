"""A table's clocks, as an immutable value to which the time is passed."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict

from feltwork.server.tables.controls import Control, Time

_LAG_GAIN, _MOST_LAG = 0.1, 0.7
"""Time lost on the network is refunded from a quota, which grows with each move. A liar gains no more."""


class Clock(NamedTuple):
    left: Time
    """As the present round began."""
    since: float | None = None
    """When that was, if this clock has run in it."""
    used: float | None = None
    """What the seat took up to its latest submission, once it has staged its move."""
    started: bool = False
    """Whether the seat has made its first move, which is free."""
    quota: float = 3 * _LAG_GAIN

    @property
    def is_running(self) -> bool:
        return self.since is not None and self.used is None


class Clocks(BaseModel):
    model_config = ConfigDict(frozen=True)

    control: Control
    seats: tuple[Clock, ...]

    @classmethod
    def set_to(cls, control: Control, seats: int) -> Clocks:
        return cls(control=control, seats=(Clock(control.full()),) * seats)

    def first_flag(self, spared: Collection[int] = ()) -> tuple[float, int] | None:
        """When the next seat runs out of time, even with all the lag that it could claim; and which seat."""
        flags = [
            (clock.since + self.control.allowance(clock.left) + clock.quota, seat)
            for seat, clock in enumerate(self.seats)
            if clock.is_running and clock.since is not None and seat not in spared
        ]
        return min(flags, default=None)

    def time_left(self, seat: int, now: float) -> float:
        """How much longer the seat's present move may take."""
        clock = self.seats[seat]
        return self.control.allowance(clock.left) - (0.0 if clock.since is None else now - clock.since)

    def lag(self, seat: int, now: float, thought: float | None) -> float:
        """What to refund to a seat that says that it thought for so long."""
        clock = self.seats[seat]
        if clock.since is None or thought is None:
            return 0.0
        return min(max(0.0, now - clock.since - thought), clock.quota)

    def submitted(self, seat: int, now: float, lag: float = 0.0) -> Clocks:
        """Once a seat has made its move in this round, or replaced it."""
        clock = self.seats[seat]
        used = 0.0 if clock.since is None else max(0.0, now - clock.since - lag)
        clock = clock._replace(used=used, started=True, quota=clock.quota - lag)
        return self._with(clock if other == seat else old for other, old in enumerate(self.seats))

    def settled(self, now: float) -> Clocks:
        """Once a round has resolved or the game is over: all are charged, and those who moved are renewed."""
        return self._with(self._stopped(clock, now) for clock in self.seats)

    def waiting_for(self, seats: Collection[int], now: float) -> Clocks:
        """With just these seats' clocks running. One that had staged its move runs on as if it had not."""

        def wound(seat: int, clock: Clock) -> Clock:
            if seat not in seats:
                return self._stopped(clock, now) if clock.is_running else clock
            since = now if clock.since is None and clock.started else clock.since
            return clock._replace(since=since, used=None)

        return self._with(wound(seat, clock) for seat, clock in enumerate(self.seats))

    def suspended(self) -> Clocks:
        """Stopped, with nobody charged for the present round."""
        return self._with(clock._replace(since=None, used=None) for clock in self.seats)

    def as_data(self) -> dict[str, Any]:
        def shown(clock: Clock) -> dict[str, Any]:
            left = clock.left if clock.used is None else self.control.charged(clock.left, clock.used)
            times = {"main": round(left.main, 3), "period": round(left.period, 3), "count": left.count}
            return times | {"since": clock.since if clock.is_running else None}

        return {"control": self.control.model_dump(), "seats": [shown(clock) for clock in self.seats]}

    def _stopped(self, clock: Clock, now: float) -> Clock:
        if clock.since is None:
            return clock._replace(used=None)
        if clock.used is None:
            return clock._replace(left=self.control.charged(clock.left, now - clock.since), since=None)
        left = self.control.renewed(self.control.charged(clock.left, clock.used))
        return Clock(left, started=True, quota=min(clock.quota + _LAG_GAIN, _MOST_LAG))

    def _with(self, seats: Any) -> Clocks:
        return self.model_copy(update={"seats": tuple(seats)})
