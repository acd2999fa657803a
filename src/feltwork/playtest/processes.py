"""Interpreting games in other processes, since threads would take turns at the GIL.

These are fresh interpreters that are sent a `Plan`. Unlike those of `multiprocessing`, they never run
the caller's script again, so it needs no `if __name__ == "__main__"`.
"""

from __future__ import annotations

import contextlib
import ctypes
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from typing import IO, Any

from feltwork.bots.runner import Runner
from feltwork.errors import FeltworkError
from feltwork.playtest.plan import Plan
from feltwork.playtest.tally import Tally

_SET_PARENT_DEATH_SIGNAL = 1


class WorkerLost(FeltworkError):
    """A worker process ended before it had played its games."""


def can_be_sent(plan: Plan) -> bool:
    """Whether another process could load the rules. Those from a script, a notebook or a function stay."""
    if isinstance(plan.game, type) and plan.game.__module__ == "__main__":
        return False
    if plan.scenario and getattr(plan.scenario.function, "__module__", None) == "__main__":
        return False
    try:
        pickle.dumps(plan)
    except (pickle.PicklingError, AttributeError, TypeError):
        return False
    return True


class WorkerProcess:
    """Our end of a process that plays chunks of one series."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            # Ctrl-C is for us to answer.
            start_new_session=True,
        )

    def load(self, plan: Plan) -> bool:
        """Have the process set the game up. Returns whether it could."""
        try:
            self._ask(pickle.dumps(plan))
        except FeltworkError:
            return False
        return True

    def play(self, first: int, count: int) -> Tally:
        tally: Tally = self._ask((first, count))
        return tally

    def _ask(self, request: object) -> Any:
        assert self._process.stdin is not None
        assert self._process.stdout is not None
        try:
            _send(request, self._process.stdin)
            answer = pickle.load(self._process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            raise WorkerLost(
                f"A worker process ended with status {self._process.wait()}. "
                "With --jobs 1, the games are played in this one."
            ) from None
        if isinstance(answer, FeltworkError):
            raise answer
        return answer

    def interrupt(self) -> None:
        """From any thread, end the process."""
        self._process.kill()

    def close(self) -> None:
        with contextlib.suppress(OSError), self._process:
            self._process.kill()


def _send(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def _listen(pipe: IO[bytes], requests: queue.SimpleQueue[Any]) -> None:
    """Pass requests on, and leave when the parent does, even in the middle of a long game."""
    try:
        while True:
            requests.put(pickle.load(pipe))
    finally:
        os._exit(0)


def serve() -> None:
    """The life of a worker process."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "linux":
        # Rules that are stuck in one call into C would keep `_listen` from seeing that the parent has gone.
        ctypes.CDLL(None).prctl(_SET_PARENT_DEATH_SIGNAL, int(signal.SIGKILL))
    # The pipes are ours alone: what the rules print goes to standard error, and they can read nothing.
    incoming, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, requests), daemon=True).start()
    try:
        plan: Plan = pickle.loads(requests.get())
        worker = Runner(
            plan.configuration,
            plan.bots,
            "interpreter",
            examination=plan.examination and plan.examination._replace(whims=plan.noise),
        ).worker()
    except Exception:
        # The parent has the rules loaded, and will play on without us.
        return
    _send(None, answers)
    while True:
        first, count = requests.get()
        try:
            _send(plan.play(worker, first, count), answers)
        except FeltworkError as error:
            _send(FeltworkError(str(error)), answers)
