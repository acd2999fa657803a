"""`feltwork bench`: times uniformly random games."""

import dataclasses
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


def bench(
    game: GameArgument,
    playouts: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="How many games to play. By default, two seconds' worth."),
    ] = None,
    settings: SetOption = None,
    scenario: ScenarioOption = None,
    seed: SeedOption = 0,
    jobs: JobsOption = 1,
    executor: ExecutorOption = "auto",
    profile: Annotated[
        bool,
        typer.Option("--profile", help="Also show which functions and lines of the rules take the time."),
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Time uniformly random whole games."""
    import feltwork.playtest as playtesting

    with prints_aside(as_json):
        speed = playtesting.bench(
            game,
            playouts,
            options=parse_settings(settings),
            scenario=scenario,
            seed=seed or 0,
            jobs=jobs or 1,
            executor=executor,
            profile=profile,
        )
    note(speed.note)
    if as_json:
        print_json(dataclasses.asdict(speed))
        return
    print(
        f"{printable(speed.game)}: {speed.playouts:,} random games in {speed.seconds:.2f} s, "
        f"{speed.executor}, {speed.jobs} {'job' if speed.jobs == 1 else 'jobs'}\n"
        f"{speed.playouts_per_second:,.{0 if speed.playouts_per_second >= 100 else 2}f} games a second\n"
        f"{speed.moves_per_second:,.0f} moves a second, at {speed.mean_moves:,.1f} a game"
    )
    if speed.executor == "native":
        print(
            f"{speed.compile_seconds:.2f} s to compile, or to load from the cache; "
            f"{speed.tailoring_seconds:.2f} s to tailor"
        )
    if speed.profile is not None:
        print("", *map(printable, str(speed.profile).split("\n")), sep="\n")
