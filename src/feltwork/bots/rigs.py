"""Rigs: a driver and, if bots think, a search, wired together on one executor or the other."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Any

from feltwork.bots.arena import Arena, Searcher
from feltwork.bots.mcts import Search, World
from feltwork.engine.configuration import Configuration
from feltwork.engine.interpreter import Interpreter
from feltwork.model.table import Table

if TYPE_CHECKING:
    from feltwork.native.program import Program

MakeDriver = Callable[[], object]

_GROWTH = 8


def interpreted(make_driver: MakeDriver, configuration: Configuration) -> Interpreter:
    driver = make_driver()
    if isinstance(driver, Arena) and driver.explorer is not None:
        driver.explorer.search = search = Search()
        search.world = driver
    return Interpreter(driver, configuration)


@functools.cache
def _search_program() -> Program:
    from feltwork.engine.compiled import compile_driver

    search = Search()
    return compile_driver(search, search, ("best", "decide"), ports=[World])


class Blueprint:
    """The compiled programs for a driver in a game. Making one raises `Unsupported` if the rules do not compile."""

    def __init__(self, make_driver: MakeDriver, configuration: Configuration, entries: Sequence[str]) -> None:
        from feltwork.engine.compiled import compile_driver

        self.make_driver, self.configuration = make_driver, configuration
        driver = make_driver()
        self.search = _search_program() if isinstance(driver, Arena) and driver.explorer is not None else None
        called_back = ("simulate", "payoff") if self.search else ()
        self.program = compile_driver(
            configuration.template, driver, (*entries, *called_back), ports=[Searcher]
        )


class NativeRig:
    """One thread's machines."""

    def __init__(self, blueprint: Blueprint) -> None:
        from feltwork.native.machine import FIRST_SIZE

        self._blueprint, self._size, self._interrupted = blueprint, FIRST_SIZE // _GROWTH, False
        if not self.grow():
            raise MemoryError("the game's set-up is too large")

    def grow(self) -> bool:
        """Start afresh with more memory. Returns False if there can be no more."""
        from feltwork.native.machine import LARGEST_SIZE, Machine
        from feltwork.native.problems import Stopped

        blueprint, configuration = self._blueprint, self._blueprint.configuration
        while self._size < LARGEST_SIZE:
            self._size = min(self._size * _GROWTH, LARGEST_SIZE)
            try:
                machine = Machine(
                    blueprint.program,
                    configuration.template,
                    blueprint.make_driver(),
                    configuration.clone.constants,
                    self._size,
                )
                if blueprint.search is not None:
                    search = Search()
                    searcher = Machine(blueprint.search, search, search, size=self._size)
                    machine.connect(Searcher, searcher)
                    searcher.connect(World, machine)
            except (Stopped, OSError):
                continue
            self._machine = machine
            if self._interrupted:
                machine.interrupt()
            return True
        return False

    def load(self, table: Table) -> None:
        from feltwork.engine.compiled import unhosted

        self._machine.load(unhosted(table))

    def call(self, method: str, *arguments: Any) -> Any:
        return self._machine.call(method, *arguments)

    def call_interruptibly(self, method: str, *arguments: Any) -> Any:
        """Python hears Ctrl-C only between its own instructions, so a long call is made from another thread."""
        with ThreadPoolExecutor(1) as pool:
            try:
                return pool.submit(self.call, method, *arguments).result()
            except KeyboardInterrupt:
                self._machine.interrupt()
                pool.shutdown()
                self._size //= _GROWTH
                self.grow()
                raise

    def interrupt(self) -> None:
        self._interrupted = True
        self._machine.interrupt()
