"""The built-in functions and primitives that are compiled directly. The rest are in the library."""

from __future__ import annotations

import ast
import dataclasses
import functools
import inspect
import math
from collections.abc import Callable
from typing import Any

from feltwork.native.front import (
    builtin_members,
    calls,
    comparisons,
    conditions,
    construction,
    convert,
    displays,
    exceptions,
    instances,
    intrinsics,
    loops,
    members,
    mixtures,
    operators,
    subscripts,
    texts,
    zipping,
)
from feltwork.native.front.arguments import names_in
from feltwork.native.front.builder import Builder, Unreachable, reachable
from feltwork.native.front.constants import lift, python_value
from feltwork.native.front.flow import Label
from feltwork.native.front.intrinsics import Handler
from feltwork.native.front.statics import ClassOf, Generator, Known, Super
from feltwork.native.hints import RANGE
from feltwork.native.inference import INSTEAD
from feltwork.native.ir import NOTHING, SOME_TEXT, Aggregate, Constant, Op, Value, integer
from feltwork.native.library import (
    combinatorics,
    hashing,
    iterables,
    lists,
    mappings,
    numbers,
    records,
    strings,
)
from feltwork.native.problems import Limit, Unsupported
from feltwork.native.types import BOOL, FLOAT, INT, STR, TEXT, Enum, Object, Tuple, Type, components

_MAKE_TEXT = "replace ljust rjust center zfill lstrip rstrip removeprefix removesuffix swapcase"
_MAKE_LISTS = (list, sorted, tuple, list.copy)
_ADVICE = {
    "print": "use self.log(...); until then it runs on the interpreter, where print works",
    "random": "use a Die, a Deck or self.at_random(), so that games replay",
    "copy": "write a method that builds the copy",
    "functools": "work the values out in setup(), or compute them each time",
    "hash": "use wrapping_add and wrapping_multiply",
    **INSTEAD,
}


def refusal(callee: Any) -> Unsupported:
    name = getattr(callee, "__name__", type(callee).__name__)
    home = getattr(callee, "__module__", None) or type(getattr(callee, "__self__", None)).__module__
    home = "functools" if type(callee).__module__ == "functools" else home.lstrip("_")
    advice = (
        _ADVICE.get(name)
        or _ADVICE.get(home.partition(".")[0])
        or "write it out with loops and plain functions"
    )
    return Unsupported(f"{name}() does not compile", advice)


def call(
    builder: Builder, callee: Any, arguments: list[Value], keywords: dict[str, Value], expected: Type | None
) -> Value | None:
    """The result of calling a built-in, or None if the callee is not one."""
    if _is_about_text(callee) and not keywords and (folded := _fold_text(builder, callee, arguments)):
        return folded
    if callee in _library():
        result = calls.call_python(builder, _library()[callee], arguments, keywords, expected)
        return displays.refit(builder, result, expected) if callee in _MAKE_LISTS else result
    if callee in builder.checker.conventions.tabulated or callee in _TABULATED:
        first, *others = arguments
        if (first.type is TEXT and isinstance(callee("a"), str)) or (others and callee is str.strip):
            return SOME_TEXT
        return builtin_members.tabulate(builder, callee, first, *others)
    handler = _handlers().get(callee)
    if handler is None:
        return None
    try:
        _signature(handler).bind(builder, *arguments, **keywords)
    except TypeError:
        raise Unsupported(f"{callee.__name__}() does not compile with these arguments") from None
    if callee in intrinsics.handlers():
        return mixtures.split(builder, arguments, lambda *each: handler(builder, *each, **keywords))
    return handler(builder, *arguments, **keywords)


def _is_about_text(callee: Any) -> bool:
    return callee in (str, chr, iterables.join) or getattr(callee, "__objclass__", None) is str


def _fold_text(builder: Builder, function: Any, arguments: list[Value]) -> Value | None:
    """A string that depends only on constants is one too. A float is left out: it may have been an int."""
    types = {part for argument in arguments for part in components(argument.type)}
    if not all(type_ in (STR, INT, BOOL) or isinstance(type_, Tuple) for type_ in types):
        return None
    try:
        result = (str.join if function is iterables.join else function)(*map(python_value, arguments))
    except (LookupError, TypeError, ValueError):
        return None
    return lift(builder, result) if isinstance(result, str | int) else None


def _str(builder: Builder, value: Value, /) -> Value:
    if isinstance(value.type, Enum) and issubclass(value.type.cls, str):
        return builtin_members.tabulate(builder, str, value)
    return value if value.type in (STR, TEXT) else SOME_TEXT


def _next(builder: Builder, items: Value, default: Value | None = None, /) -> Value:
    if not isinstance(items, Generator) or items.view_of:
        raise Unsupported("next() needs a generator or an iterator", "write next(iter(...))")
    done = Label()

    def first(item: Value) -> None:
        builder.jump(done, item)
        raise Unreachable

    with reachable:
        loops.iterate(builder, items, first)
        builder.jump(done, default or builder.fail(exceptions.exhaustion(builder)))
    return builder.place_with_value(done)


_signature = functools.cache(inspect.signature)


