"""`feltwork gtp`: a bot as an engine for the Go Text Protocol."""

import sys
from contextlib import closing, redirect_stdout
from typing import Annotated

import typer

from feltwork.cli.common import GameArgument, SeedOption, SetOption, configure, note


def gtp(
    game: GameArgument,
    bot: Annotated[
        str, typer.Option("--bot", metavar="BOT", help="Who plays. Under a clock, mcts thinks by the clock.")
    ] = "mcts:1000",
    settings: SetOption = None,
    seed: SeedOption = None,
) -> None:
    """Be a GTP engine on standard input and output, for other programs to play against."""
    from feltwork.engine.match import Match
    from feltwork.gtp.protocol import serve
    from feltwork.gtp.session import Session

    replies = sys.stdout.buffer
    # What the rules print is no part of the protocol.
    with (
        redirect_stdout(sys.stderr),
        closing(Session(Match(configure(game, settings), seed), bot, note)) as session,
    ):
        serve(session.run, sys.stdin.buffer, replies)
