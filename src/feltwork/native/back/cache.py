"""Object code on disk.

The key is a hash of the very text that LLVM would compile, so whatever could change the code (a
source that it reached, a constant, the compiler) changes the key, and a hit cannot be stale.
The cache is only a help: if it is missing, damaged, full or read-only, code is compiled afresh.
"""

from __future__ import annotations

import contextlib
import hashlib
import os
from pathlib import Path

_FORMAT = b"feltwork object code 2\n"
_MOST_FILES = 400
_LENGTH = 8
"""In bytes, that of the number in front of each of a program's objects."""


def folder() -> Path:
    if chosen := os.environ.get("FELTWORK_CACHE"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_cache_path("feltwork", appauthor=False)


def key(toolchain: str, text: str) -> str:
    return hashlib.sha256(f"{toolchain}\n{text}".encode()).hexdigest()


def _seal(name: str, image: bytes) -> bytes:
    return _FORMAT + hashlib.sha256(name.encode() + image).digest()


def load(name: str) -> list[bytes] | None:
    path = folder() / f"{name}.code"
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    image = stored[len(_seal("", b"")) :]
    if not stored.startswith(_seal(name, image)):
        return None
    with contextlib.suppress(OSError):
        path.touch()
    parts = []
    while image:
        end = _LENGTH + int.from_bytes(image[:_LENGTH])
        parts.append(image[_LENGTH:end])
        image = image[end:]
    return parts


def store(name: str, parts: list[bytes]) -> None:
    """Write under another name first, so that no process ever reads half a file."""
    image = b"".join(len(part).to_bytes(_LENGTH) + part for part in parts)
    draft = folder() / f"{name}.{os.getpid()}.draft"
    with contextlib.suppress(OSError):
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        draft.write_bytes(_seal(name, image) + image)
        draft.replace(folder() / f"{name}.code")
        for unused in sorted(folder().glob("*.code"), key=lambda path: path.stat().st_mtime)[:-_MOST_FILES]:
            unused.unlink()
    with contextlib.suppress(OSError):
        draft.unlink(missing_ok=True)
