"""A game's log: everything that happened, each entry with those who may read it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

UNSEEN_MOVE = " makes a move"
"""After a player's name, all that others read of a move that they do not see."""


class Entry(NamedTuple):
    round: int
    """The rounds that had been resolved when it happened. A move belongs to the round that it resolves."""
    kind: str
    """One of move, card, secret, shuffle, note and departure; or rule and chance, which no seat reads."""
    audience: int
    """A mask of players."""
    text: str
    cover: str | None = None
    """What those outside the audience read instead, if they learn that anything happened."""


class Log:
    """An immutable chain, so that a position shares all but its newest entries with the one before."""

    __slots__ = ("_earlier", "_entries", "size")

    def __init__(self, earlier: Log | None = None, entries: Sequence[Entry] = ()) -> None:
        self._earlier, self._entries = earlier, tuple(entries)
        self.size: int = (earlier.size if earlier else 0) + len(entries)
        """It counts secret entries too, so it is a secret itself."""

    def plus(self, entries: Sequence[Entry]) -> Log:
        return Log(self, entries) if entries else self

    def entries(self, since: int = 0) -> list[Entry]:
        """Those added since it had this size, oldest first and unfiltered."""
        newest_first: list[Entry] = []
        link: Log | None = self
        while link is not None and link.size > since:
            newest_first += reversed(link._entries)
            link = link._earlier
        return newest_first[::-1]
