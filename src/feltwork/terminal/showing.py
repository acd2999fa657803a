"""What `feltwork playtest --watch` tells of its game."""

from __future__ import annotations

from rich.console import Group
from rich.text import Text

from feltwork.playtest.plan import Plan
from feltwork.playtest.watching import Showing
from feltwork.terminal.drawing import draw_log, draw_result, draw_table
from feltwork.terminal.styles import terminal, words

_ENDS = 60
"""Of the long log of a game that never ended, so many lines from each end are shown."""


def show_game(plan: Plan, showing: Showing) -> None:
    """Print the whole log, secrets included, then the last position and the result."""
    console, match = terminal(), showing.match
    bots = ", ".join(bot.name for bot in plan.bots)
    console.print(
        words(f"{plan.title}: the game with seed {plan.seed}, between {bots}", "bold"), soft_wrap=True
    )
    if match is None:
        console.print("It fails before the first move.")
        return
    entries = [entry._asdict() for entry in match.position._log.entries() if entry.audience]
    lines, view = draw_log(entries), match.view(None)
    if match.result and match.result.stalled and len(lines) > 3 * _ENDS:
        lines[_ENDS:-_ENDS] = [words(f"  … {len(lines) - 2 * _ENDS:,} more lines, which --save keeps", "dim")]
    for line in lines:
        console.print(line, soft_wrap=True)
    if showing.fatal_move is not None:
        seat, text = showing.fatal_move
        ending = words(f"Here seat {seat} plays {text}, and the game fails.", "bold")
    elif showing.fault is None or match.result is not None:
        ending = draw_result(view)
    else:
        imagined = ", or one that a bot imagines," * any(bot.brain.imagines for bot in plan.bots)
        ending = words(f"From here the game{imagined} fails.", "bold")
    console.print(Group(Text(), draw_table(view, console), Text(), ending))
