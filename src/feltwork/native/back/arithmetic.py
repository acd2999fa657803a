"""Lowering arithmetic, with Python's meaning."""

from __future__ import annotations

from collections.abc import Callable

from feltwork.native.back.writer import Writer
from feltwork.native.ir import Instruction, Op
from feltwork.native.layout import words
from feltwork.native.problems import Limit
from feltwork.native.types import FLOAT

_PLAIN = {"+": "add", "-": "sub", "*": "mul", "&": "and", "|": "or", "^": "xor"}
_SHIFTS = {"<<": "shl", ">>": "ashr", ">>>": "lshr"}
_FLOATING = {"+": "fadd", "-": "fsub", "*": "fmul", "/": "fdiv"}
_INT_TESTS = {"==": "eq", "!=": "ne", "<": "slt", "<=": "sle", ">": "sgt", ">=": "sge", "below": "ult"}
_FLOAT_TESTS = {"==": "oeq", "!=": "une", "<": "olt", "<=": "ole", ">": "ogt", ">=": "oge"}
_EXACT_INTRINSICS = ("sqrt", "fabs", "floor", "ceil", "nearbyint", "copysign")
"""Those whose every result IEEE 754 fixes. The rest must come from the library that CPython uses."""
_LEAST = -(1 << 63)


def _arithmetic(writer: Writer, instruction: Instruction, left: list[str], right: list[str]) -> str:
    symbol, (one,), (other,) = instruction.detail, left, right
    if instruction.operands[0].type is FLOAT:
        return writer.let(f"{_FLOATING[symbol]} double {one}, {other}")
    if symbol in ("//", "%"):
        return _divide(writer, symbol, one, other)
    if symbol in _SHIFTS:
        return _shift(writer, symbol, one, other)
    pair = writer.intrinsic(
        "{ i64, i1 }", f"llvm.s{_PLAIN[symbol]}.with.overflow.i64", f"i64 {one}", f"i64 {other}"
    )
    writer.fail_if(writer.let(f"extractvalue {{ i64, i1 }} {pair}, 1"), Limit.OVERFLOW)
    return writer.let(f"extractvalue {{ i64, i1 }} {pair}, 0")


def _divide(writer: Writer, symbol: str, left: str, right: str) -> str:
    """Python rounds down, where the machine rounds towards zero."""
    divisor = int(right) if right.isdigit() else 0
    if divisor.bit_count() == 1:
        return writer.let(
            f"ashr i64 {left}, {divisor.bit_length() - 1}"
            if symbol == "//"
            else f"and i64 {left}, {divisor - 1}"
        )
    if not divisor:
        corner = [writer.let(f"icmp eq i64 {left}, {_LEAST}"), writer.let(f"icmp eq i64 {right}, -1")]
        writer.fail_if(writer.let(f"and i1 {corner[0]}, {corner[1]}"), Limit.OVERFLOW)
    remainder = writer.let(f"srem i64 {left}, {right}")
    signs_differ = writer.let(f"icmp slt i64 {writer.let(f'xor i64 {remainder}, {right}')}, 0")
    adjust = writer.let(f"and i1 {signs_differ}, {writer.let(f'icmp ne i64 {remainder}, 0')}")
    if symbol == "%":
        return writer.let(f"add i64 {remainder}, {writer.let(f'select i1 {adjust}, i64 {right}, i64 0')}")
    return writer.let(
        f"sub i64 {writer.let(f'sdiv i64 {left}, {right}')}, {writer.let(f'zext i1 {adjust} to i64')}"
    )


def _shift(writer: Writer, symbol: str, left: str, right: str) -> str:
    places = writer.intrinsic("i64", "llvm.umin.i64", f"i64 {right}", "i64 63")
    result = writer.let(f"{_SHIFTS[symbol]} i64 {left}, {places}")
    if symbol == "<<":
        lost = writer.let(f"icmp ne i64 {writer.let(f'ashr i64 {result}, {places}')}, {left}")
        writer.fail_if(writer.let(f"or i1 {lost}, {writer.let(f'icmp ugt i64 {right}, 63')}"), Limit.OVERFLOW)
    return result


def _wrapping(writer: Writer, instruction: Instruction, left: list[str], right: list[str]) -> str:
    symbol, (one,), (other,) = instruction.detail, left, right
    if symbol == "rotate":
        return writer.intrinsic("i64", "llvm.fshl.i64", f"i64 {one}", f"i64 {one}", f"i64 {other}")
    if symbol in _SHIFTS:
        return writer.let(f"{_SHIFTS[symbol]} i64 {one}, {writer.let(f'and i64 {other}, 63')}")
    return writer.let(f"{_PLAIN[symbol]} {words(instruction.operands[0].type)[0]} {one}, {other}")


def _compare(writer: Writer, instruction: Instruction, left: list[str], right: list[str]) -> str:
    (kind,) = words(instruction.operands[0].type)
    test = (
        f"fcmp {_FLOAT_TESTS[instruction.detail]}"
        if kind == "double"
        else f"icmp {_INT_TESTS[instruction.detail]}"
    )
    return writer.let(f"{test} {kind} {left[0]}, {right[0]}")


def _count_bits(writer: Writer, instruction: Instruction, value: list[str]) -> str:
    if instruction.detail == "set":
        return writer.intrinsic("i64", "llvm.ctpop.i64", f"i64 {value[0]}")
    return writer.intrinsic("i64", "llvm.ctlz.i64", f"i64 {value[0]}", "i1 false")


def _math(writer: Writer, instruction: Instruction, *arguments: list[str]) -> str:
    name = f"llvm.{instruction.detail}.f64" if instruction.detail in _EXACT_INTRINSICS else instruction.detail
    return writer.intrinsic("double", name, *(f"double {word}" for (word,) in arguments))


def _truncate(writer: Writer, instruction: Instruction, value: list[str]) -> str:
    size = writer.intrinsic("double", "llvm.fabs.f64", f"double {value[0]}")
    writer.fail_unless(writer.let(f"fcmp olt double {size}, {float(1 << 63):.1f}"), Limit.OVERFLOW)
    return writer.let(f"fptosi double {value[0]} to i64")


def _clock(writer: Writer, instruction: Instruction) -> str:
    """C11's `timespec_get`. Its nanoseconds are a `long`, of which the low half is enough everywhere."""
    time = writer.local("[2 x i64]")
    writer.intrinsic("i32", "timespec_get", f"ptr {time}", "i32 1")
    seconds = writer.let(f"sitofp i64 {writer.let(f'load i64, ptr {time}')} to double")
    nanoseconds = writer.let(f"sitofp i32 {writer.let(f'load i32, ptr {writer.offset(time, 8)}')} to double")
    return writer.let(f"fadd double {seconds}, {writer.let(f'fdiv double {nanoseconds}, 1.0e9')}")


LOWERINGS: dict[Op, Callable[..., str]] = {
    Op.ARITHMETIC: _arithmetic,
    Op.WRAPPING: _wrapping,
    Op.COMPARE: _compare,
    Op.COUNT_BITS: _count_bits,
    Op.MATH: _math,
    Op.TRUNCATE: _truncate,
    Op.CLOCK: _clock,
}
