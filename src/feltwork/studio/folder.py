"""The game's folder. All that the studio reads and writes passes through here, and stays inside it."""

from __future__ import annotations

import contextlib
import hashlib
import itertools
import os
import secrets
import shutil
from collections.abc import Iterator
from pathlib import Path

from feltwork.engine.drafts import replace
from feltwork.server.refusals import Refusal

OWN = ".studio"
"""The folder in which the studio keeps its history and its sandbox."""
LARGEST = 64 * 2**20
"""In bytes, of one file."""

_MOST_LISTED, _DEEPEST = 5000, 4
_UNLISTED = ("__pycache__", "node_modules", "venv")


def tag_of(data: bytes | None) -> str:
    """Names a file's contents. A file that is not there has an empty tag."""
    return "" if data is None else hashlib.sha256(data).hexdigest()[:32]


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()

    def path(self, name: str, *, own: bool = False) -> Path:
        """The file at a relative path. Hidden ones are refused, unless the studio asks for its `own`."""
        steps = name.split("/")
        plain = steps[1:] if own and steps[0] == OWN else steps
        with contextlib.suppress(OSError, ValueError, RuntimeError):
            if not any(not step or step.startswith(".") or {"\\", ":"} & set(step) for step in plain):
                path = (self.root / name).resolve()
                if path.is_relative_to(self.root):
                    return path
        raise Refusal("forbidden", f"{name[:200]!r} is not a file inside the game's folder.")

    def read(self, name: str) -> bytes | None:
        """None if there is no such file."""
        path = self.path(name, own=True)
        try:
            if not path.exists():
                return None
            if not path.is_file() or path.stat().st_size > LARGEST:
                raise Refusal("too_large", f"{name} is no plain file of at most {LARGEST >> 20} MiB.")
            return path.read_bytes()
        except OSError as error:
            raise Refusal("invalid", f"{name} cannot be read: {error.strerror}.") from error

    def write(self, name: str, data: bytes | None, expected: str | None = None) -> None:
        """Replace a file at one stroke, or with None remove it, unless its tag is not the one expected."""
        path = self.path(name, own=True)
        draft = path.with_name(f".{secrets.token_hex(8)}.part")
        try:
            if path.exists() and not os.access(path, os.W_OK):
                raise Refusal("forbidden", f"{name} is read-only.")
            if data is not None:
                _draft(draft, data, like=path)
            # The slow part is over, which leaves another program the least time to come between.
            if expected is not None and tag_of(self.read(name)) != expected:
                raise changed(name)
            path.unlink(missing_ok=True) if data is None else replace(draft, path)
        except OSError as error:
            raise Refusal("unavailable", f"{name} cannot be saved: {error.strerror}.") from error
        finally:
            with contextlib.suppress(OSError):
                draft.unlink()

    def stamps(self) -> dict[str, tuple[int, int, int]]:
        """For each file that is not hidden, numbers that change when it does."""
        return dict(itertools.islice(self._walk(self.root, ""), _MOST_LISTED))

    def _walk(self, folder: Path, prefix: str) -> Iterator[tuple[str, tuple[int, int, int]]]:
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: (entry.is_dir(), entry.name))
        except OSError:
            return
        for entry in entries:
            with contextlib.suppress(OSError):
                if entry.name.startswith((".", "~$")) or entry.name in _UNLISTED:
                    continue
                if entry.is_file():
                    status = entry.stat()
                    yield prefix + entry.name, (status.st_mtime_ns, status.st_size, status.st_ino)
                elif entry.is_dir(follow_symlinks=False) and prefix.count("/") < _DEEPEST:
                    yield from self._walk(Path(entry.path), f"{prefix}{entry.name}/")


def changed(name: str) -> Refusal:
    what = "The sandbox" if name.startswith(OWN) else name
    return Refusal(
        "stale", f"{what} has changed elsewhere, so this was not saved. Look again, and repeat it."
    )


def _draft(path: Path, data: bytes, like: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    if like.exists():
        shutil.copymode(like, path)
