"""A tournament's figures: each bot's standing, and the cross table."""

from __future__ import annotations

import dataclasses
import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from feltwork.playtest.statistics import Z95
from feltwork.tournaments.estimates import interval, mean
from feltwork.tournaments.scorebook import Played, Scorebook
from feltwork.tournaments.sequential import Sprt

FORMAT, VERSION = "feltwork tournament results", 1
_FEWEST_DEALS = 5


@dataclass(frozen=True)
class Standing:
    name: str
    score: float
    """The share of its games that it won, with ties split."""
    low: float
    high: float
    games: int
    rating: float | None
    """In Elo above the first bot."""
    rating_low: float | None
    rating_high: float | None
    mean_score: float | None
    """By the game's own scoring."""
    mean_score_low: float | None
    mean_score_high: float | None
    forfeits: dict[str, int]
    """By cause."""
    first_forfeit: str | None
    seconds_per_move: float | None
    """On the clock. Only games with an outside player are timed."""


@dataclass(frozen=True)
class Meeting:
    """How often one bot did better than another, with level games counting half."""

    score: float
    low: float
    high: float
    games: int


@dataclass(frozen=True)
class Tournament:
    game: str
    options: dict[str, Any]
    scenario: str | None
    seed: int
    games: int
    requested_games: int
    sides: int
    """With one, the bots play each deal apart, and are compared by the game's own scores."""
    gauntlet: bool
    set_size: int
    """How many games are played on each deal."""
    cycle: int
    """After each so many games, every seating has been played equally often."""
    unfinished: int
    bots: list[Standing]
    """In the order given."""
    cross: list[list[Meeting | None]]
    """The row's bot against the column's, if they met."""
    sprt: Sprt | None
    interrupted: bool
    executor: str | None
    """None if all its games had been played before."""
    note: str | None
    command: str | None
    seconds: float
    compile_seconds: float

    def as_json(self) -> dict[str, Any]:
        return {"format": FORMAT, "version": VERSION, **dataclasses.asdict(self)}


def standings(
    book: Scorebook, games: int, sets: Mapping[Played, int], names: Sequence[str]
) -> list[Standing]:
    """Over the first so many games, whose sets are given."""
    from feltwork.tournaments.ratings import ratings

    schedule, found = book.schedule, []
    usual = 1 if schedule.sides == 1 else schedule.set_size
    for bot, (name, rating) in enumerate(zip(names, ratings(sets, len(names)), strict=True)):
        sample = _Sample(usual)
        for played, count in sets.items():
            sample.add([game.share(bot) for game in played.games if bot in game.seating], count)
        own = [(column, schedule.seatings[column.seating]) for column in book.columns]
        lapses = sorted(
            (number, lapse)
            for column, seating in own
            for lapse in column.lapses
            if seating[lapse.side] == bot and (number := schedule.number(column.seating, lapse.deal)) < games
        )
        clocks = [clock for column, seating in own for clock in column.clocks if seating[clock[0]] == bot]
        moves = sum(clock[2] for clock in clocks)
        found.append(
            Standing(
                name,
                *sample.figures(),
                *rating,
                *_mean_score(book, games, bot),
                forfeits=dict(Counter(cause for _, cause in dict.fromkeys((n, e.cause) for n, e in lapses))),
                first_forfeit=f"Game {lapses[0][0]}: {lapses[0][1].message}" if lapses else None,
                seconds_per_move=sum(clock[1] for clock in clocks) / moves if moves else None,
            )
        )
    return found


def cross_table(book: Scorebook, sets: Mapping[Played, int]) -> list[list[Meeting | None]]:
    schedule = book.schedule
    samples: defaultdict[tuple[int, int], _Sample]
    samples = defaultdict(lambda: _Sample(1 if schedule.sides == 1 else schedule.set_size))
    for played, count in sets.items():
        leads = defaultdict(list)
        for contest in played.contests:
            for bot, other in itertools.combinations(sorted(set(contest.seating)), 2):
                leads[bot, other].append(contest.lead(bot, other))
        for pair, values in leads.items():
            samples[pair].add(values, count)
    table: list[list[Meeting | None]] = [[None] * schedule.bots for _ in range(schedule.bots)]
    for (bot, other), sample in samples.items():
        score, low, high, games = sample.figures()
        table[bot][other] = Meeting(score, low, high, games)
        table[other][bot] = Meeting(1 - score, 1 - high, 1 - low, games)
    return table


class _Sample:
    """Results from 0 to 1, with each set as one observation."""

    def __init__(self, usual: int) -> None:
        self._usual, self._games = usual, Counter[float]()

    def add(self, values: Sequence[float], count: int) -> None:
        if values:
            self._games[round(sum(values) / len(values), 14)] += len(values) * count

    def figures(self) -> tuple[float, float, float, int]:
        results, games = {value: n / self._usual for value, n in self._games.items()}, self._games.total()
        return round(mean(results), 12) if games else 0.0, *interval(results, games), games


def _mean_score(book: Scorebook, games: int, bot: int) -> tuple[float | None, float | None, float | None]:
    import numpy as np

    schedule = book.schedule
    totals, counts = np.zeros((2, schedule.deals(0, games), schedule.fixtures))
    with np.errstate(all="ignore"):
        for column, seating in zip(book.columns, schedule.seatings, strict=True):
            if bot in seating and (deals := schedule.deals(column.seating, games)):
                scores = np.array(column.scores[: deals * schedule.sides]).reshape(deals, -1)
                fixture = column.seating // schedule.set_size
                totals[:deals, fixture] += scores[:, np.equal(seating, bot)].mean(1)
                counts[:deals, fixture] += 1
        value, freedom = float(totals.sum() / counts.sum()), np.count_nonzero(counts) - 1
        squares = float(((totals - value * counts) ** 2).sum() / counts.sum() ** 2)
    if not math.isfinite(value):
        return None, None, None
    if freedom + 1 < _FEWEST_DEALS or not math.isfinite(squares):
        return value, None, None
    # Student's quantile, by the first terms of its series.
    t = Z95 + (Z95**3 + Z95) / (4 * freedom) + (5 * Z95**5 + 16 * Z95**3 + 3 * Z95) / (96 * freedom**2)
    reach = float(t * math.sqrt(squares * (freedom + 1) / freedom))
    return value, value - reach, value + reach
