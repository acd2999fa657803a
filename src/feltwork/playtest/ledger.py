"""Handing out the games of a series in chunks, and joining their tallies in order."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable

from feltwork.playtest.sums import MOST_FAULTS
from feltwork.playtest.tally import Tally

# Long enough to hide the cost of a hand-over, and short enough for a lively progress bar.
_CHUNK_SECONDS = 0.07
# Keeps a batch's rows to some megabytes.
_LARGEST_CHUNK = 2**17
# The first few games are a poor guide to the rest.
_GROWTH = 8

Play = Callable[[int, int], Tally]
"""Plays `count` games from number `first`, or as far as the first that meets a fault."""
Progress = Callable[[int], None]
"""Is told how many games are done."""


class Ledger:
    """The state of a series that several threads work on.

    Only an unbroken run of games from the first counts. So the figures after too many faults or an
    interruption are those of a shorter series, and quick games are not favoured over slow ones.
    """

    def __init__(self, games: int, seats: int, jobs: int, progress: Progress | None = None) -> None:
        self.games = games
        self.finished = threading.Event()
        self.error: BaseException | None = None
        """What a thread failed with, other than a fault in the rules."""
        self._jobs, self._progress = jobs, progress
        self._lock = threading.Lock()
        self._claimed, self._limit = 0, games
        self._keep: Callable[[Tally], Tally] = lambda tally: tally
        self._stretches = [Tally.empty(seats)]
        """In order, with a fault or a chunk in play between each and the next."""

    @property
    def tally(self) -> Tally:
        return self._stretches[0]

    @property
    def unclaimed(self) -> int:
        return max(0, self._limit - self._claimed)

    def resume(self, start: Tally, keep: Callable[[Tally], Tally]) -> None:
        """Before any work, take these games as played. The tally is passed through `keep` as it grows."""
        self._claimed, self._keep, self._stretches = start.end, keep, [start]
        if start.has_failed_enough or start.games == self.games:
            self.close()

    def work(self, play: Play, until: Callable[[], bool] = lambda: False) -> None:
        """Play chunks for as long as there are any, each sized by how long the last one took."""
        size = 1
        while not until() and (chunk := self.claim(size)):
            started = time.perf_counter()
            first = chunk.start
            while first < chunk.stop and not self.finished.is_set():
                self.enter(tally := play(first, chunk.stop - first))
                # Short of a fault, only an interruption cuts a chunk short.
                first = tally.end if tally.faults else chunk.stop
            seconds = max(time.perf_counter() - started, 1e-9)
            size = max(1, min(int(len(chunk) * _CHUNK_SECONDS / seconds), size * _GROWTH, _LARGEST_CHUNK))

    def claim(self, size: int) -> range:
        """The numbers of up to `size` games. Near the end there are fewer, so that all finish together."""
        with self._lock:
            first = self._claimed
            self._claimed += min(size, -(-self.unclaimed // self._jobs))
            return range(first, self._claimed)

    def enter(self, tally: Tally) -> None:
        with self._lock:
            joined: list[Tally] = []
            for stretch in sorted([*self._stretches, tally], key=lambda stretch: stretch.first):
                if joined and joined[-1].leads_to(stretch):
                    stretch = joined.pop().then(stretch)
                joined.append(stretch)
            # One assignment, so that Ctrl-C cannot leave the ledger half changed.
            self._stretches = [self._keep(joined[0]), *joined[1:]]
            if self._progress is not None:
                self._progress(sum(stretch.games for stretch in joined))
            if sum(fault.weight for stretch in joined for fault in stretch.faults.values()) >= MOST_FAULTS:
                self._limit = 0
            if self.tally.has_failed_enough or self.tally.games == self.games:
                self.finished.set()

    def close(self, error: BaseException | None = None) -> None:
        """Hand out no more games. An error counts only if the series was still going."""
        with self._lock:
            if not self.finished.is_set():
                self.error = error
            self._limit, self._progress = 0, None
            self.finished.set()
