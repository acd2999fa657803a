"""Lowering one function: its control flow, its variables and its calls."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from feltwork.native import context as at
from feltwork.native.back import arithmetic, conversions, storage
from feltwork.native.back.writer import BUFFERS, Writer
from feltwork.native.ir import Block, Function, Instruction, Op, Slot
from feltwork.native.layout import words
from feltwork.native.problems import Limit
from feltwork.native.types import NEVER

if TYPE_CHECKING:
    from feltwork.native.back.module import Module

Lowering = Callable[..., list[str] | str | None]
"""Takes the writer, the instruction and the words of each operand. Gives the words of the result."""


def result_type(function: Function) -> str:
    """Every function returns a status, which is 0 if all went well, and then its result."""
    return f"{{ {', '.join(['i32', *words(function.result or NEVER)])} }}"


class FunctionWriter(Writer):
    def __init__(self, module: Module, function: Function) -> None:
        super().__init__(module)
        self.function, self.returns = function, result_type(function)
        self.result = Slot(function.result or NEVER)
        self.slots: dict[Slot, list[str]] = {}

    def write(self) -> str:
        parameters = [f"ptr align {at.WORD} dereferenceable({self.module.layout.pinned_end}) %context"]
        for parameter in self.function.parameters:
            kinds = words(parameter.type)
            self.values[parameter] = [self.fresh("%p") for _ in kinds]
            parameters += map(" ".join, zip(kinds, self.values[parameter], strict=True))
        first = self.label(self.function.entry)
        # A block is written only after one that leads to it, so after all that dominate it.
        while self.unwritten:
            block = self.unwritten.pop()
            self.lines.append(f"{self.labels[block]}:")
            for instruction in (*block.instructions, block.exit or Instruction(Op.UNREACHABLE)):
                self._lower(instruction)
        self._write_exit()
        attributes = f"nounwind {self.module.inlining[self.function]}"
        name = self.module.name_of(self.function)
        head = f"define internal fastcc {self.returns} {name}({', '.join(parameters)}) {attributes} {{"
        return "\n".join([head, *self.preamble, f"br label %{first}", *self.lines, *self.cold_lines, "}"])

    def _write_exit(self) -> None:
        """All paths leave through one block. After inlining, LLVM can then see each path's status."""
        self.lines.append("exit:")
        returned = "poison"
        for position, (kind, place) in enumerate([("i32", "%status"), *self.slot(self.result)]):
            word = self.let(f"load {kind}, ptr {place}")
            returned = self.let(f"insertvalue {self.returns} {returned}, {kind} {word}, {position}")
        self.lines.append(f"ret {self.returns} {returned}")

    def _lower(self, instruction: Instruction) -> None:
        self.instruction = instruction
        result = _LOWERINGS[instruction.op](self, instruction, *map(self.words_of, instruction.operands))
        if instruction.result is not None:
            self.values[instruction.result] = [result] if isinstance(result, str) else result or []

    def slot(self, slot: Slot) -> list[tuple[str, str]]:
        if slot not in self.slots:
            self.slots[slot] = [self.local(kind) for kind in words(slot.type)]
        return list(zip(words(slot.type), self.slots[slot], strict=True))


def _load(writer: FunctionWriter, instruction: Instruction) -> list[str]:
    return [writer.let(f"load {kind}, ptr {place}") for kind, place in writer.slot(instruction.detail)]


def _store(writer: FunctionWriter, instruction: Instruction, value: list[str]) -> None:
    for (kind, place), word in zip(writer.slot(instruction.detail), value, strict=True):
        writer.lines.append(f"store {kind} {word}, ptr {place}")


def _typed(instruction: Instruction, operands: tuple[list[str], ...]) -> list[tuple[str, str]]:
    kinds = [kind for operand in instruction.operands for kind in words(operand.type)]
    return list(zip(kinds, (word for operand in operands for word in operand), strict=True))


def _call(writer: FunctionWriter, instruction: Instruction, *operands: list[str]) -> list[str]:
    callee: Function = instruction.detail
    arguments = ", ".join(["ptr %context", *map(" ".join, _typed(instruction, operands))])
    returns = result_type(callee)
    touches = f", {writer.module.alias_tag(BUFFERS)}" if callee.moves_buffers else ""
    if callee.recursive:
        depth = writer.load("i64", "%context", at.DEPTH, "depth")
        writer.fail_if(writer.let(f"icmp sge i64 {depth}, {at.DEEPEST_CALLS}"), Limit.DEPTH)
        _check_stack(writer, depth)
        writer.store("i64", writer.let(f"add i64 {depth}, 1"), "%context", at.DEPTH, "depth")
        _burn(writer, instruction)
    returned = writer.let(f"call fastcc {returns} {writer.module.name_of(callee)}({arguments}){touches}")
    if callee.recursive:
        writer.store("i64", depth, "%context", at.DEPTH, "depth")
    status = writer.let(f"extractvalue {returns} {returned}, 0")
    writer.leave_if(writer.let(f"icmp ne i32 {status}, 0"), status)
    count = len(words(callee.result or NEVER))
    return [writer.let(f"extractvalue {returns} {returned}, {place + 1}") for place in range(count)]


