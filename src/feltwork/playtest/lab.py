"""Where series are played: it holds the cores or the cluster to use, and the programs compiled so far."""

from __future__ import annotations

import weakref
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from typing import TYPE_CHECKING, Protocol

from feltwork.bots.runner import Executor, Runner
from feltwork.bots.specs import Bot
from feltwork.cores import cores
from feltwork.playtest.ledger import Ledger
from feltwork.playtest.notes import HeldNote
from feltwork.playtest.plan import Plan
from feltwork.playtest.progress import ProgressBar, show_first_figures
from feltwork.playtest.series import Series
from feltwork.playtest.tally import Tally

if TYPE_CHECKING:
    from feltwork.playtest.cluster import Cluster, ClusterSeries


class Stopped(KeyboardInterrupt):
    """Ctrl-C stopped a series. `tally` covers its games until then."""

    def __init__(self, tally: Tally) -> None:
        super().__init__()
        self.tally = tally


class Journal(Protocol):
    """Keeps a series as it is played."""

    start: Tally
    """The games that it has already."""

    def keep(self, tally: Tally) -> Tally:
        """Take note of the games so far, and give them back without their rows."""

    def close(self) -> None: ...


class Lab:
    """With a cluster's address, every series is played there. `close` hangs up."""

    seconds = 0.0
    compile_seconds = 0.0
    """Both are totals so far."""
    note: str | None = None
    """Why the interpreter played some or all of the games."""
    journals: Callable[[Plan, int], Journal] | None = None
    """Gives a journal for each series that comes with none."""
    may_draft = True
    """Whether series may start before their code is optimised. Whoever times them must say no."""
    _cluster: Cluster | None = None
    _is_native: bool | None = None

    def __init__(
        self,
        jobs: int | None = None,
        executor: Executor = "auto",
        progress: bool = False,
        on_note: Callable[[str], None] | None = None,
        cluster: str | None = None,
    ) -> None:
        self._jobs, self.executor = jobs or cores(), executor
        self._progress, self._on_note = progress, on_note
        self._compiled: list[Runner] = []
        self._told: set[str] = set()
        if cluster is not None:
            from feltwork.playtest.cluster import Cluster

            self._cluster = Cluster(cluster)
            self._hang_up = weakref.finalize(self, self._cluster.close)

    def __enter__(self) -> Lab:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        if self._cluster is not None:
            self._hang_up()

    @property
    def jobs(self) -> int:
        """How many games are played at a time."""
        return self._jobs if self._cluster is None else max(1, sum(self._cluster.threads().values()))

    @property
    def is_native(self) -> bool:
        """Whether the first rules that it met compiled."""
        return bool(self._is_native)

    @property
    def has_draft(self) -> bool:
        return any(runner.draft is not None for runner in self._compiled)

    def preview(self, plan: Plan, tally: Tally) -> None:
        """Show the figures of a few games, while whoever asked for many more is waiting."""
        if self._progress and tally.played:
            show_first_figures(tally)

    def prepare(self, plan: Plan, bots: Sequence[Bot] = ()) -> Runner:
        """Make a plan ready, with a program that is compiled already if one fits.

        Given `bots`, the program will serve any table of them. With a cluster, only its workers compile.
        """
        runner = Runner(
            plan.configuration,
            bots or plan.bots,
            "interpreter" if self._cluster else self.executor,
            examination=plan.examination and plan.examination._replace(whims=plan.noise),
            like=self._compiled,
            may_draft=self.may_draft,
        )
        if self._cluster is not None:
            if bots:
                self._cluster.expect(plan, [bot.name for bot in bots])
            return runner
        self.compile_seconds += runner.compile_seconds
        if not runner.is_borrowed:
            self._compiled.append(runner)
        if self._is_native is None:
            self._is_native = runner.executor == "native"
        return runner

    def run(self, plan: Plan, games: int, title: str = "", journal: Journal | None = None) -> Tally:
        """Play the first so many games of a series, less any in its journal. Raises `Stopped` on Ctrl-C."""
        journal = journal or (self.journals(plan, games) if self.journals else None)
        try:
            is_over = journal and (journal.start.games == games or journal.start.has_failed_enough)
            if journal and is_over and self._is_native is not None:
                return journal.start
            return self._play(plan, games, ProgressBar(games, title), journal)
        finally:
            if journal:
                journal.close()

    def _play(self, plan: Plan, games: int, bar: ProgressBar, journal: Journal | None) -> Tally:
        runner = self.prepare(plan)
        compiling = runner.compile_seconds

        def tell(note: str) -> None:
            if self._on_note and note not in self._told:
                self._told.add(note)
                with bar.set_aside():
                    self._on_note(note)

        def advance(done: int) -> None:
            # Another core may finish a later game while the first is still to crash.
            if series.tally.games and series.tally.fault is None:
                held.release()
                if not isinstance(series, Series) and series.note:
                    tell(series.note)
            bar.update(done)

        held = HeldNote(runner.note, tell)
        series: Series | ClusterSeries
        if self._cluster is None:
            series = Series(plan, runner, games, self._jobs, advance)
        else:
            from feltwork.playtest import cluster

            ledger = Ledger(games, plan.configuration.seats, self.jobs, advance)
            series = cluster.ClusterSeries(self._cluster, plan, self.executor, ledger, tell)
        if journal:
            series.ledger.resume(journal.start, journal.keep)
        try:
            with held, bar if self._progress else nullcontext():
                series.play()
        except KeyboardInterrupt:
            raise Stopped(series.tally) from None
        finally:
            note = runner.note if isinstance(series, Series) else self._hear(series, runner)
            self.seconds += series.seconds
            self.compile_seconds += runner.compile_seconds - compiling
            self.note = self.note or note
            held.settle(note, series.tally.fault)
        return series.tally

    def _hear(self, series: ClusterSeries, runner: Runner) -> str | None:
        """Take in what the workers said of a series, and give its note."""
        self.compile_seconds += series.compile_seconds
        if self._is_native is None:
            self._is_native = series.is_native
        return "\n".join(filter(None, [series.note, runner.note_with(series.errors)])) or None
