"""A dealer's own process. It runs the site's jobs, each in a thread, until its input is closed."""

from __future__ import annotations

import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, BinaryIO

from feltwork.engine import faults
from feltwork.engine.prompts import IllegalMove
from feltwork.errors import FeltworkError
from feltwork.server.dealers import positions, rulebooks
from feltwork.server.dealers.lines import Missed
from feltwork.server.dealers.wire import BEAT, HEADER, SLOW, Brief, Failure, Reply, framed
from feltwork.server.garbage import collect_sparingly
from feltwork.server.refusals import Refusal

_THREADS = 8
_SWITCH_SECONDS = 0.002
"""A job that is stuck holds the others up for this long at a time."""
_HEAD_START = 0.02
"""A quick job has the process to itself for so many seconds. Taking turns would only make each one later."""


def main() -> None:
    # What the rules print is no part of the conversation, and Ctrl-C is the site's to answer.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.setswitchinterval(_SWITCH_SECONDS)
    writing = threading.Lock()

    def send(data: bytes) -> None:
        with writing:
            try:
                replies.write(data)
                replies.flush()
            except OSError:
                os._exit(0)

    def beat() -> None:
        while True:
            send(framed(None))
            time.sleep(BEAT)

    def answer(job: Any, running: threading.Lock) -> None:
        send(_done(*job))
        running.release()

    _prepare(brief := _receive(requests))
    threading.Thread(target=beat, daemon=True).start()
    threads = ThreadPoolExecutor(_THREADS)
    while True:
        (running := threading.Lock()).acquire()
        threads.submit(answer, _receive(requests), running)
        running.acquire(timeout=_HEAD_START if brief.is_quick else 0)


def _receive(requests: BinaryIO) -> Any:
    header = requests.read(HEADER.size)
    size = HEADER.unpack(header)[0] if len(header) == HEADER.size else 1
    if len(data := requests.read(size)) < size:
        # The site has gone, and a stuck job must not keep this process alive.
        os._exit(0)
    return pickle.loads(data)


def _prepare(brief: Brief) -> None:
    rulebooks.SERVED.update(brief.games)
    positions.SHELF.capacity = brief.capacity
    collect_sparingly()
    if brief.is_quick:
        faults.lose_patience_after(SLOW)
        rulebooks.dismantle_dropped_positions()
    if hasattr(os, "nice"):
        os.nice(brief.niceness)


def _done(number: int, function: Callable[..., Any], arguments: tuple[Any, ...]) -> bytes:
    started = time.thread_time()
    try:
        return framed(Reply(number, function(*arguments), None, time.thread_time() - started))
    except BaseException as error:
        return framed(Reply(number, None, _plain(error), time.thread_time() - started))


def _plain(error: BaseException) -> Exception:
    """The error as one that the site knows."""
    if isinstance(error, Refusal | Missed):
        return error
    if isinstance(error, IllegalMove):
        return Refusal("illegal", str(error))
    if isinstance(error, FeltworkError):
        return Failure(str(error))
    return Failure("".join(traceback.format_exception(error)))


if __name__ == "__main__":
    main()
