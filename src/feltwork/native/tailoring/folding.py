"""Copying a program without the blocks that cannot run, and with constants for the values that are known."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator

from feltwork.native.ir import Block, Constant, Instruction, Op, Passes, Pin, Temporary, Value
from feltwork.native.layout import words
from feltwork.native.tailoring.analysis import Analysis
from feltwork.native.tailoring.facts import ANY_NUMBER, NULL, OUTSIDE, TRUE, Fact
from feltwork.native.tailoring.placing import Placer
from feltwork.native.tailoring.things import Home
from feltwork.native.types import BOOL, INT, NONE

_PREPAID = 512
"""A loop of at most so many passes burns fuel for them all at its start, though it may be left early."""
_LOADS = (Op.GET_FIELD, Op.GET_ITEM, Op.LENGTH)


class Folder:
    def __init__(self, analysis: Analysis, placer: Placer) -> None:
        self._analysis, self._things, self._placer = analysis, analysis.things, placer
        self._blocks = {block: Block() for block in analysis.functions}
        self.functions = {
            function: dataclasses.replace(function, entry=Block(), parameters=list(function.parameters))
            for function in dict.fromkeys(analysis.functions.values())
        }
        for function, copy in self.functions.items():
            copy.entry.exit = Instruction(Op.JUMP, detail=self._blocks[function.entry])
            for place, parameter in enumerate(function.parameters):
                if known := self._known(parameter):
                    copy.parameters[place] = Temporary(parameter.type)
                    copy.entry.instructions.append(known)
        for block, folded in self._blocks.items():
            for instruction in block.instructions[: analysis.ends.get(block)]:
                folded.instructions += self._fold(instruction)
            folded.exit = self._exit(block)

    def _word(self, kind: str, fact: Fact) -> Constant | Pin | None:
        if kind != "ptr":
            if not fact or fact[0] != fact[1]:
                return None
            return Constant(bool(fact[0]), BOOL) if kind == "i1" else Constant(fact[0], INT)
        thing = self._things.only(fact)
        if thing is None:
            return Constant(None, NONE) if fact == NULL else None
        if thing.home is Home.CONSTANTS:
            return Constant(thing.value, self._things.type_of(thing))
        return self._placer.pin(thing)

    def _known(self, value: Temporary) -> Instruction | None:
        facts = self._analysis.facts_of(value)
        known = [self._word(kind, fact) for kind, fact in zip(words(value.type), facts, strict=True)]
        return Instruction(Op.KNOWN, detail=known, result=value) if known and None not in known else None

    def _first(self, value: Value) -> Fact:
        return self._analysis.facts_of(value)[0]

    def _is_idle(self, instruction: Instruction) -> bool:
        """Whether it is a check that always passes."""
        if instruction.op is Op.CHECK_WRITABLE:
            lists = self._first(instruction.operands[0])
            return not lists & OUTSIDE and not self._things.at_home(lists, Home.CONSTANTS)
        if instruction.op is Op.PLACE:
            index, length = map(self._first, instruction.operands)
            return bool(index and length and index[0] >= 0 and index[1] < length[0])
        return instruction.op is Op.RAW or (
            instruction.op is Op.REQUIRE and self._first(instruction.operands[0]) == TRUE
        )

    def _fold(self, instruction: Instruction) -> Iterator[Instruction]:
        """Where a result is known, the instruction stays for the sake of its effects, until it is pruned."""
        op, result = instruction.op, instruction.result
        if isinstance(instruction.detail, Passes):
            most = instruction.detail.most and self._first(instruction.detail.most)
            if not most or most[1] > _PREPAID:
                yield dataclasses.replace(instruction, detail=None)
            elif op is Op.ENTER_LOOP and most[1] > 0:
                yield Instruction(Op.BURN, (Constant(most[1], INT),), site=instruction.site)
            return
        known = result and self._known(result)
        copy = self._copy(instruction)
        if self._is_idle(instruction):
            if result is not None:
                yield known or Instruction(Op.REINTERPRET, instruction.operands[:1], result=result)
            return
        if op is Op.CALL:
            copy.detail = self.functions[instruction.detail]
        elif op in (Op.GET_ITEM, Op.SET_ITEM):
            lists = self._first(instruction.operands[0])
            # A string has its tabulated answers between its header and its characters.
            copy.detail = self._placer.is_fixed(lists) and not self._things.strings(lists)
        if known and result:
            copy.result = Temporary(result.type)
        elif op in _LOADS and result:
            pairs = zip(words(result.type), self._analysis.facts_of(result), strict=True)
            copy.bounds = [
                fact if kind == "i64" and fact and fact != ANY_NUMBER else None for kind, fact in pairs
            ]
        yield copy
        if known:
            yield known

    def _copy(self, instruction: Instruction) -> Instruction:
        handler = instruction.handler and self._blocks.get(instruction.handler)
        return dataclasses.replace(instruction, handler=handler)

    def _exit(self, block: Block) -> Instruction:
        if block.exit is None or block in self._analysis.ends:
            return Instruction(Op.UNREACHABLE)
        end = self._copy(block.exit)
        if end.op not in (Op.JUMP, Op.BRANCH):
            return end
        targets = tuple(self._blocks[target] for target in self._analysis.targets(end))
        if len(targets) == 2:
            return dataclasses.replace(end, detail=targets)
        return Instruction(Op.JUMP, detail=targets[0]) if targets else Instruction(Op.UNREACHABLE)
