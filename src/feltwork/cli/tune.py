"""`feltwork tune`: looks for the options and card values that meet a designer's targets."""

from pathlib import Path
from typing import Annotated

import typer

from feltwork.cli.common import (
    BotsOption,
    ClusterOption,
    ExecutorOption,
    GameArgument,
    JobsOption,
    JsonOption,
    ScenarioOption,
    SeedOption,
    SetOption,
    SheetOption,
    note,
    parse_settings,
    print_json,
    printable,
    prints_aside,
)


def tune(
    game: GameArgument,
    vary: Annotated[
        list[str],
        typer.Option(
            metavar="NAME=VALUES",
            help="An option or a card's value: goal=10..20, goal=10..30:5, Kickflip.copies=0,2,4. "
            "May be repeated.",
        ),
    ],
    target: Annotated[
        list[str],
        typer.Option(
            metavar="FIGURE=VALUE",
            help="What to aim for: seat-gap=0, turns=25, turns=20..30, effect:Kickflip=0. May be repeated.",
        ),
    ],
    trials: Annotated[
        int,
        typer.Option(min=1, metavar="N", help="The most settings to try. If there are more, it searches."),
    ] = 60,
    games: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="N",
            help="For each setting: 4,000, or 100 if a bot looks ahead. The best play ten times as many.",
        ),
    ] = None,
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="Where to write a changed copy of the sheet.")
    ] = Path(),
    sheet: SheetOption = None,
    bots: BotsOption = "random",
    settings: SetOption = None,
    scenario: ScenarioOption = None,
    seed: SeedOption = None,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    executor: ExecutorOption = "auto",
    as_json: JsonOption = False,
) -> None:
    """Find the options and card values that come nearest to some targets.

    The best settings are confirmed on fresh seeds. If card values win, a copy of the sheet is written;
    no file is ever replaced.
    """
    from feltwork import balancing
    from feltwork.balancing.display import describe_tuning

    with prints_aside(as_json):
        tuning = balancing.tune(
            game,
            vary,
            target,
            out=out,
            sheet=sheet,
            options=parse_settings(settings),
            trials=trials,
            games=games,
            bots=bots,
            scenario=scenario,
            seed=seed,
            jobs=jobs,
            cluster=cluster,
            executor=executor,
            progress=True,
            on_note=note,
        )
    if as_json:
        print_json(tuning.as_json())
    else:
        print(printable(describe_tuning(tuning)), flush=True)
    if tuning.best is None:
        note("No setting can win: each is invalid, crashes or stalls.")
        raise typer.Exit(1)
