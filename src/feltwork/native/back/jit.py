"""From LLVM's text to code that is loaded in this process."""

from __future__ import annotations

import contextlib
import functools
import itertools
import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable
from typing import Any

from feltwork.cores import cores
from feltwork.native.back import cache, toolchain
from feltwork.native.back.module import Module
from feltwork.native.back.splitting import split

_MOST_PARTS = 6
_libraries = itertools.count()
_lock = threading.Lock()


@functools.cache
def _tools(speed: int) -> toolchain.Toolchain:
    return toolchain.Toolchain(speed)


@functools.cache
def _linker(llvm: Any) -> Any:
    # The older linker maps each section apart, and aborts if two land more than 2 GiB from each other.
    return llvm.create_lljit_compiler(use_jit_link=True)


class Code:
    """A module's machine code. It stays loaded for as long as this object lives."""

    def __init__(self, module: Module, entries: Iterable[str]) -> None:
        with _lock:
            tools = _tools(0 if os.environ.get("FELTWORK_OPTIMISE") == "0" else toolchain.FULL_SPEED)
            key = cache.key(tools.identity, module.text)
            images = cache.load(key)
            self.was_cached = images is not None
            if images is None:
                parts = min(cores(), _MOST_PARTS) if tools.speed else 1
                images = _compile(tools, split(module.definitions, module.shared, parts))
                cache.store(key, images)
            library = tools.llvm.JITLibraryBuilder()
            for image in images:
                library.add_object_img(image)
            library.add_current_process()
            for name in entries:
                library.export_symbol(name)
            self._library = library.link(_linker(tools.llvm), f"rules{next(_libraries)}")

    def address(self, entry: str) -> int:
        return int(self._library[entry])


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
