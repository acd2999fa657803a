"""What can be done with strings. Each is a constant, so equal strings are the same object."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from feltwork.native.library import iterables
from feltwork.native.library.lists import first_difference
from feltwork.native.library.primitives import characters, stop
from feltwork.native.problems import Limit

TRUSTED = True


def code_point(text: str) -> int:
    """Tabulated: `ord`, or -1 for a string that is not one character."""
    return ord(text) if len(text) == 1 else -1


def first_word(text: str) -> str:
    """Tabulated: what comes before the first space, in lower case and without punctuation around it."""
    return text.partition(" ")[0].casefold().strip(".,:;!?()[]\"'")


def opening(text: str) -> str | None:
    """A string that is the same as this one up to the first space. It may be text built during play.

    Compiled code gives None if it knows of no such string, and the caller must then `stop`.
    """
    return text


def is_filled(text: str) -> bool:
    """`bool` of a text built during play."""
    start = opening(text)
    if start is None:
        stop(Limit.TEXT)
    return start != ""


def ord_(text: str) -> int:
    if code_point(text) < 0:
        raise TypeError
    return code_point(text)


def order(one: str, other: str) -> int:
    """Negative, zero or positive, as `one` sorts before, with or after `other`."""
    place = first_difference(characters(one), characters(other))
    if place == len(one) or place == len(other):
        return len(one) - len(other)
    return code_point(one[place]) - code_point(other[place])


def _lies_at(text: str, part: str, start: int) -> bool:
    if start < 0 or start + len(part) > len(text):
        return False
    return all(text[start + place] == part[place] for place in range(len(part)))


def contains(text: str, part: str) -> bool:
    return find(text, part) >= 0


def find(text: str, part: str) -> int:
    return next((start for start in range(len(text) + 1) if _lies_at(text, part, start)), -1)


def index(text: str, part: str) -> int:
    start = find(text, part)
    if start < 0:
        raise ValueError
    return start


def count(text: str, part: str) -> int:
    found = start = 0
    while start <= len(text):
        matches = _lies_at(text, part, start)
        found += matches
        start += max(1, len(part)) if matches else 1
    return found


def startswith(text: str, prefix: Any) -> bool:
    if isinstance(prefix, tuple):
        return any(startswith(text, each) for each in prefix)
    return _lies_at(text, prefix, 0)


def endswith(text: str, suffix: Any) -> bool:
    if isinstance(suffix, tuple):
        return any(endswith(text, each) for each in suffix)
    return _lies_at(text, suffix, len(text) - len(suffix))


METHODS: dict[str, Callable[..., Any]] = {
    "startswith": startswith,
    "endswith": endswith,
    "join": iterables.join,
}
TABULATED = (
    *(str.lower, str.upper, str.casefold, str.title, str.capitalize, str.strip),
    *(str.isdigit, str.isalpha, str.islower, str.isupper),
)
"""Methods whose answer is worked out for every string beforehand, if the program uses them."""
