"""`==`, `!=` and `is`."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Any

from feltwork.native.front import (
    builtin_members,
    calls,
    comparisons,
    convert,
    expressions,
    instances,
    loops,
    mixtures,
)
from feltwork.native.front.builder import Builder
from feltwork.native.front.dispatching import class_member, for_each_class
from feltwork.native.front.statics import ClassOf, Known, Static
from feltwork.native.ir import FALSE, NOTHING, TRUE, Op, Value, boolean
from feltwork.native.library import lists, records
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
    Type,
    present,
)

Comparison = Callable[[Builder, Value, Value], Value]


def _kind_by_kind(compare: Comparison) -> Comparison:
    return lambda builder, left, right: mixtures.split(
        builder, [left, right], lambda one, other: compare(builder, one, other)
    )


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


@_kind_by_kind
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
        return boolean(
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
            return comparisons.scalars(builder, "==", one, other)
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


def is_by_word(builder: Builder, *types: Type) -> bool:
    """Whether values of these types are compared by one instruction, which no code can tell has run."""
    return all(
        type_ in (INT, STR, NONE, Optional(STR))
        or (
            isinstance(inner := present(type_), Object)
            and all(class_member(cls, "__eq__")[0] is object for cls in builder.world.under(inner.cls))
        )
        for type_ in types
    )


def _has_authors_equality(builder: Builder, value: Value) -> bool:
    return any(
        builder.is_authors(each) and not records.is_generated(each) for each in _equalities(builder, value)
    )


def _has_inequality(builder: Builder, value: Value) -> bool:
    type_ = present(value.type)
    classes = builder.world.under(type_.cls) if isinstance(type_, Object) else []
    return any(inspect.isfunction(class_member(cls, "__ne__")[1]) for cls in classes)


@_kind_by_kind
def equal(builder: Builder, left: Value, right: Value) -> Value:
    if isinstance(left, Static) or isinstance(right, Static):
        if isinstance(left, Known | ClassOf) or isinstance(right, Known | ClassOf):
            return identical(builder, left, right)
        raise Unsupported("generators and functions cannot be compared", "make it a list")
    if TEXT in (present(left.type), present(right.type)) and NONE not in (left.type, right.type):
        convert.mismatch(TEXT, STR)
    if _are_objects(left, right) and not _equalities(builder, left) and not _equalities(builder, right):
        return identical(builder, left, right)
    if present(left.type) is present(right.type) is STR and Optional(STR) in (left.type, right.type):
        # Equal strings are one object and None is the null pointer, so no branch is needed.
        return builder.emit(Op.COMPARE, BOOL, left, right, detail="==")
    if _has_authors_equality(builder, left) or _has_authors_equality(builder, right):
        # An author's method is asked about None too.
        return _split(
            builder, left, lambda one: _split(builder, right, lambda other: _equal(builder, one, other))
        )
    return _minding_none(builder, left, right, lambda one, other: _equal(builder, one, other))


@_kind_by_kind
def unequal(builder: Builder, left: Value, right: Value) -> Value:
    for one, other in ((left, right), (right, left)):
        if _has_inequality(builder, one):
            return comparisons.by_method(builder, "!=", convert.not_none(builder, one, Limit.UNSURE), other)
    return convert.negate(builder, equal(builder, left, right))


@_kind_by_kind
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
                return comparisons.by_method(builder, "==", one, other)
    if NONE in (left.type, right.type):
        return boolean(left.type is right.type)
    if isinstance(left.type, Enum) and left.type == right.type:
        return comparisons.scalars(builder, "==", left, right)
    left, right = convert.plain(builder, left), convert.plain(builder, right)
    if {left.type, right.type} <= {INT, FLOAT} or left.type is right.type is STR:
        return comparisons.scalars(builder, "==", left, right)
    if loops.is_range(left) and loops.is_range(right):
        raise Unsupported("ranges cannot be compared", "compare lists of them")
    if not comparisons.are_like_sequences(left, right):
        return FALSE
    if isinstance(left.type, Tuple) and isinstance(right.type, Tuple):
        if len(left.type.items) != len(right.type.items):
            return FALSE
        pairs = zip(convert.parts(builder, left), convert.parts(builder, right), strict=True)
        return comparisons.first_to_decide(
            builder, (same(builder, one, other) for one, other in pairs), stop_at=False
        )
    ones, others = convert.sequence(builder, left), convert.sequence(builder, right)
    items = [each.type.item for each in (ones, others) if isinstance(each.type, List)]
    by_word = len(items) == 2 and is_by_word(builder, *items)
    return calls.library(builder, lists.equal_words if by_word else lists.equal, ones, others)


def by_default(builder: Builder, instance: Value, other: Value) -> Value:
    """`==` on an object with no `__eq__`. Python would go on to ask the other side, if that has one."""
    if _has_authors_equality(builder, other):
        classes = convert.classes_of(builder, other) if isinstance(other.type, Object) else []
        silent = [cls for cls in classes if class_member(cls, "__eq__")[0] is object]
        builder.require(convert.has_class(builder, other, silent) if silent else FALSE, Limit.UNSURE)
    return identical(builder, instance, other)
