"""Making a new game's folder: all of it or none, and never over anything."""

from __future__ import annotations

import os
import shlex
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from feltwork.engine.configuration import Configuration
from feltwork.engine.installed import as_name
from feltwork.engine.loading import builtin_names, find_rules
from feltwork.errors import FeltworkError
from feltwork.scaffolding import contents


class FolderError(FeltworkError):
    """A new game's folder cannot be made."""


class Made(NamedTuple):
    folder: str
    """As a command's argument, unquoted."""
    files: list[str]

    @property
    def commands(self) -> list[str]:
        """What to type next."""
        starts = ("feltwork play", "feltwork playtest", "feltwork check", "pytest")
        return [f"{start} {shlex.quote(self.folder)}" for start in starts]


def make_game(name: str, kind: str = "card", base: str | None = None) -> Made:
    """Write the folder `name`: a game of some kind, or else a variant of `base`."""
    if not name.strip() or not name.isprintable():
        raise FolderError(f"{name!r} cannot be a game's name. Give one such as my-game.")
    given = Path(os.path.expanduser(name))
    try:
        folder = Path(os.path.realpath(given))
        if os.path.lexists(given) or folder.exists():
            _refuse_unless_empty(folder, name)
        files = (
            contents.from_scratch(folder, kind)
            if base is None
            else contents.variant(folder, find_rules(base))
        )
        _write(folder, files)
    except OSError as error:
        raise FolderError(f"The folder {name} cannot be made: {error.strerror}.") from None
    text = str(given)
    # Without the dot, these would be read as a built-in game, a flag or a home folder.
    is_mistaken = as_name(text.partition(":")[0]) in builtin_names() or text.startswith(("-", "~", "@"))
    return Made(os.path.join(os.curdir, text) if is_mistaken else text, list(files))


def _refuse_unless_empty(folder: Path, name: str) -> None:
    # A fresh repository counts as empty.
    if not folder.is_dir() or any(entry.name != ".git" for entry in folder.iterdir()):
        raise FolderError(
            f"{name} already exists, and nothing is ever overwritten. Give a new name, or an empty folder."
        )


def _write(folder: Path, files: Mapping[str, str]) -> None:
    with ExitStack() as undoing:
        for missing in reversed([each for each in (folder, *folder.parents) if not each.exists()]):
            missing.mkdir()
            undoing.callback(_remove, missing)
        for name, text in files.items():
            with (folder / name).open("x", encoding="utf-8", newline="\n") as stream:
                undoing.callback(_remove, folder / name)
                stream.write(text)
        # A base may be broken, or refuse to be extended.
        Configuration(find_rules(folder))
        undoing.pop_all()


def _remove(path: Path) -> None:
    with suppress(OSError):
        if path.is_dir():
            path.rmdir()
        else:
            path.unlink()
