"""Finding which blocks can run, and the facts of every value, given the one set-up that play starts from.

It starts by believing that nothing runs and nothing is ever stored, and gives up only as much of that as it
must. So a field that is changed only when it has already been changed turns out to be a constant.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable

from feltwork.native.ir import Aggregate, Block, Constant, Function, Instruction, Op, Raw, Value
from feltwork.native.layout import words
from feltwork.native.tailoring import effects
from feltwork.native.tailoring.facts import FALSE, NO_VALUE, TRUE, Facts, anything, join_all
from feltwork.native.tailoring.things import Things

_SWAPPED = "swapped"
"""The key of the things that may be put in one another's places."""


class Untailorable(Exception):
    """The program makes pointers out of numbers, so nothing can be known of them."""


class Analysis:
    def __init__(self, things: Things, entries: Iterable[Function]) -> None:
        self.things = things
        self.functions: dict[Block, Function] = {}
        """The blocks that can run, each with its function."""
        self.ends: dict[Block, int] = {}
        """For a block that never gets to its exit, how many of its instructions run."""
        self.reads_raw = False
        self._facts: dict[Hashable, Facts] = {}
        self._stores: dict[Hashable, dict[int, Facts]] = defaultdict(dict)
        self._loads: dict[Hashable, dict[int, None]] = defaultdict(dict)
        self._readers: dict[Hashable, dict[Block, None]] = defaultdict(dict)
        self._waiting: dict[Block, None] = {}
        self._block = Block()
        for function in entries:
            given = [(things.driver,), *(anything(each.type) for each in function.parameters[1:])]
            self._enter(function, given)
        while self._waiting:
            # In rounds, so that a block takes in many changes at one visit.
            for block in list(self._waiting):
                del self._waiting[block]
                self._visit(block)

    # Values

    def _read(self, key: Hashable) -> Facts | None:
        self._readers[key][self._block] = None
        return self._facts.get(key)

    def _write(self, key: Hashable, facts: Facts) -> None:
        before = self._facts.get(key)
        after = facts if before is None else join_all(before, facts)
        if after != before:
            self._facts[key] = after
            self._waiting.update(self._readers.pop(key, ()))

    def facts_of(self, value: Value) -> Facts:
        if isinstance(value, Aggregate):
            return tuple(fact for item in value.items for fact in self.facts_of(item))
        if isinstance(value, Constant):
            if value not in self._facts:
                self._facts[value] = self.things.constant(value.value, value.type)
            return self._facts[value]
        return self._read(value) or (NO_VALUE,) * len(words(value.type))

    # Memory. A cell is a field, the length of lists, or their items of one shape.

    def store(self, cell: Hashable, holders: int, facts: Facts) -> None:
        stores = self._stores[cell]
        after = join_all(stores.get(holders, facts), facts)
        if after != stores.get(holders):
            stores[holders] = after
            for others in [others for others in self._loads[cell] if others & holders]:
                self._write((cell, others), after)

    def load(self, cell: Hashable, holders: int, at_first: Facts) -> Facts:
        # What has been stored in these holders is kept up to date, so a store wakes only whom it concerns.
        if holders not in self._loads[cell]:
            self._loads[cell][holders] = None
            for facts in {facts for others, facts in self._stores[cell].items() if others & holders}:
                self._write((cell, holders), facts)
        if stored := self._read((cell, holders)):
            at_first = join_all(at_first, stored)
        if swapped := self._read(_SWAPPED):
            return tuple(
                fact | swapped[0] if isinstance(fact, int) and fact & swapped[0] else fact
                for fact in at_first
            )
        return at_first

    def is_stored(self, cell: Hashable, holders: int) -> bool:
        return any(others & holders for others in self._stores[cell])

    # Control

    def _reach(self, block: Block | None, function: Function) -> None:
        if block is not None and block not in self.functions:
            self.functions[block], self._waiting[block] = function, None

    def _enter(self, function: Function, arguments: list[Facts]) -> None:
        self._reach(function.entry, function)
        for parameter, facts in zip(function.parameters, arguments, strict=True):
            self._write(parameter, facts)

    def _visit(self, block: Block) -> None:
        function, self._block = self.functions[block], block
        for count, instruction in enumerate(block.instructions, start=1):
            result = self._run(instruction, function)
            if result is None:
                self.ends[block] = count
                return
            if instruction.result is not None:
                self._write(instruction.result, result)
        self.ends.pop(block, None)
        end = block.exit or Instruction(Op.UNREACHABLE)
        self._reach(end.handler, function)
        if end.op is Op.RETURN:
            self._write(function, self.facts_of(end.operands[0]))
        for target in self.targets(end):
            self._reach(target, function)

    def targets(self, end: Instruction) -> list[Block]:
        if end.op is not Op.BRANCH:
            return [end.detail] if end.op is Op.JUMP else []
        (holds,) = self.facts_of(end.operands[0])
        return [
            block for block, never in zip(end.detail, (FALSE, TRUE), strict=True) if holds and holds != never
        ]

    def _run(self, instruction: Instruction, function: Function) -> Facts | None:
        """The facts of its result, or None if control does not get past it."""
        op, detail = instruction.op, instruction.detail
        operands = [self.facts_of(operand) for operand in instruction.operands]
        if op is Op.LOAD:
            return self._read(detail) or (NO_VALUE,) * len(words(detail.type))
        if op is Op.STORE:
            self._write(detail, operands[0])
            return ()
        if op is Op.RAW:
            if detail is Raw.FORGES:
                raise Untailorable
            self.reads_raw = True
            for facts in operands:
                self._write(_SWAPPED, facts)
            return ()
        if op is Op.REQUIRE and operands[0][0] in (TRUE, NO_VALUE):
            return () if operands[0][0] else None
        self._reach(instruction.handler, function)
        if op is Op.CALL:
            self._enter(detail, operands)
            return self._read(detail)
        if op is Op.REQUIRE and operands[0][0] == FALSE:
            return None
        if op in effects.EFFECTS:
            return effects.EFFECTS[op](self, instruction, *operands) or ()
        return () if instruction.result is None else anything(instruction.result.type)
