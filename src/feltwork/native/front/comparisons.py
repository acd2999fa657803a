"""`==`, `<`, `is` and `in`."""

from __future__ import annotations

import ast
import dataclasses
import operator
from collections.abc import Callable, Iterable
from typing import Any

from feltwork.native.front import builtin_members, calls, conditions, convert, loops, members, subscripts
from feltwork.native.front.builder import Builder, reachable
from feltwork.native.front.flow import Label
from feltwork.native.front.statics import ClassOf, Known, Static
from feltwork.native.ir import FALSE, TRUE, Aggregate, Constant, Op, Value, integer
from feltwork.native.library import iterables, lists, ranges, records, strings
from feltwork.native.problems import Unsupported
from feltwork.native.types import (
    BOOL,
    FLOAT,
    INT,
    NONE,
    STR,
    TEXT,
    Enum,
    List,
    Object,
    Optional,
    Tuple,
    present,
    underlying,
)

_SYMBOLS: dict[type[ast.cmpop], str] = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_NAMES = {"==": "eq", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


def compare(builder: Builder, node: ast.cmpop, left: Value, right: Value) -> Value:
    if type(node) in _SYMBOLS:
        return order(builder, _SYMBOLS[type(node)], left, right)
    if isinstance(node, ast.Eq | ast.NotEq):
        result = equal(builder, left, right)
    elif isinstance(node, ast.Is | ast.IsNot):
        result = identical(builder, left, right)
    else:
        result = contains(builder, right, left)
    return convert.negate(builder, result) if isinstance(node, ast.NotEq | ast.IsNot | ast.NotIn) else result


def _bool(holds: bool) -> Value:
    return TRUE if holds else FALSE


def _scalars(builder: Builder, symbol: str, left: Value, right: Value) -> Value:
    if isinstance(left, Constant) and isinstance(right, Constant):
        function = operator.is_ if isinstance(left.type, Object | List) else getattr(operator, _NAMES[symbol])
        return _bool(function(left.value, right.value))
    if FLOAT in (left.type, right.type):
        left, right = convert.widen(builder, left, FLOAT), convert.widen(builder, right, FLOAT)
    return builder.emit(Op.COMPARE, BOOL, left, right, detail=symbol)


def _minding_none(
    builder: Builder, left: Value, right: Value, both: Callable[[Value, Value], Value]
) -> Value:
    """None is equal to None alone."""
    if left.type is NONE or right.type is NONE:
        return convert.is_none(builder, right if left.type is NONE else left)
    if not isinstance(left.type, Optional) and not isinstance(right.type, Optional):
        return both(left, right)
    return builder.choose(
        convert.is_none(builder, left),
        lambda: convert.is_none(builder, right),
        lambda: builder.choose(
            convert.is_none(builder, right),
            lambda: FALSE,
            lambda: both(
                convert.assume(builder, left, present(left.type)),
                convert.assume(builder, right, present(right.type)),
            ),
        ),
    )


def identical(builder: Builder, left: Value, right: Value) -> Value:
    if isinstance(left, ClassOf):
        return members.for_each_class(
            builder,
            left.value,
            lambda _, cls: identical(builder, Known(getattr(cls, "stands_for", cls)), right),
        )
    if isinstance(right, ClassOf):
        return identical(builder, right, left)
    if isinstance(left, Static) or isinstance(right, Static):
        return _bool(
            left.value is right.value
            if isinstance(left, Known) and isinstance(right, Known)
            else left is right
        )
    if all(isinstance(present(each.type), Object) for each in (left, right)):
        return builder.emit(Op.COMPARE, BOOL, left, right, detail="==")

    def both(one: Value, other: Value) -> Value:
        if builtin_members.python_class(one.type) is not builtin_members.python_class(other.type) and {
            one.type,
            other.type,
        } != {INT, BOOL}:
            return FALSE
        if (
            one.type is other.type is BOOL
            or isinstance(one.type, Enum)
            or builtin_members.python_class(one.type) is list
        ):
            return _scalars(builder, "==", one, other)
        raise Unsupported(
            f"whether two values of type {one.type} are the same object is up to Python", "use =="
        )

    return _minding_none(builder, left, right, both)


def _has_equality(builder: Builder, value: Value) -> bool:
    type_ = present(value.type)
    if isinstance(type_, Object):
        return any(
            members.class_member(cls, "__eq__")[0] is not object for cls in builder.world.under(type_.cls)
        )
    return builtin_members.own_method(type_, "__eq__") is not None


def equal(builder: Builder, left: Value, right: Value) -> Value:
    if isinstance(left, Static) or isinstance(right, Static):
        if isinstance(left, Known | ClassOf) or isinstance(right, Known | ClassOf):
            return identical(builder, left, right)
        raise Unsupported("generators and functions cannot be compared", "make it a list")
    if TEXT in (present(left.type), present(right.type)) and NONE not in (left.type, right.type):
        convert.mismatch(TEXT, STR)
    by_identity = not _has_equality(builder, left) and not _has_equality(builder, right)
    if by_identity and all(isinstance(present(each.type), Object) for each in (left, right)):
        return identical(builder, left, right)
    return _minding_none(builder, left, right, lambda one, other: _equal(builder, one, other))


def _equal(builder: Builder, left: Value, right: Value) -> Value:
    if _has_equality(builder, left) or _has_equality(builder, right):
        return _by_method(builder, "==", *((left, right) if _has_equality(builder, left) else (right, left)))
    if isinstance(left.type, Enum) and left.type == right.type:
        return _scalars(builder, "==", left, right)
    left, right = convert.plain(builder, left), convert.plain(builder, right)
    if {left.type, right.type} <= {INT, FLOAT} or left.type is right.type is STR:
        return _scalars(builder, "==", left, right)
    if loops.is_range(left) and loops.is_range(right):
        raise Unsupported("ranges cannot be compared", "compare lists of them")
    if not _same_sequence(left, right):
        return FALSE
    if isinstance(left.type, Tuple) and isinstance(right.type, Tuple):
        if len(left.type.items) != len(right.type.items):
            return FALSE
        pairs = zip(convert.parts(builder, left), convert.parts(builder, right), strict=True)
        return _first(builder, (equal(builder, one, other) for one, other in pairs), stop_at=False)
    return calls.library(
        builder, lists.equal, convert.sequence(builder, left), convert.sequence(builder, right)
    )


def _same_sequence(left: Value, right: Value) -> bool:
    classes = [builtin_members.python_class(each.type) for each in (left, right)]
    return any(all(issubclass(cls, kind) for cls in classes) for kind in (tuple, list))


def _first(builder: Builder, tests: Iterable[Value], stop_at: bool) -> Value:
    """`any` or `all` of tests that are each compiled only when it is their turn."""
    done = Label()
    with reachable:
        for test in tests:
            decided, undecided = Label(), Label()
            builder.branch(test, *((decided, undecided) if stop_at else (undecided, decided)))
            with reachable:
                builder.place(decided)
                builder.jump(done, _bool(stop_at))
            builder.place(undecided)
        builder.jump(done, _bool(not stop_at))
    return builder.place_with_value(done)


def _by_method(builder: Builder, symbol: str, left: Value, right: Value) -> Value:
    name = f"__{_NAMES[symbol]}__"
    if not isinstance(left.type, Object):
        return conditions.truth(builder, members.call_special(builder, left, name, right))

    def invoke(instance: Value, method: Any) -> Value:
        if method is getattr(object, name):
            return identical(builder, instance, right) if symbol == "==" else builder.fail(TypeError)
        if records.is_generated(method):
            return calls.library(builder, records.COMPARISONS[symbol], instance, right)
        return conditions.truth(builder, calls.library(builder, method, instance, right))

    return members.dispatch(builder, left, lambda cls: members.class_member(cls, name), invoke)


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
            return equal(builder, one, two) if sign == "==" else order(builder, sign, one, two)

        return builder.choose(convert.has_class(builder, right, [cls]), alike, unlike)

    return members.for_each_class(builder, left, of_class) if isinstance(right.type, Object) else unlike()


def order(builder: Builder, symbol: str, left: Value, right: Value) -> Value:
    left, right = convert.not_none(builder, left), convert.not_none(builder, right)
    for sign, one, other in ((symbol, left, right), (_MIRRORED[symbol], right, left)):
        name = f"__{_NAMES[sign]}__"
        if (
            members.defines(builder, one, name)
            if isinstance(one.type, Object)
            else builtin_members.own_method(one.type, name)
        ):
            return _by_method(builder, sign, one, other)
    left, right = convert.plain(builder, left), convert.plain(builder, right)
    if {left.type, right.type} <= {INT, FLOAT}:
        return _scalars(builder, symbol, left, right)
    if left.type is right.type is STR:
        return _scalars(builder, symbol, calls.library(builder, strings.order, left, right), integer(0))
    if not _same_sequence(left, right):
        # Python gets this far with pairs such as (rank, card) only if two ranks tie, and then it raises.
        builder.fail(TypeError)
    if isinstance(left.type, Tuple) and isinstance(right.type, Tuple):
        return _order_items(builder, symbol, convert.parts(builder, left), convert.parts(builder, right))
    ones, others = convert.sequence(builder, left), convert.sequence(builder, right)
    place = calls.library(builder, lists.first_difference, ones, others)
    lengths = subscripts.length(builder, ones), subscripts.length(builder, others)
    return builder.choose(
        _first(builder, (_scalars(builder, "==", place, length) for length in lengths), stop_at=True),
        lambda: _scalars(builder, symbol, *lengths),
        lambda: order(
            builder, symbol, *(subscripts.item_in_range(builder, each, place) for each in (ones, others))
        ),
    )


def _order_items(builder: Builder, symbol: str, ones: tuple[Value, ...], others: tuple[Value, ...]) -> Value:
    if not ones or not others:
        return _scalars(builder, symbol, integer(len(ones)), integer(len(others)))
    return builder.choose(
        equal(builder, ones[0], others[0]),
        lambda: _order_items(builder, symbol, ones[1:], others[1:]),
        lambda: order(builder, symbol, ones[0], others[0]),
    )


def contains(builder: Builder, container: Value, wanted: Value) -> Value:
    container = convert.not_none(builder, container)
    type_ = container.type
    if (
        members.defines(builder, container, "__contains__")
        if isinstance(type_, Object)
        else builtin_members.own_method(type_, "__contains__")
    ):
        return conditions.truth(builder, members.call_special(builder, container, "__contains__", wanted))
    if loops.is_range(container):
        return calls.library(builder, ranges.contains, container, wanted)
    if underlying(type_) is STR:
        return calls.library(
            builder, strings.contains, convert.plain(builder, container), convert.plain(builder, wanted)
        )
    if isinstance(type_, Tuple):
        return _first(
            builder,
            (equal(builder, item, wanted) for item in convert.parts(builder, container)),
            stop_at=True,
        )
    return calls.library(builder, iterables.contains, container, wanted)
