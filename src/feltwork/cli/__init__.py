"""The `feltwork` command. Each subcommand is a function in the module of the same name."""

from __future__ import annotations

import atexit
import errno
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from feltwork.cli.common import note
from feltwork.errors import FeltworkError

COMMANDS = (
    "games",
    "new",
    "check",
    "playtest",
    "compare",
    "tune",
    "tournament",
    "play",
    "serve",
    "users",
    "studio",
    "print",
    "replay",
    "gtp",
    "cards",
    "bench",
    "perft",
)
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        # In this package, `print` is the module of that command.
        typer.echo(f"feltwork {version('feltwork')}")
        raise typer.Exit


def _feltwork(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Model, playtest and play tabletop games, written once in plain Python."""


def _application(names: Sequence[str]) -> typer.Typer:
    # Plain help, since Rich's takes longer to import than all the rest, and reads brackets as markup.
    application = typer.Typer(
        callback=_feltwork,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    for name in names:
        application.command(name)(getattr(importlib.import_module(f"{__name__}.{name}"), name))
    return application


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line. Returns 0 when done, 1 for a fault in the input or the game, 2 for wrong usage."""
    if arguments is None:
        arguments = sys.argv[1:]
        # Importing and compiling make many objects and little garbage: looking for it slows the start.
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = _run(arguments)
        sys.stdout.flush()
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            note(f"{error.filename or 'The output'} cannot be written: {error.strerror}.")
        elif not isinstance(error, BrokenPipeError):
            raise
        # The disk is full, or the reader has gone, as `head` does. Python would flush again on leaving.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status


def _run(arguments: Sequence[str]) -> int:
    names = arguments[:1] if arguments and arguments[0] in COMMANDS else COMMANDS
    try:
        typer.main.get_command(_application(names)).main(list(arguments), prog_name="feltwork")
    except FeltworkError as error:
        note(str(error))
        return 1
    except SystemExit as leaving:
        if isinstance(leaving.code, str):
            raise
        return leaving.code or 0
    return 0
