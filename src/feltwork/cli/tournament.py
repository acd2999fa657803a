"""`feltwork tournament`: plays bots against each other, and rates them."""

from pathlib import Path
from typing import Annotated

import typer

from feltwork.cli.common import (
    ClusterOption,
    ExecutorOption,
    GameArgument,
    JobsOption,
    JsonOption,
    ScenarioOption,
    SeedOption,
    SetOption,
    note,
    parse_settings,
    print_json,
    printable,
    prints_aside,
)
from feltwork.errors import Interrupted


def tournament(
    game: GameArgument,
    bots: Annotated[str, typer.Option(metavar="A,B,...", help="The bots, named as in a playtest.")],
    games: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="In all. The default is about 200, or with --sprt 100,000."),
    ] = None,
    gauntlet: Annotated[
        bool, typer.Option("--gauntlet", help="Play the first bot against each other one, and no more.")
    ] = False,
    sprt: Annotated[
        str | None,
        typer.Option(
            metavar="LOW,HIGH",
            help="Stop once the first of two bots is shown to lead by over LOW Elo, or by under HIGH, "
            "as in 0,20.",
        ),
    ] = None,
    error: Annotated[
        float | None,
        typer.Option(metavar="CHANCE", help="Of a wrong verdict from --sprt. The default is 0.05."),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="Write DIR/report.html, the results and records. The same command resumes or extends it.",
        ),
    ] = None,
    keep_records: Annotated[
        int | None,
        typer.Option(
            min=0,
            metavar="N",
            help="With --out, save the first so many games: 20 by default. "
            "Those of timed and outside bots are all saved.",
        ),
    ] = None,
    settings: SetOption = None,
    scenario: ScenarioOption = None,
    seed: SeedOption = None,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    executor: ExecutorOption = "auto",
    as_json: JsonOption = False,
) -> None:
    """Play bots against each other in every seat, on the same deals, and rate them.

    Ctrl-C stops it and prints the standings so far.
    """
    if error is not None and sprt is None:
        raise typer.BadParameter("it goes with --sprt.", param_hint="'--error'")
    if keep_records is not None and out is None:
        raise typer.BadParameter("it goes with --out.", param_hint="'--keep-records'")
    leads = None if sprt is None else _parse_leads(sprt)
    from feltwork.tournaments import running
    from feltwork.tournaments.display import describe

    try:
        with prints_aside(as_json):
            result = running.tournament(
                game,
                bots,
                games,
                gauntlet=gauntlet,
                sprt=leads,
                error=running.ERROR if error is None else error,
                options=parse_settings(settings),
                scenario=scenario,
                seed=seed,
                out=out,
                keep_records=running.RECORDS if keep_records is None else keep_records,
                jobs=jobs,
                cluster=cluster,
                executor=executor,
                progress=True,
                on_note=note,
            )
    except Interrupted as interruption:
        result = interruption.partial
    if as_json:
        print_json(result.as_json())
    else:
        print(printable(describe(result)), flush=True)
    if out is not None:
        note(f"The report, with its charts, is {out / 'report.html'}.")
        note("The same command goes on from here." if result.interrupted else None)
    if result.interrupted:
        raise typer.Exit(130)


def _parse_leads(text: str) -> tuple[float, float]:
    try:
        low, high = map(float, text.split(","))
    except ValueError:
        raise typer.BadParameter(
            f"write two leads in Elo, as in --sprt 0,20, not {text!r}.", param_hint="'--sprt'"
        ) from None
    return low, high
