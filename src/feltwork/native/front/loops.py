"""Loops. An iterable is compiled as a loop that pushes each item into the code that consumes it."""

from __future__ import annotations

import ast
import enum
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from feltwork.native import source
from feltwork.native.front import (
    builtin_members,
    calls,
    conditions,
    convert,
    expressions,
    members,
    statements,
    subscripts,
)
from feltwork.native.front.builder import Builder, reachable
from feltwork.native.front.constants import lift
from feltwork.native.front.dispatching import ABSENT, class_member, dispatch
from feltwork.native.front.flow import Label
from feltwork.native.front.statics import Consumer, Generator, Known, is_static
from feltwork.native.hints import RANGE
from feltwork.native.ir import NOTHING, TRUE, Aggregate, Constant, Op, Passes, Slot, Value, integer
from feltwork.native.library import iterables, ranges
from feltwork.native.problems import Unsupported
from feltwork.native.types import BOOL, INT, STR, List, Object, Tuple, underlying

_SHORT = 16
"""A loop over a constant range of at most this length burns no fuel."""
_LONGEST_UNROLLED = 8


def is_range(value: Value) -> bool:
    return value.type == RANGE


@contextmanager
def _looping(builder: Builder, node: ast.stmt, broken: Label) -> Iterator[None]:
    frame = builder.frame
    outer = frame.looping, frame.on_break, frame.on_continue
    frame.looping, frame.on_break = source.names_in(node).assigned & frame.local_names, broken
    try:
        yield
    finally:
        frame.looping, frame.on_break, frame.on_continue = outer


def _body(builder: Builder, body: list[ast.stmt]) -> None:
    following = builder.frame.on_continue = Label()
    with reachable:
        statements.run(builder, body)
        builder.jump(following)
    builder.place(following)


def _finish(builder: Builder, node: ast.For | ast.While, broken: Label, run: Callable[[], None]) -> None:
    with reachable:
        with _looping(builder, node, broken):
            run()
        statements.run(builder, node.orelse)
        builder.jump(broken)
    builder.place(broken)


def while_statement(builder: Builder, node: ast.While) -> None:
    def once(done: Label) -> None:
        holds = Label()
        if builder.frame.is_authors:
            builder.do(Op.BURN)
        conditions.test(builder, node.test, holds, done)
        builder.place(holds)
        _body(builder, node.body)

    _finish(builder, node, Label(), lambda: builder.loop(once))


def for_statement(builder: Builder, node: ast.For) -> None:
    def each(item: Value) -> None:
        statements.assign(builder, node.target, item)
        _body(builder, node.body)

    if {"getattr", "setattr"} & source.names_in(node).read:
        _finish(builder, node, Label(), lambda: _reflect(builder, node.iter, each))
        return
    if isinstance(node.iter, ast.IfExp):
        choice = node.iter
        _finish(builder, node, Label(), lambda: _iterate_either(builder, choice, each))
        return
    iterable = expressions.evaluate(builder, node.iter)
    own_range = isinstance(node.iter, ast.Call) and is_range(iterable) and not builder.frame.is_authors
    _finish(builder, node, Label(), lambda: iterate(builder, iterable, each, bounded=own_range))


def _iterate_either(builder: Builder, node: ast.IfExp, consumer: Consumer) -> None:
    """Each arm gets a loop of its own, so they need not be of one type."""
    yes, no, done = Label(), Label(), Label()
    conditions.test(builder, node.test, yes, no)
    for label, arm in ((yes, node.body), (no, node.orelse)):
        with reachable:
            builder.place(label)
            iterate(builder, expressions.evaluate(builder, arm), consumer)
            builder.jump(done)
    builder.place(done)


def _reflect(builder: Builder, node: ast.expr, consumer: Consumer) -> None:
    """Unroll a loop over the names of fields, for each class that it can concern, to make them constants."""

    def unroll(names: Any) -> Value:
        for name in names:
            consumer(lift(builder, name))
        return NOTHING

    def unroll_for_class(_: Value, names: Any) -> Value:
        return unroll(() if names is ABSENT else names)

    if isinstance(node, ast.Attribute):
        receiver = expressions.evaluate(builder, node.value)
        classes = convert.classes_of(builder, receiver) if isinstance(receiver.type, Object) else []
        if classes and all(_lists_names(builder, cls, node.attr) for cls in classes):
            dispatch(builder, receiver, lambda cls: class_member(cls, node.attr), unroll_for_class)
            return
        iterable = members.get(builder, receiver, node.attr)
    else:
        iterable = expressions.evaluate(builder, node)
    if isinstance(iterable, Constant) and isinstance(iterable.value, tuple):
        unroll(iterable.value)
    elif isinstance(iterable, Aggregate) and not is_range(iterable):
        for item in iterable.items:
            consumer(item)
    else:
        iterate(builder, iterable, consumer)


