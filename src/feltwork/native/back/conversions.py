"""Lowering the instructions that only rearrange a value's words."""

from __future__ import annotations

from collections.abc import Callable

from feltwork.native.back.writer import ZERO, Writer
from feltwork.native.ir import Instruction, Op, Pin
from feltwork.native.lattice import aligned
from feltwork.native.layout import split_words, words
from feltwork.native.problems import Limit
from feltwork.native.types import (
    BOOL,
    FLOAT,
    INT,
    NEVER,
    NONE,
    STR,
    TEXT,
    TRUTH,
    Enum,
    List,
    Mixed,
    Optional,
    Tuple,
    Type,
    is_reference,
    underlying,
)

_EXACT_IN_A_FLOAT = 1 << 53


def _is_present(writer: Writer, value: list[str], type_: Type) -> str:
    return writer.let(f"icmp ne ptr {value[0]}, null") if is_reference(type_) else value[0]


def _inner(value: list[str], type_: Type) -> list[str]:
    return value if is_reference(type_) else value[1:]


def _select(writer: Writer, condition: str, yes: list[str], no: list[str], type_: Type) -> list[str]:
    pairs = zip(words(type_), yes, no, strict=True)
    return [writer.let(f"select i1 {condition}, {kind} {one}, {kind} {other}") for kind, one, other in pairs]


def widen(writer: Writer, value: list[str], source: Type, target: Type) -> list[str]:
    zeros = [ZERO[kind] for kind in words(target)]
    if (
        source == target
        or (source, target) in ((BOOL, TRUTH), (STR, TEXT))
        or (is_reference(source) and is_reference(target))
    ):
        return value
    if source is NONE or source is NEVER or target is TEXT:
        return zeros
    match source, target:
        case Optional(inner), _:
            converted = widen(writer, _inner(value, source), inner, target)
            return _select(writer, _is_present(writer, value, source), converted, zeros, target)
        case _, Optional(inner):
            converted = widen(writer, value, source, inner)
            return converted if is_reference(inner) else ["true", *converted]
        case _, Mixed() as mixed:
            return widen(writer, value, aligned(source, mixed), mixed.held)
        case Tuple(items) as fixed, Tuple(wider):
            triples = zip(split_words(value, fixed), items, wider, strict=True)
            return [word for triple in triples for word in widen(writer, *triple)]
        case Tuple(items) as fixed, List(item):
            made = writer.new_list(item, str(len(items)), len(items))
            for place, (part, type_) in enumerate(zip(split_words(value, fixed), items, strict=True)):
                writer.store_item(made, str(place), item, widen(writer, part, type_, item))
            return [made]
        case Enum(cls), _:
            acting = underlying(source)
            (table,) = writer.constant(tuple(member.value for member in cls), List(acting, frozen=True))
            return widen(writer, writer.load_item(table, value[0], acting), acting, target)
    if source is BOOL:
        return widen(writer, [writer.let(f"zext i1 {value[0]} to i64")], INT, target)
    assert (source, target) == (INT, FLOAT), (source, target)
    # Python compares and divides large ints exactly, which a float cannot.
    shifted = writer.let(f"add i64 {value[0]}, {_EXACT_IN_A_FLOAT}")
    writer.fail_if(writer.let(f"icmp ugt i64 {shifted}, {2 * _EXACT_IN_A_FLOAT}"), Limit.UNSURE)
    return [writer.let(f"sitofp i64 {value[0]} to double")]


def _type(instruction: Instruction) -> Type:
    return instruction.operands[0].type


def _known(writer: Writer, instruction: Instruction) -> list[str]:
    return [
        writer.offset("%context", writer.module.layout.pins[word])
        if isinstance(word, Pin)
        else "null"
        if word.type is NONE
        else writer.words_of(word)[0]
        for word in instruction.detail
    ]


LOWERINGS: dict[Op, Callable[..., list[str] | str]] = {
    Op.KNOWN: _known,
    Op.WIDEN: lambda writer, instruction, value: widen(
        writer, value, _type(instruction), instruction.result.type
    ),
    Op.REINTERPRET: lambda writer, instruction, value: value,
    Op.PART: lambda writer, instruction, value: split_words(value, instruction.operands[0].type)[
        instruction.detail
    ],
    Op.IS_NONE: lambda writer, instruction, value: writer.let(
        f"xor i1 {_is_present(writer, value, _type(instruction))}, true"
    ),
    Op.UNWRAP: lambda writer, instruction, value: _inner(value, _type(instruction)),
    Op.SELECT: lambda writer, instruction, test, yes, no: _select(
        writer, test[0], yes, no, instruction.result.type
    ),
}
