"""A compiled `Stepper`, with the memory that it works in."""

from __future__ import annotations

from typing import Any

from feltwork.engine.compiled import compile_driver
from feltwork.engine.lookups import find_lookups
from feltwork.learning.episodes import Course
from feltwork.learning.stepper import ENTRIES, Stepper
from feltwork.native.machine import FIRST_SIZE, LARGEST_SIZE, Machine
from feltwork.native.memory import Region
from feltwork.native.problems import Limit, Stopped

_CACHE_LINE = 64
_ROOM = 2
"""At first a game's shelf is so many times the size of its set-up. Shelves that lie close are read sooner."""
_LANE_SIZE = 4096
_GROWTH = 4


class Rig:
    """Making one raises `Unsupported` if the rules, or what they show, do not compile."""

    def __init__(self, course: Course, games: int) -> None:
        self._course, self._games, self._scale = course, games, 1
        configuration, spaces = course.configuration, course.spaces
        self._lookups = find_lookups(configuration)
        self._program = compile_driver(
            configuration.template,
            Stepper(spaces, 1),
            ENTRIES,
            read_only=self._lookups.values(),
        )
        try:
            self._build()
        except Stopped as stopped:
            if not self.recover(stopped):
                raise

    def _build(self) -> None:
        configuration = self._course.configuration
        machine = Machine(
            self._program,
            configuration.template,
            Stepper(self._course.spaces, self._games),
            {*configuration.clone.constants, *self._lookups},
            self._size(),
        )
        # An odd number of lines keeps the shelves from falling in the same sets of the processor's caches.
        room = (machine.call("prepare") * _ROOM * self._scale // _CACHE_LINE | 1) * _CACHE_LINE
        shelves = Region(room * self._games)
        machine.call("furnish", shelves.start, room)
        self._shelves, self._machine = shelves, machine

    def _size(self) -> int:
        return (FIRST_SIZE + _LANE_SIZE * self._games) * self._scale

    def recover(self, stopped: Stopped) -> bool:
        """Start afresh, with no games, on a machine that will not stop so. Returns False if there is none."""
        if stopped.failure is Limit.MEMORY and self._size() < LARGEST_SIZE:
            self._scale *= _GROWTH
        elif stopped.failure is Limit.CONSTANT and self._lookups:
            self._lookups = {}
        else:
            return False
        try:
            self._build()
        except Stopped as again:
            return self.recover(again)
        except OSError:
            return False
        return True

    def call(self, entry: str, *arguments: Any) -> Any:
        return self._machine.call(entry, *arguments)
