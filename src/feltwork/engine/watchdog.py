"""Interrupting interpreted rules that have stopped making progress."""

from __future__ import annotations

import ctypes
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

_TICK = 0.1


class Hung(BaseException):
    """Raised inside a thread whose turn has outlasted the watchdog's patience."""


@dataclass
class _Watch:
    patience: float
    ticks: int = 0


_watches: dict[int, _Watch] = {}
_lock = threading.Lock()
_patrolled_process = 0


def raise_in(thread: int, exception: type[BaseException] | None) -> None:
    """Have a thread raise an exception at its next instruction. None withdraws a pending one."""
    pending = None if exception is None else ctypes.py_object(exception)
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), pending)


def _patrol() -> None:
    # Counting ticks instead of reading a clock forgives a machine that was asleep or swamped.
    while True:
        time.sleep(_TICK)
        with _lock:
            for thread, watch in _watches.items():
                watch.ticks += 1
                if watch.ticks * _TICK > watch.patience * len(_watches) and not _debugging():
                    watch.ticks = 0
                    raise_in(thread, Hung)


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
def watched(patience: float) -> Iterator[None]:
    """Raise `Hung` in the block if it goes `patience` seconds without calling `feed`."""
    global _patrolled_process
    thread = threading.get_ident()
    with _lock:
        if _patrolled_process != os.getpid():
            _patrolled_process = os.getpid()
            threading.Thread(target=_patrol, name="feltwork watchdog", daemon=True).start()
        outer = _watches.get(thread)
        _watches[thread] = _Watch(patience)
    try:
        yield
    finally:
        with _lock:
            if outer is None:
                del _watches[thread]
            else:
                _watches[thread] = outer
