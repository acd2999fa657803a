"""Bounds and targets on figures, such as `seat-gap<3%`: reading them, and judging them against noise."""

from __future__ import annotations

import dataclasses
import math
import re
from dataclasses import dataclass
from typing import Any, Literal

from feltwork.balancing.intervals import Interval
from feltwork.errors import FeltworkError
from feltwork.playtest.wording import roughly

Status = Literal["met", "missed", "not shown"]

CHANGE = "change:"
_LONGEST = 500
_NUMBER = r"[-+]?(?:\d{1,18}(?:\.\d{1,18})?|\.\d{1,18}) ?%?"
_BOUND = re.compile(rf"(?P<sign><=|>=|==|<|>|=) *(?P<first>{_NUMBER})(?: *\.\. *(?P<last>{_NUMBER}))?$")


class GoalError(FeltworkError):
    """An expectation or a target cannot be read, or names no figure."""


@dataclass(frozen=True)
class Goal:
    text: str
    figure: str
    low: float = -math.inf
    high: float = math.inf
    is_strict: bool = False
    of_change: bool = False
    in_percent: bool = False

    @property
    def is_point(self) -> bool:
        return self.low == self.high

    def allows(self, value: float) -> bool:
        return self.low < value < self.high if self.is_strict else self.low <= value <= self.high

    def distance(self, value: float) -> float:
        return max(0.0, self.low - value, value - self.high)

    def widened(self, by: float) -> Goal:
        return dataclasses.replace(self, low=self.low - by, high=self.high + by)


@dataclass(frozen=True)
class Outcome:
    """How a goal fared."""

    goal: str
    figure: str
    status: Status
    found: Interval | None
    """None if the games did not yield the figure."""
    advice: str = ""

    def as_json(self) -> dict[str, Any]:
        ends = self.found.as_json() if self.found else dict.fromkeys(("value", "low", "high"))
        return {
            "goal": self.goal,
            "figure": self.figure,
            "status": self.status,
            **ends,
            "advice": self.advice,
        }


def parse_goal(text: str) -> Goal:
    """
    >>> goal = parse_goal("change:draws=-1%..2%")
    >>> goal.figure, goal.low, goal.high, goal.of_change
    ('draws', -0.01, 0.02, True)
    """
    if len(text) > _LONGEST:
        raise GoalError(f"A bound has at most {_LONGEST} characters, but one has {len(text):,}.")
    text = text.strip()
    found = _BOUND.search(text)
    figure = text[: found.start()].strip() if found else ""
    if not found or not figure or (found["last"] and not found["sign"].startswith("=")):
        raise GoalError(
            f"{text!r} is not a bound. Write a figure and a number, as in 'seat-gap<3%', 'turns<=30' or "
            "'turns=20..30', in quotes so that the shell leaves < and > alone."
        )
    first, last = (_number(each) for each in (found["first"], found["last"] or found["first"]))
    if found["last"] and found["last"].endswith("%") and not found["first"].endswith("%"):
        first /= 100
    if first > last:
        raise GoalError(f"In {text!r}, the range runs backwards. Put the smaller number first.")
    sign = found["sign"]
    return Goal(
        text,
        figure.removeprefix(CHANGE).strip(),
        low=-math.inf if sign.startswith("<") else first,
        high=math.inf if sign.startswith(">") else last,
        is_strict=sign in ("<", ">"),
        of_change=figure.startswith(CHANGE),
        in_percent="%" in found[0],
    )


def _number(text: str) -> float:
    return float(text.rstrip(" %") + ("e-2" if text.endswith("%") else ""))


def judge(goal: Goal, found: Interval | None, games: int) -> Outcome:
    """Met if the whole interval is allowed, missed if none of it is, and otherwise not shown."""

    def outcome(status: Status, advice: str = "") -> Outcome:
        return Outcome(goal.text, goal.figure, status, found, advice)

    if found is None:
        return outcome("not shown", "These games did not yield the figure.")
    # No run can prove "never", so `crashes=0` asks only that it did not happen.
    if not found._varies and found.value in (goal.low, goal.high):
        return outcome("missed" if goal.is_strict else "met")
    if goal.allows(found.low) and goal.allows(found.high):
        return outcome("met")
    if found.high < goal.low or found.low > goal.high:
        return outcome("missed")
    if goal.is_point:
        return outcome("not shown", "No run can show a figure that varies to be exact. Give a range.")
    room = min(abs(found.value - end) for end in (goal.low, goal.high))
    if not math.isfinite(found._reach):
        return outcome("not shown", "Play more games.")
    if room < found._reach / 30:
        return outcome("not shown", "It lies so near the bound that more games may not settle it.")
    reach = max(found.high - found.value, found.value - found.low)
    # The margin makes it likely, and not just even odds, that the longer run settles it.
    needed = games * 2 * (reach / room) ** (2 if found._varies else 1)
    return outcome("not shown", f"About {roughly(max(needed, 2 * games))} games would settle it.")
