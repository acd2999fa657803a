"""`feltwork new`: starts a game of your own."""

from typing import Annotated, Literal

import typer

from feltwork.cli.common import JsonOption, print_json, prints_aside


def new(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The folder to write. It names the game.")],
    base: Annotated[
        str | None,
        typer.Option("--from", metavar="GAME", help="Start a variant of this game: a name or a path."),
    ] = None,
    kind: Annotated[
        Literal["card", "dice", "board"] | None,
        typer.Option(help="Start from a small game of this kind. By default, card."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Write a folder with working rules, a rules page and a test."""
    from feltwork.scaffolding.folders import make_game

    if base is not None and kind is not None:
        raise typer.BadParameter(
            "a variant is of its base's kind, so leave out --kind.", param_hint="'--from'"
        )
    with prints_aside(as_json):
        made = make_game(name, kind or "card", base)
    if as_json:
        print_json({"folder": made.folder, "files": made.files, "commands": made.commands})
    else:
        print(f"Wrote {', '.join(made.files)} in {made.folder}. Edit rules.py, and try:\n")
        print("\n".join(f"  {command}" for command in made.commands))
