"""`feltwork games`: lists the games that have names."""

from typing import Annotated

import typer

from feltwork.cli.common import JsonOption, note, print_json, prints_aside


def games(
    game: Annotated[
        str | None, typer.Argument(metavar="GAME", help="Show this game in full: a name or a path.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """List the built-in and installed games, with their players and options."""
    from feltwork.terminal.catalogue import catalogue, one_game, show_catalogue, show_game

    with prints_aside(as_json):
        found = catalogue() if game is None else one_game(game)
    if as_json:
        print_json(found)
    elif game is None:
        show_catalogue(found["games"])
    else:
        show_game(found["games"][0])
    for problem in found["problems"]:
        note(problem)
