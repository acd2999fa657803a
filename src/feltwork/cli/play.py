"""`feltwork play`: a game in the terminal."""

from pathlib import Path
from typing import Annotated

import typer

from feltwork.cli.common import GameArgument, ScenarioOption, SeedOption, SetOption, configure, note


def play(
    game: GameArgument,
    settings: SetOption = None,
    scenario: ScenarioOption = None,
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
    save_scenario: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Save the position at which play stops, as a .toml scenario."),
    ] = None,
    resume: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Continue a saved game, with its options and seed.", readable=False
        ),
    ] = None,
    delay: Annotated[
        float, typer.Option(metavar="SECONDS", min=0, max=60, help="The pace of a game between bots.")
    ] = 0.2,
) -> None:
    """Play in the terminal, with people and bots in any seats."""
    from feltwork.engine.match import Match
    from feltwork.formats.records import open_record, refuse_record_as_game, refuse_saving_over
    from feltwork.terminal.sitting import play_game

    refuse_record_as_game(game)
    if resume is None:
        match = Match(configure(game, settings, scenario), seed)
    elif settings or scenario or seed is not None:
        raise typer.BadParameter(
            "a saved game keeps its options and seed, so leave out --set, --scenario and --seed.",
            param_hint="'--resume'",
        )
    else:
        match, transcript = open_record(resume, game)
        for assumption in transcript.assumptions:
            note(f"{resume}: {assumption}")
        if save is not None:
            refuse_saving_over(resume, save)
    play_game(match, bots, save, delay, save_scenario)
