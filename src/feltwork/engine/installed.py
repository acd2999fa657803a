"""The games that other packages announce through entry points. None of their code is run here."""

from __future__ import annotations

import functools
import os
import re
import sys
from typing import NamedTuple

GROUP = "feltwork.games"


class Announcement(NamedTuple):
    """One entry point."""

    name: str
    """In lower case, with hyphens."""
    target: str
    """`module` or `module:Class`."""
    package: str

    @property
    def module(self) -> str:
        return self.target.partition(":")[0]


def as_name(text: str) -> str:
    """A game's name in the one spelling by which it is looked up."""
    return text.replace("_", "-").casefold()


def announcements() -> tuple[Announcement, ...]:
    """All of them, by name. They are read again whenever a package may have come or gone."""
    return _read(tuple((folder, _stamp(folder)) for folder in sys.path))


def _stamp(folder: str) -> int:
    try:
        return os.stat(folder or ".").st_mtime_ns
    except (OSError, ValueError):
        return 0


@functools.lru_cache(maxsize=1)
def _read(stamps: tuple[tuple[str, int], ...]) -> tuple[Announcement, ...]:
    from importlib import metadata

    found: dict[str, list[Announcement]] = {}
    # One package at a time, since `entry_points()` fails for all if one has a damaged file.
    for distribution in metadata.distributions():
        try:
            if entries := distribution.entry_points.select(group=GROUP):
                package = distribution.metadata["Name"] or "unnamed"
                games = [
                    Announcement(as_name(entry.name), re.sub(r"\s|\[.*", "", entry.value), package)
                    for entry in entries
                ]
                # Of two copies of a package, Python imports the first.
                found.setdefault(re.sub(r"[-_.]+", "-", package).casefold(), games)
        except (OSError, ValueError, TypeError, KeyError):
            continue
    return tuple(sorted({game for games in found.values() for game in games}))
