"""Lowering the instructions that touch memory: objects, lists, strings and raw words."""

from __future__ import annotations

from collections.abc import Callable

from feltwork.native import context as at
from feltwork.native.back.writer import INVARIANT, UNLIKELY, Writer
from feltwork.native.ir import Instruction, Op
from feltwork.native.layout import words
from feltwork.native.problems import Limit
from feltwork.native.types import List, Object, Type
from feltwork.native.world import Field

_NOT_NEGATIVE = ", !range !3"
_LARGEST_SPELT_OUT = 8 * at.WORD


def _result(instruction: Instruction) -> Type:
    assert instruction.result is not None
    return instruction.result.type


def _item(type_: Type) -> Type:
    assert isinstance(type_, List)
    return type_.item


def _new(writer: Writer, instruction: Instruction) -> str:
    type_ = _result(instruction)
    assert isinstance(type_, Object)
    size = writer.module.layout.sizes[type_.cls] * at.WORD
    instance, prototype = writer.allocate(size), writer.pooled(writer.module.prototype(type_))
    if size > _LARGEST_SPELT_OUT:
        writer.intrinsic(
            "void", "llvm.memcpy.p0.p0.i64", f"ptr {instance}", f"ptr {prototype}", f"i64 {size}", "i1 false"
        )
        return instance
    # LLVM takes a copy to touch anything. Of these stores it knows the fields, and drops those it can.
    layout, tags = writer.module.layout, ["header"] + ["is set"] * (size // at.WORD - 1)
    for field in layout.fields[type_.cls]:
        tags[layout.offsets[field] : layout.offsets[field] + layout.widths[field]] = [
            _tag(field)
        ] * layout.widths[field]
    for place, tag in enumerate(tags):
        word = writer.load("i64", prototype, place * at.WORD, "prototype", f", {INVARIANT}")
        writer.store("i64", word, instance, place * at.WORD, tag)
    return instance


def _has_class(writer: Writer, instruction: Instruction, instance: list[str]) -> str:
    number = writer.let(f"lshr i64 {writer.load('i64', instance[0], 0, 'header')}, 32")
    numbers = writer.module.layout.numbers
    if len(instruction.detail) > 2 and len(numbers) <= 128:
        # One bit for each class, in a word or two.
        word = "i64" if len(numbers) <= 64 else "i128"
        mask = sum(1 << numbers[cls] for cls in instruction.detail)
        shift = number if word == "i64" else writer.let(f"zext i64 {number} to i128")
        return writer.let(f"trunc {word} {writer.let(f'lshr {word} u0x{mask:X}, {shift}')} to i1")
    result = "false"
    for cls in instruction.detail:
        result = writer.let(f"or i1 {result}, {writer.let(f'icmp eq i64 {number}, {numbers[cls]}')}")
    return result


def _tag(field: Field) -> str:
    return f"field {id(field)}"


def _flag_offset(writer: Writer, field: Field) -> int | None:
    layout = writer.module.layout
    return (layout.offsets[field] + layout.widths[field]) * at.WORD if field in layout.flagged else None


def _has_field(writer: Writer, instruction: Instruction, instance: list[str]) -> str:
    flag = _flag_offset(writer, instruction.detail)
    return "true" if flag is None else writer.load("i1", instance[0], flag, "is set")


def _get_field(writer: Writer, instruction: Instruction, instance: list[str]) -> list[str]:
    field = instruction.detail
    if field in writer.module.layout.flagged:
        writer.fail_unless(_has_field(writer, instruction, instance), Limit.UNSET)
    first = writer.module.layout.offsets[field]
    return [
        writer.load(kind, instance[0], (first + word) * at.WORD, _tag(field), writer.bounds(word))
        for word, kind in enumerate(words(_result(instruction)))
    ]


def _set_field(writer: Writer, instruction: Instruction, instance: list[str], value: list[str]) -> None:
    field, layout = instruction.detail, writer.module.layout
    if field.text_stored_at is not False:
        return
    if any(issubclass(cls, field.owner) for cls in layout.world.constant_classes):
        _refuse_constant(writer, instance[0])
    kinds = words(instruction.operands[1].type)
    for place, (kind, word) in enumerate(zip(kinds, value, strict=True), start=layout.offsets[field]):
        writer.store(kind, word, instance[0], place * at.WORD, _tag(field))
    if (flag := _flag_offset(writer, field)) is not None:
        writer.store("i64", "1", instance[0], flag, "is set")


def _place(writer: Writer, instruction: Instruction, index: list[str], length: list[str]) -> str:
    """One unsigned comparison passes the usual case. Counting from the end is kept off that path."""
    place, negative, done = writer.local("i64"), writer.fresh("n"), writer.fresh("c")
    writer.lines.append(f"store i64 {index[0]}, ptr {place}")
    outside = writer.let(f"icmp uge i64 {index[0]}, {length[0]}")
    writer.lines.append(f"br i1 {outside}, label %{negative}, label %{done}, {UNLIKELY}\n{negative}:")
    from_end = writer.let(f"add i64 {index[0]}, {length[0]}")
    writer.fail_if(writer.let(f"icmp uge i64 {from_end}, {length[0]}"), instruction.detail)
    writer.lines.append(f"store i64 {from_end}, ptr {place}\nbr label %{done}\n{done}:")
    return writer.let(f"load i64, ptr {place}")


def _refuse_constant(writer: Writer, thing: str) -> None:
    bit = writer.let(f"and i64 {writer.load('i64', thing, 0, 'header')}, {at.CONSTANT_BIT}")
    writer.fail_if(writer.let(f"icmp ne i64 {bit}, 0"), Limit.CONSTANT)


def _check_writable(writer: Writer, instruction: Instruction, items: list[str]) -> None:
    if list in writer.module.layout.world.constant_classes:
        _refuse_constant(writer, items[0])


def _tabulated(writer: Writer, instruction: Instruction, text: list[str]) -> str:
    place = list(writer.module.layout.world.tabulated).index(instruction.detail)
    return writer.load(
        words(_result(instruction))[0], text[0], at.LIST_SIZE + place * at.WORD, "tabulated", f", {INVARIANT}"
    )


def _pointer(writer: Writer, address: list[str]) -> str:
    return f"ptr {writer.let(f'inttoptr i64 {address[0]} to ptr')}"


def _move_memory(
    writer: Writer, instruction: Instruction, target: list[str], source: list[str], size: list[str]
) -> None:
    writer.intrinsic(
        "void",
        "llvm.memmove.p0.p0.i64",
        _pointer(writer, target),
        _pointer(writer, source),
        f"i64 {size[0]}",
        "i1 false",
    )


def _poke_byte(writer: Writer, _: Instruction, address: list[str], byte: list[str]) -> None:
    narrow = writer.let(f"trunc i64 {byte[0]} to i8")
    writer.lines.append(f"store i8 {narrow}, {_pointer(writer, address)}")


def _add_single(writer: Writer, _: Instruction, address: list[str], amount: list[str]) -> None:
    pointer = _pointer(writer, address)
    narrow = writer.let(f"load float, {pointer}")
    wide = writer.let(f"fpext float {narrow} to double")
    total = writer.let(f"fadd double {wide}, {amount[0]}")
    narrow = writer.let(f"fptrunc double {total} to float")
    writer.lines.append(f"store float {narrow}, {pointer}")


LOWERINGS: dict[Op, Callable[..., list[str] | str | None]] = {
    Op.NEW: _new,
    Op.HAS_CLASS: _has_class,
    Op.HAS_FIELD: _has_field,
    Op.GET_FIELD: _get_field,
    Op.BESIDE: lambda writer, instruction, instance: writer.offset(instance[0], instruction.detail),
    Op.SET_FIELD: _set_field,
    Op.NEW_LIST: lambda writer, instruction, capacity: writer.new_list(
        _item(_result(instruction)), capacity[0]
    ),
    Op.LENGTH: lambda writer, _, items: writer.load(
        "i64", items[0], at.LENGTH, "length", writer.bounds(0) or _NOT_NEGATIVE
    ),
    Op.SET_LENGTH: lambda writer, _, items, length: writer.store(
        "i64", length[0], items[0], at.LENGTH, "length"
    ),
    Op.CAPACITY: lambda writer, _, items: writer.load(
        "i64", items[0], at.CAPACITY, "capacity", _NOT_NEGATIVE
    ),
    Op.GET_ITEM: lambda writer, instruction, items, place: writer.load_item(
        items[0], place[0], _result(instruction)
    ),
    Op.SET_ITEM: lambda writer, instruction, items, place, item: writer.store_item(
        items[0], place[0], instruction.operands[2].type, item
    ),
    Op.PLACE: _place,
    Op.CHECK_WRITABLE: _check_writable,
    Op.TABULATED: _tabulated,
    Op.CONTEXT: lambda writer, _: writer.let("ptrtoint ptr %context to i64"),
    Op.ROOT: lambda writer, _: writer.offset("%context", writer.module.layout.heap),
    Op.ADDRESS: lambda writer, _, reference: writer.let(f"ptrtoint ptr {reference[0]} to i64"),
    # These have no tags, so the optimiser assumes that they may touch anything.
    Op.PEEK: lambda writer, _, address: writer.let(f"load i64, {_pointer(writer, address)}"),
    Op.POKE: lambda writer, _, address, word: writer.lines.append(
        f"store i64 {word[0]}, {_pointer(writer, address)}"
    ),
    Op.POKE_BYTE: _poke_byte,
    Op.ADD_SINGLE: _add_single,
    Op.MOVE_MEMORY: _move_memory,
    Op.GET_MARK: lambda writer, _: writer.load("i64", "%context", at.MARK, "mark"),
    Op.SET_MARK: lambda writer, _, mark: writer.lines.append(
        f"store volatile i64 {mark[0]}, ptr {writer.offset('%context', at.MARK)}, "
        + writer.module.alias_tag("mark")
    ),
    Op.RAW: lambda *_: None,
}
