"""`feltwork compare`: plays two versions of a game on the same seeds, and says what changed."""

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
    note,
    parse_settings,
    print_json,
    printable,
    prints_aside,
)


def compare(
    game: GameArgument,
    new: Annotated[
        str | None, typer.Argument(metavar="NEW", help="The new version's rules, if they are others.")
    ] = None,
    sheet: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FILE", help="The new version's card sheet. If the game reads several, write OLD=NEW."
        ),
    ] = None,
    old_sheet: Annotated[
        list[str] | None, typer.Option(metavar="FILE", help="The old version's, if not the game's own.")
    ] = None,
    new_settings: Annotated[
        list[str] | None, typer.Option("--new", metavar="KEY=VALUE", help="Set an option in the new version.")
    ] = None,
    old_settings: Annotated[
        list[str] | None, typer.Option("--old", metavar="KEY=VALUE", help="Set an option in the old version.")
    ] = None,
    settings: SetOption = None,
    expect: Annotated[
        list[str] | None,
        typer.Option(
            metavar="BOUND",
            help="Exit with 1 unless this is shown to hold: 'seat-gap<3%', 'turns=20..30', 'change:turns<0'. "
            "May be repeated.",
        ),
    ] = None,
    lenient: Annotated[
        bool, typer.Option("--lenient", help="Fail only on a bound that is shown not to hold.")
    ] = False,
    games: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="For each version: 20,000, or 400 if a bot looks ahead."),
    ] = None,
    bots: BotsOption = "random",
    scenario: ScenarioOption = None,
    seed: SeedOption = None,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    executor: ExecutorOption = "auto",
    as_json: JsonOption = False,
) -> None:
    """Play two versions of a game on the same seeds, and say what changed by more than noise.

    The new version has other rules (NEW), another sheet (--sheet) or other options (--new). --set holds for
    both. With --expect, one version alone will do.
    """
    if not (new or sheet or old_sheet or new_settings or old_settings or expect):
        raise typer.BadParameter(
            "give a second version: new rules, --sheet FILE or --new KEY=VALUE. Or give --expect."
        )
    if new and new.lower().endswith((".csv", ".tsv", ".xlsx", ".ods")):
        raise typer.BadParameter(f"{new} is a sheet, not rules. Write --sheet {new}.")
    from feltwork import balancing
    from feltwork.balancing.display import describe_comparison

    with prints_aside(as_json):
        comparison = balancing.compare(
            game,
            new,
            sheet=sheet,
            old_sheet=old_sheet,
            options=parse_settings(settings),
            old_options=parse_settings(old_settings, "--old"),
            new_options=parse_settings(new_settings, "--new"),
            expect=expect or (),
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
        print_json({**comparison.as_json(), "passes": comparison.passes(lenient=lenient)})
    else:
        print(printable(describe_comparison(comparison)), flush=True)
    if failures := comparison.failures(lenient=lenient):
        note("\n".join(failures))
        raise typer.Exit(1)
