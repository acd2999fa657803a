"""How often a tournament's intervals hold the truth, and its sequential test errs, on simulated games."""

from __future__ import annotations

import functools
import random
import sys
from array import array
from collections import Counter

from feltwork.tournaments.estimates import ELO, expected_score, interval
from feltwork.tournaments.ratings import Rating, ratings
from feltwork.tournaments.schedule import Schedule
from feltwork.tournaments.scorebook import Scorebook, Stretch
from feltwork.tournaments.sequential import SequentialTest

KINDS = {"independent": (0.0, 0.0), "the deal decides 60%": (0.6, 0.0), "both games alike": (0.0, 1.0)}
"""The shares of deals that one seat wins whoever has it, and that one bot wins from both seats."""


def pair(chance: random.Random, score: float, lopsided: float, alike: float) -> tuple[int, int]:
    """Whether the first bot wins from each seat."""
    lopsided = min(lopsided, 2 * score, 2 * (1 - score))
    if chance.random() < lopsided:
        return 1, 0
    skill = (score - lopsided / 2) / (1 - lopsided)
    first = int(chance.random() < skill)
    return first, first if chance.random() < alike else int(chance.random() < skill)


@functools.cache
def bounds(wins: tuple[int, ...]) -> tuple[tuple[float, float], Rating]:
    """The first bot's score and the second's rating, from how many games of each pair the first won."""
    book = Scorebook(Schedule(2, 2))
    for seating in range(2):
        winners = array("q", [1 << (seating if won > seating else 1 - seating) for won in wins])
        book.add(Stretch(seating, 0, winners, array("d")))
    return interval(Counter(won / 2 for won in wins), book.games), ratings(book.sets(book.games), 2)[1]


def coverage(chance: random.Random, kind: str, lead: float, sets: int, trials: int) -> tuple[float, float]:
    """Of the score's interval, and of the rating's."""
    scores, rated, score = 0, 0, expected_score(lead)
    for _ in range(trials):
        wins = sorted(sum(pair(chance, score, *KINDS[kind])) for _ in range(sets))
        (low, high), (_, least, most) = bounds(tuple(wins))
        scores += low <= score <= high
        rated += (least is None or least <= -lead) and (most is None or -lead <= most)
    return scores / trials, rated / trials


def verdicts(chance: random.Random, kind: str, lead: float, high: float, trials: int) -> tuple[float, float]:
    """The share of tests of 0 against `high` that say "better", and their mean number of games."""
    passed = games = 0
    for _ in range(trials):
        test = SequentialTest((0, high), 0.05)
        while not test.is_over:
            more = range(test.next_look - test.sets)
            test.add(Counter(sum(pair(chance, expected_score(lead), *KINDS[kind])) / 2 for _ in more))
        passed, games = passed + (test.log_ratio > 0), games + 2 * test.sets
    return passed / trials, games / trials


def main(trials: int) -> None:
    chance = random.Random(1)
    for kind in KINDS:
        for sets in (5, 20, 100):
            found = [coverage(chance, kind, odds * ELO, sets, trials) for odds in (0, 1, 2.5, 4)]
            scores, rated = (
                " ".join(f"{each:.1%}" for each in column) for column in zip(*found, strict=True)
            )
            print(f"{kind}, {2 * sets} games, scores of 50, 73, 92 and 98%: score {scores}; rating {rated}")
        for lead in (0, 100):
            passed, games = verdicts(chance, kind, lead, 100, trials)
            print(f"{kind}, --sprt 0,100, true lead {lead}: {passed:.1%} pass, after {games:.0f} games")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 500)
