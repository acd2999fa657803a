"""Safe names for the files that a designer brings into the folder."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection
from itertools import count
from pathlib import PurePosixPath
from typing import Literal

from feltwork.server.refusals import Refusal
from feltwork.studio.folder import Folder

Clash = Literal["ask", "keep", "replace"]
"""What is done when another file has the name: refuse, keep both, or replace it."""

_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


def safe_name(name: str, suffixes: Collection[str], usual: str) -> str:
    """One that every system takes, with one of these suffixes, so that it is never taken for rules.

    >>> [safe_name(name, [".csv"], ".csv") for name in ("../My: cards.CSV", "rules.py", "NUL", "")]
    ['My- cards.csv', 'rules.py.csv', 'NUL-.csv', 'file.csv']
    """
    last = unicodedata.normalize("NFC", re.split(r"[/\\]", name)[-1][-300:])
    suffix = PurePosixPath(last).suffix.lower()
    stem, suffix = (last[: -len(suffix)], suffix) if suffix in suffixes else (last, usual)
    plain = "".join(each if each.isprintable() and each not in '<>:"|?*{}[]' else "-" for each in stem)
    stem = plain.encode()[:120].decode(errors="ignore").strip(". ~") or "file"
    device = _DEVICE.fullmatch(stem.partition(".")[0])
    return (f"{device[0]}-{stem[device.end() :]}" if device else stem) + suffix


def place_for(folder: Folder, name: str, data: bytes, clash: Clash, taken: Collection[str] = ()) -> str:
    """Where these bytes go. A file that holds the very same is used as it is."""
    path = PurePosixPath(name)
    for number in count(1):
        free = name if number == 1 else str(path.with_stem(f"{path.stem}-{number}"))
        if free not in taken:
            folder.path(free)
            if clash == "replace" or folder.read(free) in (None, data):
                return free
            if clash == "ask":
                break
    raise Refusal("conflict", f"There is a different {name} in the game's folder already.")
