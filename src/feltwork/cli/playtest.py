"""`feltwork playtest`: plays a game many times and reports on it."""

from typing import Annotated

import typer

from feltwork.cli.common import (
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


def playtest(
    game: GameArgument,
    games: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="How many to play: 10,000, or 200 if a bot looks ahead."),
    ] = None,
    bots: Annotated[
        str,
        typer.Option(
            metavar="A,B,...",
            help="A bot for each seat, or one for all: random, greedy, mcts:1000, mcts:0.25s, "
            "a game's own, or a priority list's file.",
        ),
    ] = "random",
    seconds: Annotated[float | None, typer.Option("--time", min=1)] = None,
    effort: Annotated[float | None, typer.Option(min=0)] = None,
    noise: Annotated[float, typer.Option(min=0, max=1)] = 0.0,
    settings: SetOption = None,
    scenario: ScenarioOption = None,
    seed: SeedOption = None,
    jobs: JobsOption = None,
    executor: ExecutorOption = "auto",
    as_json: JsonOption = False,
) -> None:
    """Play a game many times, and report who wins and how long it takes.

    It uses all cores. Ctrl-C stops it and prints the figures so far.
    """
    import feltwork.playtest as playtesting
    from feltwork.playtest.display import describe, describe_finding

    try:
        with prints_aside(as_json):
            report = playtesting.playtest(
                game,
                games,
                bots=bots,
                options=parse_settings(settings),
                scenario=scenario,
                seed=seed,
                jobs=jobs,
                executor=executor,
                seconds=seconds,
                effort=effort,
                noise=noise,
                progress=True,
                on_note=note,
            )
    except playtesting.Interrupted as interruption:
        report = interruption.report
    if as_json:
        print_json(report.as_json())
    elif report.games or not report.crash:
        print(printable(describe(report, with_crash=False)), flush=True)
    if report.crash:
        note(describe_finding(report.crash))
        raise typer.Exit(1)
    if report.interrupted:
        raise typer.Exit(130)
