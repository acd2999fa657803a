"""Records of games: our own JSON, which replays exactly, and the formats that games bring along."""

from __future__ import annotations

import copy
import json
import os
import re
import shlex
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from feltwork.engine.configuration import Configuration, stored_option, without_defaults
from feltwork.engine.faults import guarded
from feltwork.engine.loading import GameName, builtin_names, find_builtin, find_rules, name_of
from feltwork.engine.match import Match
from feltwork.engine.position import first_table
from feltwork.engine.presenter import Halt
from feltwork.engine.prompts import RESIGN, TIMEOUT, IllegalMove
from feltwork.engine.scenarios.document import Scenario, from_data
from feltwork.engine.turns import SEED_BITS
from feltwork.errors import FeltworkError, suggestion
from feltwork.model.game import Game
from feltwork.model.options import OptionError

FORMAT = "feltwork record"
VERSION = 2
"""The newest, which added scenarios. A record without one is written as version 1."""
LARGEST = 16 * 2**20
"""In bytes."""

_OURS = ".json"
_FIELDS: dict[str, tuple[type, str]] = {
    "version": (int, "a whole number"),
    "game": (str, "text"),
    "rules_version": (int, "a whole number"),
    "options": (dict, "an object"),
    "seed": (str, "a number in quotes"),
    "moves": (list, "a list"),
}


class RecordError(FeltworkError):
    """A record cannot be read, replayed or written."""


def to_record(match: Match) -> dict[str, Any]:
    """A match as JSON-ready data. It holds the seed and every secret move."""
    rules, scenario = match.configuration.rules, match.configuration.scenario
    return {
        "format": FORMAT,
        "version": 1 if scenario is None else VERSION,
        "game": name_of(rules),
        "rules_version": rules.version,
        "options": {name: stored_option(value) for name, value in match.configuration.options.items()},
        **({} if scenario is None else {"scenario": _embedded(match, scenario)}),
        # As text, since many readers of JSON round large numbers.
        "seed": str(match.seed),
        "moves": [{"seat": seat, "move": text} for seat, text in match.moves],
    }


def _embedded(match: Match, scenario: Scenario) -> dict[str, Any]:
    """A scenario's data. A function cannot be stored, so what it did in this game stands in for it."""
    data = scenario.data
    if scenario.function is not None:
        from feltwork.engine.scenarios.saving import saved_data

        table = first_table(match.configuration, match.seed)
        data = saved_data(match.configuration, Halt(table, (), table), ())
    said_already = ("format", "game", "rules_version", "options")
    return copy.deepcopy({key: value for key, value in data.items() if key not in said_already})


def from_record(record: Any, game: GameName | None = None, name: str = "The record") -> Match:
    """Replay `to_record`'s data. Unless the game is built in, it must be given: a record never loads code."""
    _check_fields(record, name)
    rules = find_builtin(record["game"]) if game is None else find_rules(game)
    if rules is None:
        hint = suggestion(record["game"][:100], builtin_names())
        raise RecordError(
            f"{name} is of the game {record['game'][:200]!r}, which is not built in.{hint} "
            "A record never runs a file by itself: if you trust the rules, name them with --game PATH."
        )
    given = name_of(rules)
    if given in builtin_names() and find_builtin(record["game"]) is not rules:
        raise RecordError(f"{name} is of the game {record['game'][:200]!r}, not {given!r}.")
    if record["rules_version"] != rules.version:
        raise RecordError(
            f"{name} was played by version {record['rules_version']} of the rules, "
            f"but these are version {rules.version}."
        )
    options, moves = without_defaults(rules, record["options"]), _recorded_moves(record["moves"], name)
    scenario = from_data(record["scenario"], f"{name}'s scenario") if "scenario" in record else None
    return _replayed(rules, options, int(record["seed"]), moves, name, scenario)


def read_record(path: str | os.PathLike[str], game: GameName | None = None) -> Match:
    """Replay a file: one of our records, or any kind that a game lists in its module's `FORMATS`."""
    path, name = Path(path), os.fspath(path)
    data, suffix = _contents(path), path.suffix.lower()
    record, problem = _parsed(data) if suffix == _OURS or data.lstrip()[:1] == b"{" else (None, "")
    if isinstance(record, dict) and record.get("format") == FORMAT:
        return from_record(record, game, name)
    known = [_OURS]
    for rules in map(find_rules, builtin_names() if game is None else [game]):
        readers = _declared(rules, "FORMATS")
        if suffix in readers:
            with guarded(None, patience=60):
                options, texts = readers[suffix](data, name)
            return _replayed(rules, options, 0, ((None, text) for text in texts), name)
        known += readers
    if problem:
        raise RecordError(f"{name} is not valid JSON: {problem}.")
    if record is not None or suffix == _OURS:
        return from_record(record, game, name)
    raise RecordError(f"{name} is not a record. The kinds of record are: {', '.join(dict.fromkeys(known))}.")


def refuse_record_as_game(game: str) -> None:
    """If a saved game was named where rules belong, raise with the command that continues it."""
    suffix = Path(game).suffix.lower()
    if suffix in ("", ".py") or not os.path.isfile(game):
        return
    if suffix == ".toml":
        command = shlex.join(["feltwork", "play", "GAME", "--scenario", game])
        raise RecordError(f"{game} is not a rules file. To play from a scenario: {command}")
    try:
        rules, hint = name_of(read_record(game).configuration.rules), ""
    except FeltworkError:
        if suffix != _OURS:
            return
        # The path in a record is not to be trusted, so it is not offered for pasting either.
        rules, hint = "GAME", "\nGAME is a built-in name, or the path of the rules."
    raise RecordError(
        f"{game} is not a rules file. To continue a saved game: "
        f"{shlex.join(['feltwork', 'play', rules, '--resume', game])}{hint}"
    )


