"""The built-in functions that consume or transform iterables."""

from __future__ import annotations

import enum
import operator
import sys
from collections.abc import Callable, Iterator
from typing import Any

from feltwork.native.library import lists, ranges
from feltwork.native.library.hashing import Table
from feltwork.native.library.primitives import as_tuple, burn, refuse, same, wrapping_add
from feltwork.native.library.sets import in_any_order

_COMPENSATED_SINCE = {float: (3, 12), int: (3, 14)}
_COMPENSATED: Any = tuple(cls for cls, version in _COMPENSATED_SINCE.items() if sys.version_info >= version)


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
        return iter(ranges.backwards(items))
    if isinstance(items, enum.EnumType):
        return reversed_(to_list(items))
    if not isinstance(items, list) and (hasattr(items, "__reversed__") or isinstance(items, Table)):
        refuse("reversed() takes a list, a tuple, a range or a zone here", "wrap it in list(...)")
    return _backwards(items, len(items))


def _backwards(items: Any, length: int) -> Iterator[Any]:
    for index in range(length - 1, -1, -1):
        if index >= len(items):
            return
        yield items[index]


def by_index(items: Any) -> Iterator[Any]:
    """Python's way with an object that has `__getitem__` but no `__iter__`."""
    index = 0
    while True:
        burn()
        try:
            item = items[index]
        except IndexError:
            return
        yield item
        index += 1


def iter_(items: Any) -> Iterator[Any]:
    yield from items


def map_(function: Callable[..., Any], *iterables: Any) -> Iterator[Any]:
    for arguments in zip(*iterables, strict=False):
        yield function(*arguments)


def filter_(test: Callable[[Any], Any] | None, items: Any) -> Iterator[Any]:
    for item in items:
        if item if test is None else test(item):
            yield item


def contains(items: Any, wanted: Any) -> bool:
    for item in items:  # noqa: SIM110
        if same(item, wanted):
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


def sum_(items: Any, start: Any = _Absent) -> Any:
    """Newer Pythons add back what rounding has lost, once the total has become a float."""
    total, lost, is_float = 0 if start is _Absent else start, 0.0, isinstance(start, float)
    for item in in_any_order(items):
        if isinstance(item, float) and isinstance(items, set | frozenset):
            refuse("the sum of a set of floats depends on its order", "sum sorted(...) of it")
        # A count cannot overflow, and a loop that cannot fail can take several items at a time.
        if (
            start is _Absent
            and isinstance(item, bool)
            and not isinstance(items, tuple)
            and not isinstance(total, float)
        ):
            following: Any = wrapping_add(total, item)
        else:
            following = total + item
        if isinstance(item, _COMPENSATED) and is_float:
            lost += (total - following) + item if abs(total) >= abs(item) else (item - following) + total
        total, is_float = following, is_float or isinstance(item, float)
    if _COMPENSATED and isinstance(total, float) and lost and lost - lost == 0:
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


def columns(rows: Any, strict: bool) -> Iterator[Any]:
    """`zip(*rows)`."""
    shortest = min((len(row) for row in rows), default=0)
    for place in range(shortest):
        yield as_tuple([row[place] for row in rows])
    if strict and any(len(row) != shortest for row in rows):
        raise ValueError


def get_item(container: Any, key: Any) -> Any:
    return container[key]


def item_getter(key: Any) -> Callable[[Any], Any]:
    return lambda container: container[key]


def attribute_getter(name: str) -> Callable[[Any], Any]:
    return lambda thing: getattr(thing, name)


def join(separator: str, pieces: Any) -> str:
    for piece in pieces:
        if not isinstance(piece, str):
            raise TypeError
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
    any: any_,
    all: all_,
    sum: sum_,
    operator.getitem: get_item,
    operator.itemgetter: item_getter,
    operator.attrgetter: attribute_getter,
}
