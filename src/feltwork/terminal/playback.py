"""What `feltwork replay` tells of a recorded game."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from rich.console import Group
from rich.text import Text

from feltwork.engine.loading import name_of
from feltwork.engine.match import Match
from feltwork.engine.refereeing import placements
from feltwork.formats.transcripts import Transcript
from feltwork.terminal.drawing import draw_log, draw_result, draw_table
from feltwork.terminal.styles import terminal, words


def summary(match: Match, transcript: Transcript) -> dict[str, Any]:
    """JSON-ready figures. `recorded` is what the file says, and the rest is what replaying it shows."""
    result, board = match.result, match.position.inspect(lambda game: game.diagram())
    return {
        "game": name_of(match.rules),
        "moves": len(match.moves),
        "placements": [
            placements(position, move.seat)
            for position, move in zip(match.history, match.moves, strict=False)
        ],
        "over": result is not None,
        "scores": match.position.scores,
        "winners": [] if result is None else result.winners,
        "reason": None if result is None else result.reason,
        **({} if board is None else {"board": board}),
        "recorded": transcript.facts,
        "games": transcript.games,
        "variations": transcript.variations,
    }


def show_match(match: Match, seat: int | None, transcript: Transcript) -> None:
    """Print the log, the last position and the result, as a seat or a spectator saw them."""
    console, view = terminal(), match.view(seat)
    # From the log, since the match's own count would give away others' failed tries.
    moves = sum(entry["kind"] in ("move", "departure") for entry in view["log"])
    console.print(words(f"{name_of(match.rules)}, {moves} move{'s' * (moves != 1)}", "bold"))
    for line in draw_log(view["log"]):
        console.print(line, soft_wrap=True)
    console.print(Group(Text(), draw_table(view, console), Text(), draw_result(view)))
    for note in _notes(transcript):
        console.print(words(note), soft_wrap=True)


def _notes(transcript: Transcript) -> Iterator[str]:
    for name, fact in transcript.facts.items():
        yield f"Recorded {name}: {', '.join(map(str, fact)) if isinstance(fact, list) else fact}"
    if transcript.games > 1:
        yield f"The file holds {transcript.games} games. Choose one with --number."
    if transcript.variations > 1:
        yield f"The game has {transcript.variations} lines of play. Choose one with --variation."
