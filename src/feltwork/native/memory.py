"""Blocks of raw memory."""

from __future__ import annotations

import ctypes
import mmap
import struct
from array import array
from typing import Any

from feltwork.native import context as at


class Full(Exception):
    """A region has no room left."""


class Region:
    """Memory that is handed out from the start. Pages that are never touched cost nothing."""

    def __init__(self, size: int, margin: int = 0) -> None:
        """There are at least `margin` bytes before its start, which it does not hand out."""
        margin += -margin % mmap.PAGESIZE
        self._memory = mmap.mmap(-1, margin + size, access=mmap.ACCESS_COPY)
        self.start = self.top = ctypes.addressof(ctypes.c_char.from_buffer(self._memory)) + margin
        self.end = self.start + size

    def allocate(self, count: int) -> int:
        address, self.top = self.top, self.top + count * at.WORD
        if self.top > self.end:
            raise Full
        return address


class GrowingRegion(Region):
    """A region that need not be one block."""

    def __init__(self) -> None:
        self._blocks = [Region(1 << 16)]

    def allocate(self, count: int) -> int:
        last = self._blocks[-1]
        if last.top + count * at.WORD > last.end:
            self._blocks.append(Region(max(count * at.WORD, 2 * (last.end - last.start))))
        return self._blocks[-1].allocate(count)


def write(address: int, values: list[int]) -> None:
    data = array("q", values)
    ctypes.memmove(address, data.buffer_info()[0], len(data) * at.WORD)


def float_bits(value: float) -> int:
    return int(struct.unpack("q", struct.pack("d", value))[0])


def read(address: int, count: int, code: str = "q") -> array[Any]:
    words = array(code)
    words.frombytes((ctypes.c_char * (count * at.WORD)).from_address(address))
    return words
