"""Where a worker was, left on disk in case it dies or sticks in a call into C, and so cannot say."""

from __future__ import annotations

import contextlib
import faulthandler
import re
import signal
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from feltwork.server.refusals import Refusal
from feltwork.studio.folder import OWN, Folder
from feltwork.studio.rules.problems import is_the_games

SIGNAL: int | None = getattr(signal, "SIGUSR1", None)
"""It has the worker write its stack and end, which takes no turn at the GIL. Windows has none."""

_FILE = f"{OWN}/whereabouts.txt"
_CALL = re.compile(r'^  File "(.+)", line (\d+)', re.MULTILINE)


@contextlib.contextmanager
def leaving(folder: str) -> Iterator[Callable[[int], None]]:
    """Inside a worker. It gives a function that notes how many moves have been played."""
    with contextlib.ExitStack() as stack:
        try:
            path = Folder(Path(folder)).path(_FILE, own=True)
            path.parent.mkdir(exist_ok=True)
            file = stack.enter_context(path.open("wb", buffering=0))
        except (OSError, Refusal):
            file = None

        def note(played: int) -> None:
            if file is not None:
                with contextlib.suppress(OSError):
                    file.seek(0)
                    file.write(b"%10d\n" % played)

        if file is not None:
            faulthandler.enable(file)
            stack.callback(faulthandler.disable)
            if sys.platform != "win32" and SIGNAL is not None:
                faulthandler.register(SIGNAL, file, chain=True)
                stack.callback(faulthandler.unregister, SIGNAL)
        note(-1)
        yield note
        stack.close()
        forget(Folder(Path(folder)))


def left_in(folder: Folder) -> dict[str, Any] | None:
    """As `stepping.whereabouts`. It is read once."""
    played, _, stack = (folder.read(_FILE) or b"").decode("unicode_escape", "replace").partition("\n")
    forget(folder)
    if not re.fullmatch(r" *-?\d{1,9}", played):
        return None
    file, line = next((call for call in _CALL.findall(stack) if is_the_games(call[0])), ("", 0))
    if Path(file).is_relative_to(folder.root):
        file = Path(file).relative_to(folder.root).as_posix()
    return {"file": file, "line": int(line), "thinking": "", "played": int(played), "prints": []}


def forget(folder: Folder) -> None:
    with contextlib.suppress(Refusal):
        folder.write(_FILE, None)
