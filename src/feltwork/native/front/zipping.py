"""`zip`. Iterables push their items, so only one of them can drive the loop. The others are indexed."""

from __future__ import annotations

import enum

from feltwork.native.front import (
    calls,
    comparisons,
    conditions,
    convert,
    equality,
    loops,
    members,
    subscripts,
)
from feltwork.native.front.builder import Builder, reachable
from feltwork.native.front.constants import lift
from feltwork.native.front.flow import Label
from feltwork.native.front.statics import Consumer, Generator, Known
from feltwork.native.ir import FALSE, Aggregate, Constant, Op, Slot, Value, integer
from feltwork.native.library import iterables
from feltwork.native.problems import Limit, Unsupported
from feltwork.native.types import INT, Object, Tuple


def zip_(builder: Builder, first: Value, /, *others: Value, strict: Value = FALSE) -> Value:
    given = [_as_sequence(builder, each) for each in (first, *others)]
    pushing = [place for place, each in enumerate(given) if not _can_index(builder, each)]
    if len(pushing) > 1:
        raise Unsupported(
            "only one argument of zip() can be a generator, a dict or an iterator",
            "wrap the others in list(...)",
        )
    is_strict = conditions.truth(builder, strict)
    if not isinstance(is_strict, Constant):
        raise Unsupported("zip() needs `strict` written out as True or False")
    zipped = _Zip(builder, given, pushing[0] if pushing else 0, is_strict.value)
    return Generator(zipped.run, builder.loops)


def zip_all(builder: Builder, rows: Value, /, *, strict: Value = FALSE) -> Value:
    """`zip(*rows)`."""
    rows = convert.not_none(builder, rows)
    if isinstance(rows.type, Tuple) and rows.type.items and not loops.is_range(rows):
        return zip_(builder, *convert.parts(builder, rows), strict=strict)
    return calls.library(builder, iterables.columns, calls.library(builder, list, rows), strict)


def _as_sequence(builder: Builder, value: Value) -> Value:
    if isinstance(value, Known) and isinstance(value.value, enum.EnumType):
        return lift(builder, tuple(value.value))
    return convert.not_none(builder, value)


def _can_index(builder: Builder, value: Value) -> bool:
    """An author's `__iter__` may disagree with their `__getitem__`. Those of the library never do."""
    if not isinstance(value.type, Object):
        return not isinstance(value, Generator) and not members.defines(builder, value, "__iter__")
    for cls in convert.classes_of(builder, value):
        methods = [getattr(cls, name, None) for name in ("__iter__", "__getitem__", "__len__")]
        if hasattr(cls, "stands_for") or not all(
            method and not builder.is_authors(method) for method in methods
        ):
            return False
    return True


class _Zip:
    def __init__(self, builder: Builder, given: list[Value], driver: int, strict: bool) -> None:
        self.builder, self.given, self.driver, self.strict = builder, given, driver, strict
        self.indexed = given[:driver] + given[driver + 1 :]
        self.counter, self.done = Slot(INT), Label()

    def run(self, consumer: Consumer) -> None:
        builder = self.builder
        builder.do(Op.STORE, integer(0), detail=self.counter)
        objects = [each for each in self.indexed if isinstance(each.type, Object)]
        sizes = [subscripts.length(builder, each) for each in objects]
        # Python stops without asking the driver for more, once an earlier argument has run out.
        earlier = [] if self.strict else self.given[: self.driver]

        def each(item: Value) -> None:
            place = self._go_on_if_more(self.indexed)
            items = [subscripts.get(builder, other, place) for other in self.indexed]
            items.insert(self.driver, item)
            following = builder.emit(Op.WRAPPING, INT, place, integer(1), detail="+")
            builder.do(Op.STORE, following, detail=self.counter)
            consumer(Aggregate(tuple(items)))
            # Their own iterators may object to a change of size.
            for other, size in zip(objects, sizes, strict=True):
                builder.require(
                    equality.equal(builder, subscripts.length(builder, other), size), Limit.UNSURE
                )
            self._go_on_if_more(earlier)

        with reachable:
            self._go_on_if_more(earlier)
            loops.iterate(builder, self.given[self.driver], each)
            taken = builder.emit(Op.LOAD, INT, detail=self.counter)
            for other in self.indexed if self.strict else ():
                builder.require(
                    comparisons.order(builder, ">=", taken, subscripts.length(builder, other)), ValueError
                )
            builder.jump(self.done)
        builder.place(self.done)

    def _go_on_if_more(self, sequences: list[Value]) -> Value:
        """Gives the index of the next items."""
        builder = self.builder
        place = builder.emit(Op.LOAD, INT, detail=self.counter)
        for sequence in sequences:
            has_more = comparisons.order(builder, "<", place, subscripts.length(builder, sequence))
            if self.strict:
                builder.require(has_more, ValueError)
            else:
                more = Label()
                builder.branch(has_more, more, self.done)
                builder.place(more)
        return place
