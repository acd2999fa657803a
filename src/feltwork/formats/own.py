"""Our own records: JSON that replays exactly."""

from __future__ import annotations

import copy
import json
import re
from typing import Any

from feltwork.engine.configuration import stored_option, without_defaults
from feltwork.engine.loading import GameName, builtin_names, find_named, find_rules, is_named, name_of
from feltwork.engine.match import Match
from feltwork.engine.position import first_table
from feltwork.engine.presenter import Halt
from feltwork.engine.scenarios.document import Scenario, from_data
from feltwork.engine.turns import SEED_BITS
from feltwork.formats.replaying import not_built_in, replayed, rules_in_record
from feltwork.formats.transcripts import RecordError, Transcript

FORMAT = "feltwork record"
VERSION = 2
"""The newest, which added scenarios. A record without one is written as version 1."""

_FIELDS: dict[str, tuple[type, str]] = {
    "version": (int, "a whole number"),
    "game": (str, "text"),
    "rules_version": (int, "a whole number"),
    "options": (dict, "an object"),
    "seed": (str, "a number in quotes"),
    "moves": (list, "a list"),
}


def to_record(match: Match) -> dict[str, Any]:
    """A match as JSON-ready data. It holds the seed and every secret move."""
    rules, scenario = match.rules, match._configuration.scenario
    return {
        "format": FORMAT,
        "version": 1 if scenario is None else VERSION,
        "game": name_of(rules),
        "rules_version": rules.version,
        "options": {name: stored_option(value) for name, value in match.options.items()},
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

        table = first_table(match._configuration, match.seed)
        data = saved_data(match._configuration, Halt(table, (), table), ())
    said_already = ("format", "game", "rules_version", "options")
    return copy.deepcopy({key: value for key, value in data.items() if key not in said_already})


def from_record(record: Any, game: GameName | None = None, *, name: str = "The record") -> Match:
    """Replay `to_record`'s data. A game that has no name must be given: a record never runs a file."""
    transcript = transcript_of(record, name)
    rules = find_named(record["game"]) if game is None else find_rules(game)
    if rules is None:
        raise not_built_in(record["game"], name)
    rules = rules_in_record(rules, record["game"], record["options"], name)
    given = name_of(rules)
    # An installed game may have been a file when the record was made.
    is_known = given in builtin_names() or (is_named(given) and is_named(record["game"]))
    if is_known and find_named(record["game"]) is not (rules._parts or [rules])[0]:
        raise RecordError(f"{name} is of the game {record['game'][:200]!r}, not {given!r}.")
    check_version(record, rules.version, name)
    transcript.options = without_defaults(rules, record["options"])
    scenario = from_data(record["scenario"], f"{name}'s scenario") if "scenario" in record else None
    return replayed(rules, transcript, name, int(record["seed"]), scenario)


def check_version(record: dict[str, Any], version: int, name: str) -> None:
    if record["rules_version"] != version:
        raise RecordError(
            f"{name} was played by version {record['rules_version']} of the rules, "
            f"but these are version {version}."
        )


def transcript_of(record: Any, name: str) -> Transcript:
    """What a record says, with its form checked. No rules are looked for."""
    _check_fields(record, name)
    transcript = Transcript(record["game"], dict(record["options"]), facts_in(record))
    for number, move in enumerate(record["moves"], start=1):
        if not (isinstance(move, dict) and type(move.get("seat")) is int and type(move.get("move")) is str):
            raise RecordError(f'{name}, move {number}: write it as {{"seat": 0, "move": "text"}}.')
        transcript.add(move["move"], move["seat"])
    return transcript


def facts_in(record: dict[str, Any]) -> dict[str, Any]:
    """Who played, when, and so on."""
    return dict(facts) if isinstance(facts := record.get("recorded"), dict) else {}


def laid_out(record: dict[str, Any]) -> str:
    """JSON with a line for each field and each move, so that it reads and compares well."""
    fields = "".join(f"  {json.dumps(key)}: {json.dumps(record[key])},\n" for key in record if key != "moves")
    moves = ",".join(f"\n    {json.dumps(move)}" for move in record["moves"])
    return f'{{\n{fields}  "moves": [{moves}\n  ]\n}}\n'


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
