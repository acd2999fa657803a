"""The operators and methods of lists, and of tuples of any length."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from feltwork.native.library import ranges
from feltwork.native.library.heap import enlarge
from feltwork.native.library.primitives import (
    address,
    capacity,
    check_writable,
    empty_like,
    same,
    set_length,
    stop,
)
from feltwork.native.problems import Limit

TRUSTED = True
T = TypeVar("T")

_LONGEST = 1 << 27
"""As many words as the largest heap has. It is what bounds a list of None, whose items take no room."""
_SCANNED, _STRETCH = 12, 32
_RUN = 8
"""Runs this short are sorted by insertion, and then merged."""


def _reserve(items: list[T], length: int) -> None:
    check_writable(items)
    if length > capacity(items):
        enlarge(address(items), length)


def append(items: list[T], item: T) -> None:
    length = len(items)
    _reserve(items, length + 1)
    items[length] = item
    set_length(items, length + 1)


def extend(items: list[T], more: Iterable[Any]) -> None:
    if isinstance(more, list | tuple):
        # The length changes last, since `more` may be the list itself.
        length = len(items)
        _reserve(items, length + len(more))
        for item in more:
            items[length] = item
            length += 1
        set_length(items, length)
    else:
        for item in more:
            append(items, item)


def insert(items: list[T], index: int, item: T) -> None:
    length = len(items)
    index = _clamp(index, length, 0, length)
    _reserve(items, length + 1)
    for place in range(length, index, -1):
        items[place] = items[place - 1]
    items[index] = item
    set_length(items, length + 1)


def pop(items: list[T], index: int = -1) -> T:
    length = len(items)
    if index < 0:
        index += length
    if not 0 <= index < length:
        raise IndexError
    check_writable(items)
    item = items[index]
    for place in range(index + 1, length):
        items[place - 1] = items[place]
    set_length(items, length - 1)
    return item


def index(items: Sequence[Any], wanted: object, start: Any = None, stop: Any = None) -> int:
    for place in _places(len(items), start, stop, None) if start is not None else range(len(items)):
        if same(items[place], wanted):
            return place
    raise ValueError


def holds(items: Sequence[Any], wanted: object) -> bool:
    """`in`, for items that are one word each and equal only if that is."""
    if len(items) > _SCANNED:
        return any(item == wanted for item in items)
    # Looking at them all costs less than the processor's wrong guess of where the search ends.
    # LLVM would turn a chain of `or` back into such guesses, but not a sum.
    found = 0
    for item in items:
        found += item == wanted
    return found > 0


def count(items: Sequence[Any], wanted: object) -> int:
    total = 0
    for item in items:
        total += same(item, wanted)
    return total


def remove(items: list[T], wanted: object) -> None:
    pop(items, index(items, wanted))


def clear(items: list[T]) -> None:
    check_writable(items)
    set_length(items, 0)


def copy(items: Sequence[T]) -> list[T]:
    length = len(items)
    result: list[T] = empty_like(items, length)
    for place in range(length):
        result[place] = items[place]
    set_length(result, length)
    return result


def reverse(items: list[T]) -> None:
    check_writable(items)
    last = len(items) - 1
    for place in range(len(items) >> 1):
        items[place], items[last - place] = items[last - place], items[place]


def repeat(items: list[T], times: int) -> list[T]:
    if not len(items):
        times = 0
    if times > _LONGEST or len(items) * float(times) > _LONGEST:
        stop(Limit.MEMORY)
    result: list[T] = empty_like(items, len(items) * max(times, 0))
    length = 0
    for _ in range(times):
        for item in items:
            result[length] = item
            length += 1
    set_length(result, length)
    return result


def _clamp(index: int, length: int, least: int, most: int) -> int:
    return max(least, index + length) if index < 0 else min(index, most)


def _places(length: int, start: int | None, stop: int | None, step: int | None) -> range:
    stride = 1 if step is None else max(-_LONGEST, min(step, _LONGEST))
    if stride == 0:
        raise ValueError
    if stride > 0:
        first = 0 if start is None else _clamp(start, length, 0, length)
        return range(first, length if stop is None else _clamp(stop, length, 0, length), stride)
    first = length - 1 if start is None else _clamp(start, length, -1, length - 1)
    return range(first, -1 if stop is None else _clamp(stop, length, -1, length - 1), stride)


def get_slice(items: list[T], start: Any, stop: Any, step: Any) -> list[T]:
    places = _places(len(items), start, stop, step)
    result: list[T] = empty_like(items, len(places))
    length = 0
    for place in places:
        result[length] = items[place]
        length += 1
    set_length(result, length)
    return result


def slice_of_range(numbers: range, start: Any, stop: Any, step: Any) -> range:
    return ranges.at_places(numbers, _places(len(numbers), start, stop, step))


def set_slice(items: list[T], start: Any, stop: Any, given: Iterable[Any]) -> None:
    """`items[start:stop] = given`."""
    if start is None and stop is None and isinstance(given, list):
        length = len(given)
        _reserve(items, length)
        for place in range(length):
            items[place] = given[place]
        set_length(items, length)
        return
    middle: list[T] = empty_like(items, _RUN)
    extend(middle, given)
    places = _places(len(items), start, stop, None)
    for place in range(max(places.start, places.stop), len(items)):
        append(middle, items[place])
    _reserve(items, places.start + len(middle))
    for place in range(len(middle)):
        items[places.start + place] = middle[place]
    set_length(items, places.start + len(middle))


def equal(one: Sequence[Any], other: Sequence[Any]) -> bool:
    return len(one) == len(other) and first_difference(one, other) == len(one)


def equal_words(one: Sequence[Any], other: Sequence[Any]) -> bool:
    """`equal`, for the items of `holds`. A stretch with no way out can be compared several at a time."""
    start, length, differs = 0, len(one), len(one) != len(other)
    while start < length and not differs:
        for place in range(start, min(start + _STRETCH, length)):
            differs |= one[place] != other[place]
        start += _STRETCH
    return not differs


def first_difference(one: Sequence[Any], other: Sequence[Any]) -> int:
    """The first index at which the items differ or one sequence ends."""
    place, shortest = 0, min(len(one), len(other))
    while place < shortest and same(one[place], other[place]):
        place += 1
    return place


def sort(items: list[T], *, key: Callable[[T], Any] | None = None, reverse: bool = False) -> None:
    check_writable(items)
    if reverse and key is None:
        items.reverse()
    if key is None:
        _merge_sort(items, None)
    else:
        pairs = [(key(item), item) for item in items]
        if reverse:
            pairs.reverse()
        _merge_sort(pairs, 0)
        for place in range(min(len(items), len(pairs))):
            items[place] = pairs[place][1]
    if reverse:
        items.reverse()


def _before(one: Any, other: Any, paired: object) -> Any:
    return one < other if paired is None else one[0] < other[0]


def _merge_sort(items: list[T], paired: object) -> None:
    """A stable sort. Unless `paired` is None, the items are pairs that sort by their first part."""
    length = len(items)
    for place in range(1, length):
        item, hole = items[place], place
        while hole & (_RUN - 1) and _before(item, items[hole - 1], paired):
            items[hole] = items[hole - 1]
            hole -= 1
        items[hole] = item
    if length <= _RUN:
        return
    spare: list[T] = empty_like(items, length)
    width = _RUN
    while width < length:
        for middle in range(width, length, 2 * width):
            if _before(items[middle], items[middle - 1], paired):
                _merge(items, spare, middle - width, middle, min(middle + width, length), paired)
        width *= 2


def _merge(items: list[T], spare: list[T], start: int, middle: int, end: int, paired: object) -> None:
    for place in range(start, middle):
        spare[place] = items[place]
    left, right, place = start, middle, start
    while left < middle:
        if right < end and _before(items[right], spare[left], paired):
            items[place] = items[right]
            right += 1
        else:
            items[place] = spare[left]
            left += 1
        place += 1


TUPLE_METHODS: dict[str, Callable[..., Any]] = {
    "index": index,
    "count": count,
    "__getitem__": operator.getitem,
}
LIST_METHODS: dict[str, Callable[..., Any]] = {
    **TUPLE_METHODS,
    **{method.__name__: method for method in (append, extend, insert, pop, remove, clear, reverse, sort)},
    "copy": list.copy,
}
