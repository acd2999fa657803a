"""Who sits where, on which deal, in each game of a tournament.

A side is the seats that win together, and one bot holds all of them. A fixture is a few seatings in which
each of its bots holds each side once. A set is a fixture's games on one deal. The fixtures take turns, so
a longer tournament begins with the games of a shorter one.
"""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Iterator, Sequence

from feltwork.engine.turns import seed_of_game
from feltwork.model.bits import mix
from feltwork.model.endings import open_sides
from feltwork.model.table import Table

Seating = tuple[int, ...]
"""For each side, a bot's place in the list."""

_MOST_FIXTURES = 120
"""Of three sides or more. Beyond that, a balanced sample stands for them all."""
_CANDIDATES = 2000
_DEALS_APART = 2**32


def sides_of(table: Table) -> list[int]:
    """For each seat of a match, the number of its side."""
    leaders = open_sides(table)
    order = list(dict.fromkeys(leaders))
    return [order.index(leaders[table.seat_of(member)]) for member in range(table.members)]


class Schedule:
    """With one side, as in a solo or cooperative game, a set has each bot play the deal alone.

    >>> Schedule(bots=2, sides=3).seatings[:2]
    [(0, 1, 0), (1, 0, 1)]
    """

    def __init__(self, bots: int, sides: int, gauntlet: bool = False) -> None:
        self.bots, self.sides = bots, sides
        self.set_size = bots if sides == 1 else 2 if gauntlet else min(bots, sides)
        casts: list[Seating] = [(0, other) for other in range(1, bots) if gauntlet and sides > 1]
        fixtures = _fixtures(casts or _casts(bots, self.set_size), _patterns(sides, self.set_size))
        self.fixtures = len(fixtures)
        self.seatings: list[Seating] = [
            tuple(cast[(place + shift) % len(cast)] for place in pattern)
            for cast, pattern in fixtures
            for shift in range(len(cast))
        ]
        """Fixture by fixture. Game `n` has seating `n % len(seatings)`."""

    def deals(self, seating: int, games: int) -> int:
        """How many of the first so many games have this seating."""
        return len(range(seating, games, len(self.seatings)))

    def number(self, seating: int, deal: int) -> int:
        return deal * len(self.seatings) + seating

    def seed(self, seed: int, seating: int, deal: int) -> int:
        """Each fixture has deals of its own, so that sets are independent of each other."""
        return seed_of_game(seed, seating // self.set_size * _DEALS_APART + deal)


def _casts(bots: int, size: int) -> list[Seating]:
    if math.comb(bots, size) <= _CANDIDATES:
        return list(itertools.combinations(range(bots), size))
    return list(dict.fromkeys(tuple(sorted(order[:size])) for order in _shuffles(range(bots), _CANDIDATES)))


def _patterns(sides: int, size: int) -> list[Seating]:
    """Ways to share the sides out evenly. There are several, since it matters whom a bot follows."""
    rest = [side % size for side in range(1, sides)]
    few = math.factorial(len(rest)) <= _CANDIDATES
    orders = itertools.permutations(rest) if few else _shuffles(rest, _MOST_FIXTURES)
    return list(dict.fromkeys((0, *order) for order in orders))


def _shuffles(items: Sequence[int], count: int) -> Iterator[Seating]:
    """By our own hash, since a stored tournament must have the same schedule under every Python."""
    for draw in range(count):
        yield tuple(item for _, item in sorted((mix(draw, place), item) for place, item in enumerate(items)))


def _fixtures(casts: list[Seating], patterns: list[Seating]) -> list[tuple[Seating, Seating]]:
    """In an order that keeps the bots' games and meetings level, wherever the tournament stops."""
    wanted = len(casts) if len(patterns) == 1 and len(casts[0]) == 2 else _MOST_FIXTURES
    order: list[Seating] = []
    played, met, left = Counter[int](), Counter[Seating](), list(casts)
    while left and len(order) < wanted:
        least = min(loads := [sum(played[bot] for bot in cast) for cast in left])
        idlest = (cast for cast, load in zip(left, loads, strict=True) if load == least)
        cast = min(idlest, key=lambda cast: sum(met[pair] for pair in itertools.combinations(cast, 2)))
        left.remove(cast)
        order.append(cast)
        played.update(cast)
        met.update(itertools.combinations(cast, 2))
    return [
        (cast, patterns[(turn + place) % len(patterns)])
        for turn in range(max(1, min(len(patterns), _MOST_FIXTURES // len(order))))
        for place, cast in enumerate(order)
    ]
