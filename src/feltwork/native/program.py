"""A compiled program: the pipeline from Python objects to loaded code."""

from __future__ import annotations

import contextlib
import copy
import gc
import threading
import time
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from feltwork.native.back.jit import Code
from feltwork.native.back.module import Module
from feltwork.native.freezing import Constants
from feltwork.native.front.checker import Conventions, check_program
from feltwork.native.layout import Layout
from feltwork.native.problems import Site
from feltwork.native.types import Object

if TYPE_CHECKING:
    from feltwork.native.tailoring.steadying import Steady

_OPTIMISING, _ANALYSING = 28, 7
"""As multiples of the time that it took to write the program's text, which gauges both it and the machine."""


@contextlib.contextmanager
def _without_collecting() -> Iterator[None]:
    """The compiler makes many objects and drops few, so looking for cycles among them is only a cost."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class Program:
    """Some methods of a driver object, compiled for a state like `root`. Many machines can run it at once.

    Writing to one of the `read_only` containers in the state will stop it, so machines may share them.
    For `may_draft`, see `Code`. Raises `Unsupported` if they reach code that is outside the language.
    """

    stand_ins: dict[int, Any] | None = None
    lent: Sequence[object] = ()
    marks: Sequence[Site | None] = (None,)
    """The line that each number in a machine's `MARK` stands for."""

    def __init__(
        self,
        root: object,
        driver: object,
        entries: Sequence[str],
        conventions: Conventions,
        read_only: Iterable[object] = (),
        may_draft: bool = False,
    ) -> None:
        with _without_collecting():
            self._build(root, driver, entries, conventions, read_only, may_draft)

    def _build(
        self,
        root: object,
        driver: object,
        entries: Sequence[str],
        conventions: Conventions,
        read_only: Iterable[object],
        may_draft: bool,
    ) -> None:
        self.entries, world = check_program(conventions, root, driver, entries, list(read_only))
        self.layout, self._is_private = Layout(world), conventions.is_private
        self._lower(may_draft)

    @property
    def optimising_seconds(self) -> float:
        """About how long it takes to optimise the code, on this machine."""
        return _OPTIMISING * self._writing_seconds / self.code.parts

    def tailoring_seconds(self, kept: float) -> float:
        """Likewise for `tailored`, if that keeps such a share of the code."""
        return kept * (_ANALYSING * self._writing_seconds + self.optimising_seconds)

    def tailored(
        self,
        root: object,
        driver: object,
        shared: Container[int] = (),
        lent: Sequence[object] = (),
        steady: Steady | None = None,
    ) -> Program:
        """A faster program, for machines that are made from these very objects. Raises `Untailorable`.

        The root may refer to those of the driver's objects that are `lent`.
        """
        from feltwork.native.tailoring import tailor
        from feltwork.native.tailoring.steadying import steadied

        other = copy.copy(self)
        with _without_collecting():
            entries = self.entries if steady is None else steadied(self.entries, steady)
            # The world caches its answers, and other threads may be asking it too.
            with self.freezing:
                other.entries, other.layout, other.stand_ins = tailor(
                    entries, self.layout, root, driver, shared, lent
                )
            other.lent = lent
            other._lower()
        return other

    def marked(self) -> Program:
        """The same program, but that a machine can tell which of the author's lines it is running."""
        from feltwork.native.marking import mark

        other = copy.copy(self)
        with _without_collecting():
            other.entries, other.marks = mark(self.entries)
            other._lower()
        return other

    def _lower(self, may_draft: bool = False) -> None:
        started = time.perf_counter()
        self.module = Module(self.layout, self.entries)
        self._writing_seconds = time.perf_counter() - started
        self.constants = Constants(self.layout, self._is_private)
        self.freezing = threading.Lock()
        """Held while freezing, which may add constants."""
        self.pool = [
            self.constants.prototype(type_)
            if is_prototype and isinstance(type_, Object)
            else self.constants.freeze(value, type_)[0]
            for value, type_, is_prototype in self.module.pool
        ]
        self.code = Code(self.module, self.entries, may_draft)

    # CPython maps and unmaps a 16 KiB piece of its stack whenever calls cross the end of one, as the
    # checker's do thousands of times. For so large a frame it maps 2 MiB, and half is left for those calls.
    _build.__code__ = _build.__code__.replace(co_stacksize=1 << 17)
