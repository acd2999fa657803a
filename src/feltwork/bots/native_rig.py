"""A driver and, if bots think, a search, as compiled machines that are wired together."""

from __future__ import annotations

import copy
import functools
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from feltwork.bots.arena import Arena
from feltwork.bots.drivers import Drivers
from feltwork.bots.explorer import Explorer, Searcher
from feltwork.bots.mcts import Search
from feltwork.bots.mcts import World as Simulator
from feltwork.bots.tree import Edge, Node
from feltwork.engine.compiled import compile_driver, unhosted
from feltwork.engine.lookups import find_lookups
from feltwork.engine.playouts import Playouts
from feltwork.model.memory import Memory
from feltwork.model.table import Table
from feltwork.native.front.ports import port_methods
from feltwork.native.machine import FIRST_SIZE, LARGEST_SIZE, Machine
from feltwork.native.objects import attributes
from feltwork.native.problems import Limit, Site, Stopped, Unsupported
from feltwork.native.program import Program
from feltwork.native.world import World

_KEPT_IF_IMAGINING, _KEPT_OTHERWISE = 0.85, 0.35
"""The share of a program that tailoring keeps, as measured. Bots that imagine need nearly all the state."""
_GROWTH = 8
_TREE = 64
"""How much more room a tree starts with than a game. Pages that are never touched cost nothing."""


@functools.cache
def _search_program() -> Program:
    search = Search()
    return compile_driver(search, search, port_methods(Searcher), ports=[Simulator], constructed=[Node, Edge])


class Blueprint:
    """The programs for a driver in a game. Making one raises `Unsupported` if the rules do not compile."""

    tailored_to: tuple[Table, object] | None = None
    """The one root and driver that its program runs."""
    is_examining = True
    """If not, it only plays the games that should be examined too."""

    def __init__(self, drivers: Drivers, entries: Sequence[str], may_draft: bool = False) -> None:
        self.drivers = drivers
        self.configuration = configuration = drivers.configuration
        self.lookups = find_lookups(configuration)
        driver = drivers.make()
        self.search = _search_program() if isinstance(driver, Arena) and driver.explorer is not None else None
        entries = (*entries, "simulate", "votes") if self.search else entries
        constructed = [Memory] if isinstance(driver, Arena) and driver.mindful else []
        self.program = compile_driver(
            configuration.template,
            driver,
            entries,
            [Searcher],
            self.lookups.values(),
            constructed,
            may_draft=may_draft,
        )
        self._imagines = drivers.imagines

    def rig_for(self, drivers: Drivers, entries: Sequence[str]) -> NativeRig | None:
        """These programs at work on other data, if it has no class or field that they were not made for."""
        if drivers.kind is not self.drivers.kind or not set(entries) <= set(self.program.entries):
            return None
        other, configuration = copy.copy(self), drivers.configuration
        other.drivers, other.configuration = drivers, configuration
        if configuration is not self.configuration:
            if configuration.rules is not self.configuration.rules or not _shape(
                configuration.template
            ) <= _shape(self.configuration.template):
                return None
            other.lookups = find_lookups(configuration) if self.lookups else {}
            if {type(each) for each in other.lookups.values()} - {
                type(each) for each in self.lookups.values()
            }:
                return None
        try:
            return NativeRig(other)
        except Unsupported:
            return None

    def shared(self, with_lookups: bool) -> set[int]:
        return {*self.configuration.clone.constants, *(self.lookups if with_lookups else ())}

    @property
    def tailoring_seconds(self) -> float:
        """About how long `tailored` takes."""
        return self.program.tailoring_seconds(_KEPT_IF_IMAGINING if self._imagines else _KEPT_OTHERWISE)

    def tailored(self, examining: bool, shares_lookups: bool) -> Blueprint:
        """A faster one for playing whole games from this very set-up. Raises `Untailorable`."""
        from feltwork.native.tailoring.steadying import Steady

        other, root, driver = copy.copy(self), copy.copy(self.configuration.template), self.drivers.make()
        assert isinstance(driver, Playouts)
        if not examining:
            driver.examiner = driver.recorder = None
        # With no other host, code knows where this one lies.
        root.host = driver.truth if isinstance(driver, Arena) else driver.host
        other.lookups = self.lookups if shares_lookups else {}
        steady = Steady(Explorer.play_out, Table, "host") if self.search else None
        other.program = self.program.tailored(root, driver, other.shared(True), [root.host], steady)
        other.tailored_to, other.is_examining = (root, driver), examining
        return other

    def marked(self) -> Blueprint:
        """One whose rigs know their `site`."""
        other = copy.copy(self)
        other.program = self.program.marked()
        return other