def check_destination(path: str | os.PathLike[str], rules: type[Game]) -> None:
    """Raise now if `write_record` would refuse this path, so that no game is played in vain."""
    path, known = Path(path), [_OURS, *_declared(rules, "WRITERS")]
    if path.suffix.lower() not in known:
        raise RecordError(f"{path} cannot be written: this game is saved as {' or '.join(known)}.")
    if not os.path.isdir(path.parent):
        raise RecordError(f"{path} cannot be written: there is no folder {path.parent}.")
    if os.path.isdir(path) or not os.access(path if os.path.exists(path) else path.parent, os.W_OK):
        raise RecordError(f"{path} cannot be written: it is a folder, or is protected.")


def write_record(match: Match, path: str | os.PathLike[str]) -> int:
    """Save a match in the format that the path's extension names. Returns how many moves were written.

    Other formats than ours know nothing of resigning, so they stop where the first seat left.
    """
    path, configuration = Path(path), match.configuration
    check_destination(path, configuration.rules)
    texts = [move.text for move in match.moves]
    if path.suffix.lower() == _OURS:
        text = _laid_out(to_record(match))
    else:
        del texts[
            next((place for place, move in enumerate(texts) if move in (RESIGN, TIMEOUT)), len(texts)) :
        ]
        with guarded(None, patience=60):
            text = _declared(configuration.rules, "WRITERS")[path.suffix.lower()](
                configuration.options, texts
            )
    try:
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise RecordError(f"{path} cannot be written: {error.strerror}.") from error
    return len(texts)


def _laid_out(record: dict[str, Any]) -> str:
    """JSON with a line for each field and each move, so that it reads and compares well."""
    fields = "".join(f"  {json.dumps(key)}: {json.dumps(record[key])},\n" for key in record if key != "moves")
    moves = ",".join(f"\n    {json.dumps(move)}" for move in record["moves"])
    return f'{{\n{fields}  "moves": [{moves}\n  ]\n}}\n'


def _contents(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST + 1)
    except FileNotFoundError:
        beside = [str(other) for other in path.parent.glob("*.*")]
        raise RecordError(f"There is no file {str(path)!r}.{suggestion(str(path), beside)}") from None
    except OSError as error:
        raise RecordError(f"{path} cannot be read: {error.strerror}.") from error
    if len(data) > LARGEST:
        raise RecordError(f"{path} is too large: a record has at most {LARGEST >> 20} MiB.")
    return data


def _parsed(data: bytes) -> tuple[Any, str]:
    """The JSON in a file, or why there is none."""
    try:
        return json.loads(data), ""
    except RecursionError:
        return None, "it is nested too deeply"
    except ValueError as error:
        return None, str(error)


def _check_fields(record: Any, name: str) -> None:
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise RecordError(f'{name} is not one of our records, which say "format": "{FORMAT}".')
    for field, (kind, description) in _FIELDS.items():
        if type(record.get(field)) is not kind:
            raise RecordError(f'{name} needs "{field}", as {description}.')
        if not 1 <= record["version"] <= VERSION:
            raise RecordError(
                f"{name} is in version {record['version']} of the format, "
                f"and this Feltwork reads versions up to {VERSION}."
            )
    if not isinstance(record.get("scenario", {}), dict):
        raise RecordError(f'{name} needs its "scenario" as an object.')
    if not re.fullmatch(r"[0-9]{1,39}", record["seed"]) or int(record["seed"]) >> SEED_BITS:
        raise RecordError(f'{name} needs a "seed" from 0 to 2**{SEED_BITS} - 1.')


def _recorded_moves(moves: list[Any], name: str) -> Iterator[tuple[int, str]]:
    for number, move in enumerate(moves, start=1):
        if not (isinstance(move, dict) and type(move.get("seat")) is int and type(move.get("move")) is str):
            raise RecordError(f'{name}, move {number}: write it as {{"seat": 0, "move": "text"}}.')
        yield move["seat"], move["move"]


def _replayed(
    rules: type[Game],
    options: Mapping[str, Any],
    seed: int,
    moves: Iterable[tuple[int | None, str]],
    name: str,
    scenario: Scenario | None = None,
) -> Match:
    """A move without a seat is for the one that is to play."""
    try:
        match = Match(Configuration(rules, options, scenario), seed)
    except OptionError as error:
        raise RecordError(f"{name}: {error}") from error
    for number, (seat, text) in enumerate(moves, start=1):
        try:
            match.play_move(next(iter(match.next_to_play()), 0) if seat is None else seat, text)
        except IllegalMove as error:
            raise RecordError(f"{name}, move {number} ({text[:80]!r}): {error}") from error
    return match


def _declared(rules: type[Game], table: str) -> dict[str, Callable[..., Any]]:
    """A table of formats, gathered from the modules and packages of a game and of those it derives from."""
    formats: dict[str, Callable[..., Any]] = {}
    for base in reversed(rules.__mro__):
        parts = base.__module__.split(".")
        for length in range(1, len(parts) + 1):
            declared = getattr(sys.modules.get(".".join(parts[:length])), table, None)
            if isinstance(declared, Mapping):
                formats |= {suffix: function for suffix, function in declared.items() if callable(function)}
    return formats
