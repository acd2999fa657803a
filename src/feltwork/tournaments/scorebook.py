"""The outcome of every game so far, and what each set of games says about its bots."""

from __future__ import annotations

import itertools
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from feltwork.engine.scoresheet import COLUMNS
from feltwork.model.table import MOST_PLAYERS
from feltwork.playtest.tally import FAILED, Tally
from feltwork.tournaments.schedule import Schedule, Seating

UNFINISHED = -1
"""In place of the winners of a game that reached `max_turns`."""
TOGETHER = 1 << MOST_PLAYERS
"""Among the winners: they won as a team that was formed in play, against the rest."""


class Lapse(NamedTuple):
    """A forfeit."""

    deal: int
    side: int
    cause: str
    message: str


@dataclass(frozen=True)
class Stretch:
    """Consecutive games of one seating."""

    seating: int
    first: int
    """The number of its first deal."""
    winners: array[int]
    """For each game, a mask of the sides that won or tied."""
    scores: array[float]
    """For each game, a number for each side."""
    lapses: list[Lapse] = field(default_factory=list)
    clocks: list[tuple[int, float, int]] = field(default_factory=list)
    """Sides, with the seconds that they thought for and the moves that they made in them."""

    @classmethod
    def of(
        cls, tally: Tally, sides: Sequence[int], seating: int, first: int, has_secret_teams: bool
    ) -> Stretch:
        """The games of a tally, as far as the first that met a fault."""
        import numpy as np

        failures = (place for place, reason in enumerate(tally.row_reasons) if reason in FAILED.values())
        games, count = next(failures, tally.games) if tally.faults else tally.games, max(sides) + 1
        if not games:
            return cls(seating, first, array("q"), array("d"))
        rows = dict(zip(COLUMNS, np.array(tally.rows).reshape(-1, len(COLUMNS))[:games].T, strict=True))
        winners = np.zeros(games, np.int64)
        for seat, side in enumerate(sides):
            winners |= (rows["winners"] >> seat & 1) << side
        are_allies = (winners != 0) if has_secret_teams else (winners & winners - 1 != 0)
        winners[are_allies & (rows["tied"] == 0) & (winners != (1 << count) - 1)] |= TOGETHER
        winners[(winners == 0) & (rows["tied"] != 0)] = (1 << count) - 1
        winners[rows["stalled"] != 0] = UNFINISHED
        by_seat = np.array(tally.row_numbers).reshape(tally.games, -1)[:games, : len(sides)]
        with np.errstate(all="ignore"):
            scores = np.stack([by_seat[:, np.equal(sides, side)].mean(1) for side in range(count)], 1)
        traces = [trace for trace in tally.traces if trace.game < games]
        return cls(
            seating,
            first,
            array("q", winners.tobytes()),
            array("d", scores.tobytes()),
            [Lapse(first + each.game, sides[seat], *why) for each in traces for seat, *why in each.forfeits],
            [(sides[seat], seconds, moves) for each in traces for seat, seconds, moves in each.clocks],
        )


class Contest(NamedTuple):
    """A game, or in a game of one side two bots' attempts at one deal."""

    seating: Seating
    shares: tuple[float, ...]
    """Each side's part of the win."""
    together: bool = False
    """Whether the winners were one team, and the rest another."""

    def parties(self) -> list[tuple[Seating, float]]:
        """The bots of each team, and its part of the win."""
        sides = list(zip(self.seating, self.shares, strict=True))
        if not self.together:
            return [((bot,), share) for bot, share in sides]
        return [
            (tuple(bot for bot, share in sides if bool(share) == won), float(won)) for won in (True, False)
        ]

    def share(self, bot: int) -> float:
        return sum(share for holder, share in zip(self.seating, self.shares, strict=True) if holder == bot)

    def lead(self, bot: int, other: int) -> float:
        """1 if the bot did better than the other, 0 if worse, and else a half."""
        gap = self.share(bot) - self.share(other)
        return 0.5 if abs(gap) < 1e-9 else float(gap > 0)


class Played(NamedTuple):
    """A set. The last of a tournament may lack some games."""

    games: tuple[Contest, ...]
    contests: tuple[Contest, ...]


class Scorebook:
    def __init__(self, schedule: Schedule) -> None:
        self.schedule = schedule
        self.columns = [Stretch(place, 0, array("q"), array("d")) for place in range(len(schedule.seatings))]
        """For each seating, all its games."""

    def add(self, stretch: Stretch) -> None:
        column = self.columns[stretch.seating]
        # The winners come last, since they are what counts as played if Ctrl-C comes in between.
        column.scores.extend(stretch.scores)
        column.lapses.extend(stretch.lapses)
        column.clocks.extend(stretch.clocks)
        column.winners.extend(stretch.winners)

    @property
    def games(self) -> int:
        """How many have been played without a gap."""
        return min(self.schedule.number(each.seating, len(each.winners)) for each in self.columns)

    def sets(self, games: int, start: int = 0) -> Counter[Played]:
        """How often each result came up in the first so many games, from set number `start` on."""
        schedule, found = self.schedule, Counter[Played]()
        size = schedule.set_size
        for fixture in range(schedule.fixtures):
            places = range(fixture * size, (fixture + 1) * size)
            first = schedule.deals(places[0], start * size)
            columns = [self._outcomes(place, first, schedule.deals(place, games)) for place in places]
            for outcomes, count in Counter(itertools.zip_longest(*columns)).items():
                known = [outcome for outcome in outcomes if outcome is not None]
                found[self._played(schedule.seatings[places[0] : places[0] + len(known)], known)] += count
        return found

    def _outcomes(self, seating: int, first: int, end: int) -> Iterator[tuple[int, float]]:
        column = self.columns[seating]
        scores = column.scores[first:end] if self.schedule.sides == 1 else itertools.repeat(0.0)
        return zip(column.winners[first:end], scores, strict=False)

    def _played(self, seatings: Sequence[Seating], outcomes: Sequence[tuple[int, float]]) -> Played:
        sides = self.schedule.sides
        games = tuple(
            Contest(seating, _shares(winners, sides), winners >= TOGETHER)
            for seating, (winners, _) in zip(seatings, outcomes, strict=True)
        )
        if sides > 1:
            return Played(games, games)
        marks = [(game.shares[0], score) for game, (_, score) in zip(games, outcomes, strict=True)]
        leads = {
            (one, other): 0.5 + ((marks[one] > marks[other]) - (marks[one] < marks[other])) / 2
            for one, other in itertools.combinations(range(len(games)), 2)
        }
        return Played(games, tuple(Contest(pair, (lead, 1 - lead)) for pair, lead in leads.items()))


def _shares(winners: int, sides: int) -> tuple[float, ...]:
    """A game that did not end is a draw, unless there is nobody to draw with."""
    if winners == UNFINISHED:
        winners = (1 << sides) - 1 if sides > 1 else 0
    return tuple((winners >> side & 1) / max(1, (winners & ~TOGETHER).bit_count()) for side in range(sides))
