"""The heap: growing lists, collecting garbage between turns, and snapshots.

Allocation only moves a pointer. Between turns no local variable refers into the heap, so whatever
the root cannot reach is garbage, and the rest can be copied to the start of the heap. The state is
then one block with nothing outside it pointing in, and a snapshot is one copy of that block.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from feltwork.native import context as at
from feltwork.native.context import CAPACITY, ITEMS, LENGTH, LIST_SIZE, LIST_TAG, MARK_BIT, WORD
from feltwork.native.library.primitives import (
    address,
    cold,
    context,
    move_memory,
    moves_buffers,
    peek,
    poke,
    reads_raw,
    shift_right,
    stop,
    swaps_raw,
)
from feltwork.native.problems import Limit

TRUSTED = True

_LEAST = -(2**63)
_NURSERY = 32 * 1024
"""The garbage that may gather before a collection. It is about what a core's first cache holds."""
_GARBAGE_RATIO = 4
"""A large state waits for this many times its own size, since each collection copies all of it."""


def _get(word: int) -> int:
    return peek(context() + word)


def _set(word: int, value: int) -> None:
    poke(context() + word, value)


def _in_heap(pointer: int) -> bool:
    return _get(at.HEAP) <= pointer < _get(at.LIMIT)


def _item_size(header: int) -> int:
    return (header >> 8 & 255) * WORD


def _shape(header: int) -> int:
    return _get(at.SHAPES) + (header >> 8 & 0xFFFFFF) * WORD


def _size(thing: int) -> int:
    """In bytes, counting a list's buffer unless that is detached."""
    header = peek(thing)
    if header & LIST_TAG:
        return LIST_SIZE + (0 if header & at.DETACHED_BIT else peek(thing + CAPACITY) * _item_size(header))
    return peek(_shape(header)) * WORD


def _words(thing: int, items: int) -> Iterator[tuple[int, int]]:
    """The address of each word of an object, or of a list's items, with its flags."""
    header = peek(thing)
    listed = header & LIST_TAG != 0
    stride = _item_size(header) if listed else _size(thing) - WORD
    for item in range(peek(thing + LENGTH) if listed else 1):
        for offset in range(0, stride, WORD):
            if listed:
                yield items + item * stride + offset, header >> 16 + (offset >> 3) & at.POINTER_WORD
            else:
                yield thing + WORD + offset, peek(_shape(header) + WORD + offset)


@cold
@moves_buffers
def enlarge(items: int, length: int) -> None:
    """Give a list a buffer for at least `length` items, in the region where the list itself lies."""
    capacity = max(length, 2 * peek(items + CAPACITY), 4)
    size = _item_size(peek(items))
    top, limit = (at.TOP, at.LIMIT) if _in_heap(items) else (at.OWN_TOP, at.OWN_LIMIT)
    buffer = _get(top)
    # Items that take no room, such as None, must not make a list endless.
    if capacity * max(size, 1) > _get(limit) - buffer:
        stop(Limit.MEMORY)
    _set(top, buffer + capacity * size)
    move_memory(buffer, peek(items + ITEMS), peek(items + CAPACITY) * size)
    poke(items + ITEMS, buffer)
    poke(items + CAPACITY, capacity)


def _evacuate(thing: int, end: int) -> int:
    """Copy an object to `end` in the spare space, and leave behind where it will lie. Returns the new end."""
    destination = end - _get(at.SPARE) + _get(at.HEAP)
    header, size = peek(thing), _size(thing)
    if header & (LIST_TAG | at.DETACHED_BIT) == LIST_TAG:
        move_memory(end, thing, LIST_SIZE)
        move_memory(end + LIST_SIZE, peek(thing + ITEMS), peek(thing + LENGTH) * _item_size(header))
        poke(end + ITEMS, destination + LIST_SIZE)
    else:
        move_memory(end, thing, size)
    poke(thing, destination)
    return end + size


@cold
def collect() -> None:
    """Cheney's collector. It copies the live objects out and back, so the first stay where they are."""
    heap, spare = _get(at.HEAP), _get(at.SPARE)
    scanned, end = spare, _evacuate(heap, spare)
    while heap + end - spare < _get(at.PINNED):
        end = _evacuate(heap + end - spare, end)
    while scanned < end:
        if peek(scanned) & at.DETACHED_BIT:
            # Moving it as an ordinary list makes one that holds its buffer.
            header, holder = peek(scanned), end
            poke(scanned, header & ~at.DETACHED_BIT)
            end = _evacuate(scanned, end)
            poke(scanned, header)
            poke(scanned + ITEMS, peek(holder + ITEMS))
        elif not peek(scanned) & LIST_TAG or peek(scanned) >> 16:
            for word, flags in _words(scanned, scanned + LIST_SIZE):
                if flags & at.POINTER_WORD and _in_heap(pointer := peek(word)):
                    if peek(pointer) & (at.OBJECT_TAG | LIST_TAG):
                        end = _evacuate(pointer, end)
                    poke(word, peek(pointer))
        scanned += _size(scanned)
    move_memory(heap, spare, end - spare)
    _settle(end - spare)


