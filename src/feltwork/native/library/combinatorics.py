"""The parts of `itertools` that rules use."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterator
from typing import Any

from feltwork.native.library.iterables import to_list
from feltwork.native.library.primitives import as_tuple, burn, refuse


def chain(*iterables: Any) -> Iterator[Any]:
    yield from flatten(iterables)


def flatten(iterables: Any) -> Iterator[Any]:
    for items in iterables:
        yield from items


def accumulate(items: Any) -> Iterator[Any]:
    total = None
    for item in items:
        total = item if total is None else total + item
        yield total


def islice(items: Any, count: int) -> Iterator[Any]:
    if count < 0:
        raise ValueError
    for _, item in zip(range(count), items, strict=False):
        yield item


def pairwise(items: Any) -> Iterator[Any]:
    before = None
    for item in items:
        if before is not None:
            yield before[0], item
        before = (item,)


# Like Python's, those below read their arguments at once, and so are not generators themselves.


def product(*iterables: Any, repeat: Any = None) -> Iterator[Any]:
    if repeat is None:
        return _product(_pools(iterables))
    if len(iterables) != 1:
        refuse("product() takes one iterable with `repeat` here", "write out its arguments")
    if repeat < 0:
        raise ValueError
    return _powers(to_list(iterables[0]), repeat)


def _pools(iterables: Any) -> Any:
    return (to_list(iterables[0]),) + _pools(iterables[1:]) if iterables else ()  # noqa: RUF005


def _product(pools: Any) -> Iterator[Any]:
    if not pools:
        burn()
        yield ()
    else:
        for first in pools[0]:
            for rest in _product(pools[1:]):
                yield (first,) + rest  # noqa: RUF005


def _powers(pool: Any, size: int) -> Iterator[Any]:
    for number in range(len(pool) ** size):
        burn()
        yield as_tuple([pool[number // len(pool) ** digit % len(pool)] for digit in range(size - 1, -1, -1)])


def combinations(items: Any, size: int) -> Iterator[Any]:
    if size < 0:
        raise ValueError
    return _combinations(to_list(items), size)


def _combinations(pool: Any, size: int) -> Iterator[Any]:
    places = to_list(range(min(size, len(pool))))
    while size <= len(pool):
        burn()
        yield as_tuple([pool[place] for place in places])
        moving = size - 1
        while moving >= 0 and places[moving] == moving + len(pool) - size:
            moving -= 1
        if moving < 0:
            return
        places[moving] += 1
        for later in range(moving + 1, size):
            places[later] = places[later - 1] + 1


def permutations(items: Any, size: int | None = None) -> Iterator[Any]:
    pool = to_list(items)
    if size is not None and size < 0:
        raise ValueError
    return _permutations(pool, len(pool) if size is None else size)


def _permutations(pool: Any, size: int) -> Iterator[Any]:
    """Each is numbered, and the digits of its number say which of the items still left comes next."""
    count = math.perm(len(pool), size)
    for number in range(count):
        burn()
        left, chosen, ways, rest = pool.copy(), [], count, number
        for _ in range(size):
            ways //= len(left)
            chosen.append(left.pop(rest // ways))
            rest %= ways
        yield as_tuple(chosen)


FUNCTIONS: dict[Any, Callable[..., Any]] = {
    itertools.chain.from_iterable: flatten,
    **{
        getattr(itertools, function.__name__): function
        for function in (chain, accumulate, islice, pairwise, product, combinations, permutations)
    },
}
