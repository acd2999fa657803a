"""Playthroughs: one seeded random game as text, kept so that any change to the rules shows in a diff."""

from __future__ import annotations

import itertools
import json
import os
import re
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from feltwork.conformance.report import Finding, Outcome
from feltwork.conformance.walking import Turn, Walk
from feltwork.engine.configuration import Configuration, stored_option
from feltwork.engine.drafts import write_whole
from feltwork.engine.log import Entry
from feltwork.engine.prompts import Prompt
from feltwork.errors import FeltworkError
from feltwork.model.table import EVERYONE, SPECTATORS, Table

VERSION = 1
LARGEST = 16 * 2**20
"""In bytes."""

_HEADING = "Feltwork playthrough, version "
_FULL_LINES = 300
"""Later turns are summed up, so that a long game still makes a small file."""
_SUMMED_TURNS = 10
_WIDEST_LIST = 60
_LINES_SHOWN = 3
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


class PlaythroughError(FeltworkError):
    """A playthrough's file cannot be read or written."""


def playthrough(configuration: Configuration, seed: int) -> list[str]:
    """The lines of the game with this seed."""
    options = {name: stored_option(value) for name, value in configuration.options.items()}
    lines = [
        f"{_HEADING}{VERSION}",
        f"{configuration.rules.__name__}, rules version {configuration.rules.version}, seed {seed}",
        f"options {json.dumps(options, ensure_ascii=False)}",
    ]
    walk, decisions = Walk(configuration, seed), list[str]()
    turns = (
        list(_turn(turn, decisions))
        for turn in walk.turns(lambda _, prompt: decisions.append(_decision(prompt)))
    )
    for turn in turns:
        lines += turn
        if len(lines) >= _FULL_LINES:
            break
    while summed := list(itertools.islice(turns, _SUMMED_TURNS)):
        rest = [line for turn in summed for line in turn]
        lines.append(f"{summed[0][0]} to {summed[-1][0]}: {len(rest)} lines, {_checksum(rest)}")
    result = walk.result
    assert result is not None
    scores = ", ".join(f"{score:.12g}" for score in result.scores)
    lines.append(
        f"{'tied' if result.tied else 'winners'} {result.winners}, scores [{scores}]: {result.reason}"
    )
    return [_CONTROLS.sub(lambda found: ascii(found[0])[1:-1], line).rstrip(": ") for line in lines]


def _checksum(lines: Iterable[str]) -> str:
    return f"#{zlib.crc32(chr(10).join(lines).encode(errors='backslashreplace')):08x}"


def _decision(prompt: Prompt) -> str:
    moves, listed = prompt.moves, " | ".join(prompt.moves)
    offer = listed if len(listed) <= _WIDEST_LIST else f"{len(moves)} moves, {_checksum(moves)}"
    return f"{prompt.player}: {moves[prompt.question.answer]}  [{prompt.text or 'of'}: {offer}]"


def _turn(turn: Turn, decisions: list[str]) -> Iterator[str]:
    yield f"turn {turn.table.turns}" if turn.snapshot.begun else "begin"
    entries = [entry for entry in turn.entries if entry.kind not in ("rule", "chance")]
    for (kind, audience), run in itertools.groupby(entries, lambda entry: (entry.kind, entry.audience)):
        if kind == "move":
            yield from (f"  {decisions.pop(0)}" for _ in run)
        else:
            yield f"    {_joined(list(run))}{_readers(turn.table, audience)}"


def _joined(run: list[Entry]) -> str:
    return "; ".join(entry.text for entry in run)


def _readers(table: Table, audience: int) -> str:
    """Whoever already knew a card is not told of it, which is no reason to list all the others."""
    if audience == EVERYONE or audience & SPECTATORS:
        return ""
    return f" (to {', '.join(str(player) for player in table.players if audience >> player.index & 1)})"


def read_playthrough(file: str | os.PathLike[str]) -> list[str] | None:
    """A file's lines, or None if it has yet to be written."""
    try:
        with open(file, "rb") as stream:
            data = stream.read(LARGEST + 1)
    except FileNotFoundError:
        if not Path(file).parent.is_dir():
            raise PlaythroughError(
                f"{file} cannot be written: there is no folder {Path(file).parent}."
            ) from None
        return None
    except OSError as error:
        raise PlaythroughError(f"{file} cannot be read: {error.strerror}.") from error
    if len(data) > LARGEST:
        raise PlaythroughError(f"{file} is too large: a playthrough has at most {LARGEST >> 20} MiB.")
    lines = data.decode("utf-8-sig", errors="replace").splitlines()
    if not lines or not lines[0].startswith(_HEADING):
        raise PlaythroughError(f"{file} is not a playthrough. To write one, name a file that does not exist.")
    if lines[0] != f"{_HEADING}{VERSION}":
        raise PlaythroughError(
            f"{file} is in version {lines[0].removeprefix(_HEADING)[:20]} of the format, and this Feltwork "
            f"writes version {VERSION}. Delete it and check again to write it anew."
        )
    return lines


def compare_or_write(
    file: str | os.PathLike[str], stored: list[str] | None, lines: list[str], outcome: Outcome
) -> None:
    if stored is None:
        try:
            write_whole(file, ("\n".join(lines) + "\n").encode())
        except OSError as error:
            raise PlaythroughError(f"{file} cannot be written: {error.strerror}.") from error
        outcome.excuse = f"there was none, so {file} has been written"
        return
    outcome.count("lines", len(stored))
    if stored != lines:
        pairs = itertools.zip_longest(stored, lines)
        first = next(place for place, (old, new) in enumerate(pairs) if old != new)
        shown = [
            f"{file}:{first + 1}: the game no longer goes as it did.",
            *(f"  {line[:200]}" for line in lines[max(0, first - 1) : first]),
            *(f"- {line[:200]}" for line in stored[first : first + _LINES_SHOWN]),
            *(f"+ {line[:200]}" for line in lines[first : first + _LINES_SHOWN]),
            "If the change is meant, delete the file and check again to write it anew. "
            "If old records would now replay differently, raise the game's version too.",
        ]
        outcome.add(Finding("changed", "\n".join(shown)))
