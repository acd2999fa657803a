"""Checking that a game's table can be drawn: for whoever is asked, for a spectator, and at the end."""

from __future__ import annotations

from feltwork.conformance.report import Finding
from feltwork.conformance.walking import Turn
from feltwork.engine.log import Log
from feltwork.engine.looks import look_of
from feltwork.engine.position import Position
from feltwork.engine.presenter import Halt
from feltwork.engine.prompts import Prompt
from feltwork.errors import FeltworkError

LEAK_REMEDY = (
    "dress() and gesture() may read only what look.viewer, or the deciding player, knows. "
    "On a hidden board, mark only points that follow from the viewer's sight."
)


def fault_in_look(turn: Turn, prompt: Prompt | None) -> Finding | None:
    """At an open decision of a turn, or with None at its end."""
    walk, prompts = turn.walk, () if prompt is None else (prompt,)
    halt = Halt(turn.snapshot, (), turn.table, prompts)
    position = Position(walk.configuration, walk.seed, halt, (None,) * len(prompts), Log())
    try:
        for seat in (None, 0 if prompt is None else prompt.seat):
            look_of(position, seat)
    except FeltworkError as error:
        return Finding._of_error(error, walk.seed, tuple(walk.moves))
    return None
