"""The list of built-in games, with their players and options."""

from __future__ import annotations

import inspect
import json
import typing
from typing import Any

from rich.table import Table
from rich.text import Text

from feltwork.bots.specs import bot_names
from feltwork.engine.configuration import Configuration, stored_option
from feltwork.engine.loading import builtin_names, find_rules
from feltwork.model.game import Game
from feltwork.model.options import option_type
from feltwork.terminal.styles import terminal, words


def catalogue() -> list[dict[str, Any]]:
    """A JSON-ready description of each built-in game."""
    return [_described(name, find_rules(name)) for name in builtin_names()]


def _described(name: str, rules: type[Game]) -> dict[str, Any]:
    return {
        "name": name,
        "description": " ".join(inspect.cleandoc(rules.__doc__ or "").partition("\n\n")[0].split()),
        "players": Configuration(rules).seats,
        "options": [
            {
                "name": option,
                "default": stored_option(declared.default),
                "minimum": declared.minimum,
                "maximum": declared.maximum,
                "choices": _choices(option_type(rules, option)),
                "help": declared.help,
            }
            for option, declared in rules._options.items()
        ],
        "bots": bot_names(rules),
    }


def _choices(annotation: Any) -> list[Any] | None:
    if typing.get_origin(annotation) is typing.Literal:
        return [stored_option(choice) for choice in typing.get_args(annotation)]
    return list(getattr(annotation, "__members__", ())) or None


def show_catalogue(games: list[dict[str, Any]]) -> None:
    """Print `catalogue`'s list."""
    table = Table("Game", "Players", "About, and options for --set", box=None, pad_edge=False)
    table.columns[0].no_wrap = True
    for game in games:
        lines = [words(game["description"]), *map(_option_line, game["options"])]
        if own := [bot for bot in game["bots"] if bot not in bot_names(Game)]:
            lines.append(words(f"  its own bots: {', '.join(own)}", "dim"))
        table.add_row(words(game["name"], "bold"), str(game["players"]), Text("\n").join(lines))
    terminal().print(table)


def _option_line(option: dict[str, Any]) -> Text:
    least, most, default = option["minimum"], option["maximum"], option["default"]
    if option["choices"]:
        limits = ", ".join(map(str, option["choices"]))
    elif least is not None:
        limits = f"{least} or more" if most is None else f"{least} to {most}"
    else:
        limits = "" if most is None else f"up to {most}"
    setting = f"  {option['name']}={default if isinstance(default, str) else json.dumps(default)}"
    return Text.assemble(
        words(setting, "cyan"), words(f" ({limits})" if limits else ""), words(f"  {option['help']}", "dim")
    )
