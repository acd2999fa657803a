"""The errors that Feltwork reports to people, as opposed to its own bugs."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

_LONGEST_NAME = 1000


class FeltworkError(Exception):
    """A fault in the input or in a game. The message is complete and needs no traceback."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a playtest or a tournament. `partial` is what it would return, for the games so far."""

    def __init__(self, partial: Any) -> None:
        super().__init__()
        self.partial = partial


def suggestion(wrong: str, known: Iterable[str]) -> str:
    """A sentence, led by a space, that offers the nearest known name; empty if none is near.

    >>> suggestion("gaol", ["goal", "players"])
    " Did you mean 'goal'?"
    """
    import difflib

    # Comparing takes time and memory, and nothing this long is a misspelt name.
    if len(wrong) > _LONGEST_NAME:
        return ""
    by_folded = {name.casefold(): name for name in known}
    nearest = difflib.get_close_matches(wrong.casefold(), by_folded, n=1, cutoff=0.5)
    return f" Did you mean {by_folded[nearest[0]]!r}?" if nearest else ""
