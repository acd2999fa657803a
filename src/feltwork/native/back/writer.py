"""The small steps from which LLVM instructions are written: names, memory and ways to fail."""

from __future__ import annotations

from typing import TYPE_CHECKING

from feltwork.native import context as at
from feltwork.native.ir import Aggregate, Block, Constant, Instruction, Op, Value
from feltwork.native.layout import Kind, list_header, words
from feltwork.native.problems import Failure, Limit
from feltwork.native.types import Type

if TYPE_CHECKING:
    from feltwork.native.back.module import Module

ZERO = {"i64": "0", "i1": "false", "double": "0.0", "ptr": "null"}
UNLIKELY = "!prof !2"
INVARIANT = "!invariant.load !1"
BUFFERS = "buffers"
"""The tag that takes in all of `OF_BUFFERS`."""
OF_BUFFERS = ("header", "capacity", "buffer", "top", "limit", *(f"item {kind}" for kind in ZERO))


class Writer:
    """Writes the body of one function. A value is a list of LLVM operands, one for each of its words."""

    def __init__(self, module: Module) -> None:
        self.module = module
        self.preamble = ["%status = alloca i32"]
        self.lines: list[str] = []
        self.cold_lines: list[str] = []
        self.values: dict[Value, list[str]] = {}
        self.labels: dict[Block, str] = {}
        self.unwritten: list[Block] = []
        self.instruction = Instruction(Op.UNREACHABLE)
        self._count = 0
        self._failures: dict[tuple[str, Block | None], str] = {}

    def fresh(self, prefix: str) -> str:
        self._count += 1
        return f"{prefix}{self._count}"

    def let(self, expression: str) -> str:
        self._count += 1
        self.lines.append(f"%v{self._count} = {expression}")
        return f"%v{self._count}"

    def local(self, kind: str) -> str:
        name = self.fresh("%s")
        self.preamble.append(f"{name} = alloca {kind}")
        return name

    def label(self, block: Block) -> str:
        if block not in self.labels:
            self.labels[block] = self.fresh("b")
            self.unwritten.append(block)
        return self.labels[block]

    def words_of(self, value: Value) -> list[str]:
        if isinstance(value, Aggregate):
            return [word for item in value.items for word in self.words_of(item)]
        if isinstance(value, Constant):
            return self.constant(value.value, value.type)
        return self.values[value]

    def constant(self, value: object, type_: Type) -> list[str]:
        return [
            word if isinstance(word, str) else self.offset(self.pooled(word.entry), word.offset)
            for word in self.module.constant(value, type_)
        ]

    def pooled(self, index: int) -> str:
        place = self.offset("%context", at.pooled(index))
        return self.let(f"load ptr, ptr {place}, {INVARIANT}, !nonnull !1")

    def intrinsic(self, result: str, name: str, *arguments: str) -> str:
        """Call one of LLVM's or C's functions. Each argument is a type and an operand."""
        kinds = ", ".join(argument.partition(" ")[0] for argument in arguments)
        self.module.declarations[f"declare {result} @{name}({kinds})"] = None
        call = f"call {result} @{name}({', '.join(arguments)})" + (
            "" if name.startswith("llvm.") else " nobuiltin"
        )
        if result != "void":
            return self.let(call)
        self.lines.append(call)
        return ""

    # Memory

    def offset(self, pointer: str, size: int | str) -> str:
        return pointer if size == 0 else self.let(f"getelementptr inbounds i8, ptr {pointer}, i64 {size}")

    def load(self, kind: Kind, pointer: str, offset: int, tag: str, extra: str = "") -> str:
        held = "i64" if kind == "i1" else kind
        word = self.let(
            f"load {held}, ptr {self.offset(pointer, offset)}, {self.module.alias_tag(tag)}{extra}"
        )
        return self.let(f"icmp ne i64 {word}, 0") if kind == "i1" else word

    def bounds(self, word: int) -> str:
        """What to add to the load of one of the words of this instruction's result."""
        bounds = self.instruction.bounds and self.instruction.bounds[word]
        return f", {self.module.range_tag(*bounds)}" if bounds else ""

    def store(self, kind: Kind, word: str, pointer: str, offset: int, tag: str) -> None:
        if kind == "i1":
            kind, word = "i64", self.let(f"zext i1 {word} to i64")
        self.lines.append(
            f"store {kind} {word}, ptr {self.offset(pointer, offset)}, {self.module.alias_tag(tag)}"
        )

    def allocate(self, size: int | str) -> str:
        start = self.load("ptr", "%context", at.TOP, "top")
        end = self.let(f"getelementptr i8, ptr {start}, i64 {size}")
        limit = self.load("ptr", "%context", at.LIMIT, "limit")
        self.fail_if(self.let(f"icmp ugt ptr {end}, {limit}"), Limit.MEMORY)
        self.store("ptr", end, "%context", at.TOP, "top")
        return start

    def new_list(self, item: Type, capacity: str, length: int = 0) -> str:
        """The first buffer lies right behind the header."""
        buffer = self.let(f"mul i64 {capacity}, {len(words(item)) * at.WORD}")
        items = self.allocate(self.let(f"add i64 {buffer}, {at.LIST_SIZE}"))
        self.store("i64", str(list_header(item)), items, 0, "header")
        self.store("i64", str(length), items, at.LENGTH, "length")
        self.store("i64", capacity, items, at.CAPACITY, "capacity")
        self.store("ptr", self.offset(items, at.LIST_SIZE), items, at.ITEMS, "buffer")
        return items

    def item_address(self, items: str, place: str, item: Type) -> str:
        if self.instruction.op in (Op.GET_ITEM, Op.SET_ITEM) and self.instruction.detail:
            buffer = self.offset(items, at.LIST_SIZE)
        else:
            buffer = self.load("ptr", items, at.ITEMS, "buffer")
        return self.let(f"getelementptr inbounds [{len(words(item))} x i64], ptr {buffer}, i64 {place}")

    def load_item(self, items: str, place: str, item: Type) -> list[str]:
        address = self.item_address(items, place, item)
        return [
            self.load(kind, address, word * at.WORD, f"item {kind}", self.bounds(word))
            for word, kind in enumerate(words(item))
        ]

    def store_item(self, items: str, place: str, item: Type, value: list[str]) -> None:
        address = self.item_address(items, place, item)
        for word, (kind, operand) in enumerate(zip(words(item), value, strict=True)):
            self.store(kind, operand, address, word * at.WORD, f"item {kind}")

    # Failing

    def failure_label(self, status: str) -> str:
        """A block that takes this status to the instruction's handler, or returns it."""
        handler = self.instruction.handler
        if (status, handler) not in self._failures:
            label = self._failures[status, handler] = self.fresh("f")
            target = "exit" if handler is None else self.label(handler)
            self.cold_lines.append(f"{label}:\nstore i32 {status}, ptr %status\nbr label %{target}")
        return self._failures[status, handler]

    def status(self, failure: Failure) -> str:
        return str(self.module.status(failure, self.instruction.site))

    def leave_if(self, condition: str, status: str) -> None:
        following = self.fresh("c")
        failure = self.failure_label(status)
        self.lines.append(f"br i1 {condition}, label %{failure}, label %{following}, {UNLIKELY}")
        self.lines.append(f"{following}:")

    def fail_if(self, condition: str, failure: Failure) -> None:
        self.leave_if(condition, self.status(failure))

    def fail_unless(self, condition: str, failure: Failure) -> None:
        self.fail_if(self.let(f"xor i1 {condition}, true"), failure)
