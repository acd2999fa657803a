"""What a paused turn holds outside the table: where its functions stand, and their local variables."""

from __future__ import annotations

import dis
import functools
import sys
from types import CodeType, FrameType
from typing import Any, NamedTuple

from feltwork.engine.turns import step
from feltwork.model.game import Game

_JUMPS = {*dis.hasjrel, *dis.hasjabs}
_LAST_OF_A_BLOCK = ("RETURN_VALUE", "RETURN_CONST", "RAISE_VARARGS", "RERAISE", "JUMP")


class Frame(NamedTuple):
    code: CodeType
    offset: int
    variables: dict[str, Any]

    def holds_more(self) -> bool:
        """Whether values with no name may be waiting, such as a loop's iterator or half of a sum."""
        # In a call, the offset may point into the instruction's cache.
        depths = _depths(self.code)
        return depths[max(offset for offset in depths if offset <= self.offset)] != 1


def rule_frames() -> tuple[Frame, ...]:
    """The frames of the rules that have led to this call, innermost first."""
    frames = []
    frame: FrameType | None = sys._getframe(1)
    while frame is not None and frame.f_code is not step.__code__:
        ours = frame.f_globals.get("__name__", "").startswith(("feltwork.model.", "feltwork.engine."))
        if not ours or frame.f_code is Game.choose_several.__code__:
            frames.append(Frame(frame.f_code, frame.f_lasti, dict(frame.f_locals)))
        frame = frame.f_back
    return tuple(frames)


@functools.lru_cache(maxsize=256)
def _depths(code: CodeType) -> dict[int, int | None]:
    """For each instruction, the height of the stack after it. None if only an exception leads there."""
    instructions = list(dis.get_instructions(code))
    places = {instruction.offset: place for place, instruction in enumerate(instructions)}
    depths: dict[int, int | None] = dict.fromkeys(places)
    waiting = [(0, 0)]
    while waiting:
        place, before = waiting.pop()
        if place == len(instructions) or depths[instructions[place].offset] is not None:
            continue
        instruction = instructions[place]
        operation, argument = instruction.opcode, instruction.arg
        after = depths[instruction.offset] = before + dis.stack_effect(operation, argument, jump=False)
        if operation in _JUMPS:
            waiting.append(
                (places[instruction.argval], before + dis.stack_effect(operation, argument, jump=True))
            )
        if "_IF_" in instruction.opname or not instruction.opname.startswith(_LAST_OF_A_BLOCK):
            waiting.append((place + 1, after))
    return depths
