"""The parameters that commands share, and their ways of printing."""

from __future__ import annotations

import re
import sys
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, redirect_stdout
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

if TYPE_CHECKING:
    from feltwork.engine.configuration import Configuration

GameArgument = Annotated[
    str,
    typer.Argument(metavar="GAME", help="A game's name, or the path of a rules file or folder."),
]
SetOption = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Set one of the game's options. May be repeated."),
]
ScenarioOption = Annotated[
    str | None, typer.Option("--scenario", metavar="FILE", help="Start from the position in this .toml file.")
]
SheetOption = Annotated[
    list[str] | None,
    typer.Option(
        "--sheet",
        metavar="FILE",
        help="Read this card sheet in place of the game's own. If it reads several, write OLD=NEW.",
    ),
]
BotsOption = Annotated[
    str,
    typer.Option("--bots", metavar="A,B,...", help="A bot for each seat, or one for all, as in a playtest."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
SeedOption = Annotated[
    int | None,
    typer.Option("--seed", metavar="SEED", parser=lambda text: _parse_seed(text), help="Fix all chance."),
]
JobsOption = Annotated[
    int | None, typer.Option("--jobs", min=1, max=1024, metavar="N", help="How many cores to use.")
]
ClusterOption = Annotated[
    str | None,
    typer.Option("--cluster", metavar="ADDRESS", help="Play on the workers of this Dask scheduler instead."),
]
ExecutorOption = Annotated[
    Literal["auto", "native", "interpreter"],
    typer.Option("--executor", help="What runs the rules. auto is native code, unless they do not compile."),
]

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def _parse_seed(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,39}", str(text)) or int(text) >> 128:
        raise typer.BadParameter(f"a seed is a whole number from 0 to 2**128 - 1, not {text!r}.")
    return int(text)


def parse_settings(settings: Sequence[str] | None, flag: str = "--set") -> dict[str, str]:
    """The values of `--set`, by option. A later one overrides an earlier one.

    >>> parse_settings(["goal=20", "motto=a=b"])
    {'goal': '20', 'motto': 'a=b'}
    """
    options = {}
    for setting in settings or ():
        key, equals, value = setting.partition("=")
        if not equals or not key.strip():
            raise typer.BadParameter(
                f"write KEY=VALUE, as in {flag} players=3, not {setting!r}.", param_hint=f"'{flag}'"
            )
        options[key.strip().replace("-", "_")] = value
    return options


def configure(game: str, settings: Sequence[str] | None, scenario: str | None = None) -> Configuration:
    """The game that GAME, `--set` and `--scenario` describe, set up."""
    from feltwork.engine.configuration import Configuration
    from feltwork.engine.loading import find_rules

    options = parse_settings(settings)
    return Configuration(find_rules(game), options, scenario)


def printable(text: str) -> str:
    """Text with its control characters spelt out, so that it cannot steer a terminal."""
    return _CONTROLS.sub(lambda control: f"\\x{ord(control[0]):02x}", text)


def note(text: str | None) -> None:
    """Tell the user something, if there is anything to tell, on standard error."""
    if text:
        print(printable(text), file=sys.stderr)


def prints_aside(as_json: bool) -> AbstractContextManager[object]:
    """While rules run, send what they print to standard error if standard output is kept for JSON."""
    return redirect_stdout(sys.stderr if as_json else sys.stdout)


def print_json(data: Mapping[str, Any]) -> None:
    import json

    print(json.dumps(data, allow_nan=False))
