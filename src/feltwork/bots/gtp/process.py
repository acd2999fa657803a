"""An outside engine's process: putting commands to it within limits, and making sure that it ends."""

from __future__ import annotations

import contextlib
import os
import queue
import re
import signal
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Sequence
from typing import IO

from feltwork.bots.outside import Forfeit

LONGEST_REPLY = 2**16
"""In bytes."""

_GRACE_SECONDS = 0.5
_QUOTED = 200
_REPLY = re.compile(r"([=?])[0-9]*(?:\s(.*))?", re.DOTALL)


class EngineProcess:
    """Any failure raises `Forfeit`, after which the process is good only for `close`."""

    def __init__(self, words: Sequence[str], seconds: float) -> None:
        try:
            process = subprocess.Popen(
                words,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                # Ctrl-C is for us to answer, and the engine's own children can be ended with it.
                start_new_session=True,
            )
        except OSError as error:
            raise Forfeit("crash", f"it could not be started: {error.strerror}") from None
        self._process, self._seconds, self._is_busy = process, seconds, False
        self._commands: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._replies: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._complaint, self._has_answered = bytearray(), False
        self._ending = threading.Lock()
        # It also runs if we are dropped, or Python leaves, without a `close`.
        self._end = weakref.finalize(self, _end, process, self._commands)
        # Pipes can block at either end, so only these threads touch them.
        threading.Thread(target=_relay, args=(process, self._commands, self._replies), daemon=True).start()
        self._drain = threading.Thread(target=_drain, args=(process.stderr, self._complaint), daemon=True)
        self._drain.start()

    def ask(self, command: str) -> str:
        """The text of a successful reply."""
        self._is_busy = True
        self._commands.put(command)
        data = self._wait(command)
        if data is None:
            raise Forfeit("crash", self._obituary(command))
        if len(data) > LONGEST_REPLY:
            raise Forfeit("nonsense", f"it answered {command!r} with more than {LONGEST_REPLY >> 10} KiB")
        text = data.decode(errors="replace").strip()
        reply = _REPLY.fullmatch(text)
        if reply is None:
            raise Forfeit(
                "nonsense", f"it answered {command!r} with {text[:_QUOTED]!r}, which is not GTP{self._hint()}"
            )
        self._has_answered = True
        self._is_busy, answer = False, (reply[2] or "").strip()
        if reply[1] == "?":
            raise Forfeit("nonsense", f"it refused {command!r}, saying {answer[:_QUOTED]!r}")
        return answer

    def _wait(self, command: str) -> bytes | None:
        deadline = time.monotonic() + self._seconds
        while (left := deadline - time.monotonic()) > 0:
            # On Windows, a long wait is deaf to Ctrl-C.
            with contextlib.suppress(queue.Empty):
                return self._replies.get(timeout=min(left, 0.2))
        raise Forfeit(
            "timeout",
            f"it did not answer {command!r} within {self._seconds:g} s{self._hint()}. "
            "If it is only slow, set FELTWORK_GTP_SECONDS to more",
        )

    def _hint(self) -> str:
        if self._has_answered:
            return ""
        return ". It has answered no command yet, so it may need a flag to speak GTP, such as --mode gtp"

    def _obituary(self, command: str) -> str:
        # Its standard error closes as it leaves, so this lets it finish by itself.
        self._drain.join(_GRACE_SECONDS)
        self.kill()
        status = self._process.returncode
        how = f"by signal {-status}" if status < 0 else f"with status {status}"
        lines = bytes(self._complaint).decode(errors="replace").strip().splitlines()
        words = f". Its last words were {lines[-1][-_QUOTED:]!r}" if lines else ""
        return f"it ended {how} before answering {command!r}{words}"

    def kill(self) -> None:
        """From any thread, end the process at once."""
        with self._ending:
            self._end()
        self._replies.put(None)

    def close(self) -> None:
        """End the process. One that is listening gets a moment to leave by itself."""
        try:
            if self._end.alive and not self._is_busy:
                self._commands.put("quit")
                self._commands.put(None)
                self._drain.join(_GRACE_SECONDS)
        finally:
            self.kill()


def _end(process: subprocess.Popen[bytes], commands: queue.SimpleQueue[str | None]) -> None:
    # Only here is it waited for, so until now its number cannot have passed to another process.
    with contextlib.suppress(OSError):
        if sys.platform != "win32":
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
    commands.put(None)


def _relay(
    process: subprocess.Popen[bytes],
    commands: queue.SimpleQueue[str | None],
    replies: queue.SimpleQueue[bytes | None],
) -> None:
    assert process.stdin is not None
    assert process.stdout is not None
    with contextlib.suppress(OSError), process.stdout, process.stdin:
        while (command := commands.get()) is not None:
            process.stdin.write(f"{command}\n".encode())
            process.stdin.flush()
            replies.put(_read_reply(process.stdout))
    replies.put(None)


def _read_reply(pipe: IO[bytes]) -> bytes | None:
    """Up to an empty line, or as much as shows that it is no reply. None if the pipe closes first."""
    data, has_begun = bytearray(), False
    while len(data) <= LONGEST_REPLY:
        line = pipe.readline(LONGEST_REPLY + 1)
        if not line:
            return None
        data += line
        if line.strip():
            if not has_begun and not line.lstrip().startswith((b"=", b"?")):
                break
            has_begun = True
        elif has_begun:
            break
    return bytes(data)


def _drain(pipe: IO[bytes], tail: bytearray) -> None:
    """An engine stops when nobody reads its standard error."""
    with contextlib.suppress(OSError), pipe:
        while data := os.read(pipe.fileno(), 2**16):
            tail[:] = (tail + data)[-4 * _QUOTED :]
