"""The site's end of one dealer: starting it, asking it, and replacing it when it dies or hangs."""

from __future__ import annotations

import asyncio
import contextlib
import itertools
import pickle
import sys
from collections.abc import Callable
from typing import Any

from feltwork.server.dealers.wire import BEAT, HEADER, Brief, Failure, Reply, framed
from feltwork.server.refusals import Refusal

_MOST_SILENT_BEATS = 20
"""Only one endless call into C keeps a dealer silent: the watchdog deals with loops in Python."""
_MOST_WAITING = 2000


class Dealer:
    """Its process starts with its first job."""

    def __init__(self, brief: Brief) -> None:
        self._brief, self._numbers = brief, itertools.count()
        self._process: asyncio.subprocess.Process | None = None
        self._starting = asyncio.Lock()
        self._waiting: dict[int, asyncio.Future[Reply]] = {}
        self._listening: asyncio.Task[None] | None = None
        self._silent_beats: int | None = None
        """None until it has first spoken."""

    @property
    def load(self) -> int:
        return len(self._waiting)

    async def ask(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Reply:
        if self.load >= _MOST_WAITING:
            raise Refusal("unavailable", "The site is too busy. Try again in a moment.")
        process, number = self._process or await self.start(), next(self._numbers)
        assert process.stdin is not None
        process.stdin.write(framed((number, function, arguments)))
        self._waiting[number] = asyncio.get_running_loop().create_future()
        return await self._waiting[number]

    async def start(self) -> asyncio.subprocess.Process:
        async with self._starting:
            if self._process is None:
                command = (sys.executable, "-P", "-m", f"{__package__}.process")
                pipe = asyncio.subprocess.PIPE
                process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, limit=2**22)
                assert process.stdin is not None
                process.stdin.write(framed(self._brief))
                self._process, self._silent_beats = process, None
                self._listening = asyncio.create_task(self._listen(process))
            return self._process

    async def close(self) -> None:
        if self._process is not None and self._listening is not None:
            _kill(self._process)
            await self._listening

    async def _listen(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdout is not None
        watching = asyncio.create_task(self._watch(process))
        try:
            with contextlib.suppress(asyncio.IncompleteReadError):
                while True:
                    (size,) = HEADER.unpack(await process.stdout.readexactly(HEADER.size))
                    reply: Reply | None = pickle.loads(await process.stdout.readexactly(size))
                    self._silent_beats = 0
                    if reply is not None and not (future := self._waiting.pop(reply.number)).done():
                        future.set_result(reply)
        finally:
            watching.cancel()
            _kill(process)
            waiting, self._waiting, self._process = self._waiting, {}, None
            for number, future in waiting.items():
                if not future.done():
                    future.set_result(Reply(number, None, Failure("The rules' process died or hung."), 0))
            await process.communicate()

    async def _watch(self, process: asyncio.subprocess.Process) -> None:
        # Counting beats instead of reading a clock forgives a machine that was asleep.
        while (self._silent_beats or 0) < _MOST_SILENT_BEATS * (1 if self._brief.is_quick else 6):
            await asyncio.sleep(BEAT)
            if self._silent_beats is not None:
                self._silent_beats += 1
        _kill(process)


def _kill(process: asyncio.subprocess.Process) -> None:
    with contextlib.suppress(ProcessLookupError):
        process.kill()
