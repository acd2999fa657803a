"""The typed form that the front end makes and the back end lowers: blocks of simple instructions.

Every check that Python would make is explicit here, but nothing says where anything lies in memory.
A temporary is set once; a value that depends on the path taken goes through a slot.
"""

from __future__ import annotations

import enum
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from feltwork.native.problems import Site
from feltwork.native.types import BOOL, INT, NONE, TEXT, Tuple, Type


class Value:
    __slots__ = ("type",)
    type: Type


class Temporary(Value):
    """The result of an instruction, or a parameter."""

    __slots__ = ()

    def __init__(self, type_: Type) -> None:
        self.type = type_


class Constant(Value):
    """A Python value, to be held as `type`."""

    __slots__ = ("value",)

    def __init__(self, value: Any, type_: Type) -> None:
        self.value, self.type = value, type_


class Aggregate(Value):
    """A tuple whose items are known one by one."""

    __slots__ = ("items",)

    def __init__(self, items: tuple[Value, ...], cls: type | None = None) -> None:
        self.items, self.type = items, Tuple(tuple(item.type for item in items), cls)


NOTHING, TRUE, FALSE = Constant(None, NONE), Constant(True, BOOL), Constant(False, BOOL)
SOME_TEXT = Constant(None, TEXT)
"""Text built during play, of which not even the start is known."""


def boolean(value: bool) -> Constant:
    return TRUE if value else FALSE


def integer(value: int) -> Constant:
    return Constant(value, INT)


@dataclass(eq=False, slots=True)
class Slot:
    type: Type


@dataclass(eq=False)
class Pin:
    """An object or a list that lies at a fixed distance from the context."""

    value: Any
    type: Type
    is_state: bool
    """If not, it is the driver's."""
    room: int | None = None
    """For a list that changes its length, the items that it starts with room for. They lie elsewhere."""


@dataclass(eq=False)
class Passes:
    """Those through one loop."""

    most: Value | None = None
    """What its counter is compared with."""


class Raw(enum.Enum):
    """What a function does to objects by their addresses, which tailoring could not otherwise see."""

    READS = enum.auto()
    SWAPS = enum.auto()
    """It puts its operands in one another's places."""
    FORGES = enum.auto()
    """It makes a reference out of a number."""


@enum.unique
class Op(enum.Enum):
    """What an instruction does. Each is described as: operands [detail] -> result."""

    LOAD = "[slot] -> value"
    STORE = "value [slot]"

    ARITHMETIC = "left, right [Python's operator] -> number; stops where an int overflows"
    WRAPPING = "left, right [operator, 'rotate' or '>>>'] -> int; never stops"
    COMPARE = "left, right [operator, or 'below' for an unsigned <] -> bool"
    SELECT = "condition, if true, if false -> value"
    COUNT_BITS = "int ['set' or 'leading zeros'] -> int"
    MATH = "floats [a function of C's library] -> float"
    TRUNCATE = "float -> int; stops if it does not fit"

    KNOWN = "[a constant or a pin for each word] -> value"
    WIDEN = "value -> the same value as a wider type"
    REINTERPRET = "value -> the same words as another type"
    PART = "tuple [index] -> item"
    IS_NONE = "optional -> bool"
    UNWRAP = "optional that is not None -> value"
    TABULATED = "string [function] -> what the function gave for it when it was frozen"

    NEW = "-> an object with its class's defaults"
    HAS_CLASS = "object [exact classes] -> bool"
    HAS_FIELD = "object [field] -> bool"
    GET_FIELD = "object [field] -> value; stops if it was never set"
    BESIDE = "object [bytes] -> the object or list that lies at that distance"
    SET_FIELD = "object, value [field]"

    NEW_LIST = "capacity -> an empty list"
    LENGTH = "list -> its length"
    SET_LENGTH = "list, int"
    CAPACITY = "list -> the items that it has room for"
    GET_ITEM = "list, index in range [whether its first buffer is sure to be in use] -> item"
    SET_ITEM = "list, index in range, item [likewise]"
    PLACE = "index, length [failure] -> the index in range, counting a negative one from the end"
    CHECK_WRITABLE = "list; stops if it is a constant"

    CALL = "arguments [function] -> result; passes on the callee's failure"
    CALL_PORT = "port, arguments [index of the method] -> result"
    REQUIRE = "condition [failure]; fails unless it holds"
    BURN = "an amount, or else one [the loop's `Passes`, if it is counted]; uses fuel"
    ENTER_LOOP = (
        "[its `Passes`]; does nothing, but a loop that is known to be short can pay for them all here"
    )
    STATUS = "-> the failure that led to this handler, as an int"
    CATCHES = "status [exception classes] -> bool"

    CONTEXT = "-> the address of the machine's context"
    ROOT = "-> the root of the state"
    ADDRESS = "reference -> int"
    PEEK = "address -> the word there"
    POKE = "address, word"
    POKE_BYTE = "address, byte"
    ADD_SINGLE = "address of a 32-bit float, amount"
    MOVE_MEMORY = "to, from, bytes"
    CLOCK = "-> seconds"
    GET_MARK = "-> the number of the author's line that is running"
    SET_MARK = "number; another thread may read it at any time"
    RAW = "any references [how objects are about to be used]; does nothing"

    JUMP = "[block]"
    BRANCH = "condition [block if true, block if false]"
    RETURN = "value"
    FAIL = "[failure], or the status to pass on"
    UNREACHABLE = "ends a block that never runs"


@dataclass(eq=False, slots=True)
class Instruction:
    op: Op
    operands: tuple[Value, ...] = ()
    detail: Any = None
    result: Temporary | None = None
    site: Site | None = None
    handler: Block | None = None
    """Where a failure goes, inside a `try`. Elsewhere it leaves the function."""
    bounds: list[tuple[int, int] | None] | None = None
    """For a load from memory, the least and the greatest that each word can be, where that is known."""


@dataclass(eq=False, slots=True)
class Block:
    instructions: list[Instruction] = field(default_factory=list)
    exit: Instruction | None = None


@dataclass(eq=False)
class Function:
    """One Python function, specialised for the types of its arguments."""

    name: str
    parameters: list[Temporary]
    result: Type | None = None
    """NEVER if it does not return; None while that is still being worked out."""
    entry: Block = field(default_factory=Block)
    recursive: bool = False
    cold: bool = False
    apart: bool = False
    moves_buffers: bool = False


def successors(block: Block) -> list[Block]:
    found = [each.handler for each in block.instructions if each.handler is not None]
    if (end := block.exit) is not None:
        found += [end.detail] if end.op is Op.JUMP else end.detail if end.op is Op.BRANCH else []
        found += [end.handler] if end.handler else []
    return found


def blocks_of(function: Function) -> Iterator[Block]:
    waiting, visited = [function.entry], {function.entry}
    while waiting:
        block = waiting.pop()
        yield block
        for successor in successors(block):
            if successor not in visited:
                visited.add(successor)
                waiting.append(successor)
