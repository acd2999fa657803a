"""`feltwork replay`: replays a recorded game."""

from pathlib import Path
from typing import Annotated

import typer

from feltwork.cli.common import JsonOption, note, print_json, prints_aside


def replay(
    file: Annotated[
        Path,
        typer.Argument(metavar="FILE", help="A .json record, or a game's own kind of file.", readable=False),
    ],
    game: Annotated[
        str | None,
        typer.Option(
            "--game", metavar="PATH", help="The rules, if they are not built in. A record never loads a file."
        ),
    ] = None,
    number: Annotated[
        int, typer.Option(metavar="N", min=1, help="Which game of a collection, counting from 1.")
    ] = 1,
    variation: Annotated[
        int, typer.Option(metavar="N", min=1, help="Which line of play. The main line is 1.")
    ] = 1,
    seat: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="Show what this seat saw, counting from 0.")
    ] = None,
    round_number: Annotated[
        int | None, typer.Option("--round", metavar="N", min=0, help="Stop once so many rounds are resolved.")
    ] = None,
    save_scenario: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the last position as a .toml scenario.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Replay a record, checking every move."""
    from feltwork.formats.records import open_record
    from feltwork.terminal.playback import show_match, summary

    if as_json and seat is not None:
        raise typer.BadParameter("--json tells what a referee sees, not one seat.", param_hint="'--seat'")
    with prints_aside(as_json):
        match, transcript = open_record(file, game, number=number, variation=variation)
        if round_number is not None:
            match = match.until_round(round_number)
        if save_scenario is not None:
            match.save_scenario(save_scenario)
            note(f"Saved the position of round {match.round} in {save_scenario}.")
        figures = summary(match, transcript) if as_json else None
    if figures is None:
        show_match(match, seat, transcript)
    else:
        print_json(figures)
    for assumption in transcript.assumptions:
        note(f"{file}: {assumption}")
