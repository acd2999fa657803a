"""`feltwork playtest`: plays a game many times and reports on it."""

import os
import shutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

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
    SheetOption,
    note,
    parse_settings,
    print_json,
    printable,
    prints_aside,
)
from feltwork.cli.quantities import parse_effort, parse_noise, parse_precision, parse_time
from feltwork.errors import Interrupted

if TYPE_CHECKING:
    from feltwork.bots.runner import Executor
    from feltwork.playtest import Report
    from feltwork.playtest.plan import Plan

_STYLES: dict[str, dict[str, Any]] = {
    "heading": {"bold": True},
    "aside": {"dim": True},
    "fault": {"bold": True, "fg": "red"},
    "concern": {"bold": True, "fg": "yellow"},
}
_FOR_BOTS = (
    *("--games", "--time", "--precision", "--effort", "--bots", "--noise"),
    *("--seed", "--watch", "--sheet", "--scenario", "--cluster"),
)
_CLASHES = {
    ("--save", "--sheet"): "a record is replayed with the game's own sheets",
    ("--games", "--time"): "each says how long to play",
    ("--games", "--precision"): "each says how long to play",
    ("--time", "--precision"): "each says how long to play",
    ("--time", "--effort"): "--time picks the effort that fits",
    **{
        (source, other): "recorded games are read, and none is played"
        for source in ("--records", "--database")
        for other in _FOR_BOTS
    },
    **{
        ("--watch", other): "--watch shows one game"
        for other in ("--time", "--precision", "--effort", "--out", "--cluster")
    },
}


def playtest(
    game: GameArgument,
    games: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Play so many games, and no further series.")
    ] = None,
    seconds: Annotated[
        float | None,
        typer.Option(
            "--time",
            metavar="TIME",
            parser=parse_time,
            help="Fit the games and the effort to a time, such as 90s or 2m. The default is 60s.",
        ),
    ] = None,
    precision: Annotated[
        float | None,
        typer.Option(
            metavar="SHARE",
            parser=parse_precision,
            help="Play until each seat's win rate is known to within so much either way, such as 1%.",
        ),
    ] = None,
    effort: Annotated[
        float | None,
        typer.Option(
            metavar="N",
            parser=parse_effort,
            help="Spend about so many seconds of one core on further series, with bots that search. "
            "It is a count, so it repeats exactly.",
        ),
    ] = None,
    bots: Annotated[
        str,
        typer.Option(
            metavar="A,B,...",
            help="A bot for each seat, or one for all: random, greedy, mcts:1000, mcts:0.25s, "
            "a game's own, a priority list's file, file.py:Class, or gtp:COMMAND.",
        ),
    ] = "random",
    noise: Annotated[
        float | None,
        typer.Option(
            metavar="SHARE",
            parser=parse_noise,
            help="Have the bots make this share of their moves at random, such as 10%.",
        ),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="Write the report, with charts, as DIR/report.html, and the games in Parquet. "
            "The same command resumes a run that was stopped.",
        ),
    ] = None,
    watch: Annotated[
        bool, typer.Option("--watch", help="Print the log and the result of the one game with this seed.")
    ] = False,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="With --watch, save the game for `feltwork replay`.")
    ] = None,
    salt: Annotated[
        int | None,
        typer.Option(
            min=0, max=2**62, metavar="N", help="With --watch, vary the bots' chance but not the deal."
        ),
    ] = None,
    records: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="PATH", help="Report on people's games instead: a record, or a folder. May be repeated."
        ),
    ] = None,
    database: Annotated[
        str | None,
        typer.Option(
            metavar="URL", help="Report on the games that people finished on a site. It only reads."
        ),
    ] = None,
    settings: SetOption = None,
    sheet: SheetOption = None,
    scenario: ScenarioOption = None,
    seed: SeedOption = None,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    executor: ExecutorOption = "auto",
    as_json: JsonOption = False,
) -> None:
    """Play a game many times, and report its faults, its balance and how it plays.

    It takes a minute on all cores, unless --games, --time or --precision says otherwise. Ctrl-C stops it and
    prints the report so far. The exit status is 1 if a game crashes or loops for ever.
    """
    given: dict[str, object]
    given = {"--games": games, "--time": seconds, "--precision": precision, "--effort": effort, "--out": out}
    given |= {"--cluster": cluster, "--records": records, "--database": database, "--noise": noise}
    given |= {"--seed": seed, "--scenario": scenario, "--bots": None if bots == "random" else bots}
    _check_usage(
        {**given, "--watch": watch or None, "--save": save, "--salt": salt, "--sheet": sheet}, as_json
    )
    import feltwork.playtest as playtesting
    from feltwork.playtest.arguments import plan_of

    options = parse_settings(settings)
    if records or database is not None:
        with prints_aside(as_json):
            report = _of_people(game, records or [], database, options, out)
        _tell(report, as_json)
        note(f"The report, with its charts, is {out / 'report.html'}." if out else None)
        return
    if watch:
        from feltwork.playtest.substitutes import variation_for

        with prints_aside(as_json):
            variation = variation_for(game, sheet, options, scenario)
            plan = plan_of(game, bots, options, scenario, seed, noise or 0.0).but(variation=variation)
            failed = _watch(plan, salt or 0, executor, save)
        if not as_json:
            raise typer.Exit(failed)
        games, seed = 1, plan.seed
    try:
        with prints_aside(as_json):
            report = playtesting.playtest(
                game,
                games,
                bots=bots,
                options=options,
                scenario=scenario,
                sheet=sheet,
                seed=seed,
                jobs=jobs,
                executor=executor,
                seconds=seconds,
                precision=precision,
                effort=effort,
                noise=noise or 0.0,
                out=out,
                cluster=cluster,
                progress=True,
                on_note=note,
            )
    except Interrupted as interruption:
        report = interruption.partial
    _tell(report, as_json)
    if out is not None:
        note(f"The report, with its charts, is {out / 'report.html'}." if report.games else None)
        note("The same command goes on from here." if report.interrupted else None)
    if report.crash or report.interrupted:
        raise typer.Exit(1 if report.crash else 130)


