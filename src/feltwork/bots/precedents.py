"""What the interpreter has made of compiled code's stops, so that a fault is not replayed every time."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Iterable

from feltwork.engine.faults import Endless, RuleFault
from feltwork.engine.turns import seed_of_game
from feltwork.native.problems import Failure, Limit, Site, Stopped


class Precedents:
    """A crash is replayed whenever it may be the shortest at its place, whose own message will be told."""

    def __init__(self) -> None:
        self._crashes: dict[tuple[Failure, Site | None, int], tuple[int, int, RuleFault]] = {}
        """The moves, number and fault of the shortest so far, by its stop and its series' seed."""
        self._loops: dict[Site | None, RuleFault] = {}
        self._lock = threading.Lock()

    def share_loops(self, others: Iterable[Precedents]) -> None:
        """Join those of an earlier runner of the same game, if there is one."""
        for other in others:
            self._loops, self._lock = other._loops, other._lock

    def hearing(self, stopped: Stopped) -> contextlib.AbstractContextManager[object]:
        """One thread at a time waits for the watchdog, and the others go by its verdict."""
        return self._lock if stopped.failure is Limit.FUEL else contextlib.nullcontext()

    def find(self, stopped: Stopped, seed: int, number: int, moves: int) -> RuleFault | None:
        """The fault of a game that stopped so, if it need not be replayed."""
        known = self._loops.get(stopped.site) if stopped.failure is Limit.FUEL else None
        shortest = self._crashes.get((stopped.failure, stopped.site, seed))
        if shortest is not None and shortest[0] <= moves and shortest[1] < number:
            known = shortest[2]
        if known is None:
            return None
        return type(known)(known.problem, known.file, known.line, seed_of_game(seed, number), known.story)

    def add(self, stopped: Stopped, seed: int, number: int, moves: int, fault: RuleFault) -> None:
        """Learn from a replay. A site in the library may stand for many of the author's lines."""
        if stopped.failure is Limit.FUEL and isinstance(fault, Endless):
            self._loops[stopped.site] = fault
        elif not isinstance(stopped.failure, Limit) and stopped.site == (fault.file, fault.line):
            self._crashes[stopped.failure, stopped.site, seed] = moves, number, fault
