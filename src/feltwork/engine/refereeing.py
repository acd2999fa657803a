"""Counting the moves that a referee, who sees everything, would accept."""

from __future__ import annotations

from feltwork.engine.position import Position
from feltwork.engine.prompts import running


def placements(position: Position, seat: int) -> int:
    """How many of a seat's moves would stand, apart from passing."""
    place = position._place_of(seat)
    if place is None:
        return 0
    prompt, table = position._halt.prompts[place], position._halt.table
    options = [prompt.option(answer) for answer, text in enumerate(prompt.moves) if text != "pass"]
    with running(table, position._seed):
        return sum(bool(table.game.accepts(prompt.player, option)) for option in options)
