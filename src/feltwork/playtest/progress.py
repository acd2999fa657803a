"""A progress bar and first figures on standard error, for runs that are long enough to need them."""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import rich.progress

    from feltwork.playtest.tally import Tally

# Most runs are over by then, and never pay for importing Rich.
_DELAY_SECONDS = 0.3
_FRAME_SECONDS = 0.1


def show_first_figures(tally: Tally) -> None:
    """On a terminal only."""
    if sys.stderr.isatty():
        rates = ", ".join(f"{wins / tally.games:.0%}" for wins in tally.wins)
        turns = sum(length * count for length, count in tally.turns.items()) / tally.played
        games = f"{tally.games:,} game{'s' * (tally.games != 1)}"
        print(f"First figures, from {games}: seats win {rates}, in {turns:,.1f} turns.", file=sys.stderr)


class ProgressBar:
    """Shows on a terminal only. It is redrawn only as games end, so it keeps still at a breakpoint."""

    def __init__(self, total: int, title: str = "") -> None:
        self._total, self._title = total, title
        self._bar: rich.progress.Progress | None = None
        self._timer = threading.Timer(_DELAY_SECONDS, self._show)
        self._drawn = 0.0
        self._lock = threading.Lock()

    def __enter__(self) -> ProgressBar:
        if sys.stderr.isatty():
            self._timer.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._timer.cancel()
        if self._timer.is_alive():
            self._timer.join()
        with self._lock:
            if self._bar is not None:
                self._bar.stop()
                self._bar = None

    @contextmanager
    def set_aside(self) -> Iterator[None]:
        """Take the bar off the screen while something else is printed."""
        with self._lock:
            if self._bar is not None:
                self._bar.stop()
            try:
                yield
            finally:
                if self._bar is not None:
                    self._bar.start()

    def _show(self) -> None:
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

        bar = Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            "{task.completed:,} of {task.total:,} games",
            TimeRemainingColumn(),
            console=Console(stderr=True),
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        bar.add_task(self._title, total=self._total)
        with self._lock:
            bar.start()
            self._bar = bar

    def update(self, done: int) -> None:
        with self._lock:
            if self._bar is not None and time.monotonic() - self._drawn > _FRAME_SECONDS:
                self._drawn = time.monotonic()
                self._bar.update(self._bar.task_ids[0], completed=done, refresh=True)
