"""Halving the heap, so that code can keep objects in one half while snapshots overwrite the other.

The marks are the heap's true end, and the top and limit of the half that is not in use.
Nothing aside is ever collected: it is all dropped at the next split.
"""

from __future__ import annotations

from typing import Any

from feltwork.native import context as at
from feltwork.native.context import ITEMS, LIST_TAG
from feltwork.native.library.heap import _get, _in_heap, _set, _size, _words, collect
from feltwork.native.library.primitives import (
    address,
    cold,
    forges_raw,
    move_memory,
    peek,
    poke,
    refuse,
    stop,
)
from feltwork.native.problems import Limit

TRUSTED = True


@cold
def split_heap(marks: list[int]) -> None:
    forges_raw()
    marks[0] = marks[0] or _get(at.LIMIT)
    middle = _get(at.HEAP) + (marks[0] - _get(at.HEAP) >> 1)
    if _get(at.TOP) > middle:
        stop(Limit.MEMORY)
    marks[1], marks[2] = middle, marks[0]
    _set(at.LIMIT, middle)


@cold
def swap_heap(marks: list[int]) -> None:
    top, limit = marks[1], marks[2]
    marks[1], marks[2] = _get(at.TOP), _get(at.LIMIT)
    _set(at.TOP, top)
    _set(at.LIMIT, limit)


@cold
def copy_aside(marks: list[int], holder: list[Any]) -> None:
    collect()
    heap, copy = _get(at.HEAP), marks[1]
    size = _get(at.TOP) - heap
    if size > marks[2] - copy:
        stop(Limit.MEMORY)
    marks[1] = copy + size
    move_memory(copy, heap, size)
    thing = copy
    while thing < copy + size:
        items = 0
        if peek(thing) & LIST_TAG:
            items = peek(thing + ITEMS) + copy - heap
            poke(thing + ITEMS, items)
        if not peek(thing) & LIST_TAG or peek(thing) >> 16:
            for word, flags in _words(thing, items):
                if flags & at.POINTER_WORD and _in_heap(peek(word)):
                    poke(word, peek(word) + copy - heap)
        thing += _size(thing)
    poke(peek(address(holder) + ITEMS), copy)


def in_words() -> Any:
    refuse("views and the texts of moves exist only in Python", "look at a world's `game`, and return a move")
