"""`feltwork check`: looks for faults in a game."""

from typing import Annotated

import typer

from feltwork.cli.common import (
    GameArgument,
    JsonOption,
    SeedOption,
    SetOption,
    parse_settings,
    print_json,
    printable,
    prints_aside,
)


def check(
    game: GameArgument,
    games: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="N",
            help="How many random games to play; other work is in proportion. By default, up to 1000.",
        ),
    ] = None,
    playthrough: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Compare one seeded game with this file, or write it if missing."),
    ] = None,
    settings: SetOption = None,
    seed: SeedOption = 0,
    as_json: JsonOption = False,
) -> None:
    """Look for crashes, lost cards, unclear moves and leaked secrets."""
    from feltwork.conformance import examine

    with prints_aside(as_json):
        report = examine(game, parse_settings(settings), games, seed or 0, playthrough)
    if as_json:
        print_json(report.as_json())
    else:
        print(printable(str(report)))
    if report.faults:
        raise typer.Exit(1)
