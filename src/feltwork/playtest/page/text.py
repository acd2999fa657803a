"""Names and numbers as the page spells them."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeGuard

# Controls, overrides of the direction of writing, and what UTF-8 or XML cannot hold.
_UNSEEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_MINUS = "\N{MINUS SIGN}"
_MOST_DECIMALS = 6


def visible(text: str) -> str:
    r"""Text with its control characters spelt out, except for tabs and ends of lines.

    >>> print(visible("a\x1b[0m"))
    a\x1b[0m
    """
    return _UNSEEN.sub(lambda found: ascii(found[0])[1:-1], text)


def width_of(text: str) -> float:
    """Roughly how many ems a browser will need, erring on the wide side, since its fonts are unknown."""
    return sum(map(_width_of_character, text))


def _width_of_character(character: str) -> float:
    if character in " !'(),./:;I[]fijlrt|":
        return 0.32
    if unicodedata.combining(character):
        return 0.0
    if character in "%@MWmw":
        return 0.95
    if character.isascii():
        return 0.75 if character.isupper() else 0.58
    if unicodedata.east_asian_width(character) in "WF" or not character.isalpha():
        return 1.05 if character != _MINUS else 0.6
    return 0.85 if character.isupper() else 0.68


def wrapped(text: str, ems: float, most: int = 2) -> list[str]:
    """At most `most` lines of at most `ems` each, cut short if need be.

    >>> wrapped("The Grand Vizier of the Eastern Marches", 9)
    ['The Grand Vizier', 'of the Eastern M…']
    """
    rest, lines = " ".join(visible(text).split()), list[str]()
    while (end := _fitting(rest, ems)) < len(rest):
        if len(lines) == most - 1:
            return [*lines, rest[: _fitting(rest, ems - 1)].rstrip() + "…"]
        gap = max(rest.rfind(" ", 0, end + 1), rest.rfind("-", 0, end)) + 1
        end = gap if gap > end // 3 + 1 else end
        lines.append(rest[:end].rstrip())
        rest = rest[end:].lstrip()
    return [*lines, rest]


def is_whole(text: str, lines: Sequence[str]) -> bool:
    """Whether wrapping broke no word of the text, and lost none."""
    return re.split("[ -]+", " ".join(lines)) == re.split("[ -]+", text)


def _fitting(text: str, ems: float) -> int:
    for count, character in enumerate(text):
        ems -= _width_of_character(character)
        if ems < -1e-6:
            return max(1, count)
    return len(text)


def finite(number: float | None) -> TypeGuard[float]:
    return number is not None and math.isfinite(number)


@dataclass(frozen=True)
class Notation:
    """One way to write a set of numbers, so that they line up."""

    percent: bool
    decimals: int

    @classmethod
    def suiting(cls, values: Iterable[float | None], percent: bool, spread: float = math.inf) -> Notation:
        """Two or three figures of the largest value, and more if it takes them to show `spread`.

        >>> Notation.suiting([0.5849], True)(0.5849), Notation.suiting([0.5849], True, 0.0004)(0.5849)
        ('58.5%', '58.49%')
        """
        scale = 100 if percent else 1
        sizes = [abs(value) * scale for value in values if finite(value)]
        largest = max(sizes, default=0.0)
        decimals = 1 if percent else 0 if largest >= 100 or all(size % 1 == 0 for size in sizes) else 1
        for least in (largest / 10, spread * scale):
            if 0 < least < 1 and (percent or decimals or least != largest / 10):
                decimals = max(decimals, math.ceil(-math.log10(least)))
        return cls(percent, min(decimals, _MOST_DECIMALS))

    def __call__(self, number: float | None) -> str:
        if number is None or math.isnan(number):
            return "unknown"
        if math.isinf(number):
            return "∞" if number > 0 else f"{_MINUS}∞"
        if abs(number) >= 1e12:
            return f"{number * (100 if self.percent else 1):.3g}{'%' * self.percent}".replace("-", _MINUS)
        return f"{number:z,.{self.decimals}{'%' if self.percent else 'f'}}".replace("-", _MINUS)

    def interval(self, low: float | None, high: float | None) -> str:
        """Empty if none was estimated."""
        if finite(low) and finite(high):
            return f"{self(low)} to {self(high)}"
        if finite(low) or finite(high):
            return f"at least {self(low)}" if finite(low) else f"at most {self(high)}"
        return "" if low is None and high is None else "too few games to tell"


def spread_of(low: float | None, high: float | None) -> float:
    """An interval's width, for the choice of decimals. One that says nothing of them is infinite."""
    return high - low if finite(low) and finite(high) and high - low > 1e-12 else math.inf
