"""How long a bot may think about a move, and how long the move is seen to take."""

from __future__ import annotations

import math
from typing import NamedTuple

from feltwork.server.settings import Limits
from feltwork.server.tables.clocks import Clocks
from feltwork.server.tables.state import Table

_MOVES_AHEAD = 30
"""A bot spends its main time as if it always had so many moves to make."""
_THINKING = 0.8
"""The share of a move's time that goes to the search. The rest is for asking it, and stopping it."""
_ALONE = 1.0
"""The most seconds for a move when no person is playing."""


class Pace(NamedTuple):
    thinking: float
    least: float
    most: float
    """The most that its clock is charged."""


def pace_of(table: Table, seat: int, limits: Limits) -> Pace:
    """It follows from what everyone knows."""
    most = limits.bot_seconds if is_awaited(table) else min(limits.bot_seconds, _ALONE)
    if table.clocks is not None:
        most = min(most, fair_share(table.clocks, seat))
    if table.setup.hides_things and limits.bot_pause:
        # A hard choice, a forced move and a run of failed tries must all take the same time.
        level = int((table.seats[seat].bot or "").partition(":")[2])
        most = min(most, limits.bot_pause * max(1.0, level / 2))
        return Pace(most * _THINKING, most, most)
    return Pace(most * _THINKING, min(most, limits.bot_pause), most)


def is_awaited(table: Table) -> bool:
    """Whether a person is still playing."""
    departed = table.standing.departed
    return any(seat.user is not None and number not in departed for number, seat in enumerate(table.seats))


def fair_share(clocks: Clocks, seat: int) -> float:
    control, left = clocks.control, clocks.seats[seat].left
    share = left.main / _MOVES_AHEAD
    if control.kind == "simple":
        share = left.main / 2
    elif control.kind == "fischer":
        share += control.increment / 2
    elif control.kind == "byo-yomi":
        share += left.period / 2
    elif control.kind == "canadian":
        share += left.period / (left.count + 1)
    # Whole milliseconds, so that rounding never takes the last of a clock.
    return math.floor(min(share, (left.main + left.period) / 2) * 1000) / 1000
