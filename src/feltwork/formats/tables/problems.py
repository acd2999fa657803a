"""What is wrong with a table file, told by file, line and key."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from feltwork.errors import FeltworkError
from feltwork.formats.tables.statements import Keys, first_lines
from feltwork.formats.tables.values import shown

MOST_SHOWN = 8


class TableError(FeltworkError):
    """A table file cannot be read, loaded or edited as asked."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line
        """That of the first problem, if it has one."""


class Problem(NamedTuple):
    keys: Keys
    text: str


def dotted(keys: Keys) -> str:
    """A path for a message.

    >>> dotted(("things", "my deck", "at", 0))
    "things.'my deck'.at[0]"
    """
    parts = (
        f"[{key}]"
        if isinstance(key, int)
        else "." + (key if re.fullmatch(r"[\w-]{1,80}", key) else shown(key))
        for key in keys
    )
    return "".join(parts).removeprefix(".")


def refuse(problems: Iterable[Problem], text: str, source: str) -> None:
    """Raise the first few problems, if there are any."""
    found = list(islice(problems, MOST_SHOWN + 1))
    if found:
        raise error_for(found, text, source)


def error_for(problems: list[Problem], text: str, source: str) -> TableError:
    lines = first_lines(text)
    placed = []
    for keys, words in problems[:MOST_SHOWN]:
        line = next((lines[keys[:end]] for end in range(len(keys), 0, -1) if keys[:end] in lines), 0)
        place = ", ".join(filter(None, [source, f"line {line}" if line else "", dotted(keys)]))
        placed.append((line, f"{place}: {words}"))
    placed.sort(key=lambda each: each[0])
    more = ["... and more."] if len(problems) > MOST_SHOWN else []
    return TableError("\n".join([message for _, message in placed] + more), placed[0][0] or None)
