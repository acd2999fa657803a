"""What each instruction does to facts. One that is not listed here stores nothing, and may give anything."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING

from feltwork.native import context as at
from feltwork.native.ir import Instruction, Op
from feltwork.native.lattice import aligned
from feltwork.native.layout import split_words, words
from feltwork.native.tailoring import facts
from feltwork.native.tailoring.facts import (
    EITHER,
    FALSE,
    NO_VALUE,
    NULL,
    OUTSIDE,
    TRUE,
    Fact,
    Facts,
    anything,
    join_all,
    truth,
    zeros,
)
from feltwork.native.types import (
    BOOL,
    INT,
    NEVER,
    NONE,
    STR,
    TEXT,
    TRUTH,
    Enum,
    List,
    Mixed,
    Object,
    Optional,
    Tuple,
    Type,
    is_reference,
    present,
)

if TYPE_CHECKING:
    from feltwork.native.tailoring.analysis import Analysis

LENGTHS = "lengths"
"""The cell that holds them."""


def _result(instruction: Instruction) -> Type:
    assert instruction.result is not None
    return instruction.result.type


def _arithmetic(analysis: Analysis, instruction: Instruction, left: Facts, right: Facts) -> Facts:
    (kind,) = words(_result(instruction))
    result = facts.calculate(instruction.detail, left[0], right[0])
    return (result if kind != "i1" or result in (TRUE, FALSE, NO_VALUE) else EITHER,)


def _compare(analysis: Analysis, instruction: Instruction, left: Facts, right: Facts) -> Facts:
    (one,), (other,), (kind,) = left, right, words(instruction.operands[0].type)
    if not one or not other:
        return (NO_VALUE,)
    if kind == "i64" or (kind == "i1" and instruction.detail in ("==", "!=")):
        return (facts.compare(instruction.detail, one, other),)
    if kind != "ptr" or (one | other) & OUTSIDE:
        return (EITHER,)
    outcomes = one & other, one != other or not (one == NULL or analysis.things.only(one))
    return (truth(*outcomes) if instruction.detail == "==" else truth(*reversed(outcomes)),)


def _select(analysis: Analysis, instruction: Instruction, test: Facts, yes: Facts, no: Facts) -> Facts:
    if not test[0]:
        return (NO_VALUE,) * len(yes)
    return yes if test[0] == TRUE else no if test[0] == FALSE else join_all(yes, no)


def _is_none(value: Facts, type_: Type) -> Fact:
    if is_reference(type_):
        return truth(value[0] & NULL, value[0] & ~NULL)
    return value[0] and truth(value[0][0] == 0, value[0][1] == 1)


def _inner(value: Facts, type_: Type) -> Facts:
    return (value[0] & ~NULL,) if is_reference(type_) else value[1:]


def _reinterpret(analysis: Analysis, instruction: Instruction, value: Facts) -> Facts:
    narrow = present(_result(instruction))
    if not isinstance(narrow, Object):
        return value
    classes = frozenset(analysis.things.layout.world.under(narrow.cls))
    return (analysis.things.of_classes(value[0], classes) | value[0] & (NULL | OUTSIDE),)


def _widen(analysis: Analysis, maker: Hashable, value: Facts, source: Type, target: Type) -> Facts:
    """It follows `back.conversions.widen`."""
    is_same = (source, target) in ((BOOL, TRUTH), (STR, TEXT), (BOOL, INT))
    if source == target or is_same or (is_reference(source) and is_reference(target)):
        return value
    if source is NONE or source is NEVER or target is TEXT:
        return zeros(target)
    match source, target:
        case Optional(inner), _:
            return join_all(zeros(target), _widen(analysis, maker, _inner(value, source), inner, target))
        case _, Optional(inner):
            converted = _widen(analysis, maker, value, source, inner)
            return converted if is_reference(inner) else (TRUE, *converted)
        case _, Mixed() as mixed:
            return _widen(analysis, maker, value, aligned(source, mixed), mixed.held)
        case Tuple(items) as fixed, Tuple(wider):
            parts = enumerate(zip(split_words(value, fixed), items, wider, strict=True))
            return tuple(fact for place, part in parts for fact in _widen(analysis, (maker, place), *part))
        case Tuple(items) as fixed, List(item):
            made = analysis.things.new_list(maker, target)
            analysis.store(LENGTHS, made, ((len(items), len(items)),))
            for place, (part, type_) in enumerate(zip(split_words(value, fixed), items, strict=True)):
                analysis.store(words(item), made, _widen(analysis, (maker, place), part, type_, item))
            return (made,)
        case Enum(cls), _ if target is INT and value[0]:
            numbers = [int(member.value) for member in cls][max(0, value[0][0]) : value[0][1] + 1]
            return ((min(numbers), max(numbers)) if numbers else NO_VALUE,)
    return anything(target) if all(value) else (NO_VALUE,) * len(words(target))


def _has_class(analysis: Analysis, instruction: Instruction, instance: Facts) -> Facts:
    passing = analysis.things.of_classes(instance[0], frozenset(instruction.detail))
    return (truth(passing or instance[0] & OUTSIDE, instance[0] & ~NULL & ~passing),)


def _get_field(analysis: Analysis, instruction: Instruction, instance: Facts) -> Facts:
    cell = instruction.detail, words(_result(instruction))
    return analysis.load(cell, instance[0], analysis.things.field(instance[0], *cell))


def _set_field(analysis: Analysis, instruction: Instruction, instance: Facts, value: Facts) -> None:
    analysis.store((instruction.detail, words(instruction.operands[1].type)), instance[0] & ~NULL, value)


def _new_list(analysis: Analysis, instruction: Instruction, capacity: Facts) -> Facts:
    made = analysis.things.new_list(instruction, _result(instruction))
    analysis.store(LENGTHS, made, ((0, 0),))
    return (made,)


def _length(analysis: Analysis, instruction: Instruction, items: Facts) -> Facts:
    (length,) = analysis.load(LENGTHS, items[0], (analysis.things.length(items[0]),))
    return (length and (max(0, length[0]), min(max(0, length[1]), at.LONGEST_LIST)),)


def _get_item(analysis: Analysis, instruction: Instruction, items: Facts, place: Facts) -> Facts:
    item = _result(instruction)
    return analysis.load(words(item), items[0], analysis.things.items(items[0], item))


def _set_item(analysis: Analysis, instruction: Instruction, items: Facts, place: Facts, item: Facts) -> None:
    analysis.store(words(instruction.operands[2].type), items[0] & ~NULL, item)


def _place(analysis: Analysis, instruction: Instruction, index: Facts, length: Facts) -> Facts:
    if not index[0] or not length[0] or length[0][1] <= 0:
        return (NO_VALUE,)
    (low, high), last = index[0], length[0][1] - 1
    if low < 0:
        return ((0, last),)
    return ((low, min(high, last)) if low <= last else NO_VALUE,)


EFFECTS: dict[Op, Callable[..., Facts | None]] = {
    Op.ARITHMETIC: _arithmetic,
    Op.WRAPPING: _arithmetic,
    Op.COMPARE: _compare,
    Op.SELECT: _select,
    Op.WIDEN: lambda analysis, instruction, value: _widen(
        analysis, instruction, value, instruction.operands[0].type, _result(instruction)
    ),
    Op.REINTERPRET: _reinterpret,
    Op.PART: lambda _, instruction, value: split_words(value, instruction.operands[0].type)[
        instruction.detail
    ],
    Op.IS_NONE: lambda _, instruction, value: (_is_none(value, instruction.operands[0].type),),
    Op.UNWRAP: lambda _, instruction, value: _inner(value, instruction.operands[0].type),
    Op.TABULATED: lambda analysis, instruction, text: analysis.things.tabulated(text[0], instruction.detail),
    Op.NEW: lambda analysis, instruction: (analysis.things.new_object(instruction.result.type),),
    Op.HAS_CLASS: _has_class,
    Op.HAS_FIELD: lambda analysis, instruction, _: (
        EITHER if instruction.detail in analysis.things.layout.flagged else TRUE,
    ),
    Op.GET_FIELD: _get_field,
    Op.SET_FIELD: _set_field,
    Op.NEW_LIST: _new_list,
    Op.LENGTH: _length,
    Op.SET_LENGTH: lambda analysis, _, items, length: analysis.store(LENGTHS, items[0] & ~NULL, length),
    Op.GET_ITEM: _get_item,
    Op.SET_ITEM: _set_item,
    Op.PLACE: _place,
    Op.ROOT: lambda analysis, _: (analysis.things.root,),
}