def _range(
    builder: Builder, first: Value, second: Value | None = None, step: Value | None = None, /
) -> Value:
    given = [integer(0), first] if second is None else [first, second]
    start, stop, stride = (convert.index(builder, each) for each in (*given, step or integer(1)))
    builder.require(conditions.truth(builder, stride), ValueError)
    return Aggregate((start, stop, stride), RANGE.cls)


def _extreme(symbol: str, general: Any) -> Handler:
    def handler(builder: Builder, *values: Value, **keywords: Value) -> Value:
        if keywords or len(values) < 2 or {value.type for value in values} not in ({INT}, {FLOAT}):
            return calls.call_python(builder, general, list(values), keywords)
        best = values[0]
        for value in values[1:]:
            best = builder.emit(
                Op.SELECT, best.type, comparisons.order(builder, symbol, value, best), value, best
            )
        return best

    return handler


def _number(target: Type) -> Handler:
    def handler(builder: Builder, value: Value = integer(0), /) -> Value:  # noqa: B008
        if isinstance(value, Constant) and value.type is STR:
            return lift(builder, builtin_members.python_class(target)(value.value))
        value = convert.plain(builder, value)
        if isinstance(value.type, Object):
            return members.call_special(builder, value, f"__{target}__")
        if value.type not in (INT, FLOAT):
            raise Unsupported(
                f"{target}() of {value.type} does not compile", "keep the number in a field of its own"
            )
        return (
            builder.emit(Op.TRUNCATE, INT, value)
            if (value.type, target) == (FLOAT, INT)
            else convert.widen(builder, value, target)
        )

    return handler


def _type(builder: Builder, value: Value, /) -> Value:
    value = convert.unwrap(builder, value, Limit.UNSURE)
    if not isinstance(value.type, Object):
        if value.type in (INT, FLOAT) and builder.frame.is_authors:
            raise Unsupported("compiled code does not keep the exact type of a number", "test its value")
        return Known(builtin_members.python_class(value.type))
    classes = convert.classes_of(builder, value)
    return Known(getattr(classes[0], "stands_for", classes[0])) if len(classes) == 1 else ClassOf(value)


def _super(builder: Builder) -> Value:
    frame = builder.frame
    if frame.receiver is None or not isinstance(frame.receiver.type, Object):
        raise Unsupported("super() compiles only in a method of an ordinary class")
    return Super(frame.receiver, names_in(frame.function)["__class__"])


def _setter(thawed: bool) -> Handler:
    def handler(builder: Builder, receiver: Value, name: Value, value: Value, /) -> Value:
        members.put(builder, receiver, members.constant_name(name), value, thawed)
        return NOTHING

    return handler


def _evaluated(function: Callable[..., Any]) -> Handler:
    """A function of static values, which is simply called while compiling."""

    def handler(builder: Builder, *values: Value) -> Value:
        try:
            return lift(builder, function(*map(python_value, values)))
        except LookupError:
            raise Unsupported(f"{function.__name__}() needs its arguments written out") from None

    return handler


_TABULATED = {
    hashing.text_hash,
    hashing.member_hash,
    strings.code_point,
    strings.first_word,
    *strings.TABULATED,
}


@functools.cache
def _library() -> dict[Any, Any]:
    return {
        **iterables.FUNCTIONS,
        **combinatorics.FUNCTIONS,
        **numbers.FUNCTIONS,
        ord: strings.ord_,
        math.trunc: int,
        dict.fromkeys: mappings.from_keys,
        list.copy: lists.copy,
        str.count: strings.count,
        str.find: strings.find,
        str.index: strings.index,
    }


@functools.cache
def _handlers() -> dict[Any, Handler]:
    def text(builder: Builder, *values: Value, **keywords: Value) -> Value:
        return SOME_TEXT

    return {
        len: lambda builder, value, /: subscripts.length(builder, value),
        range: _range,
        zip: zipping.zip_,
        zipping.zip_all: zipping.zip_all,
        next: _next,
        min: _extreme("<", iterables.min_),
        max: _extreme(">", iterables.max_),
        int: _number(INT),
        float: _number(FLOAT),
        bool: lambda builder, value=NOTHING, /: conditions.truth(builder, value),
        pow: lambda builder, base, exponent, /: operators.binary(builder, ast.Pow(), base, exponent),
        str: _str,
        str.format: lambda builder, template, /, *values, **keywords: texts.filled(template, "{"),
        strings.opening: texts.opening,
        **dict.fromkeys((repr, format, chr, *(getattr(str, name) for name in _MAKE_TEXT.split())), text),
        isinstance: lambda builder, value, classes, /: instances.test(builder, value, classes).holds,
        issubclass: _evaluated(issubclass),
        type: _type,
        super: _super,
        getattr: lambda builder, value, name, default=None, /: members.get(
            builder, value, members.constant_name(name), default
        ),
        hasattr: lambda builder, value, name, /: members.has(builder, value, members.constant_name(name)),
        setattr: _setter(thawed=False),
        object.__setattr__: _setter(thawed=True),
        dataclasses.replace: construction.replace,
        **{member: member for member in builtin_members.KEYWORD_METHODS.values()},
        builtin_members.replace_items: builtin_members.replace_items,
        records.hashed_fields: _evaluated(records.hashed_fields),
        **intrinsics.handlers(),
    }
