"""Playing a series on several cores: in threads when native, in processes when interpreted."""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Callable
from typing import Protocol

from feltwork.bots.runner import Runner
from feltwork.bots.worker import Worker
from feltwork.playtest.ledger import Ledger, Progress
from feltwork.playtest.plan import Plan
from feltwork.playtest.tally import Tally

# A process takes a few tenths of a second to start. The first games tell whether enough is left to pay.
_TRIAL_SECONDS = 0.25
_WORTH_PROCESSES = 1.5
# Optimising saves about three quarters of the time that a draft takes.
_WORTH_OPTIMISING = 4 / 3
# Native code stops at once, but a thread may be replaying a fault on the interpreter.
_GRACE_SECONDS = 1.0


class _Interruptible(Protocol):
    def interrupt(self) -> None: ...


class Series:
    """One run of a plan. After Ctrl-C, `tally` still has the games so far."""

    seconds = 0.0

    def __init__(
        self, plan: Plan, runner: Runner, games: int, jobs: int, progress: Progress | None = None
    ) -> None:
        self._plan, self._runner, self._jobs = plan, runner, min(jobs, games)
        self._ledger = Ledger(games, plan.configuration.seats, self._jobs, progress)
        self._threads: list[threading.Thread] = []
        self._workers: list[_Interruptible] = []
        self._handed_over = threading.Event()
        self._watch: tuple[float, int] = math.inf, 0
        """When the pace began to be measured, and how many games were unclaimed then."""

    @property
    def ledger(self) -> Ledger:
        return self._ledger

    @property
    def tally(self) -> Tally:
        return self._ledger.tally

    def play(self) -> None:
        """Play all the games, or until too many have met a fault."""
        # Outside engines think in processes of their own, which must end when we do.
        threaded = self._runner.executor == "native" or self._runner.has_outsiders
        workers = [self._runner.worker() for _ in range(self._jobs if threaded else 1)]
        everyone = list(workers)
        self._workers += workers
        self._optimise_if_it_pays(everyone, 0.0)
        started = time.perf_counter()
        self._watch = started, self._ledger.unclaimed
        compiling = self._runner.compile_seconds
        try:
            if threaded:
                # Even for one job, since Python sees Ctrl-C only between calls of native code.
                self._spawn(lambda: self._play_here(workers.pop()), self._jobs)
            else:
                self._spawn(self._play_elsewhere, self._jobs if self._jobs > 1 else 0)
                self._play_here(workers.pop())
            # On Windows, a wait without a timeout is deaf to Ctrl-C.
            while not self._ledger.finished.wait(0.1):
                self._optimise_if_it_pays(everyone, time.perf_counter() - started + self._seconds_left())
            if self.tally.games == self._ledger.games:
                for worker in everyone:
                    worker.close()
        finally:
            self.seconds = time.perf_counter() - started - (self._runner.compile_seconds - compiling)
            self._stop()
            if (draft := self._runner.draft) is not None:
                draft.code.charge(self.seconds)
        if self._ledger.error is not None:
            raise self._ledger.error

    def _seconds_left(self) -> float:
        """Going by the games since the code was last changed. It is 0 while those are too few to tell."""
        (since, at_first), left = self._watch, self._ledger.unclaimed
        spent = time.perf_counter() - since
        return left * spent / (at_first - left) if spent > _TRIAL_SECONDS and left < at_first else 0.0

    def _optimise_if_it_pays(self, workers: list[Worker], seconds: float) -> None:
        """Given how long the series is expected to take on a draft. The workers leave their cores to LLVM."""
        draft = self._runner.draft
        if draft is None or draft.code.draft_seconds + seconds < _WORTH_OPTIMISING * draft.optimising_seconds:
            return
        with self._runner.optimising:
            for worker in workers:
                worker.break_off()
            # No pace is known until there have been games on the new code.
            self._watch = math.inf, 0
            self._runner.optimise()
            self._watch = time.perf_counter(), self._ledger.unclaimed

    def _spawn(self, job: Callable[[], None], count: int) -> None:
        def run() -> None:
            try:
                job()
            except BaseException as error:
                self._ledger.close(error)

        for _ in range(count):
            thread = threading.Thread(target=run, name="feltwork playtest", daemon=True)
            thread.start()
            self._threads.append(thread)

    def _play_here(self, worker: Worker) -> None:
        def is_done() -> bool:
            if self._runner.draft is None:
                self._runner.expect(self._seconds_left())
            return self._handed_over.is_set()

        self._ledger.work(lambda first, count: self._plan.play(worker, first, count), is_done)

    def _play_elsewhere(self) -> None:
        if not self._long_enough_for_processes():
            return
        from feltwork.playtest.processes import WorkerProcess, can_be_sent

        if not can_be_sent(self._plan):
            return
        try:
            process = WorkerProcess()
        except OSError:
            return
        try:
            self._workers.append(process)
            if not self._ledger.finished.is_set() and process.load(self._plan):
                # While the calling thread plays, it holds the GIL that we need to keep the processes fed.
                self._handed_over.set()
                self._ledger.work(process.play)
        finally:
            process.close()

    def _long_enough_for_processes(self) -> bool:
        ledger, started = self._ledger, time.perf_counter()
        while not ledger.finished.wait(_TRIAL_SECONDS) and ledger.unclaimed:
            seconds_a_game = (time.perf_counter() - started) / max(1, ledger.tally.games)
            if ledger.unclaimed * seconds_a_game > _WORTH_PROCESSES:
                return True
        return False

    def _stop(self) -> None:
        self._ledger.close()
        for worker in self._workers:
            worker.interrupt()
        deadline = time.monotonic() + _GRACE_SECONDS
        for thread in self._threads:
            thread.join(max(0.0, deadline - time.monotonic()))
