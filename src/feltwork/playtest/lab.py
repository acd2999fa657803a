"""Where series are played: it holds the cores to use, and the programs compiled so far."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import nullcontext

from feltwork.bots.runner import Executor, Runner
from feltwork.bots.specs import Bot
from feltwork.cores import cores
from feltwork.playtest.notes import HeldNote
from feltwork.playtest.plan import Plan
from feltwork.playtest.progress import ProgressBar
from feltwork.playtest.series import Series
from feltwork.playtest.tally import Tally


class Stopped(KeyboardInterrupt):
    """Ctrl-C stopped a series. `tally` covers its games until then."""

    def __init__(self, tally: Tally) -> None:
        super().__init__()
        self.tally = tally


class Lab:
    seconds = 0.0
    compile_seconds = 0.0
    """Both are totals so far."""
    note: str | None = None
    """Why the interpreter played some or all of the games."""

    def __init__(
        self,
        jobs: int | None = None,
        executor: Executor = "auto",
        progress: bool = False,
        on_note: Callable[[str], None] | None = None,
    ) -> None:
        self.jobs, self.executor = jobs or cores(), executor
        self._progress, self._on_note = progress, on_note
        self._compiled: list[Runner] = []
        self._told: set[str] = set()

    @property
    def is_native(self) -> bool:
        """Whether the first rules that it met compiled."""
        return bool(self._compiled) and self._compiled[0].executor == "native"

    def prepare(self, plan: Plan, bots: Sequence[Bot] = ()) -> Runner:
        """Make a plan ready, with a program that is compiled already if one fits.

        Given `bots`, the program will serve any table of them.
        """
        runner = Runner(
            plan.configuration,
            bots or plan.bots,
            self.executor,
            examination=plan.examination and plan.examination._replace(whims=plan.noise),
            like=self._compiled,
        )
        self.compile_seconds += runner.compile_seconds
        if not runner.is_borrowed:
            self._compiled.append(runner)
        return runner

    def run(self, plan: Plan, games: int, title: str = "") -> Tally:
        """Play the first so many games of a series. Raises `Stopped` on Ctrl-C."""
        runner, bar = self.prepare(plan), ProgressBar(games, title)

        def tell(note: str) -> None:
            if self._on_note and note not in self._told:
                self._told.add(note)
                with bar.set_aside():
                    self._on_note(note)

        def advance(done: int) -> None:
            # Another core may finish a later game while the first is still to crash.
            if series.tally.games and series.tally.fault is None:
                held.release()
            bar.update(done)

        held = HeldNote(runner.note, tell)
        series = Series(plan, runner, games, self.jobs, advance)
        try:
            with held, bar if self._progress else nullcontext():
                series.play()
        except KeyboardInterrupt:
            raise Stopped(series.tally) from None
        finally:
            self.seconds += series.seconds
            self.note = self.note or runner.note
            held.settle(runner.note, series.tally.fault)
        return series.tally
