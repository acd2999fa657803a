"""Arithmetic, and the operators of sequences and objects."""

from __future__ import annotations

import ast
import operator
from typing import Any

from feltwork.native.front import builtin_members, calls, conditions, convert, displays, loops, members, texts
from feltwork.native.front.builder import Builder
from feltwork.native.front.constants import lift
from feltwork.native.front.statics import Consumer, Known
from feltwork.native.ir import NOTHING, SOME_TEXT, Constant, Op, Value, integer
from feltwork.native.library import lists, numbers
from feltwork.native.problems import Unsupported
from feltwork.native.types import BOOL, FLOAT, INT, STR, TEXT, List, Tuple, Type

_OPERATORS: dict[type[ast.operator], tuple[str, str]] = {
    ast.Add: ("+", "add"),
    ast.Sub: ("-", "sub"),
    ast.Mult: ("*", "mul"),
    ast.Div: ("/", "truediv"),
    ast.FloorDiv: ("//", "floordiv"),
    ast.Mod: ("%", "mod"),
    ast.Pow: ("**", "pow"),
    ast.LShift: ("<<", "lshift"),
    ast.RShift: (">>", "rshift"),
    ast.BitAnd: ("&", "and"),
    ast.BitOr: ("|", "or"),
    ast.BitXor: ("^", "xor"),
    ast.MatMult: ("@", "matmul"),
}
_FLOAT_FUNCTIONS = {"//": numbers.float_floor_divide, "%": numbers.float_modulo, "**": numbers.float_power}
_LARGEST_FOLDED = 1024
"""Of an exponent, a shift or a repeat that is worked out while compiling."""
_LONGEST_FOLDED = 10_000
"""A longer string counts as text built during play."""


def binary(
    builder: Builder, node: ast.operator, left: Value, right: Value, expected: Type | None = None
) -> Value:
    symbol, name = _OPERATORS[type(node)]
    if symbol == "|" and isinstance(left, Known) and isinstance(right, Known | Constant):
        return Known(left.value | right.value)
    if symbol == "%" and left.type in (STR, TEXT):
        return texts.filled(left, "%")
    left, right = convert.operand(builder, left), convert.operand(builder, right)
    if members.defines(builder, left, f"__{name}__"):
        return members.call_special(builder, left, f"__{name}__", right)
    if members.defines(builder, right, f"__r{name}__"):
        return members.call_special(builder, right, f"__r{name}__", left)
    if (folded := _fold(builder, name, left, right)) is not None:
        return folded
    if left.type is right.type is BOOL and symbol in "&|^":
        return builder.emit(Op.WRAPPING, BOOL, left, right, detail=symbol)
    left, right = convert.plain(builder, left), convert.plain(builder, right)
    types = {left.type, right.type}
    if types == {INT} and symbol != "@":
        return _integers(builder, symbol, left, right)
    if types <= {INT, FLOAT} and symbol in ("+", "-", "*", "/", *_FLOAT_FUNCTIONS):
        return _floats(builder, symbol, left, right)
    if symbol == "+" and types <= {STR, TEXT}:
        return texts.joined(builder, left, right)
    if symbol == "*" and INT in types and types & {STR, TEXT}:
        return SOME_TEXT
    if symbol == "+" and (kind := _sequence_class(left)) and kind is _sequence_class(right):
        return _concatenate(builder, left, right, expected)
    if symbol == "*" and INT in types and (_sequence_class(left) or _sequence_class(right)):
        items, times = (right, left) if left.type is INT else (left, right)
        repeated = calls.library(builder, lists.repeat, convert.sequence(builder, items), times)
        repeated = displays.refit(builder, repeated, expected)
        return displays.frozen(builder, repeated) if _sequence_class(items) is tuple else repeated
    raise Unsupported(f"`{symbol}` does not work on {left.type} and {right.type}")


def _fold(builder: Builder, name: str, left: Value, right: Value) -> Value | None:
    plain = (INT, BOOL, FLOAT, STR)
    if not (
        isinstance(left, Constant)
        and isinstance(right, Constant)
        and left.type in plain
        and right.type in plain
    ):
        return None
    may_grow = name in ("pow", "lshift") or (name == "mul" and STR in (left.type, right.type))
    if may_grow and any(
        isinstance(each, int) and each > _LARGEST_FOLDED for each in (left.value, right.value)
    ):
        return None
    try:
        result = getattr(operator, f"__{name}__")(left.value, right.value)
    except (ArithmeticError, TypeError, ValueError):
        return None
    too_wide = isinstance(result, int) and result.bit_length() > 64 + 1
    too_long = isinstance(result, str) and len(result) > _LONGEST_FOLDED
    return None if isinstance(result, complex) or too_wide or too_long else lift(builder, result)


