"""Memory for a user's bot, whose lists and objects must outlast `restore` and `tidy`.

These are the interpreter's versions, where there is next to nothing to do.
"""

from __future__ import annotations

from contextvars import ContextVar
from typing import Any

from feltwork.engine.state import SNAPSHOTS
from feltwork.model.table import current

WORDS: ContextVar[Any] = ContextVar("words")


def split_heap(marks: list[int]) -> None:
    """Set half of the heap aside, empty. The marks start as three zeros, and are kept for later calls."""


def swap_heap(marks: list[int]) -> None:
    """Make new objects in the other half. While that is the one aside, the state must be left alone."""


def copy_aside(marks: list[int], holder: list[Any]) -> None:
    """Replace a list's one item, which is the table, by a copy that lies aside."""
    holder[0] = SNAPSHOTS.get().clone(current())


def in_words() -> Any:
    """What a bot is told in text. Compiled code cannot have it."""
    return WORDS.get()
