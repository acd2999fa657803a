"""Limits on the checker's work. Inlining and specialising can multiply a few lines without end."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable

from feltwork.native import context as at
from feltwork.native.problems import Failure, Unsupported

MOST_STEPS = 300_000
MOST_STEPS_A_FUNCTION = 20_000
"""A step is about one instruction. Large games take about 40,000 with a search, and 1,000 a function."""
MOST_STEPS_REDONE = 200_000
"""Beyond twice the program's own. Work is redone when a guessed type proves too narrow."""
GLANCE = 0.02
"""The steps that it takes to look at one variable where paths part or meet."""
_MOST_COPIES = 500
_MOST_FAILURES = (1 << at.FAILURE_BITS) - 64
"""The rest of a status's numbers are for limits, and for the errors that instructions raise."""


class Size:
    """The most steps that one check of a function has taken."""

    steps = 0.0


class Effort:
    """What has been spent on one program, over all passes."""

    def __init__(self) -> None:
        self._steps = self._size = 0.0
        self.sizes: dict[Hashable, Size] = defaultdict(Size)
        self._copies: dict[Hashable, set[Hashable]] = defaultdict(set)
        self._failures: set[Failure] = set()

    def spend(self, steps: float, size: Size, on_this_function: float) -> None:
        self._steps += steps
        if on_this_function > size.steps:
            self._size, size.steps = self._size + on_this_function - size.steps, on_this_function
        if on_this_function > MOST_STEPS_A_FUNCTION:
            raise Unsupported(
                "this function is too large, with its generators, nested functions and loops over tuples",
                "split it into methods, loop over lists, and move long literals to the top of the file",
            )
        if self._size > MOST_STEPS:
            raise Unsupported("the rules are too large to compile", "use fewer types, or keep data in tables")
        if self._steps > 3 * self._size + MOST_STEPS_REDONE:
            raise Unsupported(
                "the rules take too long to compile",
                "annotate the containers that start empty",
            )

    def copy(self, function: Hashable, name: str, key: Hashable) -> None:
        """Note that one of an author's functions is compiled for some types."""
        self._copies[function].add(key)
        if len(self._copies[function]) > _MOST_COPIES:
            reason = f"{name} is called with more than {_MOST_COPIES} combinations of types"
            raise Unsupported(reason, "annotate its parameters")

    def number(self, failure: Failure) -> None:
        """Note a failure, which needs a number of its own in a status."""
        self._failures.add(failure)
        if len(self._failures) > _MOST_FAILURES:
            raise Unsupported("too many classes of exception are raised", "let some share a class")
