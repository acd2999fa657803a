"""Playing a schedule in waves, each of which takes every seating a few seconds further."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from typing import Protocol

from feltwork.bots.specs import Bot, BotError, parse_bot
from feltwork.errors import FeltworkError
from feltwork.playtest.lab import Lab, Stopped
from feltwork.playtest.plan import Plan
from feltwork.playtest.progress import ProgressBar
from feltwork.playtest.questions.faults import faults_of
from feltwork.playtest.tally import Tally
from feltwork.playtest.traces import Trace
from feltwork.tournaments.schedule import Schedule, sides_of
from feltwork.tournaments.scorebook import Scorebook, Stretch
from feltwork.tournaments.sequential import SequentialTest

_STRETCH_SECONDS = 4.0
"""Long enough to hide the cost of changing seats, and short enough to lose to a power cut."""
_LONGEST_STRETCH = 2**16
_GROWTH, _GROWTH_WITH_TEST = 16, 2


class GameFailed(FeltworkError):
    """The rules crashed or looped, so a game has no result."""


class Archive(Protocol):
    records: int
    """How many of the first games it keeps the moves of, besides those that no seed repeats."""

    def keep(self, stretch: Stretch, traces: tuple[Trace, ...]) -> None: ...


def is_repeatable(bot: Bot) -> bool:
    return bot.outsider is None and not bot.brain.seconds


class Director:
    executor: str | None = None
    """What has played the games, if any were played."""

    def __init__(self, plan: Plan, gauntlet: bool, test: SequentialTest | None) -> None:
        """The plan names each entrant once, whatever the number of seats."""
        self.plan, self.gauntlet, self.test = plan, gauntlet, test
        self.bots = [parse_bot(name, plan.configuration.rules) for name in plan.bot_names]
        self.sides = sides_of(plan.configuration.template)
        if len(self.bots) == 1 and max(self.sides):
            raise BotError("A tournament needs two bots or more, as in --bots mcts:1000,random.")
        self.schedule = Schedule(len(self.bots), max(self.sides) + 1, gauntlet)
        self.book = Scorebook(self.schedule)

    def plan_for(self, seating: int, deal: int) -> Plan:
        """The series of a seating's games, from this deal on."""
        names = [self.bots[self.schedule.seatings[seating][side]].name for side in self.sides]
        return self.plan.but(bot_names=names, seed=self.schedule.seed(self.plan.seed, seating, deal))

    def check_sendable(self) -> None:
        """Refuse now what a cluster would refuse only when some bot's turn came."""
        from feltwork.playtest.bundles import Bundle

        for bot in self.bots:
            Bundle.of(self.plan.but(bot_names=[bot.name]))

    def counted(self, games: int) -> int:
        """How many of the games that were asked for count by now. Short of all, only whole sets do."""
        played, size = min(games, self.book.games), self.schedule.set_size
        if self.test is not None:
            self.test.follow(self.book, played)
            if self.test.is_over:
                return self.test.sets * size
        return played if played == games else played - played % size

    def _is_over(self, games: int) -> bool:
        return self.counted(games) == games or (self.test is not None and self.test.is_over)

    def play(
        self,
        lab: Lab,
        games: int,
        archive: Archive | None,
        progress: bool,
        on_note: Callable[[str], None] | None,
    ) -> None:
        if self._is_over(games):
            return
        self._compile_for_all(lab)
        schedule, columns, size, told = self.schedule, self.book.columns, lab.jobs, None
        bar, done = ProgressBar(games), sum(len(column.winners) for column in columns)
        with bar if progress else contextlib.nullcontext():
            while not self._is_over(games):
                goal, slowest = self.book.games // len(columns) + size, 1e-6
                for seating, column in enumerate(columns):
                    first, before = len(column.winners), lab.seconds
                    if (count := min(goal, schedule.deals(seating, games)) - first) > 0:
                        self._play_stretch(lab, seating, first, count, archive)
                        slowest = max(slowest, (lab.seconds - before) / count)
                        bar.update(done := done + count)
                    if on_note and lab.note != told:
                        with bar.set_aside():
                            on_note(told := lab.note or "")
                # Whatever is played beyond the end of a test is wasted.
                most = min(size * (_GROWTH_WITH_TEST if self.test else _GROWTH), _LONGEST_STRETCH)
                size = max(1, int(min(_STRETCH_SECONDS / slowest, most)) // lab.jobs) * lab.jobs

    def _compile_for_all(self, lab: Lab) -> None:
        """Later seatings borrow the first one's program, which is enough if it has every bot."""
        own = [bot for bot in self.bots if bot.outsider is None]
        tables = [{self.bots[bot].name for bot in seating} for seating in self.schedule.seatings]
        tables = [table for table in tables if table <= {bot.name for bot in own}]
        if any(table - tables[0] for table in tables):
            seats = len(self.sides)
            lab.prepare(self.plan.but(bot_names=[own[0].name]), (own * seats)[: max(len(own), seats)])

    def _play_stretch(self, lab: Lab, seating: int, first: int, count: int, archive: Archive | None) -> None:
        bots = [self.bots[bot] for bot in self.schedule.seatings[seating]]
        recorded = self.schedule.deals(seating, archive.records) - first if archive else 0
        traced = max(0, recorded) if all(map(is_repeatable, bots)) else count
        plan = self.plan_for(seating, first).but(keeps_rows=True, traced=traced)
        try:
            tally = lab.run(plan, count)
        except Stopped as stopped:
            self._enter(stopped.tally, seating, first, archive)
            raise
        self.executor = "native" if lab.is_native else "interpreter"
        self._enter(tally, seating, first, archive)
        if tally.faults:
            finding = faults_of(plan, tally)[0]
            again = f"\nTo watch that game: {finding.command}" if finding.command else ""
            raise GameFailed(f"{finding.text}{again}")

    def _enter(self, tally: Tally, seating: int, first: int, archive: Archive | None) -> None:
        has_secret_teams = any(player._team_is_secret for player in self.plan.configuration.template.players)
        stretch = Stretch.of(tally, self.sides, seating, first, has_secret_teams)
        if archive is not None and stretch.winners:
            archive.keep(stretch, tally.traces[: len(stretch.winners)])
        self.book.add(stretch)
