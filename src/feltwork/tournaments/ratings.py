"""Ratings on Elo's scale, fitted to all games at once, so that their order does not matter.

A side wins in proportion to its bot's strength: Luce's model, which for two sides is Bradley and Terry's.
A team that forms in play is one side, with the mean of its members' ratings.
"""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from feltwork.playtest.statistics import Z95
from feltwork.tournaments.estimates import ELO
from feltwork.tournaments.schedule import Seating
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


class _Model:
    """The likelihood of some contests. Strengths are natural logarithms, and the first bot's stays 0."""

    def __init__(self, weights: Mapping[Contest, float], bots: int) -> None:
        self.contests = sorted(weights)
        self._weights = np.array([weights[contest] for contest in self.contests])
        parties = [contest.parties() for contest in self.contests]
        self._held = np.zeros((len(parties), max(map(len, parties)), bots))
        """By contest and party: each bot's part of it. A contest with fewer parties is padded."""
        self._won = np.zeros((len(parties), bots))
        for row, teams in enumerate(parties):
            for place, (members, share) in enumerate(teams):
                for bot in members:
                    self._held[row, place, bot] += 1 / len(members)
                    self._won[row, bot] += share / len(members)
        self._stakes, self._present = self._won.sum(1), self._held.any(2)

    def _mights(self, strengths: Numbers) -> Numbers:
        return np.where(self._present, np.exp(self._held @ strengths), 0.0)

    def log_likelihood(self, strengths: Numbers) -> float:
        rivals = np.log(self._mights(strengths).sum(1))
        return float(self._weights @ (self._won @ strengths - self._stakes * rivals))

    def slopes(self, strengths: Numbers) -> tuple[Numbers, Numbers]:
        """Each contest's wins less those expected, and Fisher's information."""
        chances = self._mights(strengths)
        chances /= chances.sum(1, keepdims=True)
        expected = np.einsum("cp,cpb->cb", chances, self._held)
        offsets = (self._held - expected[:, None]).reshape(-1, len(strengths))
        weights = ((self._weights * self._stakes)[:, None] * chances).reshape(-1, 1)
        return self._won - self._stakes[:, None] * expected, (weights * offsets).T @ offsets

    def fit(self, start: Numbers, free: Sequence[int]) -> Numbers:
        """Newton's method, on these bots' strengths only."""
        strengths, places = start.copy(), list(free)
        for _ in range(_MOST_STEPS if places else 0):
            surprises, information = self.slopes(strengths)
            step = np.linalg.pinv(information[np.ix_(places, places)]) @ (self._weights @ surprises)[places]
            longest = np.abs(step).max()
            strengths[places] += step / max(1.0, longest)
            if longest < 1e-6:
                break
        return strengths

    def bound(self, best: Numbers, bot: int, drift: Numbers, fall: float) -> float:
        """Where along `drift` the likelihood has fallen so far, with the other bots fitted afresh."""
        others, peak = [each for each in range(1, len(best)) if each != bot], self.log_likelihood(best)
        reach = math.sqrt(2 * fall / abs(drift[bot]))
        for _ in range(_MOST_STEPS):
            fallen = peak - self.log_likelihood(self.fit(best + reach * drift, others))
            # The fall grows about as the square of the reach.
            factor = min(2.0, math.sqrt(fall / max(fallen, 1e-12)))
            reach *= factor
            if abs(factor - 1) < 1e-4:
                break
        return float(best[bot] + reach * drift[bot])


def ratings(sets: Mapping[Played, int], bots: int) -> list[Rating]:
    """With profile likelihood intervals, scaled to how much whole sets of games vary."""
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
    model = _Model({each: seen[each] + doubts.get(each, 0.0) for each in {*seen, *doubts}}, bots)
    best = model.fit(np.zeros(bots), range(1, bots))
    surprises, information = model.slopes(best)
    inverse = np.pad(np.linalg.pinv(information[1:, 1:]), (1, 0))
    variances = inverse @ _spread(sets, doubts, dict(zip(model.contests, surprises, strict=True))) @ inverse

    def bound(bot: int, sign: int) -> float:
        if not bot:
            return 0.0
        fall = Z95**2 / 2 * variances[bot, bot] / inverse[bot, bot]
        return _elo(model.bound(best, bot, sign * inverse[bot], fall))

    beaten = {
        (winner, loser)
        for contest in seen
        for (ours, share), (theirs, _) in itertools.permutations(contest.parties(), 2)
        if share
        for winner in _more_of(ours, theirs)
        for loser in _more_of(theirs, ours)
    }
    met, capped, floored = _reached(pairs), _reached(beaten), _reached([pair[::-1] for pair in beaten])
    return [
        Rating(
            _elo(best[bot]) if bot in met else None,
            bound(bot, -1) if bot in floored else None,
            bound(bot, 1) if bot in capped else None,
        )
        for bot in range(bots)
    ]


def _more_of(team: Seating, other: Seating) -> set[int]:
    """The bots that are a greater part of one team than of the other."""
    return {bot for bot in team if team.count(bot) * len(other) > other.count(bot) * len(team)}


def _spread(
    sets: Mapping[Played, int], doubts: Mapping[Contest, float], surprises: Mapping[Contest, Numbers]
) -> Numbers:
    """The covariance of the bots' wins. It is that of whole sets, since one deal's games are related."""
    nothing = np.zeros_like(next(iter(surprises.values())))
    spread = np.outer(nothing, nothing)
    for played, count in sorted(sets.items()):
        surprise = sum((surprises[contest] for contest in played.contests), nothing)
        spread += count * np.outer(surprise, surprise)
    # Until upsets have been seen, suppose that they come a whole set at a time.
    size = max(len(played.games) if played.games == played.contests else 1 for played in sets)
    for contest, weight in doubts.items():
        upset = surprises[contest].max()
        inflation = size + _LEVEL_DOUBT * 4 * upset * (1 - upset)
        spread += weight * inflation * np.outer(surprises[contest], surprises[contest])
    return spread


def _reached(links: Collection[tuple[int, ...]]) -> set[int]:
    """The bots to which a chain of links leads from the first."""
    found = {0}
    while more := {end for start, end in links if start in found} - found:
        found |= more
    return found


def _elo(strength: float) -> float:
    # Rounded, since the last digits depend on the machine's linear algebra.
    return round(float(strength) * ELO, 1) + 0.0
