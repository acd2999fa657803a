"""Playing one version, or two on the same seeds, a stretch at a time so that memory stays flat."""

from __future__ import annotations

import dataclasses
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from feltwork.balancing import figures
from feltwork.balancing.effects import effect_contrasts
from feltwork.balancing.gaps import Wins
from feltwork.balancing.intervals import Contrast, Means, share_contrast
from feltwork.engine.turns import seed_of_game
from feltwork.playtest.answers import Finding
from feltwork.playtest.inquiry import Study
from feltwork.playtest.lab import Lab
from feltwork.playtest.plan import Plan
from feltwork.playtest.questions.faults import faults_of
from feltwork.playtest.tally import Tally

# Fixed, so that sums are rounded alike however the games are shared out.
_STRETCH = 2**16

Columns = dict[str, NDArray[Any]]


class Sample:
    """The sums for two versions. One version alone stands as both."""

    games = 0

    def __init__(self, lab: Lab, plans: Sequence[Plan]) -> None:
        self._lab, self.plans = lab, plans
        self.tallies = [Tally.empty(plan.configuration.seats) for plan in plans]
        """Only their games, faults, stalls, forfeits and counts from examining are kept."""
        self._wins = Wins(plans[0].configuration.seats, plans[-1].configuration.seats)
        self._shares: defaultdict[str, Counter[tuple[bool, bool]]] = defaultdict(Counter)
        """The games in which a thing happened, by whether it did in the old version and in the new."""
        self._means: defaultdict[str, Means] = defaultdict(Means)

    @property
    def keeps_failing(self) -> bool:
        return any(tally.has_failed_enough for tally in self.tallies)

    def play(self, games: int, titles: Sequence[str] = ("", "")) -> None:
        """Go on until there are so many games, or a version has failed too often."""
        while self.games < games and not self.keeps_failing:
            count, sides = min(_STRETCH, games - self.games), []
            for side, plan in enumerate(self.plans):
                done = f", after {self.games:,} of {games:,}" * (games > _STRETCH)
                tally = self._lab.run(self._rest_of(plan), count, titles[side] + done)
                count = tally.games
                sides.append(tally.columns())
                self.tallies[side] = self.tallies[side].then(self._summary(tally))
            self._add([{name: column[:count] for name, column in each.items()} for each in sides], count)
            self.games += count

    def _rest_of(self, plan: Plan) -> Plan:
        """A series goes on as the one that starts with its next game's seed."""
        examined = plan.examination and plan.examination._replace(
            first=max(0, plan.examination.first - self.games)
        )
        return plan.but(seed=seed_of_game(plan.seed, self.games), keeps_rows=True, examination=examined)

    def _summary(self, tally: Tally) -> Tally:
        stall = tally.shortest_stall
        return dataclasses.replace(
            Tally.empty(len(tally.wins)),
            first=self.games,
            games=tally.games,
            stalls=tally.stalls,
            shortest_stall=stall and (stall[0], self.games + stall[1]),
            faults={
                place: dataclasses.replace(fault, game=self.games + fault.game)
                for place, fault in tally.faults.items()
            },
            forfeits={
                key: dataclasses.replace(each, game=self.games + each.game)
                for key, each in tally.forfeits.items()
            },
            census=tally.census,
        )

    def _add(self, sides: list[Columns], count: int) -> None:
        won = [_won(columns, plan) for columns, plan in zip(sides, self.plans, strict=True)]
        self._wins.add(np.concatenate([won[0], won[-1]]))
        events = [_events(columns) for columns in sides]
        never, missing = np.zeros(count, bool), np.full(count, np.nan)
        for figure in {**events[0], **events[-1]}:
            old, new = events[0].get(figure, never), events[-1].get(figure, never)
            self._shares[figure].update(
                {(True, True): int((old & new).sum()), (True, False): int((old & ~new).sum())}
                | {(False, True): int((~old & new).sum())}
            )
        numbers = [_numbers(columns, plan) for columns, plan in zip(sides, self.plans, strict=True)]
        for figure in {**numbers[0], **numbers[-1]}:
            self._means[figure].add(numbers[0].get(figure, missing), numbers[-1].get(figure, missing))

    def contrasts(self) -> dict[str, Contrast]:
        """By figure, in the order in which they are shown."""
        found = {**self._win_rates(), figures.GAP: self._wins.gap()}
        endings = sorted(name for name in self._shares if name.startswith(figures.ENDING))
        found |= {name: self.share(name) for name in (figures.DRAWS, figures.UNFINISHED, figures.CRASHES)}
        found |= {name: means.contrast() for name, means in self._means.items()}
        found |= {name: self.share(name) for name in endings}
        if self.plans[0].examination is not None:
            studies = [Study(*pair) for pair in zip(self.plans, self.tallies, strict=True)]
            found |= effect_contrasts(self._lab, studies[0], studies[-1])
        return {name: contrast for name, contrast in found.items() if contrast.old or contrast.new}

    def share(self, figure: str) -> Contrast:
        counts = self._shares.get(figure, Counter())
        both = counts[True, True]
        return share_contrast(self.games, both + counts[True, False], both + counts[False, True], both)

    def _win_rates(self) -> dict[str, Contrast]:
        wins, rates = self._wins, {}
        for seat in range(max(len(wins.old), len(wins.new))):
            old, new = (seats[seat] if seat < len(seats) else None for seats in (wins.old, wins.new))
            one, other = (old if old is not None else new, new if new is not None else old)
            counts = (int(wins.together[pair]) for pair in ((one, one), (other, other), (one, other)))
            rate = share_contrast(self.games, *counts)
            if old is None or new is None:
                rate = Contrast(None if old is None else rate.old, None if new is None else rate.new)
            rates[f"{figures.WIN_RATE}{seat}"] = rate
        return rates

    def faults(self, side: int) -> list[Finding]:
        return faults_of(self.plans[side], self.tallies[side])


def _won(columns: Columns, plan: Plan) -> NDArray[np.bool_]:
    outright = columns["winners"] * (columns["tied"] == 0)
    return np.stack([outright >> seat & 1 != 0 for seat in range(plan.configuration.seats)])


def _events(columns: Columns) -> Columns:
    stalled, failed = columns["stalled"] != 0, columns["failed"]
    ended, reasons = ~stalled & ~failed, columns["reason"]
    return {
        figures.DRAWS: ended & ((columns["tied"] != 0) | (columns["winners"] == 0)),
        figures.UNFINISHED: stalled,
        figures.CRASHES: failed,
        **{figures.ENDING + reason: reasons == reason for reason in set(reasons[ended])},
    }


def _numbers(columns: Columns, plan: Plan) -> Columns:
    lengths = {name: np.where(columns["failed"], np.nan, columns[name]) for name in ("turns", "moves")}
    scores = {f"{figures.SCORE}{seat}": columns[f"score_{seat}"] for seat in range(plan.configuration.seats)}
    measures = figures.measures_of(plan.configuration).items()
    return lengths | scores | {figure: columns[name] for figure, name in measures if name in columns}
