"""What `feltwork replay` tells of a recorded game."""

from __future__ import annotations

from typing import Any

from rich.console import Group
from rich.text import Text

from feltwork.engine.loading import name_of
from feltwork.engine.match import Match
from feltwork.terminal.drawing import draw_log, draw_result, draw_table
from feltwork.terminal.styles import terminal, words


def summary(match: Match) -> dict[str, Any]:
    """JSON-ready figures. `placements` counts the legal moves before each move, apart from passing."""
    result = match.result
    return {
        "game": name_of(match.configuration.rules),
        "moves": len(match.moves),
        "placements": [
            sum(text != "pass" for text in position.legal_moves(move.seat))
            for position, move in zip(match.history, match.moves, strict=False)
        ],
        "over": result is not None,
        "scores": match.position.scores,
        "winners": [] if result is None else result.winners,
        "reason": None if result is None else result.reason,
    }


def show_match(match: Match, seat: int | None) -> None:
    """Print the log, the last position and the result, as a seat or a spectator saw them."""
    console, view = terminal(), match.view(seat)
    console.print(words(f"{name_of(match.configuration.rules)}, {len(match.moves)} moves", "bold"))
    for line in draw_log(view["log"]):
        console.print(line, soft_wrap=True)
    console.print(Group(Text(), draw_table(view, console), Text(), draw_result(view)))
