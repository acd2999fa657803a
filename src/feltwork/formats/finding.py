"""Finding the formats that games bring along."""

from __future__ import annotations

import importlib
from collections.abc import Iterator
from contextlib import suppress

from feltwork.engine.loading import LoadingError, builtin_names, find_named, find_rules, installed_names
from feltwork.formats.transcripts import RecordError, RecordFormat
from feltwork.model.game import Game


def formats_of(rules: type[Game], method: str) -> dict[str, RecordFormat]:
    """By suffix, a game's formats that can "read", or "write". A variant's own override its base's."""
    able = [
        kind for kind in _kinds(RecordFormat) if getattr(kind, method) is not getattr(RecordFormat, method)
    ]
    formats = {}
    for base in reversed(rules.__mro__):
        for kind in able:
            if getattr(kind, "game", None) is base:
                if not isinstance(getattr(kind, "suffix", None), str):
                    raise RecordError(f'The format {kind.__name__} needs a suffix, such as suffix = ".txt".')
                formats[kind.suffix.lower()] = kind()
    return formats


def reader_for(suffix: str, rules: type[Game] | None) -> RecordFormat | None:
    """The format of the given game that reads such files, or else that of a game which is known by name."""
    for candidate in _candidates(suffix, rules):
        if reader := formats_of(candidate, "read").get(suffix):
            return reader
    return None


def readable_suffixes(rules: type[Game] | None) -> list[str]:
    """Every kind of file that the given game, or one known by name, can read."""
    return sorted({suffix for game in _candidates("", rules) for suffix in formats_of(game, "read")})


def _candidates(suffix: str, rules: type[Game] | None) -> Iterator[type[Game]]:
    """Games, the likeliest first, since each is imported only when its turn comes."""
    if rules is not None:
        yield rules
    likeliest = importlib.import_module("feltwork.games")._READERS.get(suffix)
    yield from map(find_rules, sorted(builtin_names(), key=lambda name: name != likeliest))
    for name in installed_names():
        with suppress(LoadingError):
            if installed := find_named(name):
                yield installed


def _kinds(base: type[RecordFormat]) -> Iterator[type[RecordFormat]]:
    for kind in base.__subclasses__():
        yield kind
        yield from _kinds(kind)
