"""Making time use up fuel. Only authors' loops burn any, and each pass may give the library much to do."""

from __future__ import annotations

import contextlib
import os
import threading
import time
from collections.abc import Iterator

from feltwork.native import context as at
from feltwork.native.memory import read, write

_TICK = 0.25

_running: set[int] = set()
"""The contexts of the machines that are in a call."""
_lock = threading.Lock()
_has_thread = False


@contextlib.contextmanager
def ticking(context: int) -> Iterator[None]:
    """Raise a machine's `FLOOR` during the block. Compiled code lowers it again at each turn."""
    global _has_thread
    write(context + at.FLOOR, [0])
    with _lock:
        if not _has_thread:
            _has_thread = True
            threading.Thread(target=_tick, name="feltwork fuel", daemon=True).start()
        _running.add(context)
    try:
        yield
    finally:
        with _lock:
            _running.remove(context)


def _tick() -> None:
    # Counting ticks instead of reading a clock forgives a process that was stopped or swamped.
    while True:
        time.sleep(_TICK)
        with _lock:
            for context in _running:
                floor = read(context + at.FLOOR, 1)[0]
                write(context + at.FLOOR, [floor + int(at.TURN_FUEL * _TICK / at.TURN_SECONDS)])


def _start_afresh() -> None:
    """A forked process has none of its parent's other threads."""
    global _has_thread, _lock
    _has_thread, _lock = False, threading.Lock()
    _running.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_start_afresh)
