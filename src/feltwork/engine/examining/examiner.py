"""Examining some of a series' games, each by replaying it once it is over."""

from __future__ import annotations

import enum
from typing import Any, NamedTuple

from feltwork.engine.examining.counts import STAGES, Counts, Topic
from feltwork.engine.examining.effects import NOBODY
from feltwork.engine.examining.observer import Observer, word_key
from feltwork.engine.examining.probing import Prober
from feltwork.engine.state import release, restore, save, tidy
from feltwork.engine.turns import step
from feltwork.model.bits import mix
from feltwork.model.endings import side_of
from feltwork.model.entity import Entity
from feltwork.model.keys import text_key
from feltwork.model.players import TurnOrder
from feltwork.model.table import Table, current

EVERY_GAME = 2**62


class Examination(NamedTuple):
    """Which games of a series are examined, and how."""

    first: int = 0
    """So many from the start."""
    stride: int = 0
    """After those, one in so many; with 0, none."""
    whims: float = 0.0
    """The share of all bots' moves that are made at random instead."""
    probed: int = 0
    """So many from the start are also played on at random from each stage, and from one decision."""
    playouts: int = 24
    """For each such estimate."""
    salt: int = 0
    """It varies the bots' own chance, and leaves the game's alone."""

    @property
    def is_dense(self) -> bool:
        """Whether a long series has most of its games examined."""
        return self.first >= EVERY_GAME or self.stride in (1, 2)


class Examiner:
    examination: Examination
    counts: Counts
    observer: Observer
    prober: Prober | None
    """None if no game is probed, and then probing is not compiled."""
    busy: bool = False
    """Whether a game is in the counts, but not yet in the results. If play stops then, they are spoilt."""
    earlier: int = 0
    """The turns that a scenario had played already."""
    payoffs: list[float]
    out_since: list[int]
    """By player: the turn in which they were eliminated, or 0."""

    def __init__(self, examination: Examination, table: Table, random_seats: int) -> None:
        self.examination, self.counts = examination, Counts()
        self.observer = Observer(self.counts, table)
        self.observer.random_seats, self.observer.whims = random_seats, examination.whims
        if (order := Entity.find(table.game, TurnOrder)) is not None:
            self.observer.first_in_turn = order.current.seat
        self.prober = Prober(examination.playouts) if examination.probed else None
        self.payoffs, self.out_since = [0.0] * table.seats, [0] * len(table.players)

    def wants(self, number: int) -> bool:
        stride = self.examination.stride
        return number < self.examination.first or (stride > 0 and number % stride == 0)

    def examine(self, number: int, moves: list[int], turns: int, seed: int) -> None:
        """Replay a game of so many turns from the current state, which starts it. `seed` is its bots'."""
        self.busy, self.counts.game = True, number
        observer = self.observer
        observer.start(moves, seed)
        self.out_since[:] = [0] * len(self.out_since)
        self.earlier = current().turns
        probing = number < self.examination.probed
        decision = (mix(seed, -3) >> 1) % len(moves) if moves else -1
        while not current().over:
            tidy()
            if self.prober is not None and probing:
                self._probe_turn(self.prober, turns, decision)
            else:
                self._step()
        table = current()
        for seat in range(table.seats):
            self.payoffs[seat] = table.game.payoff(seat)
        observer.effects.end_game(self.payoffs, number)
        self._count_ending(table)
        if self.prober is not None and probing:
            self.prober.end_game(table, self.counts)

    def take(self) -> list[int]:
        """See `Counts.take`."""
        self.observer.effects.report(self.counts)
        return self.counts.take()

    def _step(self) -> None:
        table = current()
        table.host = self.observer
        step(table)
        self.observer.effects.end_turn(table, self.counts)
        for player in table.players:
            self.out_since[player.index] = (
                (self.out_since[player.index] or table.turns) if player.eliminated else 0
            )

    def _probe_turn(self, prober: Prober, turns: int, decision: int) -> None:
        observer, table = self.observer, current()
        played, length = table.turns - self.earlier, turns - self.earlier
        stages = [stage for stage in range(STAGES) if table.begun and stage * length // STAGES == played]
        # A turn starts again after a failed try, and its stages have been probed by then.
        count = len([stage for stage in stages if stage * table.seats >= len(prober.chances)])
        cursor, seed = observer.cursor, observer.seed
        before = save()
        for _ in range(count):
            prober.stage(before, mix(seed, cursor))
            restore(before)
        self._step()
        if cursor <= decision < observer.cursor and cursor >= observer.foregone:
            after = save()
            prober.gap(before, observer.script[cursor:decision], mix(seed, -4), self.counts)
            restore(after)
        release(before)

    def _count_ending(self, table: Table) -> None:
        counts, payoffs = self.counts, self.payoffs
        counts.add(Topic.GAMES, 0)
        counts.cite(Topic.LENGTH, table.turns)
        for member in range(0 if table.tied else table.members):
            if table.winners >> table.seat_of(member) & 1:
                counts.cite(Topic.VICTORY, member)
        if self.observer.opener != NOBODY:
            counts.measure(
                Topic.OPENING, self.observer.script[self.observer.foregone], payoffs[self.observer.opener]
            )
        for turn in self.out_since:
            if 0 < turn < table.turns:
                counts.cite(Topic.ELIMINATION, turn * STAGES // table.turns)
        self._count_teams(table)
        self._count_factions(table)

    def _count_teams(self, table: Table) -> None:
        counted = 0
        for player in table.players:
            if (team := player._true_team()) is not None:
                if not counted >> player.seat & 1:
                    self.counts.measure(Topic.TEAM, _name_key(team), self.payoffs[player.seat])
                    counted |= side_of(player.seat)
                if player.faction is not None:
                    self.counts.add(Topic.FACTION_TEAM, _name_key(player.faction), _name_key(team))

    def _count_factions(self, table: Table) -> None:
        counts, payoffs = self.counts, self.payoffs
        earned: dict[int, list[float]] = {}
        for player in table.players:
            if player.faction is not None:
                own = _name_key(player.faction)
                earned.setdefault(own, []).append(payoffs[player.seat])
                counts.add(Topic.FACTION_SEAT, own, player.seat)
                for rival in table.players:
                    if rival.faction is not None and rival.seat != player.seat:
                        ours, theirs = payoffs[player.seat], payoffs[rival.seat]
                        counts.cite(Topic.MET, own, _name_key(rival.faction))
                        counts.add(
                            Topic.BEAT, own, _name_key(rival.faction), (ours >= theirs) + (ours > theirs)
                        )
        # Players of one faction often win together, so that a game is one observation of it.
        for key, each in earned.items():
            counts.measure(Topic.FACTION, key, sum(each) / len(each))


def _name_key(side: Any) -> int:
    """That of a team's or a faction's name. One that is numbered goes by its number."""
    if isinstance(side, Entity):
        return text_key(side.name or type(side).__name__)
    if isinstance(side, enum.Enum | str):
        return word_key(side)
    return int(side) if isinstance(side, int) else word_key(side)
