"""Attributes of the values that are not objects: numbers, strings, enums, tuples and lists."""

from __future__ import annotations

import enum
import inspect
from collections.abc import Callable
from typing import Any

from feltwork.native.front import calls, convert, members, mixtures, subscripts
from feltwork.native.front.builder import Builder
from feltwork.native.front.constants import lift
from feltwork.native.front.dispatching import ABSENT, class_member
from feltwork.native.front.statics import Keywords, Known, Partial
from feltwork.native.hints import RANGE, SIMPLE
from feltwork.native.ir import Aggregate, Constant, Op, Value
from feltwork.native.library import lists, numbers, ranges, strings
from feltwork.native.problems import Unsupported
from feltwork.native.types import (
    BOOL,
    FLOAT,
    INT,
    STR,
    TEXT,
    TRUTH,
    Enum,
    List,
    Mixed,
    Object,
    Tuple,
    Type,
    underlying,
)

_PYTHON_CLASSES: dict[Type, type] = {**{type_: cls for cls, type_ in SIMPLE.items()}, TEXT: str}


def python_class(type_: Type) -> type:
    """The class that Python would give values of a type."""
    if type_ is TRUTH:
        convert.mismatch(TRUTH, BOOL)
    if type_ in _PYTHON_CLASSES:
        return _PYTHON_CLASSES[type_]
    match type_:
        case Enum(cls) | Object(cls):
            return getattr(cls, "stands_for", cls)
        case Mixed():
            raise mixtures.refusal(type_)
        case Tuple(_, cls):
            return cls or tuple
        case List(_, frozen):
            return tuple if frozen else list
    return type(iter(()))


def own_method(type_: Type, name: str) -> Any:
    """A method that an author has written for a NamedTuple or an enum, or None."""
    if isinstance(type_, Tuple | Enum) and type_ != RANGE:
        owner, member = class_member(python_class(type_), name)
        if inspect.isfunction(member) and owner.__module__ != "enum" and member.__module__ != "collections":
            return member
    return None


def get(builder: Builder, receiver: Value, name: str) -> Value:
    type_ = receiver.type
    if isinstance(receiver, Keywords) and name in KEYWORD_METHODS:
        return Partial(KEYWORD_METHODS[name], receiver)
    fields: tuple[str, ...] = getattr(type_.cls, "_fields", ()) if isinstance(type_, Tuple) else ()
    if name in fields:
        return convert.parts(builder, receiver)[fields.index(name)]
    if isinstance(type_, Enum | Tuple) and type_ != RANGE and (found := _of_class(builder, receiver, name)):
        return found
    if isinstance(type_, Tuple | List) and type_ != RANGE:
        methods = lists.LIST_METHODS if python_class(type_) is list else lists.TUPLE_METHODS
        if name in methods:
            return Partial(methods[name], convert.sequence(builder, receiver))
    elif type_ in (INT, BOOL, FLOAT) and name in numbers.METHODS and hasattr(python_class(type_), name):
        return Partial(numbers.METHODS[name], convert.plain(builder, receiver))
    elif type_ == RANGE and name == "index":
        return Partial(ranges.index, receiver)
    elif underlying(type_) in (STR, TEXT) and hasattr(str, name):
        return Partial(strings.METHODS.get(name, getattr(str, name)), convert.plain(builder, receiver))
    raise members.missing(builder, receiver, name)


def _of_class(builder: Builder, receiver: Value, name: str) -> Value | None:
    cls = python_class(receiver.type)
    owner, member = class_member(cls, name)
    if name == "_replace":
        return Partial(replace_items, receiver)
    if own_method(receiver.type, name):
        return Partial(member, receiver)
    if isinstance(member, property):
        return calls.library(builder, member.fget, receiver)
    if isinstance(member, staticmethod | classmethod):
        return lift(builder, getattr(cls, name))
    if issubclass(cls, enum.Enum) and all(
        hasattr(each, name) and not callable(getattr(each, name)) for each in cls
    ):
        return tabulate(builder, lambda each: getattr(each, name), receiver)
    is_constant = member is not ABSENT and owner not in (tuple, object) and not callable(member)
    return lift(builder, member) if is_constant else None


def tabulate(builder: Builder, function: Callable[[Any], Any], argument: Value) -> Value:
    """Apply a pure Python function to a string or an enum's member, by working out every answer now."""
    argument = convert.not_none(builder, argument)
    if isinstance(argument, Constant) and argument.type is not TEXT:
        return lift(builder, function(argument.value))
    if isinstance(argument.type, Enum):
        answers = tuple(function(member) for member in argument.type.cls)
        place = builder.emit(Op.REINTERPRET, INT, argument)
        if all(type(answer) is int and answer == number for number, answer in enumerate(answers)):
            return place
        return subscripts.item_in_range(builder, convert.sequence(builder, lift(builder, answers)), place)
    if argument.type is not STR:
        convert.mismatch(argument.type, STR)
    result = builder.world.tabulated.setdefault(function, SIMPLE[type(function("a"))])
    return builder.emit(Op.TABULATED, result, argument, detail=function)


def _keyword_items(builder: Builder, keywords: Value) -> Value:
    """`keywords.items()`, for a function's `**keywords`."""
    assert isinstance(keywords, Keywords)
    return Aggregate(
        tuple(Aggregate((Constant(name, STR), value)) for name, value in keywords.values.items())
    )


def _keyword_values(builder: Builder, keywords: Value) -> Value:
    assert isinstance(keywords, Keywords)
    return Aggregate(tuple(keywords.values.values()))


KEYWORD_METHODS = {"items": _keyword_items, "values": _keyword_values}


def replace_items(builder: Builder, named: Value, **changes: Value) -> Value:
    """`named._replace(**changes)`."""
    cls: Any = python_class(named.type)
    if unknown := set(changes) - set(cls._fields):
        raise Unsupported(f"{cls.__name__} has no `{min(unknown)}`")
    items = dict(zip(cls._fields, convert.parts(builder, named), strict=True))
    return calls.call(builder, Known(cls), [], items | changes)
