"""Opening and saving records of games, in our own format or one that a game brings along."""

from __future__ import annotations

import itertools
import json
import os
import shlex
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from feltwork.engine.configuration import Configuration
from feltwork.engine.drafts import write_whole
from feltwork.engine.faults import RuleFault, guarded
from feltwork.engine.loading import GameName, find_rules, name_of
from feltwork.engine.match import Match
from feltwork.errors import FeltworkError, suggestion
from feltwork.formats.finding import formats_of, readable_suffixes, reader_for
from feltwork.formats.own import FORMAT, facts_in, from_record, laid_out, to_record
from feltwork.formats.replaying import replayed, rules_for
from feltwork.formats.teams import by_seats, without_teams
from feltwork.formats.transcripts import RecordError, RecordFormat, Transcript

__all__ = ["RecordError", "from_record", "open_record", "read_record", "to_record", "write_record"]

LARGEST = 16 * 2**20
"""In bytes."""

_OURS = ".json"


class Opened(NamedTuple):
    match: Match
    transcript: Transcript
    """For what the file says beyond its moves."""


def read_record(
    path: str | os.PathLike[str], game: GameName | None = None, *, number: int = 1, variation: int = 1
) -> Match:
    """Replay a file. If it holds several games or variations, choose one, counting from 1."""
    return open_record(path, game, number=number, variation=variation).match


def open_record(
    path: str | os.PathLike[str], game: GameName | None = None, *, number: int = 1, variation: int = 1
) -> Opened:
    """As `read_record`, with all else that the file says."""
    return open_bytes(contents(Path(path)), os.fspath(path), game, number, variation)


def open_bytes(data: bytes, name: str, game: GameName | None, number: int = 1, variation: int = 1) -> Opened:
    """As `open_record`, given a file's contents and its name."""
    suffix = Path(name).suffix.lower()
    if (record := own_record(data, suffix, name, number, variation)) is not None:
        return Opened(from_record(record, game, name=name), Transcript(facts=facts_in(record)))
    given = None if game is None else find_rules(game)
    reader = reader_for(suffix, given)
    if reader is None:
        if suffix == _OURS:
            return Opened(from_record(None, game, name=name), Transcript())
        known = dict.fromkeys([_OURS, *readable_suffixes(given)])
        raise RecordError(f"{name} is not a record. The kinds of record are: {', '.join(known)}.")
    transcript = transcribed(reader, data, name, number, variation)
    rules = rules_for(transcript.rules or reader.game, given, name)
    return Opened(replayed(rules, transcript, name), transcript)


def own_record(
    data: bytes, suffix: str, name: str, number: int = 1, variation: int = 1
) -> dict[str, Any] | None:
    """A file's data, unchecked, if it is one of our own records."""
    record, problem = _parsed(data) if suffix == _OURS or data.lstrip()[:1] == b"{" else (None, "")
    if problem and suffix == _OURS:
        raise RecordError(f"{name} is not valid JSON: {problem}.")
    if not isinstance(record, dict) or not _is_ours(record):
        return None
    _check_choice(Transcript(), number, variation, name)
    return record


def transcribed(reader: RecordFormat, data: bytes, name: str, number: int, variation: int) -> Transcript:
    """What a file in a game's own format says. Nothing is set up or replayed."""
    if min(number, variation) < 1:
        raise RecordError("Games and variations count from 1.")
    with _explained(f"{name}: "):
        transcript = reader.read(data, number, variation)
    _check_choice(transcript, number, variation, name)
    return transcript


def refuse_record_as_game(game: str) -> None:
    """If a saved game was named where rules belong, raise with the command that continues it."""
    suffix = Path(game).suffix.lower()
    if suffix in ("", ".py") or not os.path.isfile(game):
        return
    if suffix == ".toml":
        command = shlex.join(["feltwork", "play", "GAME", "--scenario", game])
        raise RecordError(f"{game} is not a rules file. To play from a scenario: {command}")
    try:
        rules, hint = name_of(read_record(game).rules), ""
    except FeltworkError:
        if suffix != _OURS:
            return
        # The path in a record is not to be trusted, so it is not offered for pasting either.
        rules, hint = "GAME", "\nGAME is a built-in name, or the path of the rules."
    raise RecordError(
        f"{game} is not a rules file. To continue a saved game: "
        f"{shlex.join(['feltwork', 'play', rules, '--resume', game])}{hint}"
    )


def check_destination(path: str | os.PathLike[str], configuration: Configuration) -> None:
    """Raise now if `write_record` would refuse this path, so that no game is played in vain."""
    path = Path(path)
    check_format(path, configuration)
    if not os.path.isdir(path.parent):
        raise RecordError(f"{path} cannot be written: there is no folder {path.parent}.")
    needed = [Path(os.path.realpath(path)).parent, *[path] * os.path.exists(path)]
    if os.path.isdir(path) or not all(os.access(each, os.W_OK) for each in needed):
        raise RecordError(f"{path} cannot be written: it is a folder, or is protected.")