def _require(builder: Builder, value: Value, symbol: str, failure: type[Exception]) -> None:
    """Fail as Python would, unless the value stands in this relation to zero."""
    if isinstance(value, Constant):
        builder.require(Constant(value.value != 0 if symbol == "!=" else value.value >= 0, BOOL), failure)
    elif not builder.frame.trusted:
        zero = convert.widen(builder, integer(0), value.type)
        builder.require(builder.emit(Op.COMPARE, BOOL, value, zero, detail=symbol), failure)


def _integers(builder: Builder, symbol: str, left: Value, right: Value) -> Value:
    if symbol == "/" or (symbol == "**" and isinstance(right, Constant) and right.value < 0):
        return _floats(builder, symbol, left, right)
    if symbol == "**":
        return calls.library(builder, numbers.int_power, left, right)
    if symbol in ("//", "%"):
        _require(builder, right, "!=", ZeroDivisionError)
    elif symbol in ("<<", ">>"):
        _require(builder, right, ">=", ValueError)
    wraps = symbol in ("&", "|", "^") or (builder.frame.trusted and symbol not in ("//", "%"))
    return builder.emit(Op.WRAPPING if wraps else Op.ARITHMETIC, INT, left, right, detail=symbol)


def _floats(builder: Builder, symbol: str, left: Value, right: Value) -> Value:
    left, right = convert.widen(builder, left, FLOAT), convert.widen(builder, right, FLOAT)
    if symbol in _FLOAT_FUNCTIONS:
        return calls.library(builder, _FLOAT_FUNCTIONS[symbol], left, right)
    if symbol == "/":
        _require(builder, right, "!=", ZeroDivisionError)
    return builder.emit(Op.ARITHMETIC, FLOAT, left, right, detail=symbol)


def _sequence_class(value: Value) -> type | None:
    if isinstance(value.type, List | Tuple) and not loops.is_range(value):
        return list if builtin_members.python_class(value.type) is list else tuple
    return None


def _concatenate(builder: Builder, left: Value, right: Value, expected: Type | None) -> Value:
    if isinstance(left.type, Tuple) and isinstance(right.type, Tuple):
        return displays.tuple_of(
            builder, [*convert.parts(builder, left), *convert.parts(builder, right)], expected
        )

    def produce(add: Consumer) -> None:
        loops.iterate(builder, left, add)
        loops.iterate(builder, right, add)

    joined = displays.collect(builder, produce, "concatenate", expected)
    return displays.frozen(builder, joined) if _sequence_class(left) is tuple else joined


def in_place(builder: Builder, node: ast.operator, left: Value, right: Value, expected: Type | None) -> Value:
    """`left += right` and its like. It gives what is then assigned to the left side."""
    symbol, name = _OPERATORS[type(node)]
    left = convert.operand(builder, left)
    if members.defines(builder, left, f"__i{name}__"):
        return members.call_special(builder, left, f"__i{name}__", right)
    if _sequence_class(left) is list and symbol == "+":
        calls.library(builder, lists.extend, left, right)
        return left
    if _sequence_class(left) is list and symbol == "*":
        calls.library(builder, lists.set_slice, left, NOTHING, NOTHING, binary(builder, node, left, right))
        return left
    return binary(builder, node, left, right, expected)


def unary(builder: Builder, node: ast.unaryop, operand: Value) -> Value:
    if isinstance(node, ast.Not):
        return convert.negate(builder, conditions.truth(builder, operand))
    name = {ast.USub: "__neg__", ast.UAdd: "__pos__", ast.Invert: "__invert__"}[type(node)]
    operand = convert.operand(builder, operand)
    if members.defines(builder, operand, name):
        return members.call_special(builder, operand, name)
    operand = convert.plain(builder, operand)
    if operand.type is not INT and (operand.type is not FLOAT or isinstance(node, ast.Invert)):
        raise Unsupported(f"this operator does not work on {operand.type}")
    if isinstance(operand, Constant):
        function: Any = getattr(operator, name)
        return lift(builder, function(operand.value))
    if isinstance(node, ast.UAdd):
        return operand
    if operand.type is FLOAT:
        return builder.emit(Op.ARITHMETIC, FLOAT, Constant(-0.0, FLOAT), operand, detail="-")
    return (
        _integers(builder, "^", operand, integer(-1))
        if isinstance(node, ast.Invert)
        else _integers(builder, "-", integer(0), operand)
    )
