"""`feltwork serve`: the online table."""

from typing import Annotated

import typer

from feltwork.cli.common import note, parse_settings

DatabaseOption = Annotated[
    str,
    typer.Option(
        "--database", metavar="URL", envvar="FELTWORK_DATABASE", help="A PostgreSQL URL, or an SQLite file."
    ),
]


def serve(
    games: Annotated[
        list[str] | None,
        typer.Argument(metavar="GAME", help="Rules to add to the built-in games: PATH or NAME=PATH."),
    ] = None,
    port: Annotated[
        int, typer.Option("--port", min=0, max=65535, metavar="PORT", help="0 takes any free one.")
    ] = 8000,
    host: Annotated[
        str, typer.Option("--host", metavar="ADDRESS", help="Where to listen. 0.0.0.0 lets your network in.")
    ] = "127.0.0.1",
    database: DatabaseOption = "feltwork.db",
    url: Annotated[
        str | None, typer.Option("--url", metavar="URL", help="The public address, behind a proxy.")
    ] = None,
    workers: Annotated[
        int, typer.Option("--workers", min=1, max=64, metavar="N", help="Server processes, with PostgreSQL.")
    ] = 1,
    jobs: Annotated[
        int | None, typer.Option("--jobs", min=1, max=64, metavar="N", help="Each one's processes for rules.")
    ] = None,
    limits: Annotated[
        list[str] | None,
        typer.Option("--limit", metavar="KEY=VALUE", help="Change a limit. May be repeated."),
    ] = None,
) -> None:
    """Start a site on which to play any game in the browser, with friends, bots and clocks."""
    from feltwork.cores import cores
    from feltwork.server import running
    from feltwork.server.guards import origin_of
    from feltwork.server.settings import Limits, Settings

    settings = Settings(
        database=database,
        games=running.games_served(games or []),
        host=host,
        url=None if url is None else origin_of(url),
        dealers=jobs or max(1, min(4, cores() // workers)),
        limits=Limits.changed(parse_settings(limits, "--limit")),
    )

    def announce(bound: int) -> None:
        local = f"http://{f'[{host}]' if ':' in host else host}:{bound}"
        note(f"Serving at {local}{f', for {url}' if url else ''}. Ctrl-C stops it.")

    running.serve(settings, port, workers, announce)
