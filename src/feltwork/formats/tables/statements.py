"""TOML cut into statements that keep every character, each with the full path of its key.

It is what finds a key's line, and what lets an edit touch that line alone. It judges no syntax: tomllib does.
"""

from __future__ import annotations

import functools
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass

Keys = tuple[str | int, ...]
"""A path from the top of the file. A number is an index in an array."""

_BASIC, _LITERAL = r'"(?:[^"\\\n]|\\.)*+"', r"'[^'\n]*+'"
KEY_PART = rf"(?:[A-Za-z0-9_-]++|{_BASIC}|{_LITERAL})"
_KEY = rf"{KEY_PART}(?:[ \t]*+\.[ \t]*+{KEY_PART})*+"
_START = re.compile(rf"[ \t]*+(?:(\[\[?)[ \t]*+({_KEY})[ \t]*+\]\]?|({_KEY})[ \t]*+=[ \t]*+)?")
_PIECE = re.compile(
    rf'''"""(?:[^"\\]|\\[\s\S]|""?(?!"))*+"{{3,5}}|\'\'\'(?:[^']|''?(?!'))*+'{{3,5}}|{_BASIC}|{_LITERAL}'''
    r"""|\[[^][{}"'#\n]*+\]|#[^\n]*+|[^][{}"'#\s]++|[\s\S]"""
)


@dataclass(slots=True, eq=False)
class Statement:
    """A header, a key with its value, or a line of comment or space. Its four texts make up its lines."""

    path: Keys
    """Empty for a comment or a blank line."""
    lead: str = ""
    key: str = ""
    middle: str = ""
    value: str = ""
    """Empty for a header."""
    tail: str = ""
    table: Keys = ()
    """The path of the header that it is under."""

    @property
    def is_header(self) -> bool:
        return bool(self.path) and not self.value

    @property
    def is_blank(self) -> bool:
        return not self.path and not self.tail.strip()

    def __str__(self) -> str:
        return self.lead + self.key + self.middle + self.value + self.tail


def statements(text: str) -> Iterator[Statement]:
    """They join up to the text again. Past a fault in the syntax, their paths mean little."""
    position, lengths = 0, dict[Keys, int]()
    table: Keys = ()
    while position < len(text):
        start = _START.match(text, position)
        assert start is not None
        end = _end_of_value(text, start.end()) if start[3] else start.end()
        stop = text.find("\n", end) + 1 or len(text)
        if not start.lastindex:
            yield Statement((), tail=text[position:stop], table=table)
        else:
            if start[1]:
                table = _header_path(key_parts(start[2]), start[1] == "[[", lengths)
            first, last = start.span(start.lastindex)
            yield Statement(
                table if start[1] else table + key_parts(start[3]),
                text[position:first],
                text[first:last],
                text[last : start.end()],
                text[start.end() : end],
                text[end:stop],
                table,
            )
        position = stop


@functools.lru_cache(maxsize=4096)
def key_parts(key: str) -> tuple[str, ...]:
    return tuple(map(_unquoted, re.findall(KEY_PART, key)))


def _unquoted(part: str) -> str:
    try:
        return str(tomllib.loads(f"key = {part}")["key"]) if part[0] in "\"'" else part
    except tomllib.TOMLDecodeError:
        return part


def _header_path(parts: tuple[str, ...], is_array: bool, lengths: dict[Keys, int]) -> Keys:
    path: Keys = ()
    for depth, part in enumerate(parts, start=1):
        path += (part,)
        if is_array and depth == len(parts):
            lengths[path] = lengths.get(path, 0) + 1
        if path in lengths:
            path += (lengths[path] - 1,)
    return path


def _end_of_value(text: str, position: int) -> int:
    depth, end = 0, position
    for found in _PIECE.finditer(text, position):
        piece = found[0]
        if depth <= 0 and piece[0] in "#\n":
            break
        depth += (piece in ("[", "{")) - (piece in ("]", "}"))
        if not piece.isspace():
            end = found.end()
    return end


def first_lines(text: str) -> dict[Keys, int]:
    """For each path that is written, and each start of one, the first line that has it."""
    lines, line = dict[Keys, int](), 1
    for statement in statements(text):
        for length in range(1, len(statement.path) + 1):
            lines.setdefault(statement.path[:length], line)
        line += str(statement).count("\n")
    return lines