def _shape(table: Table) -> set[tuple[type, frozenset[str]]]:
    """Each class that has an instance, with the fields that one has."""
    world = World(())
    world.survey(table)
    return {
        (cls, frozenset(attributes(each))) for cls, instances in world.instances.items() for each in instances
    }


class NativeRig:
    """One thread's machines."""

    def __init__(self, blueprint: Blueprint) -> None:
        self.blueprint, self._size, self._interrupted = blueprint, FIRST_SIZE, False
        self.shares_lookups = bool(blueprint.lookups)
        if not self._build():
            raise Unsupported(Limit.MEMORY.explanation)

    def _build(self) -> bool:
        """Make new machines, larger if the set-up needs it. Returns whether that could be done."""
        blueprint, is_draft = self.blueprint, self.blueprint.program.code.is_draft
        root, driver = blueprint.tailored_to or (blueprint.configuration.template, blueprint.drivers.make())
        try:
            machine = Machine(
                blueprint.program, root, driver, blueprint.shared(self.shares_lookups), self._size
            )
            if blueprint.search is not None and getattr(driver, "explorer", None) is not None:
                search = Search()
                searcher = Machine(
                    blueprint.search, search, search, size=min(self._size * _TREE, LARGEST_SIZE)
                )
                machine.connect(Searcher, searcher)
                searcher.connect(Simulator, machine)
        except Stopped as stopped:
            return self.recover(stopped)
        except OSError:
            return False
        self._machine, self._is_draft = machine, is_draft
        if self._interrupted:
            machine.interrupt()
        return True

    def recover(self, stopped: Stopped) -> bool:
        """Start afresh on machines that will not stop for this reason. Returns False if there are none."""
        if stopped.failure is Limit.MEMORY and self._size < LARGEST_SIZE:
            self._size = min(self._size * _GROWTH, LARGEST_SIZE)
        elif stopped.failure is Limit.CONSTANT and self.shares_lookups and not self.blueprint.tailored_to:
            self.shares_lookups = False
        else:
            return False
        return self._build()

    def renew(self) -> None:
        """Start afresh on machines like these."""
        if not self._build():
            raise MemoryError(Limit.MEMORY.explanation)

    def break_off(self) -> None:
        """From any thread, make calls stop as if interrupted, but only until the machines are renewed."""
        self._machine.interrupt()

    @property
    def is_outdated(self) -> bool:
        """Whether these machines run a draft of code that has since been optimised."""
        return self._is_draft and not self.blueprint.program.code.is_draft

    def rewind(self) -> None:
        """Go back to the set-up."""
        tailored_to = self.blueprint.tailored_to
        self._machine.load(tailored_to[0] if tailored_to else unhosted(self.blueprint.configuration.template))

    def load(self, table: Table) -> None:
        self._machine.load(unhosted(table))

    def call(self, method: str, *arguments: Any) -> Any:
        return self._machine.call(method, *arguments)

    def call_interruptibly(self, method: str, *arguments: Any) -> Any:
        """Python hears Ctrl-C only between its own instructions, so another thread makes the call."""
        with ThreadPoolExecutor(1) as pool:
            try:
                return pool.submit(self.call, method, *arguments).result()
            except KeyboardInterrupt:
                self._machine.interrupt()
                pool.shutdown()
                self._build()
                raise

    @property
    def site(self) -> Site | None:
        return self._machine.site

    def interrupt(self) -> None:
        self._interrupted = True
        self._machine.interrupt()
