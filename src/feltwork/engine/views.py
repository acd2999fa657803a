"""What a seat may know. `view_of` is the one filter for everything that leaves the engine."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from feltwork.engine.log import Log
from feltwork.engine.scenes import Scene
from feltwork.model.table import SPECTATORS, Table

if TYPE_CHECKING:
    from feltwork.engine.position import Position

VIEW_VERSION = 1


def view_of(position: Position, seat: int | None, since: int = 0) -> dict[str, Any]:
    """A seat's view, or with None a spectator's. The position's table must be the current one.

    Its log leaves out what the position's log held when its size was `since`.
    """
    return scene_and_view(position, seat, since)[1]


def scene_and_view(
    position: Position, seat: int | None, since: int, make_scene: Callable[[Table, int], Scene] = Scene
) -> tuple[Scene, dict[str, Any]]:
    """As `view_of`, with the scene, which knows where each thing was drawn."""
    table, options = position._halt.table, position.options
    eyes = SPECTATORS if seat is None else table.eyes_of(table.seat_of(seat))
    scene = make_scene(table, eyes)
    players, state = scene.table(leave_out=options)
    result = position.result
    return scene, {
        "version": VIEW_VERSION,
        "game": type(table.game).__name__,
        "options": {name: scene.value(value) for name, value in options.items()},
        "seat": None if seat is None else int(seat),
        "round": table.public_rounds,
        "to_play": position.next_to_play(),
        "departed": position.departed,
        **_teams(table),
        "players": players,
        "state": state,
        "rules": scene.value(table.stack.entries),
        "prompt": _prompt(position, seat),
        "log": _readable(position._log, scene.eyes, since),
        "result": None if result is None else dataclasses.asdict(result),
    }


def _teams(table: Table) -> dict[str, Any]:
    if (teams := table.teams) is None:
        return {}
    return {
        "teams": [
            {
                "seats": [member for member, own in enumerate(teams.seats) if own == seat],
                "up": teams.member_up(table.up, seat),
            }
            for seat in range(table.seats)
        ]
    }


def _prompt(position: Position, seat: int | None) -> dict[str, Any] | None:
    place = None if seat is None else position._place_of(seat)
    if place is None:
        return None
    prompts = position._halt.prompts
    return {
        "player": prompts[place].player.index,
        "text": prompts[place].text,
        "moves": list(prompts[place].moves),
        "staged": [
            prompt.moves[answer]
            for prompt, answer in zip(prompts, position._staged, strict=True)
            if prompt.seat == seat and answer is not None
        ],
    }


def _readable(log: Log, eyes: int, since: int) -> list[dict[str, Any]]:
    lines = []
    for entry in log.entries(since):
        text = entry.text if entry.audience & eyes else entry.cover
        if text is not None:
            lines.append({"round": entry.round, "kind": entry.kind, "text": text})
    return lines
