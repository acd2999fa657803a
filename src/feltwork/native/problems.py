"""What can go wrong: code that does not compile, and compiled code that stops."""

from __future__ import annotations

import enum
from typing import NamedTuple


class Site(NamedTuple):
    """A line of source."""

    file: str
    line: int


class Unsupported(Exception):
    """The code is outside the language that compiles. It still runs on the interpreter."""

    def __init__(self, reason: str, advice: str = "", site: Site | None = None) -> None:
        super().__init__(reason)
        self.reason, self.advice, self.site = reason, advice, site


class Limit(enum.IntEnum):
    """Why compiled code stopped without an answer. No `except` catches these."""

    MEMORY = 1
    FUEL = enum.auto()
    DEPTH = enum.auto()
    OVERFLOW = enum.auto()
    TYPE = enum.auto()
    UNSET = enum.auto()
    CONSTANT = enum.auto()
    UNSURE = enum.auto()
    TEXT = enum.auto()
    INTERRUPTED = enum.auto()

    @property
    def explanation(self) -> str:
        return _EXPLANATIONS[self]


_EXPLANATIONS = {
    Limit.MEMORY: "the state outgrew the most that compiled code may use",
    Limit.FUEL: "a turn took very many steps, or very long",
    Limit.DEPTH: "calls nested very deeply",
    Limit.OVERFLOW: "a number did not fit 64 bits",
    Limit.TYPE: "a value was not of its annotated type",
    Limit.UNSET: "a field was read before it was set",
    Limit.CONSTANT: "a module-level value was changed; keep what changes in the game's fields",
    Limit.UNSURE: "compiled code met a case that it leaves to Python",
    Limit.TEXT: "a text's first word was needed but is built during play; start it with a fixed word",
    Limit.INTERRUPTED: "it was interrupted",
}

Failure = Limit | type[BaseException]
"""What a status stands for. An exception class means that Python would certainly raise it too."""


class Stopped(Exception):
    """A call into compiled code ended with a failure."""

    def __init__(self, failure: Failure, site: Site | None) -> None:
        super().__init__(
            failure.explanation if isinstance(failure, Limit) else f"it raised {failure.__name__}"
        )
        self.failure, self.site = failure, site