def _settle(size: int) -> None:
    top = _get(at.HEAP) + size
    _set(at.TOP, top)
    _set(at.COMPACT, top)
    _set(at.THRESHOLD, top + min(max(_NURSERY, _GARBAGE_RATIO * size), _get(at.LIMIT) - top >> 1))


def tidy() -> None:
    """Between turns: refuel, collect if there is much to collect, and heed Ctrl-C."""
    _set(at.FUEL, at.TURN_FUEL)
    _set(at.FLOOR, 0)
    if _get(at.INTERRUPT):
        stop(Limit.INTERRUPTED)
    if _get(at.TOP) > _get(at.THRESHOLD):
        collect()


def save() -> int:
    """Push a copy of the state on the stack of snapshots, and return its handle."""
    if _get(at.TOP) != _get(at.COMPACT):
        collect()
    handle, size = _get(at.STACK_TOP), _get(at.TOP) - _get(at.HEAP)
    if handle + WORD + size > _get(at.STACK_LIMIT):
        stop(Limit.MEMORY)
    poke(handle, size)
    move_memory(handle + WORD, _get(at.HEAP), size)
    _set(at.STACK_TOP, handle + WORD + size)
    return handle


def restore(handle: int) -> None:
    move_memory(_get(at.HEAP), handle + WORD, peek(handle))
    _settle(peek(handle))


def release(handle: int) -> None:
    _set(at.STACK_TOP, handle)


def shelve(shelf: int, room: int) -> None:
    """Copy the state over so many bytes of the host's memory, which start as zeros.

    Copying garbage costs less than collecting it, so it is left in until the state has doubled.
    """
    if not _may_reach(_get(at.COMPACT), _get(at.TOP)):
        _set(at.TOP, _get(at.COMPACT))
    if _get(at.TOP) - _get(at.HEAP) > peek(shelf):
        collect()
        poke(shelf, min(2 * (_get(at.TOP) - _get(at.HEAP)), room - 2 * WORD))
    size = _get(at.TOP) - _get(at.HEAP)
    if size > room - 2 * WORD:
        stop(Limit.MEMORY)
    poke(shelf + WORD, size)
    move_memory(shelf + 2 * WORD, _get(at.HEAP), size)


def _may_reach(start: int, end: int) -> bool:
    """Whether any word of the heap below `start` looks like an address from there to `end`."""
    # Adding the least int makes `min` compare as if unsigned. Four words at a time spare most of the looping.
    shift, nearest, word = _LEAST - start, ~_LEAST, _get(at.HEAP)
    while word + 4 * WORD <= start:
        one = min(peek(word) + shift, peek(word + WORD) + shift)
        other = min(peek(word + 2 * WORD) + shift, peek(word + 3 * WORD) + shift)
        nearest, word = min(nearest, min(one, other)), word + 4 * WORD
    while word < start:
        nearest, word = min(nearest, peek(word) + shift), word + WORD
    return nearest <= end + shift


def unshelve(shelf: int) -> None:
    restore(shelf + WORD)


def fingerprint() -> int:
    """A hash of the whole state. Collecting lays equal states out alike, so addresses count as they are."""
    reads_raw()
    thing, total = _get(at.HEAP), 0
    while thing < _get(at.TOP):
        start, end = thing, thing + _size(thing)
        if peek(thing) & LIST_TAG:
            total = _stir(total, peek(thing + LENGTH))
            start = peek(thing + ITEMS)
            end = start + peek(thing + LENGTH) * _item_size(peek(thing))
        for word in range(start, end, WORD):
            total = _stir(total, peek(word))
        thing += _size(thing)
    return total


def digest(root: object) -> int:
    """A hash of the public words within reach of an object."""
    return _walk(address(root), 0, 0, 0)


def substitute(root: object, old: list[Any], new: list[Any]) -> None:
    """In the public words within reach of an object, put each of `new` in place of the one in `old`."""
    for place in range(len(old)):
        swaps_raw(old[place], new[place])
    _walk(address(root), peek(address(old) + ITEMS), peek(address(new) + ITEMS), len(old))


@cold
def _walk(root: int, old: int, new: int, count: int) -> int:
    reads_raw()
    queue = _get(at.SPARE)
    poke(queue, root)
    poke(root, peek(root) | MARK_BIT)
    visited, end, total = queue, queue + WORD, 0
    while visited < end:
        thing = peek(visited)
        visited += WORD
        listed = peek(thing) & LIST_TAG != 0
        if listed:
            total = _stir(total, peek(thing + LENGTH))
        for word, flags in _words(thing, peek(thing + ITEMS) if listed else 0):
            value = peek(word)
            if flags & at.PRIVATE_WORD:
                continue
            if not flags & at.POINTER_WORD or not _in_heap(value):
                total = _stir(total, value)
                continue
            for offset in range(0, count * WORD, WORD):
                if value == peek(old + offset):
                    poke(word, peek(new + offset))
            if not peek(value) & MARK_BIT:
                poke(value, peek(value) | MARK_BIT)
                poke(end, value)
                end += WORD
    for entry in range(queue, end, WORD):
        poke(peek(entry), peek(peek(entry)) & ~MARK_BIT)
    return total


def _stir(total: int, word: int) -> int:
    stirred = (total + 1 ^ word) * -0x61C8864680B583EB
    return stirred ^ shift_right(stirred, 29)
