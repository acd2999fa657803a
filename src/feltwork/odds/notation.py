"""Dice as people type them, such as 3d6+2, 4d6kh3 and 2d{hit,hit,miss}. The text is matched, never run."""

from __future__ import annotations

import re
from typing import NamedTuple

from feltwork.odds.answers import LARGEST, OddsError

MOST_DICE = MOST_SIDES = 1000

Sides = tuple[str, ...]

_TERM = re.compile(
    r"""\s*+(?P<sign>[-+]?)\s*+(?:
        (?P<count>[0-9]{0,9})d(?P<sides>[0-9]{1,9}|%|f|\{[^{}]*+\})
        (?:\s*+(?P<end>k[hl]?)(?P<keep>[0-9]{0,9}))?
        |(?P<constant>[0-9]{1,9})
    )\s*+(?=[-+]|\Z)""",
    re.IGNORECASE | re.VERBOSE,
)


class Term(NamedTuple):
    dice: dict[Sides, int]
    """How many there are of each kind."""
    keep: int = 0
    """So many of the highest or, if it is negative, of the lowest. 0 keeps all."""
    sign: int = 1


def read_dice(text: str) -> tuple[list[Term], int]:
    """Its dice, and the number that is added to them.

    >>> read_dice("2d{0,1}kh1 - 3")
    ([Term(dice={('0', '1'): 2}, keep=1, sign=1)], -3)
    """
    terms, constant, place, text = [], 0, 0, text.strip()
    while place < len(text):
        if (found := _TERM.match(text, place)) is None:
            raise OddsError(
                f"{text[place : place + 30]!r} cannot be read. Write dice as 3d6+2, 4d6kh3 or 2d{{0,0,1,2}}."
            )
        place, sign = found.end(), -1 if found["sign"] == "-" else 1
        if found["constant"]:
            constant += sign * int(found["constant"])
            continue
        count, keep = int(found["count"] or 1), int(found["keep"] or 1) if found["end"] else 0
        if not 1 <= count <= MOST_DICE:
            raise OddsError(f"A roll has from 1 to {MOST_DICE:,} dice, not {count:,}.")
        if found["end"] and not 1 <= keep <= count:
            raise OddsError(f"{keep:,} of {count:,} dice cannot be kept.")
        is_lowest = (found["end"] or "").lower() == "kl"
        terms.append(Term({_sides(found["sides"]): count}, -keep if is_lowest else keep, sign))
    if abs(constant) > LARGEST:
        raise OddsError(f"At most {LARGEST:,} can be added to a roll.")
    return terms, constant


def _sides(text: str) -> Sides:
    if text.startswith("{"):
        return tuple(side.strip() for side in text[1:-1].split(","))
    if text.lower() == "f":
        return "-1", "0", "1"
    if not 1 <= (count := 100 if text == "%" else int(text)) <= MOST_SIDES:
        raise OddsError(f"A die has from 1 to {MOST_SIDES:,} sides, not {count:,}.")
    return tuple(map(str, range(1, count + 1)))