def _check_stack(writer: Writer, depth: str) -> None:
    """Counting calls is not enough, since a function can have thousands of variables."""
    here = writer.let(f"ptrtoint ptr {writer.intrinsic('ptr', 'llvm.stacksave.p0')} to i64")
    before = writer.load("i64", "%context", at.FIRST_FRAME, "first frame")
    first = writer.let(f"select i1 {writer.let(f'icmp eq i64 {depth}, 0')}, i64 {here}, i64 {before}")
    writer.store("i64", first, "%context", at.FIRST_FRAME, "first frame")
    used = writer.let(f"sub i64 {first}, {here}")
    writer.fail_if(writer.let(f"icmp sgt i64 {used}, {at.MOST_STACK}"), Limit.DEPTH)


def _call_port(
    writer: FunctionWriter, instruction: Instruction, port: list[str], *operands: list[str]
) -> list[str]:
    """A port is the other machine's context, followed by its entries. Only a `Limit` means the same there."""
    assert instruction.result is not None
    arguments, results = _typed(instruction, (port, *operands))[1:], words(instruction.result.type)
    block = writer.local(f"[{max(len(arguments), len(results), 1)} x i64]")
    for place, (kind, word) in enumerate(arguments):
        writer.lines.append(f"store {kind} {word}, ptr {writer.offset(block, place * at.WORD)}")
    context = writer.let(f"load ptr, ptr {port[0]}")
    entry = writer.let(f"load ptr, ptr {writer.offset(port[0], (instruction.detail + 1) * at.WORD)}")
    status = writer.let(f"call i32 {entry}(ptr {context}, ptr {block})")
    code = writer.let(f"and i32 {status}, {(1 << at.FAILURE_BITS) - 1}")
    is_limit = writer.let(f"icmp ule i32 {code}, {max(Limit):d}")
    passed_on = writer.let(f"select i1 {is_limit}, i32 {status}, i32 {Limit.UNSURE:d}")
    writer.leave_if(writer.let(f"icmp ne i32 {status}, 0"), passed_on)
    return [
        writer.let(f"load {kind}, ptr {writer.offset(block, place * at.WORD)}")
        for place, kind in enumerate(results)
    ]


def _burn(writer: Writer, instruction: Instruction, amount: Sequence[str] = ("1",)) -> None:
    left = writer.let(f"sub nsw i64 {writer.load('i64', '%context', at.FUEL, 'fuel')}, {amount[0]}")
    writer.store("i64", left, "%context", at.FUEL, "fuel")
    floor = "0"
    if instruction.op is Op.CALL or not instruction.operands:
        # Only a loop that is known to be short pays an amount, so the others look out for the time.
        place, tag = writer.offset("%context", at.FLOOR), writer.module.alias_tag("floor")
        floor = writer.let(f"load volatile i64, ptr {place}, {tag}")
    writer.fail_if(writer.let(f"icmp slt i64 {left}, {floor}"), Limit.FUEL)


def _return(writer: FunctionWriter, instruction: Instruction, value: list[str]) -> None:
    for (kind, place), word in zip(writer.slot(writer.result), value, strict=True):
        writer.lines.append(f"store {kind} {word}, ptr {place}")
    writer.lines.append("store i32 0, ptr %status\nbr label %exit")


def _fail(writer: Writer, instruction: Instruction, *passed_on: list[str]) -> None:
    status = (
        writer.let(f"trunc i64 {passed_on[0][0]} to i32") if passed_on else writer.status(instruction.detail)
    )
    writer.lines.append(f"br label %{writer.failure_label(status)}")


def _branch(writer: Writer, instruction: Instruction, condition: list[str]) -> None:
    yes, no = instruction.detail
    otherwise = writer.label(no)
    weights = [", !prof !2"] if _only_fails(yes) else [", !prof !4"] if _only_fails(no) else []
    writer.lines.append(
        "".join([f"br i1 {condition[0]}, label %{writer.label(yes)}, label %{otherwise}", *weights])
    )


def _only_fails(block: Block) -> bool:
    return block.exit is not None and block.exit.op is Op.FAIL


_LOWERINGS: dict[Op, Lowering] = {
    Op.LOAD: _load,
    Op.STORE: _store,
    Op.CALL: _call,
    Op.CALL_PORT: _call_port,
    Op.REQUIRE: lambda writer, instruction, holds: writer.fail_unless(holds[0], instruction.detail),
    Op.BURN: _burn,
    Op.ENTER_LOOP: lambda *_: None,
    Op.STATUS: lambda writer, _: writer.let(f"zext i32 {writer.let('load i32, ptr %status')} to i64"),
    Op.CATCHES: lambda writer, instruction, status: writer.let(
        f"call i1 {writer.module.catcher(instruction.detail)}(i64 {status[0]})"
    ),
    Op.JUMP: lambda writer, instruction: writer.lines.append(f"br label %{writer.label(instruction.detail)}"),
    Op.BRANCH: _branch,
    Op.RETURN: _return,
    Op.FAIL: _fail,
    Op.UNREACHABLE: lambda writer, _: writer.lines.append(
        f"br label %{writer.failure_label(str(Limit.UNSURE.value))}"
    ),
    **arithmetic.LOWERINGS,
    **conversions.LOWERINGS,
    **storage.LOWERINGS,
}
