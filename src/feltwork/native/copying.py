"""Copies of functions, which share no block, value or slot with their originals."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Iterator
from typing import Any

from feltwork.native.ir import Aggregate, Block, Function, Instruction, Op, Passes, Slot, Temporary, blocks_of


def instructions_of(function: Function) -> Iterator[Instruction]:
    """All but those that end a block."""
    return (each for block in blocks_of(function) for each in block.instructions)


def callees(entries: Iterable[Function]) -> dict[Function, list[Function]]:
    """Each function that these can reach, with those that it calls."""
    found: dict[Function, list[Function]] = {}
    waiting = list(entries)
    while waiting:
        if (function := waiting.pop()) not in found:
            found[function] = [each.detail for each in instructions_of(function) if each.op is Op.CALL]
            waiting += found[function]
    return found


def copies(functions: Iterable[Function]) -> dict[Function, Function]:
    """A copy of each. Where one of them calls another, its copy calls that one's."""
    made: dict[Any, Any] = {}

    def copied(part: Any) -> Any:
        kind = type(part)
        if kind is Temporary or kind is Slot:
            return made.get(part) or made.setdefault(part, kind(part.type))
        if kind is Block:
            return made.get(part) or made.setdefault(part, Block())
        if kind is Aggregate:
            return Aggregate(tuple(map(copied, part.items)), part.type.cls)
        if kind is Passes:
            return made.get(part) or made.setdefault(part, Passes(copied(part.most)))
        return found.get(part, part) if kind is Function else part

    def copied_step(step: Instruction) -> Instruction:
        detail = tuple(map(copied, step.detail)) if step.op is Op.BRANCH else copied(step.detail)
        operands, result = tuple(map(copied, step.operands)), copied(step.result)
        return Instruction(step.op, operands, detail, result, step.site, copied(step.handler), step.bounds)

    found: dict[Function, Function] = {
        each: dataclasses.replace(each, parameters=[*map(copied, each.parameters)], entry=copied(each.entry))
        for each in functions
    }
    for function in found:
        for block in blocks_of(function):
            copy = copied(block)
            copy.instructions = list(map(copied_step, block.instructions))
            copy.exit = block.exit and copied_step(block.exit)
    return found
