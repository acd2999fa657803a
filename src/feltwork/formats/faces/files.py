"""Finding the images and fonts that a face names, inside the game's folder and nowhere else."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from feltwork.errors import FeltworkError

MOST_BYTES = 25_000_000


class AssetError(FeltworkError):
    """An image or a font that cannot be used."""


class Found(NamedTuple):
    """A file as it is now, and so a key under which to keep what was made of it."""

    path: Path
    name: str
    changed: int
    size: int

    def read(self) -> bytes:
        try:
            return self.path.read_bytes()
        except OSError as error:
            raise AssetError(f"{self.name!r} cannot be read: {error.strerror}.") from None


def find_file(folder: Path | None, name: str) -> Found:
    shown = name[:120]
    missing = AssetError(f"there is no file {shown!r} in the game's folder.")
    if folder is None:
        raise missing
    try:
        root = folder.resolve()
        # Sheets are written on Windows too. A name with a root is refused before the system sees it.
        relative = Path(name.replace("\\", "/"))
        if relative.anchor or not (path := (root / relative).resolve()).is_relative_to(root):
            raise AssetError(f"{shown!r} is outside the game's folder. Copy it there.")
        if not path.is_file():
            raise missing
        status = path.stat()
    except (OSError, ValueError, RuntimeError):
        raise missing from None
    if status.st_size > MOST_BYTES:
        raise AssetError(f"{shown!r} is over the limit of {MOST_BYTES // 1_000_000} MB.")
    return Found(path, shown, status.st_mtime_ns, status.st_size)
