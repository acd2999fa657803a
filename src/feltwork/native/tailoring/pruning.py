"""Removing whatever no result depends on, such as the upkeep of fields that only other hosts would read.

Everything is taken to be needless until something needed rests on it: by its value, or by deciding whether
it runs (Cytron and others, 1991). A needless overflow goes unnoticed, since Python has none.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Hashable, Iterable

from feltwork.native.ir import Aggregate, Block, Constant, Function, Instruction, Op, Value, blocks_of
from feltwork.native.tailoring.dominance import deciders, followers
from feltwork.native.world import Field

_EFFECTS = {
    *(Op.SET_ITEM, Op.SET_LENGTH, Op.POKE, Op.POKE_BYTE, Op.ADD_SINGLE, Op.MOVE_MEMORY, Op.CALL_PORT),
    *(Op.REQUIRE, Op.PLACE, Op.CHECK_WRITABLE, Op.TRUNCATE, Op.BURN, Op.FAIL, Op.UNREACHABLE),
}


class Pruner:
    """A graph of needs, between instructions, blocks, values, slots, fields, and functions' effects."""

    def __init__(self, functions: Iterable[Function], flagged: Container[Field]) -> None:
        self._needs: dict[Hashable, list[Hashable]] = defaultdict(list)
        self._arguments: dict[Hashable, list[tuple[Hashable, Value]]] = defaultdict(list)
        self._followers: dict[Block, Block | None] = {}
        self._blocks = {function: list(blocks_of(function)) for function in functions}
        self._roots: list[Hashable] = []
        self.needed: set[Hashable] = set()
        for function, blocks in self._blocks.items():
            self._followers |= followers(blocks)
            for block, deciding in deciders(blocks, self._followers).items():
                self._needs[block] += [each.exit for each in deciding]
            for block in blocks:
                assert block.exit is not None
                for instruction in (*block.instructions, block.exit):
                    self._link(instruction, block, function, flagged)

    def _link(
        self, instruction: Instruction, block: Block, function: Function, flagged: Container[Field]
    ) -> None:
        needs, op, detail = self._needs, instruction.op, instruction.detail
        needs[instruction].append(block)
        if instruction.result is not None:
            needs[instruction.result].append(instruction)
        if op is Op.CALL:
            needs[instruction.result].append((detail, "result"))
            needs[detail].append(instruction)
            needs[detail].append(function)
            self._roots += [detail] * detail.recursive
            # An argument is needed if both the call and the parameter are.
            for parameter, argument in zip(detail.parameters, instruction.operands, strict=True):
                self._arguments[instruction].append((parameter, argument))
                self._arguments[parameter].append((instruction, argument))
            return
        needs[(function, "result") if op is Op.RETURN else instruction] += instruction.operands
        if op in (Op.LOAD, Op.GET_FIELD, Op.HAS_FIELD):
            needs[instruction].append(detail)
        elif op is Op.STORE:
            needs[detail].append(instruction)
        elif op is Op.SET_FIELD:
            needs[detail] += [instruction, function]
        if op in _EFFECTS or (op is Op.GET_FIELD and detail in flagged):
            self._roots += [instruction, function]
        elif op is Op.RETURN or (op is Op.BRANCH and self._followers[block] is None):
            self._roots.append(instruction)

    def prune(self, entries: Iterable[Function], fields: Iterable[Field]) -> None:
        """Keep what the entries' results and these fields need."""
        waiting = [*self._roots, *fields, *((entry, "result") for entry in entries)]
        while waiting:
            each = waiting.pop()
            if each not in self.needed:
                self.needed.add(each)
                waiting += each.items if isinstance(each, Aggregate) else self._needs.get(each, ())
                waiting += [value for other, value in self._arguments.get(each, ()) if other in self.needed]
        for function, blocks in self._blocks.items():
            for block in blocks:
                self._sweep(block, function)

    def _sweep(self, block: Block, function: Function) -> None:
        block.instructions = [each for each in block.instructions if each in self.needed]
        for call in block.instructions:
            if call.op is Op.CALL:
                pairs = zip(call.detail.parameters, call.operands, strict=True)
                call.operands = tuple(self._unless_needless(*pair) for pair in pairs)
        end = block.exit
        assert end is not None
        if end.op is Op.RETURN:
            end.operands = (self._unless_needless((function, "result"), end.operands[0]),)
        elif end.op is Op.BRANCH and end not in self.needed:
            block.exit = Instruction(Op.JUMP, detail=self._followers[block])

    def _unless_needless(self, use: Hashable, value: Value) -> Value:
        return value if use in self.needed else Constant(None, value.type)
