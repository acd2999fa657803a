"""`==`, `<`, `is` and `in`."""

from __future__ import annotations

import ast
import dataclasses
import inspect
import operator
from collections.abc import Callable, Iterable
from typing import Any

from feltwork.native.front import (
    builtin_members,
    calls,
    conditions,
    convert,
    expressions,
    instances,
    loops,
    members,
    subscripts,
)
from feltwork.native.front.builder import Builder, reachable
from feltwork.native.front.dispatching import class_member, dispatch, for_each_class
from feltwork.native.front.flow import Label
from feltwork.native.front.statics import ClassOf, Known, Static
from feltwork.native.ir import FALSE, NOTHING, TRUE, Aggregate, Constant, Op, Value, integer
from feltwork.native.library import iterables, lists, ranges, records, strings
from feltwork.native.problems import Limit, Unsupported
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
_NAMES = {"==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


def compare(builder: Builder, node: ast.cmpop, left: Value, right: Value) -> Value:
    if type(node) in _SYMBOLS:
        return order(builder, _SYMBOLS[type(node)], left, right)
    if isinstance(node, ast.NotEq):
        for one, other in ((left, right), (right, left)):
            if _has_inequality(builder, one):
                return _by_method(builder, "!=", convert.not_none(builder, one, Limit.UNSURE), other)
    if isinstance(node, ast.Eq | ast.NotEq):
        result = equal(builder, left, right)
    elif isinstance(node, ast.Is | ast.IsNot):
        result = identical(builder, left, right)
    else:
        result = contains(builder, right, left)
    return convert.negate(builder, result) if isinstance(node, ast.NotEq | ast.IsNot | ast.NotIn) else result


def _has_inequality(builder: Builder, value: Value) -> bool:
    type_ = present(value.type)
    classes = builder.world.under(type_.cls) if isinstance(type_, Object) else []
    return any(inspect.isfunction(class_member(cls, "__ne__")[1]) for cls in classes)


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
    if isinstance(left.type, Optional):
        return _split(builder, left, lambda one: _minding_none(builder, one, right, both))
    if isinstance(right.type, Optional):
        return _split(builder, right, lambda other: _minding_none(builder, left, other, both))
    return both(left, right)


def _split(builder: Builder, value: Value, action: Callable[[Value], Value]) -> Value:
    """Compile `action` apart for None and for the rest of a value's type."""
    if not isinstance(value.type, Optional):
        return action(value)
    return builder.choose(
        convert.is_none(builder, value),
        lambda: action(NOTHING),
        lambda: action(convert.assume(builder, value, present(value.type))),
    )


def _are_objects(left: Value, right: Value) -> bool:
    return isinstance(present(left.type), Object) and isinstance(present(right.type), Object)


def identical(builder: Builder, left: Value, right: Value) -> Value:
    if isinstance(left, ClassOf):
        return for_each_class(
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
    if _are_objects(left, right):
        return builder.emit(Op.COMPARE, BOOL, left, right, detail="==")

    def both(one: Value, other: Value) -> Value:
        classes = [builtin_members.python_class(each.type) for each in (one, other)]
        mixed = instances.may_have_been(one.type, classes[1]) or instances.may_have_been(
            other.type, classes[0]
        )
        if not mixed and (classes[0] is not classes[1]):
            return FALSE
        if not mixed and (classes[0] in (bool, list) or isinstance(one.type, Enum)):
            return _scalars(builder, "==", one, other)
        raise Unsupported(f"whether {one.type} and {other.type} are one object is up to Python", "use ==")

    return _minding_none(builder, left, right, both)


def _equalities(builder: Builder, value: Value) -> list[Any]:
    """The `__eq__` methods that a value can have, other than built-in ones."""
    type_ = present(value.type)
    if isinstance(type_, Object):
        found = [class_member(cls, "__eq__")[1] for cls in builder.world.under(type_.cls)]
    else:
        found = [builtin_members.own_method(type_, "__eq__")]
    return [method for method in found if inspect.isfunction(method)]


def _has_authors_equality(builder: Builder, value: Value) -> bool:
    return any(
        builder.is_authors(each) and not records.is_generated(each) for each in _equalities(builder, value)
    )


def equal(builder: Builder, left: Value, right: Value) -> Value:
    if isinstance(left, Static) or isinstance(right, Static):
        if isinstance(left, Known | ClassOf) or isinstance(right, Known | ClassOf):
            return identical(builder, left, right)
        raise Unsupported("generators and functions cannot be compared", "make it a list")
    if TEXT in (present(left.type), present(right.type)) and NONE not in (left.type, right.type):
        convert.mismatch(TEXT, STR)
    if _are_objects(left, right) and not _equalities(builder, left) and not _equalities(builder, right):
        return identical(builder, left, right)
    if _has_authors_equality(builder, left) or _has_authors_equality(builder, right):
        # An author's method is asked about None too.
        return _split(
            builder, left, lambda one: _split(builder, right, lambda other: _equal(builder, one, other))
        )
    return _minding_none(builder, left, right, lambda one, other: _equal(builder, one, other))


def same(builder: Builder, left: Value, right: Value) -> Value:
    """Equality as containers test it: an object is equal to itself, whatever its `__eq__` would say."""
    if _are_objects(left, right) and (_equalities(builder, left) or _equalities(builder, right)):
        return builder.choose(
            identical(builder, left, right), lambda: TRUE, lambda: equal(builder, left, right)
        )
    return equal(builder, left, right)


def declined(builder: Builder) -> Value:
    """What `return NotImplemented` comes to. For `==`, Python asks the other side, and then tries `is`."""
    code = builder.frame.function.__code__
    if code.co_name == "__eq__" and code.co_argcount == 2:
        one, other = (expressions.load_name(builder, name) for name in code.co_varnames[:2])
        if not _has_authors_equality(builder, other) or _equalities(builder, other) == _equalities(
            builder, one
        ):
            return identical(builder, one, other) if _are_objects(one, other) else FALSE
    return builder.fail(Limit.UNSURE)


def _equal(builder: Builder, left: Value, right: Value) -> Value:
    # A generated method declines other classes, so an author's has the last word on either side.
    for has_method in (_has_authors_equality, _equalities):
        for one, other in ((left, right), (right, left)):
            if has_method(builder, one):
                return _by_method(builder, "==", one, other)
    if NONE in (left.type, right.type):
        return _bool(left.type is right.type)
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
        return _first(builder, (same(builder, one, other) for one, other in pairs), stop_at=False)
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
            # Python goes on to ask the other side, whose class may have a method of its own.
            if symbol != "==":
                builder.fail(Limit.UNSURE)
            if _has_authors_equality(builder, right):
                builder.require(
                    convert.negate(builder, _is_of_class_with_equality(builder, right)), Limit.UNSURE
                )
            return identical(builder, instance, right)
        if records.is_generated(method):
            return calls.library(builder, records.COMPARISONS[symbol], instance, right)
        return conditions.truth(builder, calls.library(builder, method, instance, right))

    return dispatch(builder, left, lambda cls: class_member(cls, name), invoke)


def _is_of_class_with_equality(builder: Builder, value: Value) -> Value:
    if not isinstance(value.type, Object):
        return TRUE
    classes = convert.classes_of(builder, value)
    return convert.has_class(
        builder, value, [cls for cls in classes if class_member(cls, "__eq__")[0] is not object]
    )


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

    return for_each_class(builder, left, of_class) if isinstance(right.type, Object) else unlike()


def order(builder: Builder, symbol: str, left: Value, right: Value) -> Value:
    left, right = convert.not_none(builder, left), convert.not_none(builder, right)
    for sign, one, other in ((symbol, left, right), (_MIRRORED[symbol], right, left)):
        if members.defines(builder, one, f"__{_NAMES[sign]}__"):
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
        same(builder, ones[0], others[0]),
        lambda: _order_items(builder, symbol, ones[1:], others[1:]),
        lambda: order(builder, symbol, ones[0], others[0]),
    )


def contains(builder: Builder, container: Value, wanted: Value) -> Value:
    container = convert.not_none(builder, container)
    type_ = container.type
    if members.defines(builder, container, "__contains__"):
        return conditions.truth(builder, members.call_special(builder, container, "__contains__", wanted))
    if loops.is_range(container):
        return calls.library(builder, ranges.contains, container, wanted)
    if underlying(type_) is STR:
        return calls.library(
            builder, strings.contains, convert.plain(builder, container), convert.plain(builder, wanted)
        )
    if isinstance(type_, Tuple) and not members.defines(builder, container, "__iter__"):
        return _first(
            builder,
            (same(builder, item, wanted) for item in convert.parts(builder, container)),
            stop_at=True,
        )
    return calls.library(builder, iterables.contains, container, wanted)
