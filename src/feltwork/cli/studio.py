"""`feltwork studio`: the designer's workbench."""

from typing import Annotated

import typer

from feltwork.cli.common import note


def studio(
    game: Annotated[
        str,
        typer.Argument(metavar="GAME", help="A folder, which may be new; a rules file; or a game's name."),
    ] = ".",
    port: Annotated[
        int, typer.Option("--port", min=0, max=65535, metavar="PORT", help="By default, any free one.")
    ] = 0,
    browser: Annotated[bool, typer.Option("--browser/--no-browser", help="Open it in your browser.")] = True,
) -> None:
    """Model a game in the browser, try it by hand, playtest it and print it."""
    import threading
    import webbrowser

    from feltwork.engine.faults import shorten
    from feltwork.studio.app import run
    from feltwork.studio.subject import Subject

    subject = Subject.of(game)
    where = f"{'' if subject.folder.exists() else 'the new folder '}{shorten(str(subject.folder))}"

    def announce(address: str) -> None:
        note(f"The studio is at {address}\nIt saves as you go, in {where}. Ctrl-C stops it.")
        if browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    run(subject, port, announce)
