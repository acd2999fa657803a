"""Compiling a call apart, so that within it one field is known to hold just what the caller says.

The analysis knows only all that a field ever holds. So the function is copied, with each that it calls
and that needs the field, and the copies pass the value on as an argument instead of reading it.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from feltwork.native.copying import callees, copies, instructions_of
from feltwork.native.ir import FALSE, Function, Instruction, Op, Temporary
from feltwork.native.problems import Limit


class Steady(NamedTuple):
    """A promise that throughout a call, a field holds its last argument. The field's class has one instance.

    Code that stores to the field in such a call stops.
    """

    function: Callable[..., Any]
    owner: type
    field: str

    def concerns(self, instruction: Instruction) -> bool:
        field = instruction.detail
        is_access = instruction.op in (Op.GET_FIELD, Op.SET_FIELD)
        return is_access and (field.owner, field.name) == (self.owner, self.field)


def steadied(entries: dict[str, Function], steady: Steady) -> dict[str, Function]:
    """The given functions are left as they are."""
    calls = callees(entries.values())
    starts = [function for function in calls if function.name == steady.function.__qualname__]
    readers = _with_callers(
        calls, [each for each in calls if any(map(steady.concerns, instructions_of(each)))]
    )
    outside = copies(_with_callers(calls, starts))
    for start in starts:
        inside = copies(each for each in callees([start]) if each in readers or each is start)
        _pass_on(inside[start], set(inside.values()), steady)
        outside[start].parameters, outside[start].entry = inside[start].parameters, inside[start].entry
    return {name: outside.get(function, function) for name, function in entries.items()}


def _with_callers(calls: dict[Function, list[Function]], some: list[Function]) -> dict[Function, None]:
    found = dict.fromkeys(some)
    while more := [each for each in calls if each not in found and any(map(found.__contains__, calls[each]))]:
        found |= dict.fromkeys(more)
    return found


def _pass_on(start: Function, functions: set[Function], steady: Steady) -> None:
    for function in functions:
        if function is not start:
            function.parameters.append(Temporary(start.parameters[-1].type))
        value = function.parameters[-1]
        for each in instructions_of(function):
            if each.op is Op.CALL and each.detail in functions and each.detail is not start:
                each.operands += (value,)
            elif steady.concerns(each) and each.op is Op.GET_FIELD:
                each.op, each.operands, each.detail = Op.REINTERPRET, (value,), None
            elif steady.concerns(each):
                each.op, each.operands, each.detail = Op.REQUIRE, (FALSE,), Limit.UNSURE