def check_format(path: Path, configuration: Configuration) -> None:
    """Raise unless such games can be written in the format that this name's extension names."""
    writers = formats_of(configuration.rules, "write")
    suffix, known = path.suffix.lower(), dict.fromkeys([_OURS, *writers])
    if suffix not in known:
        raise RecordError(f"{path} cannot be written: this game is saved as {' or '.join(known)}.")
    if suffix != _OURS:
        if configuration.scenario is not None:
            raise RecordError(f"{path} cannot be written: only {_OURS} can hold a scenario.")
        configuration = without_teams(configuration)
        if configuration.template.teams is not None:
            raise RecordError(f"{path} cannot be written: only {_OURS} can hold teams.")
        with _explained(f"{path} cannot be written: "):
            writers[suffix].check(configuration.rules, configuration.options)


def write_record(match: Match, path: str | os.PathLike[str]) -> int:
    """Save a match in the format that the path's extension names. Returns how many moves were kept."""
    path = Path(path)
    check_destination(path, match._configuration)
    data, kept = record_bytes(match, path, {})
    try:
        write_whole(path, data)
    except OSError as error:
        raise RecordError(f"{path} cannot be written: {error.strerror}.") from error
    return kept


def record_bytes(match: Match, path: Path, facts: Mapping[str, Any]) -> tuple[bytes, int]:
    """The contents for a name that has passed `check_format`, and how many moves they keep."""
    if path.suffix.lower() == _OURS:
        record = to_record(match) | ({"recorded": dict(facts)} if facts else {})
        return laid_out(record).encode(), len(match.moves)
    plain, facts = by_seats(match), dict(facts)
    if plain is not match and len(facts.get("players", ())) == match.num_players:
        seat_of, names = match._configuration.template.seat_of, list(enumerate(facts["players"]))
        facts["players"] = [
            " & ".join(name for member, name in names if seat_of(member) == seat)
            for seat in range(plain.num_players)
        ]
    writer = formats_of(plain.rules, "write")[path.suffix.lower()]
    writer.facts = facts
    with _explained(f"{path} cannot be written: "):
        return writer.write(plain).encode(errors="replace"), writer.moves_kept(plain)


def rescue_record(match: Match, path: Path) -> str:
    """As `write_record`, but what a format refuses goes in a new file of ours. Tells what was done."""
    note = ""
    try:
        kept = write_record(match, path)
    except RecordError as error:
        if path.suffix.lower() == _OURS:
            raise
        names = (f"{path.stem}{f'-{number}' * (number > 1)}{_OURS}" for number in itertools.count(1))
        path = next(other for other in map(path.with_name, names) if not os.path.lexists(other))
        note, kept = f"{error} ", write_record(match, path)
    # No count of moves is told, since it would give away tries that failed and moves that were replaced.
    lost = ["the teams"] * (path.suffix.lower() != _OURS and match._configuration.template.teams is not None)
    lost += ["some moves"] * (kept < len(match.moves))
    return f"{note}Saved the game in {path}" + (
        f", which has no place for {' or '.join(lost)}." if lost else "."
    )


def refuse_saving_over(source: Path, destination: Path) -> None:
    """Another program's file holds comments, variations and other games, which a match does not."""
    if os.path.exists(destination) and os.path.samefile(source, destination):
        record, _ = _parsed(contents(source))
        if not _is_ours(record):
            raise RecordError(f"Saving over {source} would lose all but its moves. Give --save a new name.")


def _is_ours(record: Any) -> bool:
    return isinstance(record, dict) and (record.get("format") == FORMAT or "rules_version" in record)


@contextmanager
def _explained(opening: str) -> Iterator[None]:
    """Run a format's code. Its complaints follow the opening words, and its bugs are told at their line."""
    try:
        with guarded(None, patience=60):
            yield
    except RuleFault:
        raise
    except FeltworkError as error:
        raise RecordError(f"{opening}{error}") from error


def _check_choice(transcript: Transcript, number: int, variation: int, name: str) -> None:
    for kind, chosen, count in (
        ("game", number, transcript.games),
        ("variation", variation, transcript.variations),
    ):
        if not 1 <= chosen <= count:
            raise RecordError(f"{name} has no {kind} {chosen}: it has only {count}.")


def contents(path: Path) -> bytes:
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
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        return None, f"line {line} is not UTF-8"
    except json.JSONDecodeError as error:
        return None, str(error)
    except ValueError:
        return None, "it has a number with thousands of digits"
