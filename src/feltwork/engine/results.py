"""How a finished game came out."""

from __future__ import annotations

from dataclasses import dataclass

from feltwork.model.table import Table


@dataclass(frozen=True)
class Result:
    winners: list[int]
    """The seats that won, or that share first place if `tied`. Empty when all draw or all lose."""
    scores: list[float]
    """One for each seat."""
    reason: str
    tied: bool = False
    stalled: bool = False
    """Whether the game was cut off at its `max_turns`."""


def result_of(table: Table) -> Result:
    """The result on a finished table, which must be the current one."""
    seats = range(table.seats)
    scores = [table.game.seat_score(seat) for seat in seats]
    if table.stalled:
        return Result([], scores, f"unfinished after {table.turns} turns", stalled=True)
    return Result([seat for seat in seats if table.winners >> seat & 1], scores, table.reason, table.tied)
