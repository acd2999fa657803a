"""Indexing, slicing and `len`."""

from __future__ import annotations

import ast
import enum

from feltwork.native.front import (
    arguments,
    builtin_members,
    calls,
    convert,
    displays,
    expressions,
    loops,
    members,
)
from feltwork.native.front.builder import Builder
from feltwork.native.front.constants import lift, python_value
from feltwork.native.front.statics import Generator, Keywords, Known, Slice
from feltwork.native.ir import NOTHING, SOME_TEXT, Aggregate, Constant, Op, Value, integer
from feltwork.native.library import lists, ranges, records
from feltwork.native.problems import Unsupported
from feltwork.native.types import BOOL, INT, NONE, STR, TEXT, List, Object, Optional, Tuple, Type, underlying


class Place:
    """`container[key]` with both evaluated, once, ready to be read, written or deleted."""

    def __init__(self, builder: Builder, container: ast.expr, key: ast.expr) -> None:
        self.builder = builder
        self.container = expressions.evaluate(builder, container)
        if isinstance(key, ast.Slice):
            parts = (key.lower, key.upper, key.step)
            self.key: Value = Slice(
                [expressions.evaluate(builder, each) if each else NOTHING for each in parts]
            )
        else:
            self.key = expressions.evaluate(builder, key)
        self.container = convert.not_none(builder, self.container)

    def get(self, expected: Type | None = None) -> Value:
        return get(self.builder, self.container, self.key, expected)

    def put(self, value: Value) -> None:
        builder, container = self.builder, self.container
        if isinstance(container.type, Object):
            members.call_special(builder, container, "__setitem__", self.key, value)
        elif isinstance(self.key, Slice):
            self._replace_slice(self.key, value)
        else:
            item = arguments.as_item(builder, value, self._list())
            place = _checked_place(builder, container, self.key)
            if not builder.frame.trusted:
                builder.do(Op.CHECK_WRITABLE, container)
            builder.do(Op.SET_ITEM, container, place, item)

    def delete(self) -> None:
        if isinstance(self.container.type, Object):
            members.call_special(self.builder, self.container, "__delitem__", self.key)
        elif isinstance(self.key, Slice):
            self._replace_slice(self.key, Aggregate(()))
        else:
            self._list()
            calls.library(self.builder, lists.pop, self.container, convert.index(self.builder, self.key))

    def _list(self) -> List:
        type_ = self.container.type
        # The library fills new tuples in place.
        if not isinstance(type_, List) or (type_.frozen and not self.builder.frame.trusted):
            raise Unsupported(f"{type_} cannot be changed in this way", "use a list")
        if type_.narrower:
            raise Unsupported(
                "this may be one of several lists of different classes, so it can only be read",
                f"copy it with list(...), or annotate them all as list[{type_.item}]",
            )
        return type_

    def _replace_slice(self, window: Slice, items: Value) -> None:
        self._list()
        start, stop, step = _limits(self.builder, window)
        if step.type is not NONE:
            raise Unsupported("a slice with a step cannot be assigned or deleted", "build a new list")
        calls.library(self.builder, lists.set_slice, self.container, start, stop, items)


def length(builder: Builder, value: Value) -> Value:
    if isinstance(value, Generator) and value.view_of:
        value = value.view_of
    value = convert.not_none(builder, value)
    type_ = value.type
    if isinstance(type_, Object) or builtin_members.own_method(type_, "__len__"):
        return convert.index(builder, members.call_special(builder, value, "__len__"))
    if type_ is TEXT:
        convert.mismatch(TEXT, STR)
    if isinstance(value, Keywords):
        return integer(len(value.values))
    if isinstance(value, Constant | Known) and hasattr(type(value.value), "__len__"):
        return integer(len(value.value))
    if loops.is_range(value):
        return calls.library(builder, ranges.length, value)
    if isinstance(type_, Tuple):
        return integer(len(type_.items))
    if isinstance(type_, List) or underlying(type_) is STR:
        return builder.emit(Op.LENGTH, INT, convert.sequence(builder, convert.plain(builder, value)))
    raise Unsupported(f"{type_} has no length", "make it a list")


