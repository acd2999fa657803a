"""Replaying the records that were given, and setting aside those that would mislead."""

from __future__ import annotations

import os
import shlex
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from feltwork.engine.loading import GameName, find_named, find_rules, is_named, name_of
from feltwork.engine.match import Match
from feltwork.engine.wrapping import chosen_rules, own_rules
from feltwork.errors import FeltworkError
from feltwork.formats.finding import formats_of
from feltwork.formats.own import facts_in, from_record
from feltwork.formats.records import contents, open_bytes, own_record, transcribed

UNFINISHED = "unfinished"
BOTS = "with a bot in a seat"
OTHER_GAME = "of another game"
OTHER_RULES = "by another version of the rules"
OTHER_OPTIONS = "with other options"
SCENARIO = "from a scenario"
REPEATED = "given twice"
UNREADABLE = "that cannot be read or replayed"
TOO_DEEP = "past the first 200 of one file"

_MOST_IN_A_FILE = 200
"""A format reads its whole file again for each game."""


class Found(NamedTuple):
    match: Match
    command: str | None
    """The one that replays it, if it lies in a file."""


class Gatherer:
    def __init__(self, game: GameName, options: Mapping[str, Any]) -> None:
        self.rules = find_rules(game)
        if self.rules.wraps in options:
            self.rules = chosen_rules(self.rules, options)
        self.left_out: Counter[str] = Counter()
        self.problems: list[str] = []
        """Why each unreadable one is."""
        self._seen: set[object] = set()

    def from_site(self, records: Iterable[dict[str, Any] | None]) -> Iterator[Found]:
        """Each is of this game, whatever it calls it. None stands for an unfinished one."""
        for record in records:
            if record is None:
                self.left_out[UNFINISHED] += 1
            else:
                record = record | {"game": name_of(self.rules)}
                yield from self._own(record, f"The game of {facts_in(record).get('date')}", None)

    def from_paths(self, paths: Iterable[Path]) -> Iterator[Found]:
        suffixes = {".json", *formats_of(self.rules, "read")}
        for path in paths:
            is_folder = os.path.isdir(path)
            inside = (each for each in sorted(path.rglob("*")) if each.suffix.lower() in suffixes)
            for file in filter(_is_plain_file, inside) if is_folder else [path]:
                # A name that was typed wrongly is an error, and no game to leave out.
                data = None if is_folder else contents(file)
                if self._is_new(file.resolve()):
                    yield from self._from_file(file, data)

    def set_aside(self, error: FeltworkError) -> None:
        self.left_out[UNREADABLE] += 1
        self.problems.append(str(error).partition("\n")[0])

    def _from_file(self, file: Path, data: bytes | None) -> Iterator[Found]:
        name, rules = str(file), name_of(own_rules(self.rules))
        command = shlex.join(["feltwork", "replay", name, *["--game", rules] * (not is_named(rules))])
        try:
            data = contents(file) if data is None else data
            if (record := own_record(data, file.suffix.lower(), name)) is not None:
                yield from self._own(record, name, command)
                return
            reader = formats_of(self.rules, "read").get(file.suffix.lower())
            games = transcribed(reader, data, name, 1, 1).games if reader else 1
        except FeltworkError as error:
            self.set_aside(error)
            return
        self.left_out += Counter({TOO_DEEP: games - _MOST_IN_A_FILE})
        for number in range(1, min(games, _MOST_IN_A_FILE) + 1):
            try:
                match = open_bytes(data, name, self.rules, number).match
            except FeltworkError as error:
                self.set_aside(error)
            else:
                yield from self._vetted(match, command + f" --number {number}" * (games > 1))

    def _own(self, record: dict[str, Any], name: str, command: str | None) -> Iterator[Found]:
        game, outer = str(record.get("game")), (self.rules._parts or [self.rules])[0]
        named = find_named(game)
        if named is not outer if named else game.rpartition(":")[2] != outer.__name__:
            self.left_out[OTHER_GAME] += 1
        elif facts_in(record).get("bots"):
            self.left_out[BOTS] += 1
        elif not outer.wraps and record.get("rules_version", outer.version) != outer.version:
            self.left_out[OTHER_RULES] += 1
        elif "scenario" in record:
            self.left_out[SCENARIO] += 1
        else:
            try:
                match = from_record(record, self.rules, name=name)
            except FeltworkError as error:
                self.set_aside(error)
                return
            # Without a seed of its own, a short game may well be played twice.
            if not match.seed or self._is_new((match.seed, hash(tuple(match.moves)))):
                yield from self._vetted(match, command)

    def _vetted(self, match: Match, command: str | None) -> Iterator[Found]:
        rules = match.rules
        if self.rules not in (rules, *rules._parts[:1]):
            self.left_out[OTHER_GAME] += 1
        elif match.result is None or match.result.stalled:
            self.left_out[UNFINISHED] += 1
        else:
            yield Found(match, command)

    def _is_new(self, key: object) -> bool:
        if key in self._seen:
            self.left_out[REPEATED] += 1
            return False
        self._seen.add(key)
        return True


def _is_plain_file(path: Path) -> bool:
    return os.path.isfile(path) and not path.name.startswith(".") and path.name != "report.json"
