"""Playing until every seat's win rate is known well enough."""

from __future__ import annotations

import math

from feltwork.playtest.statistics import Z95, wilson
from feltwork.playtest.tally import Tally

FINEST, COARSEST = 1e-5, 0.5
# A series is played from its start each time, so a first look at this share of the most wastes little.
_FIRST_LOOK = 1 / 16
_FEWEST = 30


def first_look(precision: float) -> int:
    """How many games to play before asking `games_needed`."""
    return max(_FEWEST, math.ceil(_FIRST_LOOK * _games_for(0.5, precision)))


def games_needed(tally: Tally, precision: float) -> int:
    """As many as were played, if each interval reaches no further than this from its middle. Else more.

    Stopping as soon as an interval happens to be narrow would favour rates far from a half, and cover the
    truth less often. So there are few looks, and each plans for the least favourable rate still likely.
    """
    intervals = [wilson(wins, tally.games) for wins in tally.wins]
    if all(high - low <= 2 * precision for low, high in intervals):
        return tally.games
    needed = max(_games_for(min(max(low, 0.5), high), precision) for low, high in intervals)
    return max(needed, math.ceil(1.1 * tally.games))


def _games_for(rate: float, precision: float) -> int:
    return math.ceil(rate * (1 - rate) * (Z95 / precision) ** 2)
