"""`feltwork play`: a game in the terminal."""

from pathlib import Path
from typing import Annotated

import typer

from feltwork.cli.common import GameArgument, SeedOption, SetOption, configure


def play(
    game: GameArgument,
    settings: SetOption = None,
    bots: Annotated[
        str | None,
        typer.Option(
            metavar="A,B,...",
            help="Who holds each seat: human, or a bot. One name fills every seat. "
            "By default, one human against mcts.",
        ),
    ] = None,
    seed: SeedOption = None,
    save: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Save the game as .json, or in a format of the game's own."),
    ] = None,
    delay: Annotated[
        float, typer.Option(metavar="SECONDS", min=0, max=60, help="The pace of a game between bots.")
    ] = 0.2,
) -> None:
    """Play in the terminal, with people and bots in any seats."""
    from feltwork.terminal.sitting import play_game

    play_game(configure(game, settings), bots, seed, save, delay)
