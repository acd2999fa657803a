"""The library's primitives, each compiled to an instruction or two."""

from __future__ import annotations

import collections
import dataclasses
import functools
from collections.abc import Callable
from typing import Any

from feltwork.native.front import calls, comparisons, convert, displays, equality, reflection
from feltwork.native.front.builder import Builder
from feltwork.native.front.constants import python_value
from feltwork.native.front.dispatching import for_each_class
from feltwork.native.ir import NOTHING, Op, Raw, Value
from feltwork.native.library import counting, primitives, records
from feltwork.native.problems import Unsupported
from feltwork.native.types import FLOAT, INT, NONE, List, Object, Type

Handler = Callable[..., Value]
"""Takes the builder, then the arguments of a call."""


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
    return builder.emit(Op.NEW_LIST, dataclasses.replace(items.type, frozen=False, narrower=False), capacity)


def _add_single(builder: Builder, address: Value, amount: Value) -> Value:
    builder.do(Op.ADD_SINGLE, convert.convert(builder, address, INT), convert.convert(builder, amount, FLOAT))
    return NOTHING


def _refuse(builder: Builder, reason: Value, advice: Value) -> Value:
    raise Unsupported(python_value(reason), python_value(advice))


def _c_function(builder: Builder, name: Value, *values: Value) -> Value:
    operands = [convert.convert(builder, convert.plain(builder, value), FLOAT) for value in values]
    return builder.emit(Op.MATH, FLOAT, *operands, detail=python_value(name))


def _by_class(builder: Builder, value: Value, function: Value) -> Value:
    if not isinstance(value.type, Object):
        return calls.call(builder, function, [value], {})
    return for_each_class(builder, value, lambda exact, _: calls.call(builder, function, [exact], {}))


def _instead(cls: type) -> Handler:
    return lambda builder, /, *values, **keywords: calls.call_python(builder, cls, list(values), keywords)


@functools.cache
def handlers() -> dict[Any, Handler]:
    return {
        **reflection.handlers(),
        collections.Counter: _instead(counting.Counter),
        collections.defaultdict: _instead(counting.DefaultDict),
        records.by_class: _by_class,
        records.compare_fields: comparisons.compare_records,
        primitives.same: equality.same,
        primitives.stop: lambda builder, limit: builder.fail(python_value(limit)),
        primitives.burn: _instruction(Op.BURN, NONE),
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
        primitives.reads_raw: _instruction(Op.RAW, NONE, detail=Raw.READS),
        primitives.swaps_raw: _instruction(Op.RAW, NONE, None, Raw.SWAPS),
        primitives.forges_raw: _instruction(Op.RAW, NONE, detail=Raw.FORGES),
        primitives.peek: _instruction(Op.PEEK, INT),
        primitives.poke: _instruction(Op.POKE, NONE),
        primitives.poke_byte: _instruction(Op.POKE_BYTE, NONE),
        primitives.add_single: _add_single,
        primitives.move_memory: _instruction(Op.MOVE_MEMORY, NONE),
        primitives.clock: _instruction(Op.CLOCK, FLOAT),
        primitives.wrapping_add: _instruction(Op.WRAPPING, INT, detail="+"),
        primitives.wrapping_multiply: _instruction(Op.WRAPPING, INT, detail="*"),
        primitives.rotate_left: _instruction(Op.WRAPPING, INT, detail="rotate"),
        primitives.shift_right: _instruction(Op.WRAPPING, INT, detail=">>>"),
    }
