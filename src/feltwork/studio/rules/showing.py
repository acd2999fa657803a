"""Inside a worker: a position as its designer sees it, with the state of the rules beside the table."""

from __future__ import annotations

import copy
import enum
from typing import Any

from feltwork.engine.faults import is_authors
from feltwork.engine.frames import Frame
from feltwork.engine.position import Position
from feltwork.engine.prompts import running
from feltwork.engine.scenes import Scene
from feltwork.model import Entity, Game, Zone
from feltwork.server.dealers.pictures import pictured_view_and_look
from feltwork.studio.items import Sight
from feltwork.studio.rules.hands import Viewer
from feltwork.studio.rules.problems import name_of_file

_MOST_TRACED, _MOST_CALLS, _MOST_VARIABLES, _MOST_ITEMS, _LONGEST_VALUE = 1000, 50, 20, 8, 120


def picture(position: Position, viewer: Viewer) -> dict[str, Any]:
    seat = next(iter(position.next_to_play()), 0) if viewer.seat == "mover" else viewer.seat
    seat = seat if seat is None or seat < position.num_players else 0
    view, look = pictured_view_and_look(
        position, seat, 0, (lambda table, _: Sight(table)) if viewer.sees_all else Scene
    )
    return {"view": view, "look": look}


def trace(position: Position, before: Position | None) -> list[dict[str, str]]:
    """All that happened on the way from one to the other, whoever may know it."""
    entries = [entry for entry in position._log.entries(before._log.size if before else 0) if entry.text]
    lines = [{"kind": entry.kind, "text": entry.text} for entry in entries[:_MOST_TRACED]]
    more = len(entries) - len(lines)
    return lines + [{"kind": "note", "text": f"… and {more:,} more"}] * (more > 0)


def calls(position: Position) -> list[dict[str, Any]]:
    """Those in which the turn is paused, the innermost first."""
    frames = [frame for frame in position._halt.frames if is_authors(frame.code.co_filename)]
    with running(copy.copy(position._halt.table), position._seed):
        return [_call(frame) for frame in frames[:_MOST_CALLS]]


def _call(frame: Frame) -> dict[str, Any]:
    lines = (line for start, end, line in frame.code.co_lines() if start <= frame.offset < end)
    variables = [
        (name, _shown(value)[:_LONGEST_VALUE])
        for name, value in frame.variables.items()
        if name.isidentifier() and not isinstance(value, Game) and not callable(value)
    ]
    return {
        "name": frame.code.co_qualname.replace(".<locals>", ""),
        "file": name_of_file(frame.code.co_filename),
        "line": next(lines, None) or frame.code.co_firstlineno,
        "variables": variables[:_MOST_VARIABLES],
    }


def _shown(value: object, depth: int = 0) -> str:
    if isinstance(value, Zone):
        return f"{value} ({len(value)})"
    if type(value) in (list, tuple, set, frozenset, dict):
        assert isinstance(value, list | tuple | set | frozenset | dict)
        if depth > 1:
            return "[…]"
        items = [
            _shown(item, depth + 1)
            + (f": {_shown(value[item], depth + 1)}" if isinstance(value, dict) else "")
            for item, _ in zip(value, range(_MOST_ITEMS), strict=False)
        ]
        return f"[{', '.join(items + ['…'] * (len(value) > _MOST_ITEMS))}]"
    if type(value).__repr__ is object.__repr__ and type(value).__str__ is object.__str__:
        return type(value).__name__
    try:
        return str(value) if isinstance(value, Entity | enum.Enum | tuple) else repr(value)
    except Exception:
        # A variable that cannot be put in words is no fault of the game's.
        return type(value).__name__
