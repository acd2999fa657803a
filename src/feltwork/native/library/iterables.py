"""The built-in functions that consume or transform iterables."""

from __future__ import annotations

import builtins
import itertools
import sys
from collections.abc import Callable, Iterator
from typing import Any

from feltwork.native.library import lists, ranges
from feltwork.native.library.primitives import as_tuple, refuse
from feltwork.native.library.sets import in_any_order

_COMPENSATED_SUMS = sys.version_info >= (3, 12)


class _Absent:
    """The default of a parameter for which None is a real value."""


def to_list(items: Any = ()) -> Any:
    if isinstance(items, list):
        return lists.copy(items)
    return [item for item in items]  # noqa: C416


def to_tuple(items: Any = ()) -> Any:
    if type(items) is tuple:
        return items
    return as_tuple(to_list(items))


def sorted_(items: Any, *, key: Any = None, reverse: bool = False) -> Any:
    result = to_list(in_any_order(items)) if key is None else to_list(items)
    result.sort(key=key, reverse=reverse)
    return result


def enumerate_(items: Any, start: int = 0) -> Iterator[Any]:
    for item in items:
        yield start, item
        start += 1


def reversed_(items: Any) -> Iterator[Any]:
    if isinstance(items, range):
        yield from ranges.backwards(items)
    elif isinstance(items, dict) or hasattr(items, "__reversed__"):
        refuse("reversed() takes a list, a tuple, a range or a zone here", "wrap it in list(...)")
    else:
        for index in range(len(items) - 1, -1, -1):
            if index >= len(items):
                return
            yield items[index]


def by_index(items: Any) -> Iterator[Any]:
    """Python's way with an object that has `__getitem__` but no `__iter__`."""
    index = 0
    while True:
        try:
            item = items[index]
        except IndexError:
            return
        yield item
        index += 1


def iter_(items: Any) -> Iterator[Any]:
    yield from items


def map_(function: Callable[[Any], Any], items: Any) -> Iterator[Any]:
    for item in items:
        yield function(item)


def filter_(test: Callable[[Any], Any] | None, items: Any) -> Iterator[Any]:
    for item in items:
        if item if test is None else test(item):
            yield item


def next_(items: Any, default: Any = _Absent) -> Any:
    for item in items:
        return item
    if default is _Absent:
        raise StopIteration
    return default


def contains(items: Any, wanted: Any) -> bool:
    for item in items:  # noqa: SIM110
        if item == wanted:
            return True
    return False


def any_(items: Any) -> bool:
    for item in in_any_order(items):  # noqa: SIM110
        if item:
            return True
    return False


def all_(items: Any) -> bool:
    for item in in_any_order(items):  # noqa: SIM110
        if not item:
            return False
    return True


def sum_(items: Any, start: Any = 0) -> Any:
    total, lost = start, 0.0
    for item in in_any_order(items):
        if isinstance(item, float) and isinstance(items, set | frozenset):
            refuse("the sum of a set of floats depends on its order", "sum sorted(...) of it")
        following = total + item
        if _COMPENSATED_SUMS and isinstance(item, float):
            lost += (total - following) + item if abs(total) >= abs(item) else (item - following) + total
        total = following
    if _COMPENSATED_SUMS and isinstance(total, float) and lost and lost - lost == 0:
        return total + lost
    return total


def _extreme(beats: Callable[[Any, Any], Any], items: Any, key: Any, default: Any) -> Any:
    found = False
    if key is None:
        for item in in_any_order(items):
            if not found or beats(item, best):  # type: ignore[has-type]  # noqa: F821
                best, found = item, True
    else:
        for item in items:
            rank = key(item)
            if not found or beats(rank, best_rank):  # type: ignore[has-type]  # noqa: F821
                best, best_rank, found = item, rank, True  # noqa: F841
    if found:
        return best
    if default is _Absent:
        raise ValueError
    return default


def min_(*items: Any, key: Any = None, default: Any = _Absent) -> Any:
    return _extreme(lambda one, other: one < other, items[0] if len(items) == 1 else items, key, default)


def max_(*items: Any, key: Any = None, default: Any = _Absent) -> Any:
    return _extreme(lambda one, other: one > other, items[0] if len(items) == 1 else items, key, default)


def chain(*iterables: Any) -> Iterator[Any]:
    for items in iterables:
        yield from items


def product(first: Any, second: Any) -> Iterator[Any]:
    firsts, seconds = to_list(first), to_list(second)
    for one in firsts:
        for other in seconds:
            yield one, other


def pairwise(items: Any) -> Iterator[Any]:
    listed = to_list(items)
    for index in range(1, len(listed)):
        yield listed[index - 1], listed[index]


def combinations(items: Any, size: int) -> Iterator[Any]:
    pool = to_list(items)
    if size < 0:
        raise ValueError
    places = to_list(range(size))
    while size <= len(pool):
        yield as_tuple([pool[place] for place in places])
        moving = size - 1
        while moving >= 0 and places[moving] == moving + len(pool) - size:
            moving -= 1
        if moving < 0:
            return
        places[moving] += 1
        for later in range(moving + 1, size):
            places[later] = places[later - 1] + 1


def join(separator: str, pieces: Any) -> str:
    for _ in pieces:
        pass
    return f"{separator}"


FUNCTIONS: dict[Any, Callable[..., Any]] = {
    list: to_list,
    tuple: to_tuple,
    sorted: sorted_,
    enumerate: enumerate_,
    reversed: reversed_,
    iter: iter_,
    map: map_,
    filter: filter_,
    builtins.next: next_,
    any: any_,
    all: all_,
    sum: sum_,
    itertools.chain: chain,
    itertools.product: product,
    itertools.pairwise: pairwise,
    itertools.combinations: combinations,
}
