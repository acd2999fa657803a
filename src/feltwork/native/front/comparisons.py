"""`<` and `in`, and the steps that all comparisons share."""

from __future__ import annotations

import ast
import dataclasses
import operator
from collections.abc import Iterable
from typing import Any

from feltwork.native.front import (
    builtin_members,
    calls,
    conditions,
    convert,
    equality,
    loops,
    members,
    mixtures,
    subscripts,
)
from feltwork.native.front.builder import Builder, reachable
from feltwork.native.front.dispatching import class_member, dispatch, for_each_class
from feltwork.native.front.flow import Label
from feltwork.native.ir import FALSE, Aggregate, Constant, Op, Value, boolean, integer
from feltwork.native.lattice import kind_of
from feltwork.native.library import iterables, lists, ranges, records, strings
from feltwork.native.problems import Limit
from feltwork.native.types import (
    BOOL,
    FLOAT,
    INT,
    STR,
    List,
    Object,
    Tuple,
    underlying,
)

_SYMBOLS: dict[type[ast.cmpop], str] = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_NAMES = {"==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


def compare(builder: Builder, node: ast.cmpop, left: Value, right: Value) -> Value:
    if type(node) in _SYMBOLS:
        return order(builder, _SYMBOLS[type(node)], left, right)
    if isinstance(node, ast.NotEq):
        return equality.unequal(builder, left, right)
    if isinstance(node, ast.Eq):
        result = equality.equal(builder, left, right)
    elif isinstance(node, ast.Is | ast.IsNot):
        result = equality.identical(builder, left, right)
    else:
        result = contains(builder, right, left)
    return convert.negate(builder, result) if isinstance(node, ast.IsNot | ast.NotIn) else result


def scalars(builder: Builder, symbol: str, left: Value, right: Value) -> Value:
    if isinstance(left, Constant) and isinstance(right, Constant):
        function = operator.is_ if isinstance(left.type, Object | List) else getattr(operator, _NAMES[symbol])
        return boolean(function(left.value, right.value))
    if FLOAT in (left.type, right.type):
        left, right = convert.widen(builder, left, FLOAT), convert.widen(builder, right, FLOAT)
    return builder.emit(Op.COMPARE, BOOL, left, right, detail=symbol)


def are_like_sequences(left: Value, right: Value) -> bool:
    classes = [builtin_members.python_class(each.type) for each in (left, right)]
    return any(all(issubclass(cls, kind) for cls in classes) for kind in (tuple, list))


def first_to_decide(builder: Builder, tests: Iterable[Value], stop_at: bool) -> Value:
    """`any` or `all` of tests that are each compiled only when it is their turn."""
    done = Label()
    with reachable:
        for test in tests:
            decided, undecided = Label(), Label()
            builder.branch(test, *((decided, undecided) if stop_at else (undecided, decided)))
            with reachable:
                builder.place(decided)
                builder.jump(done, boolean(stop_at))
            builder.place(undecided)
        builder.jump(done, boolean(not stop_at))
    return builder.place_with_value(done)


def by_method(builder: Builder, symbol: str, left: Value, right: Value) -> Value:
    name = f"__{_NAMES[symbol]}__"
    if not isinstance(left.type, Object):
        return conditions.truth(builder, members.call_special(builder, left, name, right))

    def invoke(instance: Value, method: Any) -> Value:
        if method is getattr(object, name):
            return (
                equality.by_default(builder, instance, right)
                if symbol == "=="
                else builder.fail(Limit.UNSURE)
            )
        if records.is_generated(method):
            return calls.library(builder, records.COMPARISONS[symbol], instance, right)
        return conditions.truth(builder, calls.library(builder, method, instance, right))

    return dispatch(builder, left, lambda cls: class_member(cls, name), invoke)


def compare_records(builder: Builder, symbol: Value, left: Value, right: Value) -> Value:
    """What a dataclass's generated comparisons do: compare the fields of two instances of one class."""
    sign = members.constant_name(symbol)

    def unlike() -> Value:
        return FALSE if sign == "==" else builder.fail(TypeError)

    def of_class(instance: Value, cls: Any) -> Value:
        names = [field.name for field in dataclasses.fields(cls) if field.compare]

        def alike() -> Value:
            other = convert.as_class(builder, right, cls)
            one, two = (
                Aggregate(tuple(members.get(builder, each, name) for name in names))
                for each in (instance, other)
            )
            return equality.equal(builder, one, two) if sign == "==" else order(builder, sign, one, two)

        return builder.choose(convert.has_class(builder, right, [cls]), alike, unlike)

    return for_each_class(builder, left, of_class) if isinstance(right.type, Object) else unlike()


def order(builder: Builder, symbol: str, left: Value, right: Value) -> Value:
    left, right = convert.operand(builder, left), convert.operand(builder, right)
    for sign, one, other in ((symbol, left, right), (_MIRRORED[symbol], right, left)):
        if members.defines(builder, one, f"__{_NAMES[sign]}__"):
            return by_method(builder, sign, one, other)
    left, right = convert.plain(builder, left), convert.plain(builder, right)
    if {left.type, right.type} <= {INT, FLOAT}:
        return scalars(builder, symbol, left, right)
    if left.type is right.type is STR:
        return scalars(builder, symbol, calls.library(builder, strings.order, left, right), integer(0))
    if not are_like_sequences(left, right):
        # Python gets this far with pairs such as (rank, card) only if two ranks tie, and then it raises.
        builder.fail(TypeError)
    if isinstance(left.type, Tuple) and isinstance(right.type, Tuple):
        return _order_items(builder, symbol, convert.parts(builder, left), convert.parts(builder, right))
    ones, others = convert.sequence(builder, left), convert.sequence(builder, right)
    place = calls.library(builder, lists.first_difference, ones, others)
    lengths = subscripts.length(builder, ones), subscripts.length(builder, others)
    return builder.choose(
        first_to_decide(builder, (scalars(builder, "==", place, length) for length in lengths), stop_at=True),
        lambda: scalars(builder, symbol, *lengths),
        lambda: order(
            builder, symbol, *(subscripts.item_in_range(builder, each, place) for each in (ones, others))
        ),
    )


def _order_items(builder: Builder, symbol: str, ones: tuple[Value, ...], others: tuple[Value, ...]) -> Value:
    if not ones or not others:
        return scalars(builder, symbol, integer(len(ones)), integer(len(others)))
    return builder.choose(
        equality.same(builder, ones[0], others[0]),
        lambda: _order_items(builder, symbol, ones[1:], others[1:]),
        lambda: order(builder, symbol, ones[0], others[0]),
    )


def contains(builder: Builder, container: Value, wanted: Value) -> Value:
    container = convert.not_none(builder, container)
    type_ = container.type
    if members.defines(builder, container, "__contains__"):
        return conditions.truth(builder, members.call_special(builder, container, "__contains__", wanted))
    if loops.is_range(container) and mixtures.is_mixed(wanted):
        return mixtures.split(
            builder,
            [wanted],
            lambda one: contains(builder, container, one) if kind_of(one.type) == "number" else FALSE,
        )
    if loops.is_range(container):
        return calls.library(builder, ranges.contains, container, wanted)
    if underlying(type_) is STR:
        return calls.library(
            builder, strings.contains, convert.plain(builder, container), convert.plain(builder, wanted)
        )
    if isinstance(type_, Tuple) and not members.defines(builder, container, "__iter__"):
        return first_to_decide(
            builder,
            (equality.same(builder, item, wanted) for item in convert.parts(builder, container)),
            stop_at=True,
        )
    if isinstance(type_, List) and equality.is_by_word(builder, type_.item, wanted.type):
        return calls.library(builder, lists.holds, container, wanted)
    return calls.library(builder, iterables.contains, container, wanted)
