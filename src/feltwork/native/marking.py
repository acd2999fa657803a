"""Copying a program so that it keeps, in a word of its context, the author's line that is running.

Code that is not the author's leaves the mark alone, and every function returns with the mark as it found it.
So the engine's work counts as that of the line that asked for it.
"""

from __future__ import annotations

from feltwork.native.copying import callees, copies
from feltwork.native.ir import (
    Block,
    Function,
    Instruction,
    Op,
    Temporary,
    Value,
    blocks_of,
    integer,
    successors,
)
from feltwork.native.problems import Site
from feltwork.native.types import INT

_FREE = (Op.LOAD, Op.STORE, Op.KNOWN, Op.JUMP, Op.UNREACHABLE)
"""They come to no machine code of their own, and those that join paths have no line."""


def mark(entries: dict[str, Function]) -> tuple[dict[str, Function], list[Site | None]]:
    """The marked entries, and the line that each number stands for. The given ones are left as they are."""
    copied = copies(callees(entries.values()))
    marks: dict[Site | None, Value] = {None: integer(0)}
    for function in copied.values():
        _mark(function, marks)
    return {name: copied[function] for name, function in entries.items()}, list(marks)


def _steps(block: Block) -> list[Instruction]:
    return [*block.instructions, block.exit or Instruction(Op.UNREACHABLE)]


def _mark(function: Function, marks: dict[Site | None, Value]) -> None:
    blocks = list(blocks_of(function))
    steps = [step for block in blocks for step in _steps(block)]
    # A callee that fails leaves its own mark behind.
    handlers = {step.handler for step in steps if step.handler}
    if not handlers and not any(step.site for step in steps):
        return
    callers = Temporary(INT)

    def wanted(step: Instruction, held: Value | None) -> Value | None:
        if step.op in _FREE:
            return held
        if step.site is None or step.op is Op.RETURN:
            return callers
        return marks.setdefault(step.site, integer(len(marks)))

    # The mark on entering each block, or None if that depends on the path.
    entering: dict[Block, Value | None] = {function.entry: callers}
    waiting = [function.entry]
    while waiting:
        held = entering[block := waiting.pop()]
        for step in _steps(block):
            held = wanted(step, held)
        for following in successors(block):
            agreed = held if following not in handlers and entering.get(following, held) is held else None
            if following not in entering or entering[following] is not agreed:
                entering[following] = agreed
                waiting.append(following)
    for block in blocks:
        held, marked = entering[block], []
        for step in _steps(block):
            if (needed := wanted(step, held)) is not held and needed is not None:
                marked.append(Instruction(Op.SET_MARK, (held := needed,)))
            marked.append(step)
        block.instructions = marked[:-1]
    function.entry = Block(
        [Instruction(Op.GET_MARK, result=callers)], Instruction(Op.JUMP, detail=function.entry)
    )
