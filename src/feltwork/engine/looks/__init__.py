"""Looks: how to draw a seat's view, and by which gestures its moves are picked.

A look holds only what its seat may know, since it points only at what the seat's view shows.
"""

from __future__ import annotations

import copy
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from feltwork.engine.looks.dressing import dressed
from feltwork.engine.looks.gestures import Gestures
from feltwork.engine.looks.targets import Targets
from feltwork.engine.prompts import running
from feltwork.engine.scenes import Scene
from feltwork.engine.views import scene_and_view
from feltwork.errors import FeltworkError
from feltwork.model.looks import Look
from feltwork.model.table import Table

if TYPE_CHECKING:
    from feltwork.engine.position import Position

__all__ = ["look_of", "view_and_look"]

LOOK_VERSION = 1


def look_of(position: Position, seat: int | None) -> dict[str, Any]:
    """How to draw a seat's view, as JSON-ready data. None is a spectator."""
    return view_and_look(position, seat, position._log.size)[1]


def view_and_look(
    position: Position, seat: int | None, since: int = 0
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Both, for little more than the cost of the view. Its log starts at `since`, as for `view_of`."""
    return _view_and_look(position, seat, since, Scene)


def _view_and_look(
    position: Position, seat: int | None, since: int, make_scene: Callable[[Table, int], Scene]
) -> tuple[dict[str, Any], dict[str, Any]]:
    if seat is not None:
        position._check_seat(seat, FeltworkError)
    table = position._halt.table
    # A hook may make entities, and the halted table must not count them.
    with running(copy.copy(table), position._seed):
        scene, view = scene_and_view(position, seat, since, make_scene)
        place = None if seat is None else position._place_of(seat)
        prompt = None if place is None else position._halt.prompts[place]
        own = (each for each in table.players if seat is not None and each.seat == table.seat_of(seat))
        wishes = Look(next(own, None) if prompt is None else prompt.player)
        table.game.dress(wishes)
        targets = Targets(scene, view, wishes._hidden)
        gestures = Gestures(targets, {targets.board_of(board).path for _, board, _ in wishes._trays})
        last = [
            target
            for old, answer, audience in position._answered
            if audience & scene.eyes
            for target in gestures.points_touched(old, answer)
        ]
        look = {"version": LOOK_VERSION, **dressed(wishes, targets, last)}
        look["cards"] = {**wishes._cards, "unseen": scene.deductions.unseen_names()}
        look["gestures"] = [] if prompt is None else gestures.of(prompt)
    return view, look
