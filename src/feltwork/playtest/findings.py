"""What a designer should know about a series, in plain words, most important first."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass

from feltwork.engine.turns import seed_of_game
from feltwork.playtest.plan import Plan
from feltwork.playtest.statistics import wilson
from feltwork.playtest.tally import Tally

_FALSE_ALARMS = 0.01
"""At most about this share of series of a fair game are called unfair."""
_USUAL_CAUSES = (
    " When one seat wins every game, the usual causes are a deck that is never shuffled"
    " or a turn that is never passed on."
)


@dataclass(frozen=True)
class Finding:
    kind: str
    subject: str
    text: str
    seed: int | None = None
    """The seed of a game that shows it."""
    command: str | None = None
    """The command that plays that game."""
    file: str | None = None
    line: int | None = None


def find(plan: Plan, tally: Tally) -> list[Finding]:
    return [finding for question in (_crash, _stall, _seat_advantage) for finding in question(plan, tally)]


def _crash(plan: Plan, tally: Tally) -> Iterator[Finding]:
    fault = tally.fault
    if fault is None:
        return
    yield Finding(
        "crash",
        f"{fault.file}:{fault.line}" if fault.file else plan.title,
        f"{fault}{_caveat(plan)}",
        seed_of_game(plan.seed, tally.end),
        plan.command(tally.end),
        fault.file or None,
        fault.line or None,
    )


def _stall(plan: Plan, tally: Tally) -> Iterator[Finding]:
    if tally.first_stall is None:
        return
    seed = seed_of_game(plan.seed, tally.first_stall)
    yield Finding(
        "stall",
        "max_turns",
        f"{tally.stalls:,} of {tally.games:,} games had not ended after "
        f"{plan.configuration.rules.max_turns:,} turns. The first has seed {seed}.{_caveat(plan)}",
        seed,
        plan.command(tally.first_stall),
    )


def _caveat(plan: Plan) -> str:
    timed = any(bot.brain.seconds for bot in plan.bots)
    return " Bots with a time budget may play it differently." if timed else ""


def _seat_advantage(plan: Plan, tally: Tally) -> Iterator[Finding]:
    seats = range(len(tally.wins))
    # With different bots, a gap between seats may be theirs.
    if len(seats) < 2 or len({bot.brain for bot in plan.bots}) > 1:
        return
    best, worst = max(seats, key=tally.wins.__getitem__), min(seats, key=tally.wins.__getitem__)
    # These two are the most distant of all pairs, so the intervals are widened by the number of pairs.
    confidence = 1 - _FALSE_ALARMS / math.comb(len(seats), 2)
    least_for_best, _ = wilson(tally.wins[best], tally.games, confidence)
    _, most_for_worst = wilson(tally.wins[worst], tally.games, confidence)
    if least_for_best > most_for_worst:
        causes = _USUAL_CAUSES if tally.wins[best] == tally.games else ""
        yield Finding(
            "seat-advantage",
            f"seat {best}",
            f"With {plan.bots[0].name} in every seat, seat {best} wins {_rate(tally, best)} "
            f"and seat {worst} wins {_rate(tally, worst)}.{causes}",
        )


def _rate(tally: Tally, seat: int) -> str:
    low, high = wilson(tally.wins[seat], tally.games)
    places = decimals(tally.games)
    return f"{tally.wins[seat] / tally.games:.{places}%} ({low:.{places}%} to {high:.{places}%})"


def decimals(games: int) -> int:
    """How many decimals of a percentage it takes to see the width of an interval."""
    return 1 if games < 200_000 else 2 if games < 20_000_000 else 3
