"""Inside a worker: hearing what the rules print, once each, although every move replays its turn."""

from __future__ import annotations

import contextlib
import io
import sys
from collections.abc import Iterator
from contextvars import ContextVar

from feltwork.engine.presenter import Presenter
from feltwork.model.table import CURRENT

LONGEST = 20_000
"""In characters, of one step's prints."""


class Prints:
    text = ""

    def add(self, text: str) -> None:
        if len(self.text) <= LONGEST:
            self.text += text[: LONGEST + 1 - len(self.text)]
            self.text += "…\n(The rest is left out.)\n" * (len(self.text) > LONGEST)


_listener: ContextVar[Prints | None] = ContextVar("listener", default=None)


class _Tap(io.TextIOBase):
    """What nobody listens for, such as the prints of a bot's imagined games, is dropped."""

    fallback: Prints | None = None

    def write(self, text: str) -> int:
        if (prints := _listener.get() or self.fallback) is not None and not _is_replayed():
            prints.add(text)
        return len(text)


def _is_replayed() -> bool:
    host = getattr(CURRENT.get(None), "host", None)
    return isinstance(host, Presenter) and host.table.rounds <= host.known_round


def tap() -> None:
    """Take over this process's output."""
    if not isinstance(sys.stdout, _Tap):
        sys.stdout = sys.stderr = _Tap()


def everywhere(prints: Prints) -> None:
    """Hear every thread from now on."""
    tap()
    _Tap.fallback = prints


@contextlib.contextmanager
def heard(prints: Prints) -> Iterator[None]:
    token = _listener.set(prints)
    try:
        yield
    finally:
        _listener.reset(token)
