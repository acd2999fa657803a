"""The state of checking one function: where instructions go, and what each name stands for."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, NoReturn

from feltwork.native.front import flow
from feltwork.native.front.effort import GLANCE
from feltwork.native.front.flow import Environment, Label, Merged, Narrowed
from feltwork.native.front.statics import Frame, cannot_store, is_static
from feltwork.native.ir import TRUE, Aggregate, Block, Constant, Function, Instruction, Op, Temporary, Value
from feltwork.native.problems import Failure, Limit, Site, Unsupported
from feltwork.native.types import INT, NEVER, Origin, Type, size_of

if TYPE_CHECKING:
    from feltwork.native.front.checker import Checker


class Unreachable(Exception):
    """Control cannot get past the code just compiled, so what follows it is skipped."""


reachable = suppress(Unreachable)
"""Wraps the compiling of one path among several."""


class Builder:
    frame: Frame

    def __init__(self, checker: Checker, function: Function, key: Hashable) -> None:
        self.checker, self.world, self.key = checker, checker.world, key
        self.block: Block | None = function.entry
        self.environment: Environment = {}
        self.frames: list[Frame] = []
        """All whose variables are alive."""
        self.handler: Label | None = None
        self.site: Site | None = None
        """The innermost line of an author's code that is being compiled."""
        self.loops = 0
        self.exact: dict[Value, type] = {}
        """Objects whose class is known exactly."""
        self.unfinished: dict[Value, set[str] | None] = {}
        """Objects under construction and, once one has escaped, the fields that it had at every escape."""
        self._visits: Counter[Hashable] = Counter()
        self._steps, self._size = 0.0, checker.effort.sizes[key]

    def spend(self, steps: float = 1) -> None:
        self._steps += steps
        self.checker.effort.spend(steps, self._size, self._steps)

    def is_authors(self, function: Any) -> bool:
        return self.checker.conventions.is_authors(function.__code__.co_filename)

    def move_to(self, line: int) -> None:
        if self.frame.is_authors:
            self.site = Site(self.frame.function.__code__.co_filename, line)

    # Instructions

    def emit(self, op: Op, type_: Type, *operands: Value, detail: Any = None) -> Value:
        if type_ is NEVER:
            self.abandon()
        result = Temporary(type_)
        self._append(Instruction(op, operands, detail, result, self.site))
        return result

    def do(self, op: Op, *operands: Value, detail: Any = None) -> None:
        self._append(Instruction(op, operands, detail, None, self.site))

    def _append(self, instruction: Instruction) -> None:
        assert self.block is not None
        # A tuple is held by value, so handling a large one is as much as many instructions.
        self.spend(1 if instruction.result is None else 1 + size_of(instruction.result.type) // 8)
        for place, operand in enumerate(instruction.operands):
            self._check(operand, place == 0 and instruction.op in (Op.GET_FIELD, Op.SET_FIELD))
        may_raise = instruction.op is Op.CALL or (
            instruction.op in (Op.REQUIRE, Op.PLACE) and isinstance(instruction.detail, type)
        )
        if self.handler is not None and may_raise:
            instruction.handler = self._edge(self.handler)
        self.block.instructions.append(instruction)

    def _check(self, operand: Value, is_receiver: bool) -> None:
        if isinstance(operand, Aggregate):
            for item in operand.items:
                self._check(item, False)
        elif is_static(operand.type):
            raise cannot_store()
        elif isinstance(operand, Constant):
            if operand.type is INT and not -(1 << 63) <= operand.value < 1 << 63:
                raise Unsupported("a constant does not fit 64 bits", "split it over several ints")
        elif not is_receiver and operand in self.unfinished:
            self.expose(operand)

    def expose(self, instance: Value) -> set[str]:
        """Other code may now see an object under construction. Gives the fields that it can count on."""
        here = {
            name for (owner, name), each in self.environment.items() if owner is instance and each is TRUE
        }
        before = self.unfinished[instance]
        certain = self.unfinished[instance] = here if before is None else before & here
        return certain

    def end(self, op: Op, *operands: Value, detail: Any = None, handler: Block | None = None) -> None:
        assert self.block is not None
        self.spend()
        for operand in operands:
            self._check(operand, False)
        self.block.exit, self.block = Instruction(op, operands, detail, None, self.site, handler), None

    def abandon(self) -> NoReturn:
        """Say that this path is never taken."""
        self.end(Op.UNREACHABLE)
        raise Unreachable

    def fail(self, failure: Failure | Value) -> NoReturn:
        handler = self._edge(self.handler) if self.handler and not isinstance(failure, Limit) else None
        if isinstance(failure, Value):
            self.end(Op.FAIL, failure, handler=handler)
        else:
            self.checker.effort.number(failure)
            self.end(Op.FAIL, detail=failure, handler=handler)
        raise Unreachable

    def require(self, condition: Value, failure: Failure) -> None:
        if not isinstance(condition, Constant):
            self.do(Op.REQUIRE, condition, detail=failure)
        elif not condition.value:
            self.fail(failure)

    # Control

    def _edge(self, label: Label) -> Block:
        block = Block()
        self.spend(len(self.environment) * GLANCE)
        label.edges.append((block, dict(self.environment)))
        return block

    def jump(self, label: Label, value: Value | None = None) -> None:
        """End this path at a label, bringing a value along if the label takes one."""
        assert self.block is not None
        self.spend()
        if value is not None:
            self.environment[label, ""] = value
        label.edges.append((self.block, self.environment))
        self.block, self.environment = None, {}

    def branch(self, condition: Value, yes: Label, no: Label) -> None:
        if isinstance(condition, Constant):
            self.jump(yes if condition.value else no)
        else:
            self.end(Op.BRANCH, condition, detail=(self._edge(yes), self._edge(no)))

    def place(self, label: Label) -> None:
        """Go on from a label. Raises `Unreachable` if nothing leads there."""
        assert self.block is None
        if not label.edges:
            raise Unreachable
        if len(label.edges) == 1:
            self.block, self.environment = label.edges[0]
            return
        self.block = Block()
        for source, _ in label.edges:
            source.exit = Instruction(Op.JUMP, (), self.block)
        self.environment = flow.meet(self.block, label.edges)

    def place_with_value(self, label: Label) -> Value:
        self.place(label)
        return self.read(self.environment.pop((label, "")))

    def choose(self, condition: Value, then: Callable[[], Value], otherwise: Callable[[], Value]) -> Value:
        """Compile both arms of a conditional expression."""
        yes, no, done = Label(), Label(), Label()
        self.branch(condition, yes, no)
        for label, arm in ((yes, then), (no, otherwise)):
            with reachable:
                self.place(label)
                self.jump(done, arm())
        return self.place_with_value(done)

    def loop(self, body: Callable[[Label], None]) -> None:
        """Repeat `body` until it jumps to the label that it is given."""
        assert self.block is not None
        before, top, done = self.block, Block(), Label()
        self.end(Op.JUMP, detail=top)
        heads: dict[flow.Variable, Merged] = {}
        origin = self.origin("loop")
        for frame in self.frames:
            for name in sorted(frame.looping | frame.volatile):
                entering = self.environment.get((frame, name))
                if not (isinstance(entering, Value) and is_static(entering.type)):
                    guess = origin.within((frame.path, name))
                    heads[frame, name] = Merged(name, top, [(before, entering)], guess)
        self.block = top
        self.environment.update(heads)
        at_top = dict(self.environment)
        self.loops += 1
        back = None
        with reachable:
            body(done)
            back = self.block, self.environment
            self.end(Op.JUMP, detail=top)
            self._check_statics(at_top)
        self.loops -= 1
        flow.close_loop(self, heads, back)
        self.place(done)

    def _check_statics(self, at_top: Environment) -> None:
        for variable, binding in at_top.items():
            is_changed = self.environment.get(variable) is not binding
            if is_changed and isinstance(binding, Value) and is_static(binding.type):
                raise Unsupported(
                    f"`{variable[1]}` holds a function or generator, and a loop changes it", "use a new name"
                )

    # Names

    def variable(self, name: str) -> flow.Variable | None:
        frame: Frame | None = self.frame
        while frame is not None and name not in frame.local_names:
            frame = frame.parent
        return None if frame is None else (frame, name)

    def read(self, binding: flow.Binding | None) -> Value:
        value, is_set = flow.read(self, binding)
        if value is None:
            self.fail(Limit.UNSET)
        self.require(is_set, Limit.UNSET)
        return value

    def assign(self, name: str, value: Value) -> None:
        variable = self.variable(name)
        if variable is None:
            raise Unsupported(f"`{name}` is a global variable", "keep what changes in the game's fields")
        self.environment[variable] = value

    def narrow(self, name: str, type_: Type) -> None:
        variable = self.variable(name)
        if variable in self.environment and variable is not None:
            self.environment[variable] = Narrowed(flow.widest(self.environment[variable]), type_)

    def origin(self, place: ast.AST | str) -> Origin:
        """A name for a guess made here, which is the same when the function is checked again."""
        key = self.frame.path, place
        self._visits[key] += 1
        return Origin(self.key, (self.key, key, self._visits[key]))

    @contextmanager
    def within(self, frame: Frame, handler: Label | None, site: Site | None) -> Iterator[None]:
        """Compile as if in another frame. An error leaves the site where it happened."""
        outer = getattr(self, "frame", frame), self.handler, self.site
        self.frame, self.handler, self.site = frame, handler, site
        try:
            yield
        except Unreachable:
            self.frame, self.handler, self.site = outer
            raise
        self.frame, self.handler, self.site = outer

    def retire(self, frame: Frame) -> None:
        """Forget the variables of a frame that has ended."""
        self.frames.remove(frame)
        for name in frame.local_names:
            self.environment.pop((frame, name), None)
