"""Inside a worker of its own: one playtest, which other threads may follow and stop."""

from __future__ import annotations

import contextlib
import os
import threading
import time
from typing import Any, NamedTuple

from feltwork.engine.watchdog import _raise_in
from feltwork.errors import FeltworkError
from feltwork.playtest.arguments import check_plan, plan_of
from feltwork.playtest.inquiry import Inquiry, Study
from feltwork.playtest.jobs import _report
from feltwork.playtest.lab import Journal, Lab
from feltwork.playtest.plan import Plan
from feltwork.playtest.report import Report
from feltwork.playtest.results.keeping import Keeper
from feltwork.playtest.tally import Tally
from feltwork.studio.playtests import figures
from feltwork.studio.playtests.runs import Order
from feltwork.studio.rules.describing import Loaded, check_bots, seat_names
from feltwork.studio.rules.hands import Game
from feltwork.studio.rules.prints import Prints, everywhere
from feltwork.studio.rules.problems import problem_of

WRITING = "Writing the report"


class Outcome(NamedTuple):
    fields: dict[str, Any]
    page: str | None = None
    games: tuple[dict[str, Any], ...] = ()


class _Series:
    """A journal that keeps only the latest tally."""

    def __init__(self, plan: Plan, games: int, title: str) -> None:
        self.plan, self.games, self.title = plan, games, title
        self.start = self.tally = Tally.empty(plan.configuration.seats)

    def keep(self, tally: Tally) -> Tally:
        self.tally = tally
        return tally

    def close(self) -> None:
        pass


class _FollowedLab(Lab):
    """The series that it plays after the main one, and not for timing, are the questions' own."""

    main: _Series | None = None
    latest: _Series | None = None
    first: Study | None = None
    """Its figures stand until the main series has got further."""

    def __init__(self) -> None:
        self.notes: list[str] = []
        super().__init__(on_note=self.notes.append)
        self.further: list[Study] = []

    def preview(self, plan: Plan, tally: Tally) -> None:
        self.first = Study(plan, tally)

    def run(self, plan: Plan, games: int, title: str = "", journal: Journal | None = None) -> Tally:
        self.latest = journal if isinstance(journal, _Series) else _Series(plan, games, title)
        tally = super().run(plan, games, title, self.latest)
        if self.main and journal is None and title != "Timing":
            self.further.append(Study(plan, tally))
        return tally


class _MainKeeper(Keeper):
    def play(self, lab: Lab, plan: Plan, games: int) -> Tally:
        assert isinstance(lab, _FollowedLab)
        lab.main = _Series(plan, games, "Playing")
        return lab.run(plan, games, journal=lab.main)


class _Playtest:
    def __init__(self) -> None:
        self.lab, self.prints = _FollowedLab(), Prints()
        self.fields: dict[str, Any] = {}
        self.names: list[str] = []
        self._thread: int | None = None
        """Set while it may be interrupted."""
        self._lock, self._is_stopped = threading.Lock(), False

    def play(self, game: Game, order: Order, run_id: str) -> Outcome:
        loaded = Loaded(game, order)
        if loaded.configuration is None:
            return Outcome({"status": "failed", "problem": loaded.problem})
        rules, seed = loaded.configuration.rules, None if order.seed is None else int(order.seed)
        check_bots(rules, order.bots)
        plan = plan_of(rules, order.bots, loaded.options, loaded.scenario, seed, 0.0)
        vars(plan)["configuration"] = loaded.configuration
        check_plan(plan, order.games, None, "auto")
        self.names, self.fields = seat_names(loaded.configuration), figures.of_plan(plan)
        report = self._interruptibly(plan, order)
        if report is None or not report.games or (main := self.lab.main) is None:
            return Outcome({"status": "stopped"})
        self.fields |= figures.of_report(report, {}) | {"phase": WRITING, "progress": (0, 0)}
        inquiry = Inquiry(self.lab, Study(main.plan, main.tally), 0.0)
        inquiry.extras = self.lab.further
        report, places, games = figures.with_games(report, inquiry, run_id)
        self.fields |= figures.of_report(report, places)
        from feltwork.playtest.page.document import render

        return Outcome({"status": "stopped" if report.interrupted else "done"}, render(report), tuple(games))

    def _interruptibly(self, plan: Plan, order: Order) -> Report | None:
        report, started = None, time.monotonic()
        with contextlib.suppress(KeyboardInterrupt):
            try:
                with self._lock:
                    if self._is_stopped:
                        return None
                    self._thread = threading.get_ident()
                seconds = None if order.games else order.seconds
                report = _report(
                    plan, self.lab, _MainKeeper(), order.games, seconds, None, None, False, started
                )
            finally:
                with self._lock:
                    self._thread = None
        return report

    def stop(self) -> None:
        """As Ctrl-C does in a terminal."""
        with self._lock:
            if self._thread is not None and not self._is_stopped:
                _raise_in(self._thread, KeyboardInterrupt)
            self._is_stopped = True

    def so_far(self) -> dict[str, Any]:
        lab, fields = self.lab, {"printed": self.prints.text, **self.fields}
        main, latest = lab.main, lab.latest
        is_early = (
            lab.first and "phase" not in fields and (not main or main.tally.games < lab.first.tally.games)
        )
        if shown := lab.first if is_early else main:
            fields |= figures.of_tally(shown.plan, shown.tally, self.names)
        if lab._is_native is not None:
            fields.setdefault("executor", "native" if lab.is_native else "interpreter")
        if lab.notes:
            fields.setdefault("note", lab.notes[0])
        if latest and "phase" not in fields:
            is_between = latest.tally.games == latest.games and main is not None
            phase = "Answering the questions" if is_between else latest.title or "Trying a few games"
            fields["phase"] = "Compiling" if lab._is_native is None else phase
            is_counted = main and not is_between and latest.title != "Timing"
            fields["progress"] = (latest.tally.games, latest.games) if is_counted else (0, 0)
        return fields


_PLAYTEST = _Playtest()


def play(game: Game, order: Order, run_id: str) -> Outcome:
    # Further processes write to these, and a print in each of a million games would flood the terminal.
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    everywhere(_PLAYTEST.prints)
    try:
        outcome = _PLAYTEST.play(game, order, run_id)
    except FeltworkError as error:
        outcome = Outcome({"status": "failed", "problem": problem_of(error, "playtest")})
    return outcome._replace(fields=_PLAYTEST.so_far() | outcome.fields)


def so_far(stops: bool) -> dict[str, Any]:
    if stops:
        _PLAYTEST.stop()
    return _PLAYTEST.so_far()