def item_in_range(builder: Builder, items: Value, place: Value) -> Value:
    assert isinstance(items.type, List)
    return builder.emit(Op.GET_ITEM, items.type.item, items, place)


def _checked_place(builder: Builder, items: Value, key: Value) -> Value:
    place = convert.index(builder, key)
    if builder.frame.trusted:
        return place
    return builder.emit(Op.PLACE, INT, place, length(builder, items), detail=IndexError)


def get(builder: Builder, container: Value, key: Value, expected: Type | None = None) -> Value:
    type_ = container.type
    if isinstance(container, Known):
        return _of_class(builder, container, key)
    if isinstance(type_, Object) or builtin_members.own_method(type_, "__getitem__"):
        return members.call_special(builder, container, "__getitem__", key)
    if isinstance(key, Slice):
        return _get_slice(builder, container, key, expected)
    if loops.is_range(container):
        return calls.library(builder, ranges.item, container, convert.index(builder, key))
    if isinstance(type_, Tuple) and isinstance(place := convert.index(builder, key), Constant):
        if not -len(type_.items) <= place.value < len(type_.items):
            builder.fail(IndexError)
        return convert.parts(builder, container)[int(place.value)]
    if not isinstance(type_, Tuple | List) and underlying(type_) is not STR:
        raise Unsupported(f"{type_} cannot be indexed", "make it a list")
    if isinstance(type_, Tuple) and not isinstance(container, Constant) and type_.items:
        return _select(builder, container, key)
    items = convert.sequence(builder, convert.plain(builder, container))
    return item_in_range(builder, items, _checked_place(builder, items, key))


def _select(builder: Builder, items: Value, key: Value) -> Value:
    """Index a tuple that is held by value, without putting it in memory."""
    assert isinstance(items.type, Tuple)
    common = convert.sequence_type(items.type).item
    first, *others = (convert.widen(builder, item, common) for item in convert.parts(builder, items))
    place = _checked_place(builder, items, key)
    for number, item in enumerate(others, start=1):
        is_it = builder.emit(Op.COMPARE, BOOL, place, integer(number), detail="==")
        first = builder.emit(Op.SELECT, common, is_it, item, first)
    return first


def _of_class(builder: Builder, cls: Known, key: Value) -> Value:
    """`Deck[Trick]`, or an enum's member by name."""
    if isinstance(cls.value, enum.EnumType):
        named = lift(builder, tuple(cls.value.__members__.items()))
        return calls.library(builder, records.member_with_name, named, key)
    try:
        return lift(builder, cls.value[python_value(key)])
    except (LookupError, TypeError):
        raise Unsupported(f"{getattr(cls.value, '__name__', 'this')} cannot be indexed like this") from None


def _limits(builder: Builder, window: Slice) -> list[Value]:
    """The bounds of a slice as ints, any of which may be None."""

    def limit(bound: Value) -> Value:
        if isinstance(bound.type, Optional):
            return convert.convert(builder, bound, Optional(INT))
        return bound if bound.type is NONE else convert.index(builder, bound)

    return list(map(limit, window.bounds))


def _get_slice(builder: Builder, container: Value, window: Slice, expected: Type | None) -> Value:
    type_, limits = container.type, _limits(builder, window)
    if all(isinstance(limit, Constant) for limit in limits) and python_value(limits[2]) != 0:
        known = slice(*map(python_value, limits))
        if isinstance(type_, Tuple) and not loops.is_range(container):
            return Aggregate(convert.parts(builder, container)[known])
        if isinstance(container, Constant) and isinstance(container.value, str | range):
            return lift(builder, container.value[known])
    if underlying(type_) in (STR, TEXT):
        return SOME_TEXT
    if loops.is_range(container):
        return calls.library(builder, lists.slice_of_range, container, *limits)
    if not isinstance(type_, Tuple | List):
        raise Unsupported(f"{type_} cannot be sliced", "slice list(...) of it")
    part = calls.library(builder, lists.get_slice, convert.sequence(builder, container), *limits)
    is_list = builtin_members.python_class(type_) is list
    return displays.refit(builder, part if is_list else displays.frozen(builder, part), expected)
