"""What can be known of one word: the bounds of a number, or the things that a pointer may point to."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from typing import Any

from feltwork.native.layout import words
from feltwork.native.types import Type

Fact = Any
"""For a number, its least and greatest value. For a pointer, an int with a bit for each thing."""
Facts = tuple[Fact, ...]
"""One for each word of a value."""

NO_VALUE = 0
"""For either kind of word: no path has brought it a value so far."""
NULL, OUTSIDE = 1, 2
"""The two bits that are no thing of ours. What comes from outside may hold anything."""
ANY_NUMBER, FALSE, TRUE, EITHER = (-(1 << 63), (1 << 63) - 1), (0, 0), (1, 1), (0, 1)

ANYTHING: dict[str, Fact] = {"i64": ANY_NUMBER, "double": ANY_NUMBER, "i1": EITHER, "ptr": NULL | OUTSIDE}
_ZERO: dict[str, Fact] = {"i64": (0, 0), "double": ANY_NUMBER, "i1": FALSE, "ptr": NULL}
_EXACT: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<<": operator.lshift,
    ">>": operator.rshift,
}


def anything(type_: Type) -> Facts:
    return tuple(ANYTHING[kind] for kind in words(type_))


def zeros(type_: Type) -> Facts:
    return tuple(_ZERO[kind] for kind in words(type_))


def join(one: Fact, other: Fact) -> Fact:
    if not one or not other:
        return one or other
    return one | other if isinstance(one, int) else (min(one[0], other[0]), max(one[1], other[1]))


def join_all(ones: Facts, others: Facts) -> Facts:
    return ones if ones == others else tuple(map(join, ones, others))


def truth(may_hold: object, may_fail: object) -> Fact:
    return EITHER if may_hold and may_fail else TRUE if may_hold else FALSE if may_fail else NO_VALUE


def bits(mask: int) -> Iterator[int]:
    """The places of the set bits, in linear time even for a very long mask."""
    digits = bin(mask)[:1:-1]
    place = digits.find("1")
    while place >= 0:
        yield place
        place = digits.find("1", place + 1)


def calculate(symbol: str, left: Fact, right: Fact) -> Fact:
    """Only single values are worked out, so that a counter reaches `ANY_NUMBER` in two steps."""
    if not left or not right:
        return NO_VALUE
    if symbol == "&" and FALSE in (left, right):
        return FALSE
    if left[0] != left[1] or right[0] != right[1] or symbol not in _EXACT:
        return ANY_NUMBER
    if (symbol in ("//", "%") and not right[0]) or (symbol in ("<<", ">>") and not 0 <= right[0] < 64):
        return ANY_NUMBER
    result = _EXACT[symbol](left[0], right[0])
    return (result, result) if ANY_NUMBER[0] <= result <= ANY_NUMBER[1] else ANY_NUMBER


def compare(symbol: str, left: Fact, right: Fact) -> Fact:
    if not left or not right:
        return NO_VALUE
    # An overflow that nothing needs is pruned, so a number without bounds may not even fit 64 bits.
    if ANY_NUMBER in (left, right) or (symbol == "below" and min(left[0], right[0]) < 0):
        return EITHER
    if symbol in (">", ">="):
        left, right = right, left
    if symbol in ("<", ">", "below"):
        return truth(left[0] < right[1], left[1] >= right[0])
    if symbol in ("<=", ">="):
        return truth(left[0] <= right[1], left[1] > right[0])
    may_match, may_differ = left[0] <= right[1] and right[0] <= left[1], len({*left, *right}) > 1
    return truth(may_match, may_differ) if symbol == "==" else truth(may_differ, may_match)
