"""Figures as a report's sentences give them."""

from __future__ import annotations

import math
from collections.abc import Sequence

from feltwork.playtest.statistics import Estimate, wilson


def decimals(games: int) -> int:
    """How many decimals of a percentage it takes to see the width of an interval."""
    return 0 if games < 500 else 1 if games < 200_000 else 2 if games < 20_000_000 else 3


def rate(successes: int, trials: int) -> str:
    """
    >>> rate(585, 1000)
    '58.5% (55.4% to 61.5%)'
    """
    low, high = wilson(successes, trials)
    places = decimals(trials)
    return f"{successes / max(1, trials):.{places}%} ({low:.{places}%} to {high:.{places}%})"


def shares(estimate: Estimate) -> str:
    """A mean of shares.

    >>> shares(Estimate(0.99, 0.01))
    '99.0% (97.0% to 100.0%)'
    """
    return f"{estimate.value:.1%} ({max(0.0, estimate.low):.1%} to {min(1.0, estimate.high):.1%})"


def points(estimate: Estimate) -> str:
    """The size of a difference between shares.

    >>> points(Estimate(-0.12, 0.01))
    '12.0 points (10.0 to 14.0)'
    """
    size = Estimate(100 * abs(estimate.value), 100 * estimate.error)
    return f"{size.value:.1f} points ({size.low:z.1f} to {size.high:.1f})"


def signed(estimate: Estimate) -> str:
    return f"{100 * estimate.value:+z.1f} points ({100 * estimate.low:+z.1f} to {100 * estimate.high:+z.1f})"


def roughly(count: float) -> str:
    """A count to two figures, rounded up.

    >>> roughly(12345)
    '13,000'
    """
    unit = 10 ** max(0, len(str(int(count))) - 2)
    return f"{-(-int(count) // unit) * unit:,}"


def listed(words: Sequence[str], most: int = 6) -> str:
    """
    >>> listed(["a", "b", "c"]), listed(["a", "b", "c", "d"], 2)
    ('a, b and c', 'a, b and 2 more')
    """
    words = [*words[:most], f"{len(words) - most} more"] if len(words) > most + 1 else words
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1, "game"), counted(1200, "move")
    ('1 game', '1,200 moves')
    """
    return f"{count:,} {noun}{'s' * (count != 1)}"


def share(part: float) -> str:
    """A percentage to two figures, however small.

    >>> share(0.5), share(0.0000123)
    ('50%', '0.0012%')
    """
    return f"{part:.{max(0, -1 - math.floor(math.log10(part))) if part > 0 else 0}%}"
