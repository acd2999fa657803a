"""Inside a dealer: reading a visitor's record, as a served game and under the same checks as a new table."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from feltwork.engine.faults import RuleFault
from feltwork.engine.position import Position
from feltwork.engine.prompts import IllegalMove
from feltwork.errors import FeltworkError
from feltwork.formats.finding import formats_of, readable_suffixes, reader_for
from feltwork.formats.own import check_version, transcript_of
from feltwork.formats.records import own_record, transcribed
from feltwork.formats.transcripts import RecordError, RecordFormat, Transcript
from feltwork.server.dealers.lines import Move, Setup, Standing
from feltwork.server.dealers.positions import standing_of
from feltwork.server.dealers.rulebooks import configuration_of, names_a_path, new_setup, rules_named
from feltwork.server.playback.naming import hosts_games, served_name
from feltwork.server.refusals import Refusal

_NAME = "The record"
_MOST_FACTS, _MOST_PARTS, _LONGEST_FACT = 20, 62, 300
_TREE = re.compile(rb"\(\s*;?\s*[A-Za-z]+\s*\[")
"""How a game begins in SGF and its relatives."""


class Upload(NamedTuple):
    data: bytes
    format: str | None
    """An extension, without its dot. With none, it is told from the contents."""
    game: str | None
    """The served game to read it as, if not the one that it names."""
    number: int
    variation: int


class Imported(NamedTuple):
    setup: Setup
    moves: list[Move]
    standing: Standing
    facts: dict[str, Any]


def read_upload(upload: Upload, most_moves: int) -> Imported:
    try:
        record, transcript = _read(upload)
        if len(transcript.moves) > most_moves:
            problem = f"has {len(transcript.moves):,} moves, and this site takes {most_moves:,}"
            raise Refusal("too_large", f"{_NAME} {problem}.")
        setup = _set_up(upload.game, transcript, record)
        moves, position = _replayed(setup, transcript)
    except (Refusal, RuleFault):
        # The text of a fault names the host's files, so it goes only to the log.
        raise
    except FeltworkError as error:
        raise Refusal("invalid", str(error)) from None
    choice = {"assumptions": transcript.assumptions} if transcript.assumptions else dict[str, Any]()
    if transcript.games > 1:
        choice |= {"number": upload.number, "games": transcript.games}
    if transcript.variations > 1:
        choice |= {"variation": upload.variation, "variations": transcript.variations}
    return Imported(setup, moves, standing_of(position), _bounded(transcript.facts) | _bounded(choice))


def _read(upload: Upload) -> tuple[dict[str, Any], Transcript]:
    """The data of a record of our own, which is empty for any other, and what the record says."""
    if not upload.data.strip():
        raise RecordError(f"{_NAME} is empty.")
    data, choice, problems = upload.data, (upload.number, upload.variation), {}
    for suffix in [f".{upload.format.lower()}"] if upload.format else _likely_suffixes(data):
        if (record := own_record(data, suffix, _NAME, *choice)) is not None:
            return record, transcript_of(record, _NAME)
        if (reader := _reader(suffix, upload.game)) is None:
            raise RecordError(f"No game here reads {suffix} files. The kinds are: {', '.join(_suffixes())}.")
        try:
            transcript = transcribed(reader, data, _NAME if upload.format else f"As {suffix}", *choice)
        except RecordError as error:
            problems[suffix] = str(error)
        else:
            transcript.rules = transcript.rules or reader.game
            return {}, transcript
    guess = [] if upload.format else [f"Its kind was guessed. The kinds are: {', '.join(_suffixes())}."]
    raise RecordError("\n".join([*problems.values(), *guess]))


def _reader(suffix: str, game: str | None) -> RecordFormat | None:
    if game is not None:
        return reader_for(suffix, rules_named(game))
    own = (formats_of(rules, "read").get(suffix) for rules in hosts_games().values())
    return reader_for(suffix, None) or next(filter(None, own), None)


def _suffixes() -> list[str]:
    own = (suffix for rules in hosts_games().values() for suffix in formats_of(rules, "read"))
    return sorted({".json", *readable_suffixes(None), *own}, key=lambda suffix: (len(suffix), suffix))


def _likely_suffixes(data: bytes) -> list[str]:
    # Without the bytes that a byte order mark or UTF-16 would add.
    head = data[:4096].translate(None, b"\x00\xef\xbb\xbf\xff\xfe").lstrip()
    if head.startswith(b"{") and not re.match(rb'\{\s*[^\s"}]', head):
        return [".json"]
    is_tree = _TREE.search(head) is not None
    return [each for each in _suffixes() if each != ".json" and each.endswith("sgf") == is_tree]


def _set_up(chosen: str | None, transcript: Transcript, record: dict[str, Any]) -> Setup:
    assert transcript.rules is not None
    game, options = chosen or served_name(transcript.rules), dict(transcript.options)
    if (option := rules_named(game).wraps) in options:
        options[option] = served_name(str(options[option]))
    if names_a_path(record.get("scenario")):
        raise RecordError(f"{_NAME} has a scenario that names a file, so it cannot be opened here.")
    setup = new_setup(game, options, int(record.get("seed", 0)), record.get("scenario"))
    if record:
        check_version(record, setup.rules_version, _NAME)
    return setup


def _replayed(setup: Setup, transcript: Transcript) -> tuple[list[Move], Position]:
    position, moves = Position._opening(configuration_of(setup), int(setup.seed)), []
    for text, seat, label in transcript.moves:
        seat = next(iter(position.next_to_play()), 0) if seat is None else seat
        try:
            position, spelt = position._play(seat, text)
        except IllegalMove as error:
            raise RecordError(f"{_NAME}, {label}: {error}") from error
        moves.append((seat, spelt))
    return moves, position


def _bounded(facts: Mapping[str, Any]) -> dict[str, Any]:
    """Short texts, small numbers and lists of them, since they are sent with every summary of the table."""

    def plain(value: Any) -> int | str:
        if type(value) is int and abs(value) < 2**31:
            return value
        text = " ".join(str(value).split())[:_LONGEST_FACT]
        return "".join(letter for letter in text if letter.isprintable())

    return {
        str(plain(name)): list(map(plain, fact[:_MOST_PARTS])) if isinstance(fact, list) else plain(fact)
        for name, fact in list(facts.items())[:_MOST_FACTS]
    }
