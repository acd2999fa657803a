"""Interrupting interpreted rules that have stopped making progress, or that eat memory."""

from __future__ import annotations

import ctypes
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from types import FrameType

if sys.platform == "win32":
    # Not through `windll`, which would yield to the runaway thread.
    _memory_counters = ctypes.PyDLL("kernel32").K32GetProcessMemoryInfo
else:
    import resource

MOST_GROWTH = 2**30
"""The bytes by which the process may grow during one watch."""
FORBEARANCE = 10
"""How many times more patience there is for a turn that is not stuck in one `while`."""

_TICK = 0.1

Loop = tuple[FrameType, int]
"""A running function, and the line of a `while` in it."""


class Runaway(BaseException):
    """Raised inside a thread by the watchdog."""


class Hung(Runaway):
    """A turn has outlasted the watchdog's patience."""


class Bloated(Runaway):
    """The process has grown by more than `MOST_GROWTH`."""


@dataclass
class Watch:
    patience: float
    loops_in: Callable[[FrameType], list[int]]
    """The lines of the `while` loops that a frame is inside, outermost first."""
    progress_in: Callable[[FrameType], int]
    """A number that changes while a frame gets somewhere, whatever loops it is in."""
    caller: FrameType
    """The frame that started the watch. Its loops and those further out are not the rules'."""
    ticks: int = 0
    loops: dict[Loop, int] = field(default_factory=dict)
    """The loops that the thread is inside, outermost first, each with the tick since which it has been."""
    progress: int = 0
    first_size: int = 0
    culprits: list[Loop] = field(default_factory=list)
    """The loops that seemed to run for all of the patience, outermost first."""

    def verdict(self, top: FrameType | None, size: int, threads: int) -> type[Runaway] | None:
        """Count a tick, and say what the thread should raise, if anything."""
        inside: list[Loop] = []
        progress = 0
        while top is not None and top is not self.caller:
            inside[:0] = [(top, line) for line in self.loops_in(top)]
            progress += self.progress_in(top)
            top = top.f_back
        earlier = self.loops if self.ticks and progress == self.progress else {}
        self.ticks, self.progress, self.first_size = self.ticks + 1, progress, self.first_size or size
        self.loops = {loop: earlier.get(loop, self.ticks) for loop in inside}
        if size - self.first_size > MOST_GROWTH:
            return Bloated
        # Threads share one interpreter.
        allowed = self.patience * threads / _TICK
        stuck = [loop for loop, since in self.loops.items() if self.ticks - since >= allowed]
        if not stuck and self.ticks < FORBEARANCE * allowed:
            return None
        self.culprits = stuck
        return Hung


_watches: dict[int, Watch] = {}
_lock = threading.Lock()
_patrolled_process = 0


def _raise_in(thread: int, exception: type[BaseException]) -> None:
    """Have a thread raise an exception at its next instruction."""
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(exception))


def _patrol() -> None:
    # Counting ticks instead of reading a clock forgives a machine that was asleep or swamped.
    while True:
        time.sleep(_TICK)
        with _lock:
            if _watches:
                _inspect()


def _inspect() -> None:
    frames, size = sys._current_frames(), _peak_size()
    # Its own frame would make a cycle, which would keep all the others' variables until a collection.
    del frames[threading.get_ident()]
    for thread, watch in _watches.items():
        runaway = watch.verdict(frames.get(thread), size, len(_watches))
        if runaway is not None:
            watch.ticks = watch.first_size = 0
            if not _debugging():
                _raise_in(thread, runaway)


def _peak_size() -> int:
    """The process's peak memory in bytes.

    Reading the present size from a file would yield to the runaway thread, which may double each time.
    """
    if sys.platform == "win32":
        # PROCESS_MEMORY_COUNTERS: two 32-bit numbers, the peak working set, and seven more sizes.
        counters, this_process = (ctypes.c_uint64 * 9)(), ctypes.c_void_p(-1)
        _memory_counters(this_process, counters, ctypes.sizeof(counters))
        size = int(counters[1])
    else:
        size = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return size


def _debugging() -> bool:
    """Whether someone may be sitting at a breakpoint."""
    for top in sys._current_frames().values():
        frame = top
        while frame.f_back is not None:
            if frame.f_globals.get("__name__", "").startswith(("bdb", "pdb", "pydevd", "_pydevd")):
                return True
            frame = frame.f_back
    return False


def feed() -> None:
    """Tell the watchdog that this thread has finished a turn."""
    watch = _watches.get(threading.get_ident())
    if watch is not None:
        watch.ticks = 0


@contextmanager
def watched(watch: Watch) -> Iterator[None]:
    """Raise a `Runaway` in the block if it goes too long without calling `feed`, or grows too much."""
    global _patrolled_process
    thread = threading.get_ident()
    with _lock:
        if _patrolled_process != os.getpid():
            _patrolled_process = os.getpid()
            threading.Thread(target=_patrol, name="feltwork watchdog", daemon=True).start()
        outer = _watches.get(thread)
        _watches[thread] = watch
    try:
        yield
    finally:
        with _lock:
            if outer is None:
                del _watches[thread]
            else:
                _watches[thread] = outer
