"""Ratings on Elo's scale, fitted to all games at once, so that their order does not matter.

A side wins in proportion to its bot's strength: Luce's model, which for two sides is Bradley and Terry's.
"""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from feltwork.playtest.statistics import Z95
from feltwork.tournaments.estimates import ELO
from feltwork.tournaments.scorebook import Contest, Played

_MOST_STEPS = 200
_LEVEL_DOUBT = 8
"""Between even bots, allow for two lopsided sets, so that a run of level ones does not pass for certainty."""

Numbers = NDArray[np.float64]


class Rating(NamedTuple):
    """Relative to the first bot. What the games cannot bound is None."""

    value: float | None
    low: float | None
    high: float | None


def ratings(sets: Mapping[Played, int], bots: int) -> list[Rating]:
    seen = Counter[Contest]()
    for played, count in sets.items():
        for contest in played.contests:
            seen[contest] += count
    if not seen:
        return [Rating(None, None, None)] * bots
    pairs = sorted({pair for each in seen for pair in itertools.permutations(set(each.seating), 2)})
    # Half a win and half a loss for each bot, shared among its opponents, keep every figure finite.
    opponents = Counter(bot for bot, _ in pairs)
    doubts = {Contest(pair, (1.0, 0.0)): 0.5 / min(opponents[bot] for bot in pair) for pair in pairs}
    contests = sorted({*seen, *doubts})
    weights = np.array([seen[each] + doubts.get(each, 0.0) for each in contests])
    strengths, surprises, information = _fit(contests, weights, bots)

    # The spread is that of whole sets, since the games on one deal are not independent.
    rows = dict(zip(contests, surprises, strict=True))
    spread = np.zeros((bots, bots))
    for played, count in sorted(sets.items()):
        surprise = sum((rows[contest] for contest in played.contests), np.zeros(bots))
        spread += count * np.outer(surprise, surprise)
    for contest, weight in doubts.items():
        upset = rows[contest].max()
        inflation = 1 + _LEVEL_DOUBT * 4 * upset * (1 - upset)
        spread += weight * inflation * np.outer(rows[contest], rows[contest])
    inverse = np.linalg.pinv(information[1:, 1:])
    errors = [0.0, *np.sqrt(np.maximum(0, np.diag(inverse @ spread[1:, 1:] @ inverse)))]

    upsets = {
        (winner, loser)
        for contest in seen
        for winner, share in zip(contest.seating, contest.shares, strict=True)
        for loser in contest.seating
        if share
    }
    met, capped, floored = _reached({*pairs}), _reached(upsets), _reached({pair[::-1] for pair in upsets})
    return [
        Rating(
            _elo(strengths[bot]) if bot in met else None,
            _elo(strengths[bot] - Z95 * errors[bot]) if bot in floored else None,
            _elo(strengths[bot] + Z95 * errors[bot]) if bot in capped else None,
        )
        for bot in range(bots)
    ]


def _fit(contests: list[Contest], weights: Numbers, bots: int) -> tuple[Numbers, Numbers, Numbers]:
    """Newton's method. Gives the log strengths, each contest's wins less those expected, and the Hessian."""
    held, won = np.zeros((2, len(contests), bots))
    for row, contest in enumerate(contests):
        for bot, share in zip(contest.seating, contest.shares, strict=True):
            held[row, bot] += 1
            won[row, bot] += share
    stakes, strengths = won.sum(1, keepdims=True), np.zeros(bots)
    for _ in range(_MOST_STEPS):
        chances = held * np.exp(strengths)
        chances /= chances.sum(1, keepdims=True)
        expected = weights[:, None] * stakes * chances
        surprises, information = won - stakes * chances, np.diag(expected.sum(0)) - expected.T @ chances
        step = np.linalg.pinv(information[1:, 1:]) @ (weights @ surprises)[1:]
        if (longest := np.abs(step).max(initial=0)) < 1e-10:
            break
        strengths[1:] += step / max(1.0, longest)
    return strengths, surprises, information


def _reached(links: set[tuple[int, ...]] | set[tuple[int, int]]) -> set[int]:
    """The bots to which a chain of links leads from the first."""
    found = {0}
    while more := {end for start, end in links if start in found} - found:
        found |= more
    return found


def _elo(strength: float) -> float:
    # Rounded, since the last digits depend on the machine's linear algebra.
    return round(float(strength) * ELO, 1) + 0.0