def _lists_names(builder: Builder, cls: type, name: str) -> bool:
    """Whether an attribute belongs to the class and cannot change, as a tuple or a dataclass's fields."""
    member = class_member(cls, name)[1]
    is_fixed = member is ABSENT or isinstance(member, tuple) or name == "__dataclass_fields__"
    return is_fixed and not builder.world.field_of(cls, name)


def iterate(builder: Builder, iterable: Value, consumer: Consumer, bounded: bool = False) -> None:
    """Compile `consumer` for each item. A `bounded` range is one that the library made from its data."""
    iterable = convert.not_none(builder, iterable)
    type_ = iterable.type
    if isinstance(iterable, Generator):
        _consume(builder, iterable, consumer)
    elif isinstance(iterable, Known) and isinstance(iterable.value, enum.EnumType):
        iterate(builder, lift(builder, tuple(iterable.value)), consumer)
    elif is_range(iterable):
        _count(builder, iterable, consumer, bounded)
    elif builtin_members.own_method(type_, "__iter__"):
        iterate(builder, members.call_special(builder, iterable, "__iter__"), consumer)
    elif isinstance(type_, Tuple) and (len(type_.items) <= _LONGEST_UNROLLED or not _are_alike(type_)):
        for item in convert.parts(builder, iterable):
            consumer(item)
    elif isinstance(type_, Tuple | List) or underlying(type_) is STR:
        items = convert.sequence(builder, convert.plain(builder, iterable))
        _by_index(
            builder,
            lambda: builder.emit(Op.LENGTH, INT, items),
            lambda place: consumer(subscripts.item_in_range(builder, items, place)),
        )
    elif isinstance(type_, Object):
        _iterate_object(builder, iterable, consumer)
    else:
        raise Unsupported(f"{type_} cannot be looped over")


def _are_alike(type_: Tuple) -> bool:
    return len(set(type_.items)) == 1 and not is_static(type_)


def _iterate_object(builder: Builder, iterable: Value, consumer: Consumer) -> None:
    def of_class(instance: Value, method: Any) -> Value:
        iterate(
            builder,
            calls.library(builder, iterables.by_index if method is ABSENT else method, instance),
            consumer,
        )
        return NOTHING

    dispatch(builder, iterable, lambda cls: class_member(cls, "__iter__"), of_class)


def _consume(builder: Builder, generator: Generator, consumer: Consumer) -> None:
    is_used = generator.loops < builder.loops or (generator, "") in builder.environment
    if is_used and generator.view_of is None:
        raise Unsupported(
            "a generator or iterator can be used only once, outside any loop it was not made in",
            "make it a list",
        )
    builder.environment[generator, ""] = TRUE
    frame, handler, site = builder.frame, builder.handler, builder.site

    def in_consumers_frame(item: Value) -> None:
        with builder.within(frame, handler, site):
            consumer(item)

    generator.run(in_consumers_frame)


def _by_index(
    builder: Builder, length: Callable[[], Value], body: Consumer, burns: bool | None = None
) -> None:
    """Run `body` for 0, 1, 2 and on. The length is asked anew each time round, as a list may grow."""
    counter = Slot(INT)
    builder.do(Op.STORE, integer(0), detail=counter)
    passes = Passes() if (builder.frame.is_authors if burns is None else burns) else None
    if passes is not None:
        builder.do(Op.ENTER_LOOP, detail=passes)

    def once(done: Label) -> None:
        more = Label()
        place = builder.emit(Op.LOAD, INT, detail=counter)
        most = length()
        builder.branch(builder.emit(Op.COMPARE, BOOL, place, most, detail="<"), more, done)
        builder.place(more)
        builder.do(Op.STORE, builder.emit(Op.WRAPPING, INT, place, integer(1), detail="+"), detail=counter)
        if passes is not None:
            passes.most = most
            builder.do(Op.BURN, detail=passes)
        body(place)

    builder.loop(once)


def _count(builder: Builder, numbers: Value, consumer: Consumer, bounded: bool) -> None:
    start, stop, step = convert.parts(builder, numbers)
    if isinstance(start, Constant) and isinstance(stop, Constant) and isinstance(step, Constant):
        length: Value = integer(len(range(start.value, stop.value, step.value)[: 1 << 62]))
    elif isinstance(step, Constant) and step.value in (1, -1):
        ends = (stop, start) if step.value == 1 else (start, stop)
        from_zero = isinstance(ends[1], Constant) and ends[1].value == 0
        length = (
            ends[0]
            if from_zero
            else builder.emit(Op.WRAPPING if bounded else Op.ARITHMETIC, INT, *ends, detail="-")
        )
    else:
        length = calls.library(builder, ranges.length, numbers)

    def each(place: Value) -> None:
        if not (isinstance(step, Constant) and step.value == 1):
            place = builder.emit(Op.WRAPPING, INT, place, step, detail="*")
        if not (isinstance(start, Constant) and start.value == 0):
            place = builder.emit(Op.WRAPPING, INT, start, place, detail="+")
        consumer(place)

    short = isinstance(length, Constant) and length.value <= _SHORT
    _by_index(builder, lambda: length, each, burns=not bounded and not short)
