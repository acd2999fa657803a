"""The list of built-in and installed games, with their players and options."""

from __future__ import annotations

import inspect
import json
import typing
from typing import Any

from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from feltwork.bots.specs import bot_names
from feltwork.engine.configuration import Configuration, stored_option
from feltwork.engine.installed import announcements
from feltwork.engine.loading import builtin_names, find_named, find_rules, installed_names, is_named, name_of
from feltwork.engine.pages import rules_page
from feltwork.errors import FeltworkError
from feltwork.model.game import Game
from feltwork.model.options import option_type
from feltwork.terminal.styles import terminal, words


def catalogue() -> dict[str, Any]:
    """JSON-ready: a description of each game with a name, and what is wrong with any that are installed."""
    builtins = builtin_names()
    problems = [
        f"The package {each.package} brings a game {each.name!r}, which is ignored: a built-in has that name."
        for each in announcements()
        if each.name in builtins
    ]
    games = []
    for name in [*builtins, *installed_names()]:
        rules = None
        try:
            rules = find_named(name)
            games.append(_described(name, rules or Game))
        except FeltworkError as error:
            problems.append(str(error) if rules is None else f"The game {name!r} cannot be set up. {error}")
    return {"games": games, "problems": problems}


def one_game(game: str) -> dict[str, Any]:
    """As `catalogue`, for one game by name or path, with its rules page."""
    rules = find_rules(game)
    return {"games": [{**_described(name_of(rules), rules), "rules": rules_page(rules)}], "problems": []}


def _described(name: str, rules: type[Game]) -> dict[str, Any]:
    bases = (name_of(base) for base in rules.__mro__[1:] if issubclass(base, Game) and base is not Game)
    packages = (each.package for each in announcements() if each.name == name)
    return {
        "name": name,
        "base": next((base for base in bases if base != name and is_named(base)), None),
        "package": None if name in builtin_names() else next(packages, None),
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
    """Print games in brief: each variant under its base, with only the options that it adds or changes."""
    table = Table("Game", "Players", "About, and options for --set", box=None, pad_edge=False)
    table.columns[0].no_wrap = True
    names = {game["name"] for game in games}

    def add(game: dict[str, Any], inherited: list[dict[str, Any]], depth: int) -> None:
        about = words(game["description"])
        if game["package"]:
            about += words(f" (from {game['package']})", "dim")
        if own := [_setting(option) for option in game["options"] if option not in inherited]:
            about += Text("\n") + words(" ".join(own), "cyan")
        table.add_row(words("  " * depth + game["name"], "bold"), str(game["players"]), about)
        for variant in games:
            if variant["base"] == game["name"]:
                add(variant, game["options"], depth + 1)

    for game in games:
        if game["base"] not in names:
            add(game, [], 0)
    terminal().print(table)
    terminal().print("\nA variant also has its base's options. `feltwork games NAME` shows one game in full.")


def show_game(game: dict[str, Any]) -> None:
    """Print one game in full."""
    console = terminal()
    facts = [f"{game['players']} player{'s' * (game['players'] != 1)}"]
    facts += [f"a variant of {game['base']}"] if game["base"] else []
    facts += [f"from the package {game['package']}"] if game["package"] else []
    console.print(words(game["name"], "bold") + words(f": {', '.join(facts)}"), end="\n\n")
    for line in game["rules"].splitlines():
        console.print(words(line), soft_wrap=True)
    console.print("\nOptions for --set:" if game["options"] else "\nIt has no options.")
    for option in game["options"]:
        console.print(Padding(_option_line(option), (0, 0, 0, 2), expand=False))
    console.print(words(f"Bots: {', '.join(game['bots'])}"))


def _setting(option: dict[str, Any]) -> str:
    default = option["default"]
    return f"{option['name']}={default if isinstance(default, str) else json.dumps(default)}"


def _option_line(option: dict[str, Any]) -> Text:
    least, most = option["minimum"], option["maximum"]
    if option["choices"]:
        limits = ", ".join(map(str, option["choices"]))
    elif least is not None:
        limits = f"{least} or more" if most is None else f"{least} to {most}"
    else:
        limits = "" if most is None else f"up to {most}"
    return Text.assemble(
        words(_setting(option), "cyan"),
        words(f" ({limits})" if limits else ""),
        words(f"  {option['help']}", "dim"),
    )
