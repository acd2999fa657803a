"""Writing a file so that it is whole, or as it was, whenever the disk fills or the process stops."""

from __future__ import annotations

import contextlib
import os
import secrets
import shutil
import sys
import time
from collections.abc import Iterator
from pathlib import Path

DRAFT = ".draft"
"""How a draft's name ends. It starts with a dot."""

_PAUSES = (0.01, 0.05, 0.2, 0.5) if sys.platform == "win32" else ()
"""Windows will not replace a file that is open, as it may be for a moment in a reader or a virus scanner."""


@contextlib.contextmanager
def drafted(path: str | os.PathLike[str], draft_name: str = "") -> Iterator[Path]:
    """Gives a draft to write, which then takes the file's place and permissions. It may raise `OSError`.

    One who holds a lock on the folder can give the draft a fixed name, so that a crash leaves no litter.
    """
    # A link stays a link.
    path = Path(os.path.realpath(path))
    draft = path.with_name(f".{draft_name or secrets.token_hex(8)}{DRAFT}")
    try:
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        # Not every file system has permissions.
        with contextlib.suppress(OSError):
            shutil.copymode(path, draft)
        replace(draft, path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def write_whole(path: str | os.PathLike[str], data: bytes) -> None:
    """As `Path.write_bytes`, but a failure leaves the file as it was."""
    if os.path.exists(path) and not (os.path.isfile(path) and os.access(path, os.W_OK)):
        # A pipe or a device takes it as it comes. A folder or a protected file gives its own error.
        Path(path).write_bytes(data)
        return
    with drafted(path) as draft:
        draft.write_bytes(data)


def replace(draft: Path, path: Path) -> None:
    """Put one file in another's place at one stroke."""
    for pause in _PAUSES:
        with contextlib.suppress(PermissionError):
            return os.replace(draft, path)
        time.sleep(pause)
    return os.replace(draft, path)
