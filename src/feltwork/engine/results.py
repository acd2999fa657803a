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
    scores = scores_of(table)
    if table.stalled:
        return Result([], scores, f"unfinished after {table.turns} turns", stalled=True)
    winners = [member for member in range(table.members) if table.winners >> table.seat_of(member) & 1]
    return Result(winners, scores, table.reason, table.tied)


def scores_of(table: Table) -> list[float]:
    """Each member of a team has the team's score."""
    return [table.game.seat_score(table.seat_of(member)) for member in range(table.members)]
