"""`feltwork print`: writes a print-and-play PDF, or deck images for Tabletop Simulator."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from feltwork.cli.common import (
    JsonOption,
    SetOption,
    note,
    parse_settings,
    print_json,
    printable,
    prints_aside,
)


def print(
    game: Annotated[
        str,
        typer.Argument(
            metavar="GAME", help="A game's name, its rules file or folder, a table file or a card sheet."
        ),
    ],
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", readable=False, help="The PDF. By default, named after the game."),
    ] = None,
    paper: Annotated[Literal["a4", "letter"], typer.Option(help="The size of the pages.")] = "a4",
    bleed: Annotated[
        float, typer.Option(metavar="MM", min=0, max=10, help="How far colour reaches past a card's edge.")
    ] = 1.5,
    backs: Annotated[bool, typer.Option(help="Follow each page of cards with its backs, for duplex.")] = True,
    tabletop: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="Write deck images for Tabletop Simulator, and a PDF only with --out."
        ),
    ] = None,
    worksheet: Annotated[
        str | None, typer.Option(metavar="NAME", help="Which sheet, if GAME is a workbook.")
    ] = None,
    settings: SetOption = None,
    force: Annotated[
        bool, typer.Option("--force", help="Replace files that this command did not write.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Print cards, pieces and boards to cut out."""
    from feltwork.printing.command import run, summary

    with prints_aside(as_json):
        report = run(game, parse_settings(settings), worksheet, out, tabletop, paper, bleed, backs, force)
    for problem in report["problems"]:
        note(problem["text"])
    if as_json:
        print_json(report)
    else:
        typer.echo(printable(summary(report)))
