"""From LLVM's text to code that is loaded in this process."""

from __future__ import annotations

import contextlib
import functools
import os
import struct
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable
from typing import Any

from feltwork.cores import cores
from feltwork.native.back import cache, toolchain
from feltwork.native.back.linking import link
from feltwork.native.back.module import Module
from feltwork.native.back.splitting import count_parts, split

_MOST_PARTS = 6
_SECONDS = "seconds that the draft has run"
_WORTH_NOTING = 0.2
"""In seconds. A run that is shorter gains too little from better code to be worth a write."""
_lock = threading.Lock()


@functools.cache
def _tools(speed: int) -> toolchain.Toolchain:
    return toolchain.Toolchain(speed)


class Code:
    """A module's machine code. It stays loaded for as long as this object lives.

    With `may_draft`, unless the cache has better, it starts as a draft: code that is not optimised, and so
    is ready ten times sooner. Both give the same answers from the same memory.
    """

    def __init__(self, module: Module, entries: Iterable[str], may_draft: bool = False) -> None:
        self._module, self._entries = module, list(entries)
        self._libraries: list[Any] = []
        with _lock:
            self._tools = _tools(0 if os.environ.get("FELTWORK_OPTIMISE") == "0" else toolchain.FULL_SPEED)
            self._key = cache.key(self._tools.identity, module.text)
            images = cache.load(self._key)
            self.was_cached = images is not None
            self.is_draft = may_draft and images is None and self._tools.speed > 0
            if self.is_draft:
                images = cache.load(cache.key(_tools(0).identity, module.text))
            self._link(images or self._make(_tools(0) if self.is_draft else self._tools))
        self.draft_seconds = self._noted_seconds = self._seconds_in_cache() if self.is_draft else 0.0
        """How long drafts of this code have run, in this process and in earlier ones."""

    def address(self, entry: str) -> int:
        return int(self._libraries[-1][entry])

    @property
    def parts(self) -> int:
        """How many cores optimising uses."""
        return count_parts(self._module.text.count("\n"), min(cores(), _MOST_PARTS))

    def optimise(self) -> None:
        """Give the addresses of optimised code from now on. The draft stays loaded for its machines."""
        with _lock:
            if self.is_draft:
                self._link(cache.load(self._key) or self._make(self._tools))
                self.is_draft = False

    def charge(self, seconds: float) -> None:
        """Note that the draft has run for so long, so that many short runs add up to a reason to optimise."""
        self.draft_seconds += seconds
        if self.draft_seconds > self._noted_seconds + _WORTH_NOTING:
            self._noted_seconds = self.draft_seconds
            cache.store(cache.key(_SECONDS, self._key), [struct.pack("d", self.draft_seconds)])

    def _seconds_in_cache(self) -> float:
        noted = cache.load(cache.key(_SECONDS, self._key))
        return float(struct.unpack("d", noted[0])[0]) if noted else 0.0

    def _make(self, tools: toolchain.Toolchain) -> list[bytes]:
        module = self._module
        images = _compile(tools, split(module.definitions, module.shared, self.parts if tools.speed else 1))
        cache.store(cache.key(tools.identity, module.text), images)
        return images

    def _link(self, images: list[bytes]) -> None:
        self._libraries.append(link(self._tools.llvm, images, self._entries, self._module.declarations))


def _compile(tools: toolchain.Toolchain, texts: list[str]) -> list[bytes]:
    """The first here, and the others in processes, since llvmlite lets only one thread work at a time."""
    with contextlib.ExitStack() as cleanup:
        processes = [_start(text, cleanup) for text in texts[1:]]
        images = [tools.compile(texts[0])]
        for text, process in zip(texts[1:], processes, strict=True):
            image = process.communicate()[0] if process else b""
            images.append(image if process and process.returncode == 0 and image else tools.compile(text))
    return images


def _start(text: str, cleanup: contextlib.ExitStack) -> subprocess.Popen[bytes] | None:
    """None if no process can be had. Then, or if it fails, the work is done in this one."""
    import llvmlite

    if not sys.executable or getattr(sys, "frozen", False):
        return None
    home = os.path.dirname(os.path.dirname(llvmlite.__file__))
    try:
        source = cleanup.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        source.write(text.encode())
        source.seek(0)
        process = subprocess.Popen(
            [sys.executable, "-P", "-S", toolchain.__file__],
            stdin=source,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "PYTHONPATH": home},
        )
    except OSError:
        return None
    cleanup.enter_context(process)
    cleanup.callback(process.kill)
    return process