def _check_usage(values: dict[str, object], as_json: bool) -> None:
    given = {name for name, value in values.items() if value is not None}
    for (one, other), why in _CLASHES.items():
        if {one, other} <= given:
            raise typer.BadParameter(f"it cannot go with {other}: {why}.", param_hint=f"'{one}'")
    for name in sorted(given & {"--save", "--salt"} if "--watch" not in given else ()):
        raise typer.BadParameter("it goes with --watch.", param_hint=f"'{name}'")
    if "--watch" in given and values["--games"] not in (None, 1):
        raise typer.BadParameter("it shows one game, so write --games 1.", param_hint="'--watch'")
    if "--salt" in given and as_json:
        raise typer.BadParameter("it cannot go with --json.", param_hint="'--salt'")


def _of_people(
    game: str, paths: list[Path], database: str | None, options: dict[str, Any], out: Path | None
) -> "Report":
    from feltwork.playtest.people.reporting import report_on_records

    if database is None:
        return report_on_records(game, paths, (), options, out)
    from feltwork.server.playback.stored import stored_records
    from feltwork.server.running import games_served

    name, source = next(iter(games_served([game]).items()))
    return report_on_records(source, paths, stored_records(database, name), options, out)


def _watch(plan: "Plan", salt: int, executor: "Executor", record: Path | None) -> bool:
    """Show a game, and say whether it failed."""
    from feltwork.engine.examining.examiner import Examination
    from feltwork.formats.records import check_destination, write_record
    from feltwork.playtest.watching import watch
    from feltwork.terminal.showing import show_game

    if record is not None:
        if record.exists():
            raise typer.BadParameter(f"{record} exists already.", param_hint="'--save'")
        check_destination(record, plan.configuration)
    showing = watch(plan.but(examination=Examination(salt=salt)), executor)
    note(showing.note)
    show_game(plan, showing)
    note(str(showing.fault or ""))
    if record is not None and showing.match is None:
        note(f"There is no move to save in {record}.")
    elif record is not None and showing.match is not None:
        write_record(showing.match, record)
        note(f"Saved the game in {record}{', as far as it could be followed' if showing.fault else ''}.")
    return showing.fault is not None


def _tell(report: "Report", as_json: bool) -> None:
    from feltwork.playtest.display import WIDTH, describe_finding, passages

    is_seen = sys.stdout.isatty() and not as_json
    if as_json:
        print_json(report.as_json())
    else:
        width = max(40, min(WIDTH, shutil.get_terminal_size().columns - 1)) if is_seen else WIDTH
        is_styled = is_seen and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        for text, style in passages(report, width):
            line = printable(text)
            print(typer.style(line, **_STYLES[style]) if is_styled and style in _STYLES else line)
        sys.stdout.flush()
    # Whoever sends the report elsewhere must still hear why the command failed.
    if report.crash and not is_seen:
        note(describe_finding(report.crash))
