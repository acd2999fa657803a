"""Inside a dealer: what the site says of a game before there is a table."""

from __future__ import annotations

import enum
import inspect
import random
import re
import sys
import types
import typing
from pathlib import Path
from typing import Any

from feltwork.engine.configuration import Configuration, stored_option
from feltwork.engine.pages import rules_page
from feltwork.engine.position import Position
from feltwork.errors import FeltworkError
from feltwork.model.game import Game
from feltwork.model.options import option_type
from feltwork.server.dealers.jobs import bots_of, encoded, table_defaults
from feltwork.server.dealers.pictures import drawn, pictured_view_and_look, pictures_of
from feltwork.server.dealers.rulebooks import (
    SERVED,
    _is_path,
    configuration_of,
    new_setup,
    rules_for,
    rules_named,
)
from feltwork.server.dealers.rules_pages import as_html, heading_of

_SAMPLE_MOVES = 20
_PLAIN_KINDS = {bool: "boolean", int: "integer", float: "number", str: "text"}


def entry(name: str) -> dict[str, Any]:
    """A game's line in the list."""
    rules = rules_named(name)
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", rules.__name__)
    return {
        "name": name,
        "title": heading_of(rules_page(rules)) or words,
        "summary": " ".join(inspect.cleandoc(rules.__doc__ or "").partition("\n\n")[0].split()),
        "seats": len(new_setup(name, table_defaults(name, {}), 0).seat_names),
        "base": _base_of(rules),
        "wraps": rules.wraps or None,
    }


def description(name: str, inner: str | None, wrappable: list[str]) -> bytes:
    """JSON: all that a game's page needs. A wrapper is described together with the `inner` game."""
    own = rules_named(name)
    chosen = {own.wraps: inner} if own.wraps and inner else {}
    rules, defaults = rules_for(name, chosen), table_defaults(name, chosen) | chosen
    inherited = {option for base in own.__bases__ for option in getattr(base, "_options", ())}
    # What makes a variant comes before what it shares with its base.
    order = sorted(rules._options, key=lambda option: option in inherited or option not in own._options)
    options = [
        _field(rules, option, defaults, wrappable)
        for option in order
        if not _is_path(option_type(rules, option))
    ]
    page = as_html(rules_page(own), f"/api/games/{name}/images/")
    details = {"options": options, "bots": bots_of(rules), "rules": page}
    return encoded(entry(name) | details | {"sample": _sample(name, rules, defaults)})


def picture_names(name: str) -> frozenset[str]:
    pictures = pictures_of(_usual(name))
    return frozenset(pictures.sides if pictures else ())


def picture(name: str, path: str) -> bytes:
    return drawn(_usual(name), path)


def _usual(name: str) -> Configuration:
    return configuration_of(new_setup(name, table_defaults(name, {}), 0))


def folders_of(name: str) -> list[str]:
    return folders_beside(rules_named(name))


def folders_beside(rules: type[Game]) -> list[str]:
    """Where a game's images may lie: beside its rules, or beside those of a game that it extends."""
    games = (each for each in rules.__mro__ if issubclass(each, Game) and each is not Game)
    files = (getattr(sys.modules.get(each.__module__), "__file__", None) for each in games)
    return list(dict.fromkeys(str(Path(file).parent) for file in files if file))


def _base_of(rules: type[Game]) -> str | None:
    """The served game that this is a variant of."""
    for base in rules.__mro__[1:]:
        name = re.sub(r"(?<=[a-z])(?=[A-Z])", "-", base.__name__).lower()
        if SERVED.get(name) == name and rules_named(name) is base:
            return name
    return None


def _field(rules: type[Game], name: str, defaults: dict[str, Any], wrappable: list[str]) -> dict[str, Any]:
    declared, is_game = rules._options[name], name == rules.wraps
    return {
        "name": name,
        **({"kind": "choice", "choices": wrappable} if is_game else _kind(option_type(rules, name))),
        "default": stored_option(defaults.get(name, declared.default)),
        "minimum": declared.minimum,
        "maximum": declared.maximum,
        "suggestions": [stored_option(each) for each in declared.suggestions],
        "help": "" if is_game else declared.help,
    }


def _kind(annotation: Any) -> dict[str, Any]:
    origin, parts = typing.get_origin(annotation), typing.get_args(annotation)
    if origin in (typing.Union, types.UnionType) and len(parts) == 2 and types.NoneType in parts:
        return _kind(next(part for part in parts if part is not types.NoneType)) | {"optional": True}
    if origin is typing.Literal or isinstance(annotation, enum.EnumType):
        return {"kind": "choice", "choices": [stored_option(each) for each in parts or annotation]}
    if origin in (tuple, list) and parts and {*parts} <= {parts[0], ...} and parts[0] in (int, float, str):
        return {"kind": "list", "of": _PLAIN_KINDS[parts[0]]}
    return {"kind": next((kind for plain, kind in _PLAIN_KINDS.items() if annotation is plain), "json")}


def _sample(name: str, rules: type[Game], defaults: dict[str, Any]) -> dict[str, Any] | None:
    """A few random moves into a game, for its thumbnail. Where it leaves a value open, one is suggested."""
    suggested = {
        option: declared.suggestions[0]
        for option, declared in rules._options.items()
        if declared.default is None and declared.suggestions
    }
    chance = random.Random(name)
    try:
        position = Position._opening(configuration_of(new_setup(name, suggested | defaults, 0)), 0)
        for _ in range(_SAMPLE_MOVES if position.result is None else 0):
            seat = position.next_to_play()[0]
            if (after := position.after(seat, chance.choice(position.legal_moves(seat)))).result is not None:
                break
            position = after
        view, look = pictured_view_and_look(position, 0)
    except FeltworkError:
        # The page is of use without a picture, and the fault is told when someone plays.
        return None
    return {"view": view | {"prompt": None, "log": []}, "look": look | {"gestures": []}}
