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
    loops,
    members,
    operators,
    subscripts,
)
from feltwork.native.front.arguments import names_in
from feltwork.native.front.builder import Builder
from feltwork.native.front.constants import lift, python_value
from feltwork.native.front.statics import ClassOf, Known, Super
from feltwork.native.hints import RANGE
from feltwork.native.inference import INSTEAD
from feltwork.native.ir import NOTHING, Aggregate, Constant, Op, Value, integer
from feltwork.native.library import hashing, iterables, numbers, primitives, records, strings
from feltwork.native.problems import Limit, Unsupported
from feltwork.native.types import FLOAT, INT, NONE, STR, TEXT, List, Object, Type

Handler = Callable[..., Value]

_TEXT = Constant(None, TEXT)
_MAKE_TEXT = "format replace ljust rjust center zfill lstrip rstrip removeprefix removesuffix swapcase"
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
    if callee in _library():
        return calls.call_python(builder, _library()[callee], arguments, keywords, expected)
    if callee in builder.checker.conventions.tabulated or callee in _TABULATED:
        if callee in strings.TABULATED and (len(arguments) > 1 or arguments[0].type is TEXT):
            return _TEXT if isinstance(callee("a"), str) else convert.mismatch(TEXT, STR)
        return builtin_members.tabulate(builder, callee, *arguments)
    handler = _handlers().get(callee)
    if handler is None:
        return None
    try:
        _signature(handler).bind(builder, *arguments, **keywords)
    except TypeError:
        raise Unsupported(f"{callee.__name__}() does not compile with these arguments") from None
    return handler(builder, *arguments, **keywords)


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
    value = convert.not_none(builder, value, Limit.UNSURE)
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


def _instruction(op: Op, result: Type, operand: Type | None = INT, detail: Any = None) -> Handler:
    def handler(builder: Builder, *values: Value) -> Value:
        operands = [convert.convert(builder, value, operand) if operand else value for value in values]
        if result is NONE:
            builder.do(op, *operands, detail=detail)
            return NOTHING
        return builder.emit(op, result, *operands, detail=detail)

    return handler


def _empty_like(builder: Builder, items: Value, capacity: Value) -> Value:
    assert isinstance(items.type, List)
    return builder.emit(Op.NEW_LIST, dataclasses.replace(items.type, frozen=False), capacity)


def _refuse(builder: Builder, reason: Value, advice: Value) -> Value:
    raise Unsupported(python_value(reason), python_value(advice))


def _c_function(builder: Builder, name: Value, *values: Value) -> Value:
    operands = [convert.convert(builder, convert.plain(builder, value), FLOAT) for value in values]
    return builder.emit(Op.MATH, FLOAT, *operands, detail=python_value(name))


def _by_class(builder: Builder, value: Value, function: Value) -> Value:
    return members.for_each_class(builder, value, lambda exact, _: calls.call(builder, function, [exact], {}))


_TABULATED = {hashing.text_hash, hashing.member_hash, strings.code_point, *strings.TABULATED}


@functools.cache
def _library() -> dict[Any, Any]:
    return {**iterables.FUNCTIONS, **numbers.FUNCTIONS, ord: strings.ord_, math.trunc: int}


@functools.cache
def _handlers() -> dict[Any, Handler]:
    def text(builder: Builder, *values: Value, **keywords: Value) -> Value:
        return _TEXT

    return {
        len: lambda builder, value, /: subscripts.length(builder, value),
        range: _range,
        zip: loops.zip_,
        min: _extreme("<", iterables.min_),
        max: _extreme(">", iterables.max_),
        int: _number(INT),
        float: _number(FLOAT),
        bool: lambda builder, value=NOTHING, /: conditions.truth(builder, value),
        pow: lambda builder, base, exponent, /: operators.binary(builder, ast.Pow(), base, exponent),
        str: lambda builder, value=Constant("", STR), /: value if value.type is STR else _TEXT,  # noqa: B008
        **dict.fromkeys((repr, format, chr, *(getattr(str, name) for name in _MAKE_TEXT.split())), text),
        isinstance: lambda builder, value, classes, /: conditions.instance_test(builder, value, classes)[0],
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
        builtin_members.keyword_items: builtin_members.keyword_items,
        builtin_members.replace_items: builtin_members.replace_items,
        records.hashed_fields: _evaluated(records.hashed_fields),
        records.by_class: _by_class,
        records.compare_fields: comparisons.compare_records,
        primitives.stop: lambda builder, limit: builder.fail(python_value(limit)),
        primitives.refuse: _refuse,
        primitives.empty_like: _empty_like,
        primitives.as_tuple: displays.frozen,
        primitives.characters: convert.sequence,
        primitives.capacity: _instruction(Op.CAPACITY, INT, None),
        primitives.set_length: _instruction(Op.SET_LENGTH, NONE, None),
        primitives.check_writable: _instruction(Op.CHECK_WRITABLE, NONE, None),
        primitives.set_bits: _instruction(Op.COUNT_BITS, INT, detail="set"),
        primitives.leading_zeros: _instruction(Op.COUNT_BITS, INT, detail="leading zeros"),
        primitives.c_function: _c_function,
        primitives.context: _instruction(Op.CONTEXT, INT),
        primitives.root: lambda builder: builder.emit(Op.ROOT, builder.checker.root),
        primitives.address: _instruction(Op.ADDRESS, INT, None),
        primitives.peek: _instruction(Op.PEEK, INT),
        primitives.poke: _instruction(Op.POKE, NONE),
        primitives.move_memory: _instruction(Op.MOVE_MEMORY, NONE),
        primitives.clock: _instruction(Op.CLOCK, FLOAT),
        primitives.wrapping_add: _instruction(Op.WRAPPING, INT, detail="+"),
        primitives.wrapping_multiply: _instruction(Op.WRAPPING, INT, detail="*"),
        primitives.rotate_left: _instruction(Op.WRAPPING, INT, detail="rotate"),
        primitives.shift_right: _instruction(Op.WRAPPING, INT, detail=">>>"),
    }
