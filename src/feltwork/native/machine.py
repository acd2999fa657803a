"""A machine: a program with memory of its own, for one thread to run."""

from __future__ import annotations

import contextlib
import ctypes
import struct
from array import array
from collections.abc import Container, Iterator
from typing import Any

from feltwork.native import context as at
from feltwork.native.freezing import Freezer
from feltwork.native.front.ports import port_methods
from feltwork.native.memory import Full, Region, float_bits, read, write
from feltwork.native.problems import Limit, Site, Stopped
from feltwork.native.program import Program
from feltwork.native.ticking import ticking
from feltwork.native.types import BOOL, FLOAT, INT, List, Object, Type

FIRST_SIZE = 1 << 22
LARGEST_SIZE = 1 << 30
"""Of the heap, in bytes."""

_SNAPSHOTS = 2
_Entry = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p)
"""Calls through it release the GIL."""


class Machine:
    """When its memory fills up, a call stops with `Limit.MEMORY`: make a larger machine and redo it.

    The driver is frozen into memory of its own, which snapshots leave alone, unless it is the root itself.
    Objects whose ids are in `shared` never change, and go with the program's constants.
    """

    def __init__(
        self,
        program: Program,
        root: object,
        driver: object,
        shared: Container[int] = (),
        size: int = FIRST_SIZE,
    ) -> None:
        self.program, self._shared = program, shared
        self._heap = Region(size, margin=len(program.pool) * at.WORD + program.layout.heap)
        self._context = self._heap.start - program.layout.heap
        self._spare, self._own, self._stack = Region(size), Region(size), Region(_SNAPSHOTS * size)
        self._ports: dict[type, Region] = {}
        self._peers: list[Machine] = []
        self._entries = {name: _Entry(program.code.address(name)) for name in program.entries}
        write(self._context + at.POOL, program.pool[: at.NEAR_CONSTANTS])
        write(
            self._context + at.pooled(len(program.pool)) + at.WORD, program.pool[: at.NEAR_CONSTANTS - 1 : -1]
        )
        with self._freezing():
            own = self._freezer(self._own)
            frozen = self._heap.start if driver is root else own.freeze(driver, Object(type(driver)))[0]
            self._loans = own.lend(program.lent)
        self.load(root)
        for word, value in (
            (at.DRIVER, frozen),
            (at.HEAP, self._heap.start),
            (at.PINNED, self._context + program.layout.pinned_end),
            (at.LIMIT, self._heap.end),
            (at.OWN_TOP, self._own.top),
            (at.OWN_LIMIT, self._own.end),
            (at.SPARE, self._spare.start),
            (at.STACK_LIMIT, self._stack.end),
            (at.SHAPES, program.constants.shapes.start),
        ):
            self._set(word, value)

    def _set(self, word: int, value: int) -> None:
        write(self._context + word, [value])

    @contextlib.contextmanager
    def _freezing(self) -> Iterator[None]:
        try:
            with self.program.freezing:
                yield
        except Full:
            raise Stopped(Limit.MEMORY, None) from None

    def _freezer(self, region: Region) -> Freezer:
        program, layout = self.program, self.program.layout
        region.top = region.start
        if region is self._heap:
            region.allocate((layout.pinned_end - layout.heap) // at.WORD)
        freezer = Freezer(layout, region, program.constants, self._shared, self._port, program.stand_ins)
        for pin, offset in layout.pins.items():
            if pin.is_state == (region is self._heap):
                freezer.pin(pin, self._context + offset)
        return freezer

    def load(self, root: object) -> None:
        """Make a frozen copy of `root` the state, and drop all snapshots. If tailored, it has one root."""
        with self._freezing():
            freezer = self._freezer(self._heap)
            freezer.borrow(self._loans)
            (address,) = freezer.freeze(root, Object(type(root)))
        assert address == self._heap.start
        for word in (at.TOP, at.COMPACT, at.THRESHOLD):
            self._set(word, self._heap.top)
        self._set(at.STACK_TOP, self._stack.start)

    def _port(self, protocol: type) -> int:
        return self._ports.setdefault(protocol, Region((len(port_methods(protocol)) + 1) * at.WORD)).start

    def connect(self, protocol: type, other: Machine) -> None:
        """Let fields of this Protocol's type reach the entries of another machine."""
        entries = [other.program.code.address(name) for name in port_methods(protocol)]
        write(self._port(protocol), [other._context, *entries])
        self._peers.append(other)

    def interrupt(self) -> None:
        """From any thread, make this and all later calls stop at the end of a turn."""
        self._set(at.INTERRUPT, 1)

    @property
    def site(self) -> Site | None:
        """From any thread, the author's line that a marked program is running, if any."""
        return self.program.marks[int(read(self._context + at.MARK, 1)[0])]

    def call(self, entry: str, *arguments: Any) -> Any:
        """Call a method of the driver, with numbers and lists of ints. It may raise `Stopped`."""
        function = self.program.entries[entry]
        lists = [_as_list(argument) if isinstance(argument, list) else None for argument in arguments]
        block = array("q", bytes(at.WORD * (len(arguments) + 2)))
        for place, (argument, parameter) in enumerate(zip(arguments, function.parameters[1:], strict=True)):
            if listed := lists[place]:
                block[place] = listed.buffer_info()[0]
            else:
                block[place] = float_bits(argument) if parameter.type is FLOAT else argument
        for machine in (self, *self._peers):
            machine._set(at.FUEL, at.TURN_FUEL)
            machine._set(at.DEPTH, 0)
        with ticking(self._context):
            status = self._entries[entry](self._context, block.buffer_info()[0])
        if status:
            self._set(at.MARK, 0)
            raise Stopped(*self.program.module.meaning(status))
        return _result(block[0], function.result)


def _as_list(numbers: list[int]) -> array[int]:
    held = array("q", [at.LIST_TAG | at.CONSTANT_BIT | 1 << 8, len(numbers), len(numbers), 0, *numbers])
    held[at.ITEMS // at.WORD] = held.buffer_info()[0] + at.LIST_SIZE
    return held


def _result(word: int, type_: Type | None) -> Any:
    if isinstance(type_, List):
        _, length, _, items = read(word, at.LIST_SIZE // at.WORD)
        return read(items, length, "d" if type_.item is FLOAT else "q")
    if type_ is FLOAT:
        return struct.unpack("d", struct.pack("q", word))[0]
    return word if type_ is INT else bool(word) if type_ is BOOL else None
