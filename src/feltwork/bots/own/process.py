"""The process in which a user's bot runs, so that nothing it does can end or hold up a series."""

from __future__ import annotations

import contextlib
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
import traceback
import weakref
from pathlib import Path
from typing import IO, Any

from feltwork.bots.outside import Forfeit
from feltwork.errors import FeltworkError

_WHERE = "where"
_GRACE_SECONDS = 0.5
_SILENCE, _END = object(), object()


class BotProcess:
    """Our end. It ends when it is dropped, and when we do."""

    def __init__(self, folder: str, home: str) -> None:
        self.home = home
        """The place that is blamed if no better is known."""
        self.notes: list[str] = []
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=folder,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            # Ctrl-C is for us to answer, and the bot's own children can be ended with it.
            start_new_session=True,
        )
        self._answers: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._ending, self._end = threading.Lock(), weakref.finalize(self, _end, self._process)
        threading.Thread(target=_collect, args=(self._process.stdout, self._answers), daemon=True).start()

    @property
    def is_alive(self) -> bool:
        return self._end.alive

    def ask(self, request: object, seconds: float) -> Any:
        """Raises `Forfeit` if the bot fails. If it did more than raise an error, the process has ended."""
        try:
            reply = self._exchange(request, seconds)
            if reply is _SILENCE:
                raise self._overrun(seconds)
            if reply is _END:
                self.kill()
                status = self._process.returncode
                how = f"by signal {-status}" if status < 0 else f"with status {status}"
                raise Forfeit("crash", f"{self.home}: its process ended {how}")
        except BaseException:
            self.kill()
            raise
        answer, self.notes = reply
        if isinstance(answer, FeltworkError):
            raise answer
        return answer

    def _overrun(self, seconds: float) -> Forfeit:
        reply = self._exchange(_WHERE, _GRACE_SECONDS)
        if isinstance(reply, Forfeit):
            return reply
        return Forfeit(
            "timeout",
            f"{reply if isinstance(reply, str) else self.home}: it did not answer within {seconds:g} s. "
            "If it is only slow, set FELTWORK_BOT_SECONDS to more",
        )

    def _exchange(self, request: object, seconds: float) -> Any:
        assert self._process.stdin is not None
        # If it has gone, the end of its answers says so.
        with contextlib.suppress(OSError, ValueError):
            _send(request, self._process.stdin)
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            # On Windows, a long wait is deaf to Ctrl-C.
            with contextlib.suppress(queue.Empty):
                return self._answers.get(timeout=min(left, 0.2))
        return _SILENCE

    def kill(self) -> None:
        """From any thread, end the process at once."""
        with self._ending:
            self._end()
        self._answers.put(_END)


def _end(process: subprocess.Popen[bytes]) -> None:
    # Only here is it waited for, so until now its number cannot have passed to another process.
    with contextlib.suppress(OSError):
        if sys.platform != "win32":
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
    with contextlib.suppress(OSError):
        assert process.stdin is not None
        process.stdin.close()


def _send(message: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _collect(pipe: IO[bytes], answers: queue.SimpleQueue[Any]) -> None:
    with contextlib.suppress(Exception), pipe:
        while True:
            answers.put(pickle.load(pipe))
    answers.put(_END)


class _Server:
    """The bot's end."""

    def __init__(self) -> None:
        # The pipes are ours alone: what the bot prints goes to standard error, and it can read nothing.
        self._incoming, self._outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        self._requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._stand: Any = None

    def listen(self) -> None:
        """Pass requests on, and leave when the parent does, even in the middle of a move."""
        try:
            while True:
                if (request := pickle.load(self._incoming)) == _WHERE:
                    _send(self._whereabouts(), self._outgoing)
                else:
                    self._requests.put(request)
        finally:
            os._exit(0)

    def _whereabouts(self) -> str | Forfeit | None:
        if (stand := self._stand) is None:
            return None
        if stand.stopped is not None and isinstance(stand.stopped.failure, type):
            return Forfeit("crash", stand.blame(stand.stopped))
        top = sys._current_frames()[threading.main_thread().ident or 0]
        line: str | None = stand.line_in(reversed(list(traceback.walk_stack(top))))
        return line

    def answer(self) -> None:
        from feltwork.bots.own.stand import Stand
        from feltwork.engine.configuration import Configuration
        from feltwork.engine.loading import find_rules
        from feltwork.engine.position import Position

        try:
            file, name, game, rest = self._requests.get()
            configuration = Configuration(find_rules(pickle.loads(game)), *pickle.loads(rest))
            stand = self._stand = Stand(Path(file), name, configuration)
        except Exception as error:
            _send((FeltworkError(str(error)), []), self._outgoing)
            return
        answer: object = stand.home
        while True:
            _send((answer, stand.notes), self._outgoing)
            game_seed, moves, seat, seed = self._requests.get()
            if game_seed is not None:
                position = Position._opening(configuration, game_seed)
            for mover, move in moves:
                position = position.after(mover, move)
            try:
                answer = stand.move(position, seat, seed)
            except Forfeit as forfeit:
                answer = forfeit


def serve() -> None:
    """The life of a bot's process."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    server = _Server()
    threading.Thread(target=server.listen, daemon=True).start()
    server.answer()
    os._exit(0)
